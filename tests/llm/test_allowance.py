import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from mealplanner.llm.models import ModelCall
from tests.groceries.discovery.walking import AT_ONCE, Walk
from tests.stand_ins.recipe_web import RecipeWeb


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


@pytest.mark.parametrize(
    ("path", "body"),
    [("/api/recipes/import", {"text": "Toast"}), ("/api/discoveries", {"cuisine_type": "stew"})],
)
def test_imports_discoveries_and_their_retries_count_but_a_repeated_key_does_not(
    api, model, settings, path, body
):
    settings.MODEL_REQUESTS = 2
    keyed = AT_ONCE | {"Idempotency-Key": "once"}
    (job,) = {f"/api/jobs/{api.post(path, body, headers=keyed).json()['job']['id']}" for _ in range(3)}

    def retry():
        api.post(f"{job}/cancel")
        return api.post(f"{job}/retry", headers=AT_ONCE).status_code

    assert [retry(), retry()] == [202, 429]
    assert api.post(path, body, headers=AT_ONCE).status_code == 429


def test_a_file_import_is_not_counted(api, model, settings):
    settings.MODEL_REQUESTS = 0
    file = SimpleUploadedFile("toast.txt", b"Toast")

    assert api.post("/api/recipes/import", {"file": file}, "multipart", headers=AT_ONCE).status_code == 202


def test_pasting_a_page_into_a_discovery_counts_but_choosing_a_read_one_does_not(api, model, settings):
    with RecipeWeb() as web:
        settings.SEARXNG_URL, settings.ALLOW_PRIVATE_HOSTS = web.url, ["127.0.0.1"]
        web.finds(*(web.recipe(f"Stew {letter}") for letter in "ABCDE"))
        walk = Walk(api)
    settings.MODEL_REQUESTS = 1

    assert walk.send({"option_id": 1, "page": "Some words"}).status_code == 429
    assert walk.send("1").status_code == 202
