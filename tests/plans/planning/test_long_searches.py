"""While the optimiser searches, the household can make other changes, and the result respects them."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from mealplanner.assistants.server import TOOLS
from mealplanner.database import shares
from mealplanner.inputs import parse
from plans.optimiser import optimise
from plans.planning import long_searches
from tests.plans.editing.changes import accepted, address, say
from tests.plans.weeks import allergens_of, make_plan, reread, slots_of


def by_button(api, household, week):
    accepted(api.post(f"{address(week)}/replan"))


def by_keyed_request(api, household, week):
    accepted(api.post(f"{address(week)}/replan", headers={"Idempotency-Key": "once"}))


def by_chat(api, household, week):
    say(api, week, "plan again")


def by_assistant(api, household, week):
    tool = TOOLS["replan"]
    tool.run(household, parse(tool.arguments, {"plan_id": week["plan"]["id"]}))


@pytest.fixture
def week(api):
    return make_plan(api, end_date="2031-03-04", meal_types=["dinner"])


@pytest.fixture
def during_searches(monkeypatch):
    """Makes a request from another thread during each search, and gives their statuses."""
    monkeypatch.setattr(long_searches, "FEW_MEALS", 1)
    monkeypatch.setattr(shares, "WAIT_SECONDS", 0.2)

    def arrange(request):
        statuses = []

        def send():
            statuses.append(request().status_code)
            connection.close()

        def interrupted(problem):
            with ThreadPoolExecutor(1) as thread:
                thread.submit(send).result()
            return optimise(problem)

        monkeypatch.setattr(long_searches, "optimise", interrupted)
        return statuses

    return arrange


@pytest.mark.parametrize("replan", [by_button, by_keyed_request, by_chat, by_assistant])
def test_food_can_be_added_during_a_search_which_is_not_made_twice(
    api, household, week, during_searches, replan
):
    statuses = during_searches(lambda: api.post("/api/pantry", {"lines": ["100 g rice"]}))

    replan(api, household, week)

    assert statuses == [201]
    assert household.pantry.count() == 1
    assert slots_of(reread(api, week))[0]["recipe_id"] != slots_of(week)[0]["recipe_id"]


def test_an_allergy_that_is_saved_during_a_search_has_it_made_again(api, household, week, during_searches):
    rules = {"members": [{"id": household.members.get().id, "allergens": ["peanuts"]}]}
    statuses = during_searches(lambda: api.patch("/api/household", rules))

    by_button(api, household, week)

    assert statuses == [200, 200]
    assert "peanuts" not in allergens_of(reread(api, week))
