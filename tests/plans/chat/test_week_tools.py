"""Tools that change many meals at once."""

import pytest

from mealplanner.errors import Conflict
from plans.meals.scope import Scope
from plans.meals.week import Week
from plans.models import Slot
from plans.routines.themes import read_theme
from tests.plans.chat.calling import (
    GOULASH,
    LASAGNE,
    MOUSSAKA,
    PIZZA,
    RENDANG,
    TERIYAKI,
    call,
    day,
    mains,
    meals,
    put,
)
from tests.plans.editing.changes import dishes
from tests.plans.weeks import make_plan, reread


def test_pushing_back_goes_round_what_is_tied_to_its_day_and_past_the_end_of_the_view(household, view):
    before = {0: GOULASH, 1: TERIYAKI, 2: PIZZA, 4: MOUSSAKA, 7: LASAGNE, 8: RENDANG, 11: TERIYAKI}
    put(household, before)
    call(view, "lock_meal", day="wednesday")
    call(view, "disable_day", day="saturday")

    reply = call(view, "shift_meals", day="monday", days=1)

    after = {1: GOULASH, 2: PIZZA, 3: TERIYAKI, 6: MOUSSAKA, 8: LASAGNE, 9: RENDANG, 11: TERIYAKI}
    assert mains(household) == after and Slot.objects.get(date=day(0)).cooked is False
    assert "Wednesday dinner stays where it is: it is locked" in reply
    with pytest.raises(Conflict, match="no meal to move on Monday 3 March"):
        call(view, "shift_meals", day="monday", days=1)
    call(view, "undo")
    assert mains(household) == before and meals(household)[0].slot.cooked is None


def test_leftovers_are_pushed_with_their_pot_and_pulled_forward_only_into_a_free_day(household, view):
    put(household, {1: GOULASH})
    call(view, "use_leftovers", day="wednesday")

    call(view, "shift_meals", days=2)

    assert mains(household) == {3: GOULASH, 4: GOULASH}
    assert meals(household)[4].slot.leftovers_of_id == meals(household)[3].slot.id
    with pytest.raises(Conflict, match="No day before Friday dinner is free"):
        call(view, "shift_meals", day="friday", days=-1)
    call(view, "shift_meals", day="thursday", days=-1)
    assert mains(household) == {2: GOULASH, 3: GOULASH}


def test_no_meal_is_pushed_to_a_day_when_someone_there_may_not_eat_it(household, view):
    put(household, {1: PIZZA, 2: GOULASH})
    call(view, "set_eaters", day="tuesday", away=["Sam"])
    call(view, "add_allergy", member="Sam", allergen="milk")

    with pytest.raises(Conflict, match=r"cannot move to Wednesday dinner.*Sam is allergic"):
        call(view, "shift_meals", days=1)

    assert mains(household) == {1: PIZZA, 2: GOULASH}
    call(view, "set_eaters", day="tuesday", back=["Sam"])
    tuesday = meals(household)[1]
    assert len(tuesday.diners) == 2 and tuesday.dishes and not tuesday.conflicts


def test_a_draft_grows_a_day_to_be_pushed_back_and_its_chat_can_speak_of_the_calendar(api, household, view):
    put(household, {0: GOULASH})
    week = make_plan(api, start_date=str(day(7)), end_date=str(day(8)))
    draft = Scope.of_plan_id(household, week["plan"]["id"])

    call(draft, "shift_meals", days=2)
    assert "The draft ends on Tuesday 11 March again." in call(draft, "undo")
    assert dishes(reread(api, week)) == dishes(week) and draft.reread().end_date == day(8)
    first = Week(draft).meals[0].title
    told = call(view, "answer", about="meals", day="monday")
    assert told == f"Nothing is planned for Monday 10 March. A draft that is not accepted yet has {first}."

    call(draft, "shift_meals", days=1)
    assert dishes(reread(api, week)) == [None, *dishes(week)]

    call(draft, "copy_week")
    assert Week(draft.reread()).meals[0].recipe.title == GOULASH and mains(household) == {0: GOULASH}

    call(draft, "mark_cooked", day="monday", cooked=False)
    assert meals(household)[0].slot.cooked is False
    call(draft, "undo")
    assert meals(household)[0].slot.cooked is None


def test_a_cheaper_week_costs_less_and_says_by_how_much_or_that_it_cannot(household, view):
    def price():
        return sum(meal.dishes[0].card.planning.price for meal in meals(household).values()) / 3

    put(household, {1: RENDANG, 2: GOULASH, 3: MOUSSAKA})
    call(view, "lock_meal", day="thursday")
    before = price()

    reply = call(view, "replan", criteria="cheaper")

    assert price() < before and f"{price():.2f} a serving, down from {before:.2f}" in reply
    assert mains(household)[3] == MOUSSAKA and len(set(mains(household).values())) == 3
    assert not any(meal.slot.passed_over for meal in meals(household).values())
    call(view, "set_own_recipes", own_recipes="only")
    with pytest.raises(Conflict, match="could not make these meals cheaper"):
        call(view, "replan", criteria="cheaper")
    call(view, "undo")
    household.refresh_from_db()
    assert household.own_recipes == "mostly"


def test_a_vegetarian_week_is_so_even_where_leftovers_cannot_follow_their_pot(household, view):
    put(household, {1: GOULASH, 2: PIZZA})
    call(view, "use_leftovers", day="friday", from_day="tuesday")

    call(view, "replan", criteria="vegetarian")

    served = [each.card for meal in meals(household).values() for each in meal.dishes]
    assert len(mains(household)) == 3 and mains(household)[2] == PIZZA
    assert all(map(read_theme("vegetarian").matches, served))


def test_last_week_is_copied_through_the_gate_and_a_second_time_changes_nothing(household, view):
    put(household, {-6: GOULASH, -5: MOUSSAKA, -4: TERIYAKI, 1: RENDANG, 2: RENDANG})
    call(view, "add_preference", type="avoid", value="lamb")

    reply = call(view, "copy_week")

    assert [mains(household)[number] for number in (1, 2, 3)] == [GOULASH, RENDANG, TERIYAKI]
    assert "Wednesday dinner stays as it is. Moussaka no longer fits" in reply
    assert "is now" not in call(view, "copy_week")
    call(view, "undo")
    assert mains(household)[1] == RENDANG and 3 not in mains(household)


def test_unsafe_meals_are_replaced_in_every_week(household, view):
    put(household, {2: GOULASH, 12: MOUSSAKA})
    household.members.update(avoid=["lamb"])

    call(view, "replace_unsafe")

    assert mains(household)[2] == GOULASH and mains(household)[12] != MOUSSAKA
    assert "Every meal fits" in call(view, "replace_unsafe")
