import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from plans.models import MealPlan, StockStart
from plans.pantry.reserving import Reservations
from plans.pantry.taking import take_eaten_food
from tests.plans.editing.changes import address, change, undo
from tests.plans.pantry.kitchen import day, dinners, rows, stock, texts
from tests.recipes.samples import add_recipe


@pytest.fixture(autouse=True)
def on_monday(clock):
    clock.set(day(0))


def test_accepted_meals_reserve_the_soonest_due_lot_that_is_still_good(api):
    stock(api, f"300 g spinach, use by {day(0)}", f"300 g spinach, use by {day(5)}", "500 g cooked rice")
    dinners(api, ["100 g spinach"], ["250 g spinach", "200 g rice"])
    dinners(api, ["50 g spinach"], start=2, accept=False)

    assert [item["reserved_grams"] for item in rows(api)] == [100, 250, 0]


def test_a_draft_stands_in_place_of_the_meals_that_it_would_replace(api, household):
    stock(api, f"900 g carrots, use by {day(3)}")
    dinners(api, ["100 g carrots"], ["200 g carrots"])
    draft = MealPlan.objects.get(id=dinners(api, ["400 g carrots"], start=1, accept=False)["plan"]["id"])

    def spoiling(**asked):
        return [item.grams for item in Reservations(household, **asked).spoiling(by=dt.date(2031, 3, 9))]

    assert spoiling() == [600]
    assert spoiling(plan=draft) == [400]
    assert spoiling(plan=draft, without_its_meals=True) == [800]


def test_cooking_takes_once_and_not_cooking_puts_back_exactly(api, clock):
    stock(api, "12 eggs", "2 leeks, washed", "2 onions")
    before = rows(api)
    week = dinners(api, ["4 eggs", "2 onions", "1 leek"])

    for _ in range(2):
        change(api, week, 0, cooked=True)
        assert texts(api) == ["1 leek, washed", "8 eggs"]
    clock.set(day(1))
    assert texts(api) == ["1 leek, washed", "8 eggs"]

    change(api, week, 0, cooked=False)
    assert rows(api) == before


def test_a_meal_whose_day_has_passed_takes_from_what_was_there_then(api, clock):
    stock(api, "1 onion", f"200 g spinach, use by {day(0)}")
    dinners(api, ["3 onions", "200 g spinach"])
    assert len(rows(api)) == 2

    clock.set(day(3))
    stock(api, "5 onions")

    assert texts(api) == ["5 onions"]


def test_changes_to_a_cooked_meal_come_right(api):
    stock(api, "6 eggs", "4 onions")
    week = dinners(api, ["2 eggs"])
    change(api, week, 0, cooked=True)
    other = add_recipe(api, title="Other", servings=4, ingredients=["1 onion"])

    change(api, week, 0, servings=8)
    assert texts(api) == ["2 eggs", "4 onions"]
    undo(api, week)
    assert texts(api) == ["4 eggs", "4 onions"]
    change(api, week, 0, recipe_id=other["id"], servings=4, cooked=True)
    assert texts(api) == ["3 onions", "6 eggs"]
    change(api, week, 0, cooked=None)
    assert texts(api) == ["4 onions", "6 eggs"]


def test_a_skipped_meal_gives_its_food_back(api, clock):
    stock(api, "6 eggs")
    week = dinners(api, ["2 eggs"])
    clock.set(day(1))
    assert texts(api) == ["4 eggs"]

    change(api, week, 0, enabled=False)

    assert texts(api) == ["6 eggs"]


@pytest.mark.parametrize("cooked", [None, True])
def test_deleting_a_plan_does_not_bring_back_what_was_eaten(api, clock, cooked):
    stock(api, "12 eggs")
    dinners(api, ["1 egg"], ["1 egg"])
    later = dinners(api, ["2 eggs"], ["3 eggs"])
    if cooked:
        change(api, later, 0, cooked=True)
    clock.set(day(1))

    assert api.delete(address(later)).status_code == 204

    assert texts(api) == ["10 eggs"]


def test_nothing_goes_back_into_a_lot_that_was_recounted_or_removed(api):
    eggs, onions, leeks = (stock(api, line) for line in ("6 eggs", "4 onions", "3 leeks"))
    week = dinners(api, ["2 eggs", "1 onion", "1 leek"])
    change(api, week, 0, cooked=True)
    api.patch(f"/api/pantry/{eggs['id']}", {"text": "5 eggs"})
    api.delete(f"/api/pantry/{onions['id']}")
    api.patch(f"/api/pantry/{leeks['id']}", {"use_by": day(4)})

    change(api, week, 0, cooked=False)

    assert texts(api) == ["3 leeks", "5 eggs"]


def test_meals_from_before_the_upgrade_take_nothing(api, household, clock):
    stock(api, "6 eggs")
    week = dinners(api, ["2 eggs"], ["1 egg"])
    StockStart.objects.create(household=household, date=day(1))
    clock.set(day(2))

    change(api, week, 0, cooked=True)

    assert texts(api) == ["5 eggs"]


def test_food_with_no_amount_lasts_a_week_or_a_pack_but_spices_and_oils_last(api, clock):
    stock(api, "eggs", "soy sauce", "ground cumin", "250 ml sesame oil")
    dinners(api, ["4 eggs", "1 tbsp soy sauce", "1 tsp ground cumin", "200 ml sesame oil"])
    clock.set(day(6))
    assert "eggs" in texts(api)

    clock.set(day(7))

    assert texts(api) == ["250 ml sesame oil", "ground cumin", "soy sauce"]


def test_it_is_one_query_when_nothing_is_due(api, household, clock):
    dinners(api, ["2 eggs"], ["2 eggs"])
    clock.set(day(1))
    take_eaten_food(household)

    with CaptureQueriesContext(connection) as made:
        take_eaten_food(household)

    assert len(made) == 1
