"""Lists as the first release stored them."""

import datetime as dt

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from groceries.lists.making import contents_of
from groceries.models import GroceryList
from tests.spare_databases import connected_to, spare_database

RELEASED = [
    ("households", "0002_tally_household_monthly_budget_usd_and_more"),
    ("recipes", "0003_recipe_distinct_from_recipe_merged_into_and_more"),
    ("plans", "0001_initial"),
    ("groceries", "0004_item_put_away"),
]
DAY = "2031-03-03"
CHILI = {
    "onion": "200 g onions",
    "carrot": "200 g carrots",
    "leek": "200 g leeks",
    "bacon": "200 g smoked bacon",
    "couscous": "200 g couscous",
    "red lentils": "200 g red lentils",
}


def grams(number):
    return {"quantity": str(number), "unit": "g", "grams": str(number), "only": ""}


def store_a_list(model):
    household = model("households.Household").objects.create(name="Ours")
    household.members.create(name="Sam")
    recipes = model("recipes.Recipe").objects
    chili = recipes.create(title="Chili", household=household, servings=4, lines=list(CHILI.values()))
    salad = recipes.create(
        title="Salad", household=household, servings=2, lines=["100 g feta", "50 g rocket"]
    )
    job = household.jobs.create(kind="plan")
    plan = household.plans.create(job=job, status="active", start_date=DAY, end_date=DAY)
    planned = timezone.now() - dt.timedelta(days=1)
    plan.slots.create(date=DAY, meal_type="dinner", recipe=chili, fixed_servings=4, assigned_at=planned)
    shopping = household.grocery_lists.create(name="Week", plan=plan, computed_from="the release's digest")
    shopping.recipes.create(recipe=salad, servings=4)

    def item(food, *, typed=None, recipe=chili, text=None, **fields):
        text, date = text or CHILI.get(food), DAY if recipe == chili else None
        needs = [{"text": text, "part": grams(200), "recipe_id": recipe.id, "date": date}] if text else []
        lines = [{"text": typed, "part": grams(500)}] if typed else []
        if fields.get("checked"):
            fields |= {"checked_at": planned, "bought": [grams(500 if typed else 200)]}
        return shopping.items.create(key=food, name=food, food=food, needs=needs, typed=lines, **fields).id

    item("onion", dismissed=[chili.id])
    item("carrot", dismissed=[chili.id], typed="500 g carrots")
    item("couscous", have=True)
    item("red lentils", checked=True, stocked=True, put_away=[grams(200)])
    model("plans.PantryItem").objects.create(
        household=household, text="lentils", food="red lentils", grams=200
    )
    item("coffee", typed="500 g decaf coffee", checked=True)
    item("feta", recipe=salad, text="100 g feta")
    item("rocket", recipe=salad, text="50 g rocket", dismissed=[salad.id])
    return {"leek": item("leek", checked=True), "smoked bacon": item("bacon", checked=True)}


def test_ticks_edits_removals_typed_items_and_single_recipes_outlive_the_upgrade(django_db_setup):
    with spare_database("released_lists") as name, connected_to(name):
        executor = MigrationExecutor(connection)
        executor.migrate(RELEASED)
        ids = store_a_list(executor.loader.project_state(RELEASED).apps.get_model)

        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())

        contents = contents_of(GroceryList.objects.get())
        assert {item.name: item.quantity for item in contents.to_buy} == {"carrot": 500, "feta": 200}
        assert [item.name for item in contents.on_hand] == ["couscous"]
        assert {item.name: (item.quantity, item.stocked) for item in contents.ticked} == {
            "leek": (200, False),
            "smoked bacon": (200, False),
            "decaf coffee": (500, False),
            "red lentils": (200, True),
        }
        assert {item.name: item.id for item in contents.items if item.name in ids} == ids
