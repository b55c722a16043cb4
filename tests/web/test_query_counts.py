"""Queries are most of what a read costs, so those of the commonest requests are pinned."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from mealplanner.database.queries import built_once
from mealplanner.households.models import Member
from tests.groceries.shopping import Shopping
from tests.plans.weeks import MONDAY, make_plan


def test_the_commonest_requests_take_few_queries(api):
    def queries(path, change=None):
        with CaptureQueriesContext(connection) as made:
            answer = api.patch(path, change) if change else api.get(path)
        assert answer.status_code == 200, answer.content
        return sum(query["sql"].startswith(("SELECT", "UPDATE", "INSERT")) for query in made)

    api.post("/api/pantry", {"lines": ["500 g rice"]})
    plan_id = make_plan(api, enabled_days=["monday"], source="library")["plan"]["id"]
    api.post(f"/api/meal-plans/{plan_id}/accept")
    shopping = Shopping(api, plan_id=plan_id)
    item = shopping.read()["items"][0]
    api.get("/api/recipes?q=chicken")

    counts = {
        "week": queries(f"/api/meal-plans/{plan_id}"),
        "meals": queries(f"/api/meals?start_date={MONDAY}"),
        "list": queries(shopping.address),
        "tick": queries(f"{shopping.address}/items/{item['id']}", {"checked": True}),
        "search": queries("/api/recipes?q=chicken"),
    }

    assert counts == {"week": 7, "meals": 7, "list": 13, "tick": 15, "search": 4}


def test_a_query_that_is_built_once_is_run_each_time(household):
    built = []

    @built_once
    def named(name):
        built.append(name)
        return Member.objects.filter(name=name)

    assert not named("Zed")
    zed = household.members.create(name="Zed")
    assert list(named("Zed")) == [zed]
    assert built == ["Zed"]
