"""Tools that change one meal."""

import pytest

from mealplanner.errors import Conflict
from plans.chat.references import UnclearReference
from plans.chat.tools import run_calls
from plans.language import Call
from plans.routines.themes import read_theme
from tests.plans.chat.calling import (
    GOULASH,
    LASAGNE,
    MOUSSAKA,
    PIZZA,
    TERIYAKI,
    call,
    mains,
    meals,
    put,
)


def test_a_side_salad_is_added_once_and_a_second_main_is_for_its_eater(household, view):
    put(household, {3: GOULASH})

    call(view, "add_dish", day="thursday", dish="salad", role="side")
    again = call(view, "add_dish", day="thursday", dish="salad", role="side")
    call(view, "add_dish", day="thursday", dish="vegetarian", role="main", eaters=["Ana"])

    common, anas, side = meals(household)[3].dishes
    assert "salad" in side.recipe.title.lower() and "already" in again
    assert [[diner.name for diner in each.diners] for each in (common, anas)] == [["Sam"], ["Ana"]]
    assert read_theme("vegetarian").matches(anas.card)
    with pytest.raises(Conflict, match="No side like “zorble”"):
        call(view, "add_dish", day="thursday", dish="zorble")


def test_being_out_asks_who_and_skips_the_meal_only_when_nobody_is_left(household, view):
    put(household, {3: GOULASH})

    with pytest.raises(UnclearReference) as asked:
        call(view, "set_eaters", day="thursday", away=["me"])

    assert asked.value.choices == ("Ana", "Sam", "Everyone")
    assert call(view, "set_eaters", day="thursday", away=["Sam"]) == "Thursday dinner is for Ana."
    assert "skipped" in call(view, "set_eaters", day="thursday", away=["Ana"])
    call(view, "set_eaters", day="thursday", back=["Sam"])
    assert mains(household) == {3: GOULASH} and [each.name for each in meals(household)[3].diners] == ["Sam"]


def test_doubling_twice_is_still_double_and_leftovers_come_from_the_day_named(household, view):
    put(household, {4: GOULASH, 5: LASAGNE})

    for _ in range(2):
        call(view, "cook_extra", day="saturday")
    call(view, "use_leftovers", day="sunday", from_day="friday")

    week = meals(household)
    assert week[5].slot.main.spare == 2 and week[6].slot.leftovers_of_id == week[4].slot.id
    assert "already leftovers" in call(view, "use_leftovers", day="sunday")
    with pytest.raises(Conflict, match="No earlier meal"):
        call(view, "use_leftovers", day="wednesday")


def test_a_slow_cooker_meal_and_a_cosy_one_are_found(household, view):
    put(household, {5: PIZZA, 6: TERIYAKI})

    call(view, "swap_meal", day="saturday", criteria="slow cooker")
    call(view, "swap_meal", day="sunday", criteria="warm and cosy")

    week = meals(household)
    assert "slow cooker" in str(week[5].recipe.instructions)
    assert read_theme(
        "stew or casserole or pie or soup or risotto or gratin or chilli or pasta or dal"
    ).matches(week[6].dishes[0].card)


def test_a_weekday_in_the_past_tense_is_before_the_view_and_can_be_undone_from_it(household, view):
    put(household, {-9: TERIYAKI, 0: GOULASH, 7: PIZZA})

    call(view, "mark_cooked", day="monday", cooked=False)
    assert [meals(household)[number].slot.cooked for number in (0, 7)] == [False, None]
    call(view, "undo")
    assert meals(household)[0].slot.cooked is None

    call(view, "rate_meal", day="monday", stars=2)
    call(view, "rate_meal", dish="the teriyaki", stars=5)
    assert dict(household.ratings.values_list("recipe__title", "stars")) == {GOULASH: 2, TERIYAKI: 5}
    call(view, "undo")
    assert dict(household.ratings.values_list("recipe__title", "stars")) == {GOULASH: 2, TERIYAKI: None}


def test_a_dish_that_was_read_as_its_coming_day_is_not_taken_for_last_weeks(household, view):
    put(household, {-3: GOULASH, 4: MOUSSAKA})

    run_calls(view, [Call("rate_meal", {"day": "friday", "stars": 1})], said="we hated the moussaka")
    run_calls(view, [Call("rate_meal", {"day": "friday", "stars": 5})], said="Friday's was great")

    assert dict(household.ratings.values_list("recipe__title", "stars")) == {MOUSSAKA: 1, GOULASH: 5}
