"""Edits stay with the meal that they were made for, and a recipe that becomes a meal is bought once."""

import pytest

from recipes.models import Recipe
from tests.groceries.family import FRI, MON, NEXT_MON, SUN, THU, TUE, WED
from tests.groceries.shopping import Shopping
from tests.plans.editing.changes import accepted, change, move, undo


@pytest.fixture
def chili(family):
    return family.recipe("2 onions", "3 carrots")


@pytest.fixture
def finds(family, chili):
    shopping = Shopping(family.api, name="Finds")
    shopping.serve(chili, 4)
    return shopping


def test_a_removal_is_not_for_the_same_dish_planned_later(family, chili):
    week = family.plan({TUE: chili})
    family.list_of(week).remove("onion")

    family.serve(week, MON, chili)
    change(family.api, week, TUE, cook_afresh=True)
    assert family.wanted() == [("carrot", 6), ("onion", 2)]

    change(family.api, week, TUE, enabled=False)
    assert family.wanted() == [("carrot", 3), ("onion", 2)]


def test_a_removal_follows_its_meal_when_it_is_moved_or_put_back(family, chili):
    week, other = family.plan({MON: chili}), family.recipe("1 leek", title="Soup")
    shopping = family.list_of(week)
    shopping.remove("onion")

    accepted(move(family.api, week, MON, THU))
    change(family.api, week, THU, servings=4)
    assert family.wanted() == [("carrot", 3)]
    family.serve(week, THU, other)
    assert family.wanted() == [("leek", 1)]
    undo(family.api, week)
    assert family.wanted() == [("carrot", 3)]
    family.serve(week, THU, other)
    family.serve(week, THU, chili)
    assert family.wanted() == [("carrot", 3)]

    accepted(move(family.api, week, THU, FRI))
    change(family.api, week, FRI, servings=4)
    family.serve(week, THU, chili)
    change(family.api, week, FRI, cook_afresh=True)
    assert family.wanted() == [("carrot", 6), ("onion", 2)]
    change(family.api, week, FRI, enabled=False)
    assert family.wanted() == [("carrot", 3), ("onion", 2)]


def test_a_recipe_that_is_taken_off_and_added_again_starts_afresh(family, chili, finds):
    finds.remove("onion")

    family.api.delete(f"{finds.address}/recipes/{chili['id']}")
    finds.serve(chili, 4)

    assert family.wanted() == [("carrot", 3), ("onion", 2)]


def test_a_list_moves_to_the_households_copy_with_its_edits(family, chili, finds):
    Recipe.objects.filter(id=chili["id"]).update(household=None)
    finds.remove("onion")

    accepted(family.api.patch(f"/api/recipes/{chili['id']}", {"ingredients": ["2 onions", "1 leek"]}))

    assert family.wanted() == [("leek", 1)]


def test_a_recipe_that_is_listed_and_then_planned_is_bought_once(family, chili):
    week = family.plan({MON: family.recipe("1 leek", title="Soup")})
    shopping = family.list_of(week)
    shopping.serve(chili, 4)
    shopping.remove("onion")

    family.serve(week, TUE, chili)
    assert family.wanted() == [("carrot", 3), ("leek", 1)]
    undo(family.api, week)
    assert family.wanted() == [("carrot", 3), ("leek", 1)]

    family.serve(week, TUE, chili)
    family.serve(week, FRI, chili)
    family.on(WED)
    assert family.wanted() == [("carrot", 3), ("onion", 2)]


def test_the_list_with_the_meals_date_buys_what_is_not_ticked_yet(family, chili, finds):
    finds.tick("onion")
    shopping = family.list_of(family.plan({TUE: chili}))

    assert family.wanted() == [("carrot", 3)]
    assert [(item["food"], item["note"]) for item in finds.items.values()] == [("onion", "")]
    assert (shopping.items["onion"]["on_hand"], shopping.items["onion"]["note"]) == (True, "It was on Finds.")
    assert not shopping.change(shopping.items["onion"], on_hand=False)["on_hand"]

    family.on(WED)
    assert family.wanted() == []


def test_a_meal_that_no_list_follows_is_bought_for_until_it_is_past(family, chili, finds):
    week = family.plan({TUE: chili})
    assert family.wanted() == [("carrot", 3), ("onion", 2)]

    family.on(WED)
    assert family.wanted() == []

    finds.serve(chili, 4)
    assert family.wanted() == [("carrot", 3), ("onion", 2)]
    family.delete(week)
    assert family.wanted() == [("carrot", 3), ("onion", 2)]


@pytest.mark.parametrize(("today", "wanted"), [(MON, [("carrot", 3), ("onion", 2)]), (WED, [])])
def test_it_is_still_one_cooking_when_its_plan_is_deleted(family, chili, finds, today, wanted):
    week = family.plan({TUE: chili})
    family.list_of(week)
    family.on(today)

    family.delete(week)

    assert family.wanted() == wanted


def test_a_recipe_that_was_bought_long_ago_is_bought_again(family, chili, finds):
    finds.tick("onion")
    finds.tick("carrot")
    family.on(NEXT_MON + 14)

    family.list_of(family.plan({MON + 21: chili}, MON + 21, SUN + 21))

    assert family.wanted() == [("carrot", 3), ("onion", 2)]
