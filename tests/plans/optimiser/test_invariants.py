"""What holds for any library and any plan."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plans.optimiser import (
    LEFTOVER_DAYS,
    MAY_REPEAT,
    Diner,
    MealToFill,
    Problem,
    Stock,
    Tastes,
    alternatives,
    optimise,
    repeat_clash,
)
from plans.optimiser.planner import best_week
from plans.optimiser.week import Arrangement
from plans.optimiser.weights import Weights
from tests.plans.optimiser.kitchen import day, library

TYPES = ("breakfast", "lunch", "dinner")
DISHES = library(9)
DINERS = (Diner(1, calories=2000, protein_g=70), Diner(2, portion=0.6), Diner(3, low_carb=True))
quick = settings(derandomize=True, deadline=None, max_examples=60)


@st.composite
def problems(draw, days=16, locks=True):
    dishes = tuple(
        replace(
            dish,
            meal_types=draw(st.frozensets(st.sampled_from(TYPES), min_size=1)),
            calories=draw(st.sampled_from((dish.calories, dish.calories, None, 0))),
        )
        for dish in DISHES[: draw(st.integers(1, len(DISHES)))]
    )
    ids = st.sampled_from([dish.id for dish in dishes])
    slots = draw(
        st.sets(st.tuples(st.integers(0, days - 1), st.sampled_from(TYPES)), min_size=1, max_size=12)
    )
    meals = tuple(
        MealToFill(
            key,
            day(offset),
            meal_type,
            diners=tuple(sorted(draw(st.sets(st.integers(1, 3))))),
            allowed=frozenset(dish.id for dish in dishes) - draw(st.frozensets(ids)),
            fixed=draw(ids) if locks and draw(st.integers(0, 5)) == 5 else None,
            max_minutes=draw(st.sampled_from((None, 30))),
        )
        for key, (offset, meal_type) in enumerate(sorted(slots))
    )
    nearby = draw(st.lists(st.tuples(st.integers(-8, -1).map(day), ids), max_size=2 * locks))
    return Problem(
        dishes,
        meals,
        DINERS,
        stock=(Stock("food0", 150, day(2)), Stock("food0", None, day(9)), Stock("food1", 50)),
        tastes=Tastes(nearby=tuple(nearby)),
        leftovers=locks and draw(st.booleans()),
        seed=draw(st.integers(0, 9)),
    )


def candidates(plan, meal):
    return [dish for dish in plan.dishes if dish.id in meal.allowed and meal.meal_type in dish.meal_types]


def cooked(plan, choices, *, but):
    pairs = zip(plan.meals, choices, strict=True)
    return [
        (m, c.dish_id) for m, c in pairs if m is not but and c.dish_id is not None and c.leftovers_of is None
    ]


@quick
@given(problems())
def test_no_hard_rule_is_ever_broken(plan):
    choices = optimise(plan)
    for meal, choice in zip(plan.meals, choices, strict=True):
        assert choice.key == meal.key
        assert set(choice.portions) == set(meal.diners)
        assert choice.portions.get(2, 0.6) == 0.6
        assert choice.gave_way if choice.dish_id is None else choice.reason
        if meal.fixed is not None:
            assert choice.dish_id == meal.fixed
        elif choice.dish_id is not None:
            assert choice.dish_id in [dish.id for dish in candidates(plan, meal)]
            if choice.leftovers_of is not None:
                source = choices[choice.leftovers_of]
                assert plan.leftovers
                assert (source.dish_id, source.leftovers_of) == (choice.dish_id, None)
                assert 0 < (meal.date - plan.meals[source.key].date).days <= LEFTOVER_DAYS
            elif meal.meal_type not in MAY_REPEAT:
                others = cooked(plan, choices, but=meal)
                firm = [
                    (m.date, d) for m, d in others if m.fixed is not None or m.meal_type not in MAY_REPEAT
                ]
                assert repeat_clash(choice.dish_id, meal.date, [*firm, *plan.tastes.nearby]) is None


@quick
@given(problems())
def test_nothing_gives_way_while_a_dish_that_fits_goes_unused(plan):
    plan = replace(plan, leftovers=False)
    choices = optimise(plan)
    for meal, choice in zip(plan.meals, choices, strict=True):
        planned = [*((m.date, d) for m, d in cooked(plan, choices, but=meal)), *plan.tastes.nearby]
        spare = [dish for dish in candidates(plan, meal) if not repeat_clash(dish.id, meal.date, planned)]
        repeats_for_protein = meal.meal_type in MAY_REPEAT and any(diner.protein_g for diner in plan.diners)
        if meal.fixed is not None or not spare or repeats_for_protein:
            continue
        assert choice.dish_id in [dish.id for dish in spare]
        if meal.max_minutes and any(dish.minutes <= meal.max_minutes for dish in spare):
            assert plan.dishes[choice.dish_id].minutes <= meal.max_minutes


def most_fillable(options):
    """By trying every assignment."""

    @cache
    def best(place, used):
        if place == len(options):
            return 0
        return max([best(place + 1, used), *(1 + best(place + 1, used | {d}) for d in options[place] - used)])

    return best(0, frozenset())


@quick
@given(problems(days=7, locks=False), st.booleans())
def test_no_assignment_fills_more_of_a_week(plan, repeats):
    options = {meal: {dish.id for dish in candidates(plan, meal)} for meal in plan.meals}
    free = [meal for meal in plan.meals if repeats and meal.meal_type in MAY_REPEAT]
    most = sum(bool(options[m]) for m in free) + most_fillable(
        [o for m, o in options.items() if m not in free]
    )
    filled = [c.dish_id for c in optimise(replace(plan, repeats=repeats)) if c.dish_id is not None]
    assert len(filled) == most
    assert repeats or len(set(filled)) == most


@quick
@given(problems())
def test_the_running_score_is_that_of_the_week_added_up_afresh(plan):
    week = best_week(plan, Weights())
    afresh = Arrangement(plan, week.leftovers, Weights())
    afresh.lay_out(week.chosen)
    assert week.score == pytest.approx(afresh.score, abs=1e-6)


@quick
@given(problems())
def test_alternatives_obey_the_same_rules(plan):
    meal, *others = plan.meals
    planned = [*((m.date, m.fixed) for m in others), *plan.tastes.nearby]
    possible = {dish.id for dish in candidates(plan, meal)} - {meal.fixed}
    fresh = {dish_id for dish_id in possible if not repeat_clash(dish_id, meal.date, planned)}
    expected = fresh or (possible if meal.meal_type in MAY_REPEAT else set())
    assert {choice.dish_id for choice in alternatives(plan, meal.key, 20)} == expected
