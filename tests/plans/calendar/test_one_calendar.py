"""Accepted meals by date, whichever plan or hand made them."""

import datetime as dt

import pytest
from django.db import IntegrityError

from mealplanner.jobs import runner
from plans.chat.conversation import send_message
from plans.editing import replanning
from plans.editing.actions import act
from plans.editing.undo import undo as take_back
from plans.inputs import ChatMessage
from plans.meals.scope import Scope
from plans.models import Message, Slot
from tests.plans.editing.changes import accepted, address, change, dishes, seat, swap, undo
from tests.plans.weeks import MONDAY, make_plan, reread, slots_of
from tests.recipes.samples import add_recipe
from tests.web.refusals import assert_refused

TUESDAY, WEDNESDAY, THURSDAY, FRIDAY = (f"2031-03-0{day}" for day in (4, 5, 6, 7))


def accept(api, week):
    return accepted(api.post(f"{address(week)}/accept"))


def planned(api, **asked):
    return accept(api, make_plan(api, **asked))


def calendar(api, field="recipe_id"):
    meals = accepted(api.get("/api/meals", {"start_date": MONDAY, "end_date": "2031-03-31"}))["results"]
    return {meal["date"]: meal[field] for meal in meals}


def add_meal(api, date, **meal):
    return api.post("/api/meals", {"date": date, **meal})


@pytest.fixture
def shown(household):
    return Scope.of_week(household, dt.date.fromisoformat(MONDAY))


def say_on(scope, message):
    runner.run(send_message(scope=scope, said=ChatMessage(message=message)).id)
    return Message.objects.last().content


def test_the_database_holds_one_meal_for_a_date_and_meal_type(api):
    planned(api, end_date=MONDAY)
    draft = make_plan(api, end_date=MONDAY)

    with pytest.raises(IntegrityError):
        Slot.objects.filter(plan=draft["plan"]["id"]).update(on_calendar=True)


def test_open_slots_replace_nothing_and_a_draft_says_what_it_will_replace(api):
    old = planned(api)
    new = make_plan(api, recipe_ids=[add_recipe(api, title=f"Stew {n}")["id"] for n in "AB"])
    named = accepted(api.get(f"{address(new)}/replaces"))["results"]

    empty = dishes(new).index(None)
    kept = slots_of(accept(api, new))[empty]

    pairs = list(zip(slots_of(old), dishes(new), strict=True))
    assert [meal["slot_id"] for meal in named] == [slot["id"] for slot, recipe in pairs if recipe]
    assert list(calendar(api).values()) == [recipe or slot["recipe_id"] for slot, recipe in pairs]
    assert "already planned" in kept["problem"]
    assert_refused(api.patch(address(new, empty), {"recipe_id": dishes(old)[0]}), status=409)


def test_deleting_plans_brings_back_the_meals_of_the_latest_that_remains(api):
    first, second, third = (planned(api, end_date=end) for end in (THURSDAY, WEDNESDAY, TUESDAY))

    api.delete(address(second))
    assert list(calendar(api).values()) == dishes(third) + dishes(first)[2:]

    api.delete(address(third))
    assert slots_of(reread(api, first)) == slots_of(first)
    assert reread(api, first)["plan"]["status"] == "active"


def test_a_meal_that_was_eaten_is_not_replaced(api, clock):
    clock.set(MONDAY)
    old = planned(api, end_date=THURSDAY)
    change(api, old, 2, cooked=True)
    clock.advance(days=1)

    new = planned(api, end_date=THURSDAY)

    assert list(calendar(api).values()) == [dishes(old)[0], dishes(new)[1], dishes(old)[2], dishes(new)[3]]


def test_a_meal_that_comes_back_to_a_day_gone_by_was_not_cooked(api, clock):
    clock.set(MONDAY)
    planned(api, end_date=TUESDAY)
    later = planned(api, end_date=TUESDAY)
    clock.advance(days=1)

    api.delete(address(later))

    assert calendar(api, "cooked") == {MONDAY: False, TUESDAY: None}


def test_leftovers_are_cooked_on_the_day_when_their_meal_is_replaced_and_return_with_it(api):
    old = planned(api, leftovers=True)
    later = next(slot for slot in slots_of(old) if slot["leftovers_of"])
    cooked = next(slot for slot in slots_of(old) if slot["id"] == later["leftovers_of"])
    assert later["dishes"][0]["leftovers_of"] == cooked["dishes"][0]["id"]

    new = planned(api, start_date=cooked["date"], end_date=cooked["date"])
    assert calendar(api, "leftovers_of")[later["date"]] is None
    assert "Leftovers" not in calendar(api, "reasoning")[later["date"]]

    api.delete(address(new))
    assert calendar(api, "leftovers_of")[later["date"]] == cooked["id"]


def test_a_reason_does_not_outlive_the_meal_that_it_names(api):
    hens = [
        add_recipe(api, title=t, ingredients=["400 g chicken thighs"])["id"] for t in ("Hen pot", "Roast")
    ]
    old = planned(api, start_date=THURSDAY, end_date=FRIDAY, recipe_ids=hens)
    assert "same main protein as Thursday" in calendar(api, "problem")[FRIDAY]

    new = planned(api, start_date=THURSDAY, end_date=THURSDAY)
    assert calendar(api, "problem")[FRIDAY] is None

    api.delete(address(new))
    change(api, old, 1, note="Late")
    planned(api, start_date=THURSDAY, end_date=THURSDAY)
    undo(api, old)
    assert calendar(api, "problem")[FRIDAY] is None


def test_an_empty_day_is_filled_by_hand_once(api, shown):
    stew = add_recipe(api)["id"]

    answers = [add_meal(api, TUESDAY, recipe_id=stew), add_meal(api, FRIDAY, words="Dinner at friends'")]
    again = add_meal(api, TUESDAY, recipe_id=stew)

    assert [answer.status_code for answer in answers] == [201, 201]
    assert again.json() == answers[0].json()
    assert (calendar(api), calendar(api, "words")[FRIDAY]) == (
        {TUESDAY: stew, FRIDAY: None},
        "Dinner at friends'",
    )
    assert_refused(add_meal(api, TUESDAY, words="Out"), status=409)
    assert_refused(add_meal(api, MONDAY, words="Out", recipe_id=stew))

    act(shown, replanning.replan)
    assert calendar(api, "words")[FRIDAY] == "Dinner at friends'"
    for _ in range(3):
        act(shown, take_back)
    assert calendar(api) == {}


def test_a_meal_by_hand_passes_the_gate_and_a_refusal_stores_nothing(api):
    seat(api, {"name": "Kit", "allergens": ["peanuts"]})
    satay = add_recipe(api, ingredients=["100 g peanuts"])["id"]

    assert add_meal(api, MONDAY, recipe_id=satay).json()["error"]["code"] == "blocked"
    assert api.get("/api/meal-plans").json()["count"] == 0


def test_a_meal_that_was_not_cooked_moves_to_an_empty_day(api, clock):
    clock.set(MONDAY)
    week = planned(api, end_date=TUESDAY)
    clock.advance(days=1)
    change(api, week, 0, cooked=False)

    accepted(api.post(f"{address(week, 0)}/move", {"to_date": "2031-03-20"}))
    assert calendar(api) == {TUESDAY: dishes(week)[1], "2031-03-20": dishes(week)[0]}
    assert set(calendar(api, "cooked").values()) == {None}

    undo(api, week)
    assert calendar(api, "cooked") == {MONDAY: False, TUESDAY: None}


def test_only_a_planned_meal_on_the_calendar_can_be_cooked(api):
    week = make_plan(api, end_date=TUESDAY)
    assert "Accept" in assert_refused(api.patch(address(week, 0), {"cooked": True}), status=409)

    change(api, accept(api, week), 0, cooked=True)
    assert slots_of(swap(api, week, 0))[0]["cooked"] is None


def test_a_meal_moved_into_another_plan_must_keep_that_plans_rules(api):
    satay = add_recipe(api, ingredients=["100 g peanuts"])["id"]
    ours = planned(api, end_date=MONDAY, recipe_ids=[satay])
    theirs = planned(api, start_date=TUESDAY, end_date=TUESDAY, notes="no peanuts")

    assert_refused(api.post(f"{address(ours, 0)}/move", {"to_slot": slots_of(theirs)[0]["id"]}), status=409)


def test_chat_replanning_and_undo_work_across_the_plans_of_a_week(api, shown):
    planned(api, end_date=TUESDAY), planned(api, start_date=WEDNESDAY, end_date="2031-03-11")
    api.patch(
        f"/api/meal-plans/{calendar(api, 'plan_id')[FRIDAY]}/slots/{calendar(api, 'id')[FRIDAY]}",
        {"locked": True},
    )
    before = calendar(api)

    say_on(shown, "move Monday to Thursday")
    moved = calendar(api)
    act(shown, replanning.replan)
    again = calendar(api)

    assert moved == before | {MONDAY: before[THURSDAY], THURSDAY: before[MONDAY]}
    assert [date for date in again if again[date] == moved[date]] == [FRIDAY, "2031-03-10", "2031-03-11"]
    assert len(set(list(again.values())[:7])) == 7
    act(shown, take_back)
    say_on(shown, "undo")
    assert calendar(api) == before


def test_the_chat_can_use_a_day_with_nothing_planned(api, shown):
    week = planned(api, end_date=MONDAY)

    say_on(shown, "move Monday to Thursday")
    say_on(shown, "something vegetarian on Friday")

    assert list(calendar(api)) == [THURSDAY, FRIDAY] and calendar(api)[THURSDAY] == dishes(week)[0]


def test_undo_leaves_a_meal_that_was_changed_again_from_another_week(api, shown):
    week = planned(api, end_date="2031-03-10")
    accepted(api.post(f"{address(week, 0)}/move", {"to_slot": slots_of(week)[7]["id"]}))
    change(api, week, 7, servings=9)

    reply = act(shown, take_back).content

    assert "has been changed again since" in reply
    assert calendar(api, "servings")["2031-03-10"] == 9


def test_undo_next_week_does_not_rewrite_what_was_eaten(api, clock):
    clock.set(MONDAY)
    week = planned(api, end_date=TUESDAY)
    again = accepted(api.post(f"{address(week)}/replan"))
    clock.advance(days=1)

    undone = undo(api, week)

    assert dishes(undone) == [dishes(again)[0], dishes(week)[1]]
    assert "Its day has passed" in undone["response"]
