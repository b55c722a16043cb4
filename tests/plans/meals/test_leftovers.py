from itertools import permutations

import pytest

from tests.plans.editing.changes import accepted, address, change, dishes, move, undo
from tests.plans.meals.pots import (
    accept,
    add_chili,
    add_salad,
    beef_to_buy,
    cooked_at,
    feed,
    id_of,
    open_lunches,
    page_of,
    pick,
)
from tests.plans.pantry.kitchen import day
from tests.plans.weeks import reread, slots_of
from tests.recipes.samples import add_recipe


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.set(day(0))


@pytest.fixture
def chili(api):
    return add_chili(api)


def add_side(api, week, place, recipe_id):
    return accepted(api.post(f"{address(week, place)}/dishes", {"recipe_id": recipe_id}))


def menu(week, place):
    return [(dish["title"], bool(dish["leftovers_of"])) for dish in slots_of(week)[place]["dishes"]]


def test_one_chili_picked_for_three_lunches_is_one_cooking_in_any_order(api, chili):
    week = open_lunches(api, 3)
    for order in permutations(range(3)):
        pick(api, week, None, *order)
        assert cooked_at(pick(api, week, chili, *order)) == [None, 0, 0]
    assert beef_to_buy(api, week) == 3

    assert cooked_at(undo(api, week)) == [None, None, 1]


def test_a_picked_portion_can_be_cooked_afresh_and_follows_no_swap(api, pages, chili):
    week = pick(api, open_lunches(api, 4), chili, 0, 1, 2, 3)
    assert "Cook it afresh" in page_of(pages, week, 3, "/change")

    afresh = change(api, week, 3, cook_afresh=True)
    assert cooked_at(afresh) == [None, 0, 0, None] and "is now cooked on the day" in afresh["response"]

    swapped = pick(api, week, add_salad(api), 0)
    assert dishes(swapped)[1:] == [chili] * 3 and cooked_at(swapped) == [None, None, 1, None]


def test_a_pick_is_cooked_when_the_other_is_too_far_cooked_already_or_a_breakfast(api, chili):
    week = accept(api, pick(api, open_lunches(api, 5), chili, 0, 4))
    assert cooked_at(week) == [None] * 5

    pick(api, week, None, 4)
    change(api, week, 0, cooked=True)
    assert cooked_at(pick(api, week, chili, 1)) == [None] * 5

    breakfast = api.post("/api/meals", {"date": day(2), "meal_type": "breakfast", "recipe_id": chili})
    assert breakfast.json()["leftovers_of"] is None


def test_a_dish_that_does_not_keep_is_cooked_each_time(api, chili):
    assert cooked_at(pick(api, open_lunches(api, 4), add_salad(api), 0, 3)) == [None] * 4


def test_all_the_leftovers_of_a_pot_follow_its_main_and_its_sides(api, chili):
    bulgur, beans = (
        add_recipe(api, title=title, ingredients=[line], instructions=["Boil."])["id"]
        for title, line in (("Boiled bulgur", "200 g bulgur"), ("Stewed beans", "200 g canned white beans"))
    )
    week = pick(api, open_lunches(api, 3), chili, 0)
    add_side(api, week, 0, bulgur)
    week = feed(api, add_side(api, week, 0, add_salad(api)), 2, 1, cooked=id_of(week, 0))
    assert menu(week, 2) == [("Beef chili", True), ("Boiled bulgur", True)]

    side = slots_of(week)[0]["dishes"][1]["id"]
    accepted(api.patch(f"{address(week, 0)}/dishes/{side}", {"recipe_id": beans}))
    week = pick(api, week, add_chili(api, "Beef stew"), 0)
    assert menu(week, 2) == [("Beef stew", True), ("Stewed beans", True)]

    skipped = change(api, week, 0, enabled=False)
    assert cooked_at(skipped)[1:] == [None, 1] and menu(skipped, 2) == menu(week, 2)
    assert cooked_at(change(api, week, 0, enabled=True)) == [None, 0, 0]
    assert cooked_at(accepted(move(api, week, 0, 2))) == [None, 0, 0]


def test_a_late_portion_is_frozen_and_thawed(api, pages, clock, chili):
    week = pick(api, open_lunches(api, 7), chili, 0)
    week = accept(api, feed(api, week, 1, 5, 6, cooked=id_of(week, 0)))

    assert "Freeze 2 servings" in page_of(pages, week, 0, "/cook")
    assert "These are leftovers" in page_of(pages, week, 1)
    assert "This is from the freezer" in page_of(pages, week, 5)
    clock.set(day(3))
    assert "Thaw in the fridge" not in pages.get("/").text
    clock.set(day(4))
    assert "Beef chili, 1 serving" in pages.get("/").text


@pytest.fixture
def two_plans(api, chili):
    """An accepted Monday, and a draft that eats its pot on Tuesday and Wednesday."""
    first = accept(api, pick(api, open_lunches(api, 1), chili, 0))
    return first, feed(api, open_lunches(api, 2, start=1), 0, 1, cooked=id_of(first, 0))


def test_a_draft_buys_for_its_share_of_an_accepted_pot_until_it_is_accepted(api, two_plans):
    first, second = two_plans
    assert (beef_to_buy(api, first), beef_to_buy(api, second)) == (1, 2)

    accept(api, second)
    assert beef_to_buy(api, first) == 3


def test_a_draft_follows_an_accepted_pot_and_never_changes_it(api, two_plans):
    first, second = two_plans
    stew = add_chili(api, "Beef stew")

    pick(api, first, stew, 0)
    assert dishes(reread(api, second)) == [stew, stew]

    skipped = change(api, first, 0, enabled=False)
    assert slots_of(skipped)[0]["leftovers_of"] is None
    assert [slot["leftovers_of"] for slot in slots_of(reread(api, second))] == [None, id_of(second, 0)]


def test_a_draft_that_is_accepted_after_its_pot_was_cooked_cooks_its_own(api, clock, two_plans):
    clock.set(day(1))
    week = accept(api, two_plans[1])
    assert [slot["leftovers_of"] for slot in slots_of(week)] == [None, id_of(week, 0)]


def test_what_a_deleted_plan_has_cooked_is_not_cooked_again(api, clock, two_plans):
    first, second = two_plans
    accept(api, second)
    clock.set(day(2))

    assert api.delete(address(first)).status_code == 204

    assert [slot["source"] for slot in slots_of(reread(api, second))] == ["freezer"] * 2
    assert [each["reserved_servings"] for each in api.get("/api/frozen-portions").json()["results"]] == [1]


def test_frozen_leftovers_weeks_away_follow_their_pot(api, chili):
    first = accept(api, pick(api, open_lunches(api, 1), chili, 0))
    later = accept(api, feed(api, open_lunches(api, 1, start=20), 0, cooked=id_of(first, 0)))

    change(api, first, 0, enabled=False)
    assert slots_of(reread(api, later))[0]["leftovers_of"] is None
    undo(api, first)
    assert slots_of(reread(api, later))[0]["leftovers_of"] == id_of(first, 0)
