"""Lists, the stock and the calendar together, on a moving clock."""

import random

import pytest

from plans.calendar.batches import batches_of
from plans.ingredients.totals import NEARLY_ALL
from plans.models import EatenMeal, Slot
from plans.pantry.reserving import Cooking, wants_of
from recipes.foods import load_catalogue
from recipes.models import Recipe
from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import address, change
from tests.plans.pantry.kitchen import day, dinners, rows, stock, texts
from tests.plans.weeks import make_plan


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.set(day(0))


def list_for(api, week):
    return Shopping(api, plan_id=week["plan"]["id"])


def to_buy(shopping):
    items = shopping.items.values()
    return [item for item in items if item["extra"] or not (item["checked"] or item["on_hand"])]


def wanted(shopping):
    return {item["food"]: item["extra"] or item["display"] for item in to_buy(shopping)}


def tick_all(shopping):
    return [shopping.change(item, checked=True) for item in to_buy(shopping)]


def put_away(shopping):
    answer = shopping.api.post(f"{shopping.address}/put-in-pantry")
    assert answer.status_code == 200, answer.content
    return answer.json()


def shop(shopping):
    tick_all(shopping)
    return put_away(shopping)


def test_week_two_asks_for_what_week_one_eats(api):
    first = list_for(api, dinners(api, ["4 onions", "8 eggs"]))
    shop(first)

    second = list_for(api, dinners(api, ["4 onions", "4 eggs"], start=7, accept=False))

    assert texts(api) == ["12 eggs", "4 onions"]
    assert (wanted(first), wanted(second)) == ({}, {"onion": "4 onions"})


@pytest.mark.parametrize("leaves", ["curry leaves", "bay leaves", "mint leaves", "cloves"])
def test_a_few_light_things_are_kept_for_the_meal_that_needs_them(api, clock, leaves):
    stock(api, f"9 {leaves}")
    shopping = list_for(api, dinners(api, [f"8 {leaves}"], [f"1 {leaves}"]))

    clock.set(day(1))

    assert len(rows(api)) == 1 and wanted(shopping) == {}


def test_shopping_for_a_later_week_first_is_made_good(api):
    sooner, later = (list_for(api, dinners(api, ["3 onions"], start=start)) for start in (0, 7))

    shop(later)

    assert (wanted(sooner), wanted(later)) == ({}, {"onion": "3 more"})
    shop(later)
    assert texts(api) == ["6 onions"]


def test_a_single_recipe_is_served_after_the_calendar(api, shopping):
    stock(api, "4 onions")
    dinners(api, ["3 onions"], start=5)

    shopping.cook("3 onions")

    assert wanted(shopping) == {"onion": "2 onions, to make up 3"}


@pytest.mark.parametrize("put_away_first", [True, False])
def test_cooking_uncovers_nothing(api, clock, put_away_first):
    stock(api, "3 onions", "ground cumin")
    week = dinners(api, *[["2 onions", "1 tsp ground cumin", "1 lemon"]] * 3)
    shopping = list_for(api, week)
    tick_all(shopping)
    if put_away_first:
        put_away(shopping)

    change(api, week, 0, cooked=True)
    for number in range(5):
        clock.set(day(number))
        assert wanted(shopping) == {}

    put_away(shopping)
    assert texts(api) == ["ground cumin"]


def test_a_typed_onion_is_added_to_what_is_lacking(api, shopping):
    stock(api, "2 onions")
    shopping.cook("5 onions")

    assert shopping.add("1 onion")["display"] == "4 onions, to make up 6"
    shop(shopping)
    assert (texts(api), wanted(shopping)) == (["2 onions", "4 onions"], {})


def test_the_whole_jar_is_stocked_and_lasts(api, clock):
    shop(list_for(api, dinners(api, ["1 tsp smoked paprika"])))
    jar = rows(api)[0]["grams"]
    clock.set(day(70))

    assert jar == load_catalogue().foods["smoked paprika"].pack.grams == rows(api)[0]["grams"]
    assert wanted(list_for(api, dinners(api, ["2 tbsp smoked paprika"], start=70))) == {}


@pytest.mark.parametrize("days_later", [0, 2])
def test_unticking_ticking_and_putting_away_again_doubles_nothing(api, clock, days_later):
    shopping = list_for(api, dinners(api, ["2 eggs", "1 lettuce"], start=12))
    shopping.cook("300 g couscous")
    for line in ("3 leeks", "milk"):
        shopping.add(line)
    shop(shopping)
    before = rows(api)
    clock.set(day(days_later))

    for item in shopping.items.values():
        shopping.change(item, checked=False)
        shopping.change(item, checked=True)
    put_away(shopping)

    assert len(before) == 5
    assert rows(api) == before


def test_a_standing_item_that_was_unticked_for_days_is_new_shopping(api, shopping, clock):
    item = shopping.add("500 g couscous")
    shop(shopping)
    shopping.change(item, checked=False)
    clock.set(day(3))

    shop(shopping)

    assert [row["grams"] for row in rows(api)] == [1000]


def test_old_ticks_are_dated_from_the_tick(api, shopping, clock, pages):
    for line in ("200 g spinach", "6 carrots", "500 g couscous"):
        shopping.add(line)
    tick_all(shopping)
    clock.set(day(14))

    assert put_away(shopping)["too_old"] == ["spinach"]
    assert {row["food"]: row["use_by"] for row in rows(api)} == {"carrot": day(21), "couscous": None}


def test_food_for_a_later_meal_is_frozen_and_thawed_the_day_before(api, clock, pages):
    week = dinners(
        api, ["600 g chicken thighs"], *[["1 onion"]] * 3, ["600 g chicken thighs", "2 cod fillets"]
    )
    shopping = list_for(api, week)
    notes = {food: item["note"] for food, item in shopping.items.items() if item["note"]}
    assert notes == {"chicken thigh": "Freeze it for Fri 7 Mar (600 g).", "cod": "Freeze it for Fri 7 Mar."}

    assert len(shop(shopping)["freeze"]) == 2

    chicken = [(row["grams"], row["frozen"]) for row in rows(api) if row["food"] == "chicken thigh"]
    assert chicken == [(600, False), (600, True)]
    assert "Frozen" in pages.get("/pantry").text
    for number, thaws in [(2, False), (3, True), (4, True), (5, False)]:
        clock.set(day(number))
        assert wanted(shopping) == {}
        today = pages.get("/").text
        assert ("Out of the freezer" in today) == thaws
        assert "if that is where it is" not in today


def test_a_line_says_how_much_of_it_to_buy_later(api):
    dinners(api, ["100 g rocket"])
    dinners(api, ["50 g rocket"], start=6)

    note = Shopping(api, start_date=day(0), end_date=day(6)).items["rocket"]["note"]

    assert note == "For Sun 9 Mar, buy 50 g of it on Wed 5 Mar or later."


def test_what_does_not_freeze_says_when_to_buy_it_and_asks_again_then(api, clock):
    shopping = list_for(api, dinners(api, ["100 g rocket"], start=6))
    assert shopping.items["rocket"]["note"] == "For Sun 9 Mar, buy it on Wed 5 Mar or later."

    shop(shopping)
    assert wanted(shopping) == {}

    clock.set(day(2))
    assert wanted(shopping) == {"rocket": "100 g more"}
    shop(shopping)
    assert (wanted(shopping), shopping.items["rocket"]["note"]) == ({}, "")


@pytest.mark.parametrize("listed", [None, ["2 onions"], ["3 onions"]])
def test_an_ingredient_session_counts_once_beside_the_pantry(api, clock, listed):
    stock(api, "2 onions")
    session = api.post("/api/ingredient-sessions", {"ingredients": listed} if listed else {}).json()
    shopping = list_for(api, dinners(api, ["3 onions"], ["3 onions"], ingredient_session_id=session["id"]))
    lacking = 3 if listed == ["3 onions"] else 4
    assert wanted(shopping) == {"onion": f"{lacking} onions, to make up 6"}

    shop(shopping)
    for number in range(3):
        clock.set(day(number))
        assert wanted(shopping) == {}
    assert rows(api) == []


def test_a_free_from_product_is_covered_by_itself_alone(api):
    stock(api, "mayonnaise")
    shopping = list_for(api, dinners(api, ["100 g egg-free mayonnaise"]))
    assert len(wanted(shopping)) == 1

    shop(shopping)

    assert wanted(shopping) == {}
    assert wanted(list_for(api, dinners(api, ["50 g egg-free mayonnaise"], start=1))) == {}


def test_three_weeks_of_buying_what_the_lists_say_feed_every_meal(api, household, clock):
    chance, lists = random.Random(14), []
    for number in range(21):
        clock.set(day(number))
        if number in (0, 4, 12):
            start = 7 * len(lists)
            week = make_plan(api, start_date=day(start), end_date=day(start + 6), leftovers=number == 4)
            api.post(f"{address(week)}/accept")
            lists.append(list_for(api, week))
        for shopping in lists[number // 7 :]:
            if tick_all(shopping):
                put_away(shopping)
                assert wanted(shopping) == {}
        slot = Slot.objects.get(date=day(number))
        if chance.random() < 0.5:
            api.patch(f"/api/meal-plans/{slot.plan_id}/slots/{slot.id}", {"cooked": True})
    clock.set(day(21))
    rows(api)

    batches = batches_of(household.id, Slot.objects.all())
    assert len(batches) > 14
    for batch in batches:
        taken = list(EatenMeal.objects.get(slot=batch.slot_id).taken.all())
        cooking = Cooking(batch.slot_id, batch.recipe_id, batch.recipe_changed, batch.servings, batch.date)
        for want in wants_of(cooking, Recipe.objects.get(id=batch.recipe_id), load_catalogue()):
            got = sum(each.grams for each in taken if each.food == want.name)
            assert got >= (want.grams or 0) * NEARLY_ALL, (want, got)
