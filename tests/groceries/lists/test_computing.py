import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from mealplanner.households.models import Household
from recipes.models import Recipe
from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import change
from tests.plans.weeks import MONDAY, make_plan
from tests.recipes.samples import add_recipe


def plan_of(api, *lines, servings):
    """One dinner from a recipe for four."""
    recipe = add_recipe(api, servings=4, ingredients=list(lines))
    week = make_plan(api, end_date=MONDAY, recipe_ids=[recipe["id"]])
    return change(api, week, 0, recipe_id=recipe["id"], servings=servings)


@pytest.mark.parametrize(
    ("line", "servings", "right"),
    [("200 g couscous", 6, {"couscous": (300, "g")}), ("6 potatoes", 4, {"potato": (6, None)})],
)
def test_amounts_are_scaled_once_to_the_planned_servings(api, line, servings, right):
    week = plan_of(api, line, servings=servings)

    assert Shopping(api, plan_id=week["plan"]["id"]).amounts == right


@pytest.mark.parametrize(
    ("lines", "right"),
    [(["2 leeks", "3 leeks"], (5, None)), (["250 g lentils", "400 g lentils"], (650, "g"))],
)
def test_a_second_recipe_adds_to_the_line(shopping, lines, right):
    shopping.cook(lines[0], title="First")
    shopping.cook(lines[1], title="Second")

    (item,) = shopping.items.values()
    assert (item["quantity"], item["unit"]) == right
    assert item["sources"] == ["First", "Second"]


def test_doubling_a_recipe_leaves_what_is_at_home_off_the_shopping(api, shopping):
    api.post("/api/pantry", {"lines": ["olive oil"]})
    shopping.serve(shopping.cook("1 tbsp olive oil", "2 courgettes"), 4)

    assert shopping.amounts["courgette"] == (4, None)
    assert [food for food, item in shopping.items.items() if item["on_hand"]] == ["olive oil"]


@pytest.mark.parametrize(
    ("have", "need", "quantity", "display"),
    [
        ("100 g couscous", "300 g couscous", 300, "200 g couscous (1 bag), to make up 300 g"),
        ("2 onions", "5 onions", 5, "3 onions, to make up 5"),
        ("1 can chickpeas", "3 cans chickpeas", 3, "2 cans chickpeas, to make up 3 cans"),
        ("1/2 onion", "3 onions", 3, "3 onions"),
    ],
)
def test_with_too_little_in_the_pantry_the_line_says_what_is_lacking(
    api, shopping, have, need, quantity, display
):
    api.post("/api/pantry", {"lines": [have]})
    shopping.cook(need)

    (item,) = shopping.items.values()
    assert (item["on_hand"], item["quantity"], item["display"]) == (False, quantity, display)
    assert "to make up" not in shopping.change(item, on_hand=False)["display"]


def test_the_bag_that_made_up_what_was_lacking_is_put_away_whole(api, shopping):
    api.post("/api/pantry", {"lines": ["100 g couscous"]})
    shopping.cook("300 g couscous")
    shopping.change(shopping.items["couscous"], checked=True)

    api.post(f"{shopping.address}/put-in-pantry")

    stock = {item["food"]: item["grams"] for item in api.get("/api/pantry").json()["results"]}
    assert stock["couscous"] == 100 + 500


@pytest.mark.parametrize("typed", [False, True])
def test_an_extra_that_is_ticked_after_putting_away_is_put_away_too(api, shopping, typed):
    def put_away():
        api.post(f"{shopping.address}/put-in-pantry")
        return [item["grams"] for item in api.get("/api/pantry").json()["results"] if not item["staple"]]

    def need(line):
        return shopping.add(line) if typed else shopping.cook(line, title=line)

    need("500 g couscous")
    shopping.change(shopping.items["couscous"], checked=True)
    assert put_away() == [500]

    need("200 g couscous")
    assert shopping.items["couscous"]["display"] == "700 g couscous (2 bags), 200 g more"
    assert put_away() == [500]

    for _ in range(2):
        shopping.change(shopping.items["couscous"], checked=True)
        assert put_away() == [1000]


def test_no_extra_is_asked_for_of_what_the_pantry_has(api, shopping):
    shopping.cook("1 tsp salt")
    shopping.change(shopping.items["salt"], checked=True)
    api.post("/api/pantry", {"lines": ["salt"]})

    shopping.cook("1 tsp salt", title="Second")

    assert shopping.items["salt"]["display"] == "2 tsp salt"


def test_food_in_the_pantry_counts_for_one_line_only(api, shopping):
    api.post("/api/pantry", {"lines": ["300 g cheddar"]})
    shopping.cook("200 g cheese", "200 g cheddar")

    assert shopping.items["cheddar"]["on_hand"]
    assert shopping.items["cheese"]["display"].startswith("100 g cheese")


def test_food_that_is_past_its_date_is_bought_again(api, shopping, household, monkeypatch):
    api.post("/api/pantry", {"lines": ["spinach, use by today"]})
    shopping.cook("100 g spinach")
    assert shopping.items["spinach"]["on_hand"]

    monkeypatch.setattr(Household, "today", household.today + dt.timedelta(days=1))

    assert not shopping.items["spinach"]["on_hand"]


def test_this_week_begins_on_the_households_own_day(api, monkeypatch):
    api.patch("/api/household", {"week_starts": "thursday"})
    monkeypatch.setattr(Household, "today", dt.date(2027, 2, 12))

    made = Shopping(api, week="this").read()

    assert (made["start_date"], made["end_date"]) == ("2027-02-11", "2027-02-17")


def test_a_list_for_dates_has_only_accepted_meals(api):
    week = plan_of(api, "4 leeks", servings=4)
    dated, later = Shopping(api, start_date=MONDAY), Shopping(api, start_date="2031-03-04")
    assert dated.amounts == {}

    api.post(f"/api/meal-plans/{week['plan']['id']}/accept")

    assert (dated.amounts, later.amounts) == ({"leek": (4, None)}, {})


def test_a_swap_keeps_ticks_edits_and_typed_items(api):
    week = plan_of(api, "4 leeks", "2 carrots", "2 onions", "1 aubergine", servings=4)
    shopping = Shopping(api, plan_id=week["plan"]["id"])
    shopping.change(shopping.items["leek"], checked=True)
    shopping.change(shopping.items["carrot"], quantity=9)
    shopping.add("birthday zorblax")
    other = add_recipe(api, title="Other", servings=4, ingredients=["4 leeks", "3 onions", "2 courgettes"])

    change(api, week, 0, recipe_id=other["id"], servings=4)

    counts = {food: quantity for food, (quantity, _) in shopping.amounts.items()}
    assert counts == {"leek": 4, "carrot": 9, "onion": 3, "courgette": 2, "birthday zorblax": None}
    assert shopping.items["leek"]["checked"]


def test_a_list_outlives_its_plan(api):
    week = plan_of(api, "4 leeks", "2 carrots", "2 onions", servings=6)
    shopping = Shopping(api, plan_id=week["plan"]["id"])
    shopping.serve(week["recipes"][0], 2)
    shopping.change(shopping.items["leek"], checked=True)
    shopping.change(shopping.items["carrot"], quantity=9)

    assert api.delete(f"/api/meal-plans/{week['plan']['id']}").status_code == 204

    assert shopping.amounts == {"leek": (8, None), "carrot": (9, None), "onion": (4, None)}
    assert (shopping.items["leek"]["checked"], shopping.items["leek"]["extra"]) == (True, "")


def test_a_ticked_item_that_grows_shows_the_extra_until_it_is_ticked_again(shopping):
    recipe = shopping.cook("2 leeks", "1/2 onion")
    for item in shopping.items.values():
        shopping.change(item, checked=True)

    shopping.serve(recipe, 4)

    assert {food: item["extra"] for food, item in shopping.items.items()} == {"leek": "2 more", "onion": ""}
    assert shopping.change(shopping.items["leek"], checked=True)["extra"] == ""


@pytest.mark.parametrize("parts", [["peanut", "soy sauce"], []])
def test_a_taught_product_is_bought_whole_and_scaled(api, shopping, parts):
    taught = api.post("/api/teachings/names", {"phrase": "zorblax", "foods": parts})
    assert taught.status_code < 300, taught.content

    shopping.serve(shopping.cook("100 g zorblax"), 4)

    assert shopping.amounts == {"zorblax": (200, "g")}


def test_the_number_of_queries_does_not_grow_with_the_list(api, pages):
    def queries(recipes):
        shopping = Shopping(api)
        for recipe in Recipe.objects.exclude(slug="").order_by("slug")[:recipes]:
            recipe_list = Household.objects.get().grocery_lists.get(id=shopping.id)
            recipe_list.recipes.create(recipe=recipe, servings=4)
        counts = []
        for step in (
            shopping.read,
            shopping.read,
            lambda: shopping.change(shopping.add("zorblax"), checked=True),
            lambda: pages.get(shopping.page),
        ):
            with CaptureQueriesContext(connection) as made:
                step()
            counts.append(len(made))
        return counts, len(shopping.items)

    queries(1)
    (few, short), (many, long) = queries(1), queries(42)

    assert few == many
    assert long > 5 * short
