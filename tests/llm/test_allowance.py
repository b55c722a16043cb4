import datetime as dt

from django.utils import timezone

from mealplanner.llm.models import ModelCall


def spend(household, dollars, *, days_ago=0):
    when = timezone.now() - dt.timedelta(days=days_ago)
    ModelCall.objects.create(household=household, purpose="recipe", cost_usd=dollars, created_at=when)


def test_a_spent_budget_sends_the_plan_to_the_library_and_says_so(api, household, worker, model, settings):
    spend(household, settings.MODEL_MONTHLY_BUDGET)

    plan = api.post("/api/meal-plans", {"source": "new"}).json()["plan"]

    assert [slot["source"] for slot in plan["slots"]] == ["library"] * 7
    assert "this month's budget" in plan["notice"]
    assert model.requests() == []


def test_last_months_spending_and_other_households_do_not_count(api, household, stranger, worker, model):
    spend(household, 1000, days_ago=32)
    spend(type(household).objects.exclude(id=household.id).get(), 1000)

    week = api.post("/api/meal-plans", {"source": "new", "enabled_days": ["monday"]}).json()

    assert week["job"]["result"]["generated"] == 1


def test_too_many_requests_for_the_model_are_refused_but_library_plans_are_not(
    api, household, model, settings
):
    settings.MODEL_REQUESTS = 8
    answers = [api.post("/api/meal-plans", {}, HTTP_PREFER="wait=0") for _ in range(3)]

    assert [answer.status_code for answer in answers] == [202, 202, 429]
    assert int(answers[-1]["Retry-After"]) > 0
    assert household.plans.count() == 2
    assert api.post("/api/meal-plans", {"source": "library"}, HTTP_PREFER="wait=0").status_code == 202
