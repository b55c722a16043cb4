from functools import partial

from plans.calendar.accepted import active_meals, current_plan
from tests.fixtures.people import api_client
from tests.jobs.handlers import at_once
from tests.plans.weeks import MONDAY, ask, make_plan, reread, slots_of
from tests.web.refusals import assert_refused


def accept(api, week):
    return api.post(f"/api/meal-plans/{week['plan']['id']}/accept")


def status_of(api, week):
    return reread(api, week)["plan"]["status"]


def test_a_plan_is_a_draft_until_accepted_and_accepting_twice_is_harmless(api):
    week = make_plan(api)
    first, second = accept(api, week).json(), accept(api, week).json()

    assert week["plan"]["status"] == "draft"
    assert first == second == week | {"plan": week["plan"] | {"status": "active"}}


def test_a_plan_that_is_still_being_made_cannot_be_accepted(api):
    assert_refused(accept(api, ask(api).json()), status=409)


def test_a_plan_with_no_meals_cannot_replace_a_good_one(api):
    good, empty = make_plan(api, end_date=MONDAY), ask(api).json()
    accept(api, good)
    api.post(f"/api/jobs/{empty['job']['id']}/cancel")

    assert_refused(accept(api, empty), status=409)
    assert status_of(api, good) == "active"


def test_accepting_replaces_only_the_active_meals_that_it_overlaps(api, stranger):
    old, draft = make_plan(api, end_date="2031-03-05", meals_per_day=2), make_plan(api)
    theirs = accept(stranger, make_plan(stranger)).json()
    accept(api, old)
    accept(api, make_plan(api, start_date="2031-03-04", enabled_days=["tuesday", "friday"]))

    (gone,) = [slot for slot in slots_of(reread(api, old)) if not slot["enabled"]]
    assert (gone["day"], gone["meal_type"]) == ("tuesday", "dinner")
    assert "Replaced" in gone["problem"]
    assert status_of(api, old) == "active"
    assert (reread(api, draft), reread(stranger, theirs)) == (draft, theirs)


def test_a_wholly_replaced_plan_can_be_accepted_again(api, household):
    old, new = make_plan(api), make_plan(api)
    accept(api, old), accept(api, new)
    assert (status_of(api, old), current_plan(household).id) == ("replaced", new["plan"]["id"])

    assert slots_of(accept(api, old).json()) == slots_of(old)
    assert status_of(api, new) == "replaced"


def test_overlapping_plans_accepted_at_once_leave_one_meal_for_each_time(api, user):
    weeks = [make_plan(api, end_date="2031-03-04") for _ in range(4)]
    at_once(*[partial(accept, api_client(user), week) for week in weeks])

    assert active_meals(user.household_id).count() == 2
    assert sorted(status_of(api, week) for week in weeks) == ["active"] + ["replaced"] * 3


def test_the_next_week_does_not_repeat_the_accepted_one(api):
    this = accept(api, make_plan(api)).json()
    following = make_plan(api, start_date="2031-03-10")

    assert not {r["id"] for r in this["recipes"]} & {r["id"] for r in following["recipes"]}
