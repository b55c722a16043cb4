"""An export that the first release made imports as its database upgrades."""

from plans.models import Dish, Slot, StockStart
from tests.household_data.moving import Export, move_in
from tests.launcher.test_released_backup import ANSWERS, RELEASED, RULES
from tests.plans.editing.changes import address, people
from tests.plans.weeks import reread, slots_of
from tests.recipes.samples import add_recipe

CONTENT = (RELEASED / "household.zip").read_bytes()


def test_its_meals_list_and_rules_are_as_they_were(api, household, pages):
    done = move_in(api, CONTENT)

    assert done["result"] == {"members": 6, "recipes": 8, "plans": 2, "lists": 1, "missing_recipes": []}
    plan, shopping = household.plans.get(status="active"), household.grocery_lists.get()
    week, members = reread(api, {"plan": {"id": plan.id}}), people(api)

    def meals(week):
        return [(slot["date"], slot["enabled"], slot["servings"]) for slot in slots_of(week)]

    assert meals(week) == meals(ANSWERS["/api/meal-plans/1"])
    titles = (
        Dish.objects.filter(slot__household=household).order_by("id").values_list("recipe__title", flat=True)
    )
    assert list(titles) == [meal["recipe_title"] for meal in Export(CONTENT)["meals"]]
    assert plan.slots.filter(on_calendar=True).count() == 5
    assert Dish.objects.get(recipe__title="Market stew").confirmation.doubts.exists()
    bought = api.get(f"/api/grocery-lists/{shopping.id}").json()
    assert {item["food"] for item in bought["items"] if item["checked"]} == {
        "washing-up liquid",
        "red lentils",
    }
    assert [item["display"] for item in bought["items"] if item["food"] == "lemon"] == ["3 lemons"]
    assert household.ratings.get(never_again=True).recipe.slug == "chilli-con-carne"
    assert household.recipes.get(title="Sunday bake").photo_digest
    assert not household.recipes.open_to_curators().exists()
    household.refresh_from_db()
    assert StockStart.objects.get(household=household).date == household.today
    assert members["Zoë"]["avoid"] == ['"zorble"', '"egs"']
    assert set(members["Noa"]["diets"]) == {"gluten_free", "kosher"}
    for path in ("/", "/household", "/pantry", f"/plans/{plan.id}", f"/lists/{shopping.id}"):
        assert pages.get(path).status_code == 200

    def refusal(name, line):
        recipe = add_recipe(api, title="Supper", ingredients=["2 carrots", line], instructions=["Simmer."])
        answer = api.patch(address(week, 2), {"recipe_id": recipe["id"], "eaters": [members[name]["id"]]})
        return answer.json()["error"]["code"] if answer.status_code != 200 else None

    # That release exported nothing of what a curator taught, so the name is unknown here.
    rules = [(name, line, "unverified" if "vrell" in line else code) for name, line, code in RULES]
    assert [(name, line, refusal(name, line)) for name, line, _ in rules] == rules


def test_leftovers_a_deleted_recipe_and_a_half_shopped_list_are_as_that_release_showed_them(api, household):
    move_in(api, (RELEASED / "shopped.zip").read_bytes())

    shopping = f"/api/grocery-lists/{household.grocery_lists.get().id}"
    assert [(item["display"], item["checked"]) for item in api.get(shopping).json()["items"]] == [
        ("600 g carrots (1 bag)", True),
        ("7 onions", False),
        ("250 g potatoes (1 bag)", False),
        ("200 g red lentils (1 bag), to make up 300 g", True),
    ]
    api.post(f"{shopping}/put-in-pantry")
    assert household.pantry.filter(food="carrot").get().grams == 600
    stew, soup, leftovers, _ = Dish.objects.filter(slot__household=household).order_by("id")
    assert (stew.recipe.title, stew.recipe.archived) == ("Old onion stew", True)
    assert (leftovers.recipe, leftovers.cooked_at) == (soup.recipe, soup.slot)


def test_a_meal_of_a_published_recipe_that_this_server_lacks_keeps_its_title(api, household):
    export = Export(CONTENT)
    export["meals"][-1] |= {"recipe_id": 9000, "recipe_title": "The club's chowder"}

    done = move_in(api, export.zipped())

    assert done["result"]["missing_recipes"] == ["The club's chowder"]
    assert Slot.objects.get(household=household, date="2031-03-10").words == "The club's chowder"


def test_an_amount_that_would_take_hours_to_work_out_is_refused(api):
    export = Export(CONTENT)
    export["shopping-items"][0]["total"] = [{"quantity": "1e999999999"}]

    assert "must be a whole number or a fraction" in move_in(api, export.zipped())["message"]
