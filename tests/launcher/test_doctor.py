import re
from types import SimpleNamespace

import pytest

from mealplanner.jobs.health import note_sweep
from mealplanner.launcher.doctor import resources, services
from mealplanner.launcher.doctor.findings import Health
from mealplanner.llm.models import ModelCall
from mealplanner.llm.trial import try_model
from tests.groceries.destinations.steps import unchecked_destination
from tests.launcher.installation import Installation
from tests.stand_ins import openai_replies as replies


def verdicts(result):
    assert not result.stderr
    found = re.findall(r"^(ok|note|FAILED|skipped) +(.{16})", result.stdout, flags=re.MULTILINE)
    return {subject.strip(): verdict for verdict, subject in found}


def test_with_the_servers_down_it_names_no_secret_and_still_tries_the_model(model, tmp_path, refusing_port):
    model.script("trial", replies.Failure(404, "model_not_found", "No such model for hunter2-the-key"))

    result = Installation(tmp_path).run(
        "doctor",
        DATABASE_URL=f"postgresql://cook:my@hunter2@127.0.0.1:{refusing_port}/meals",
        REDIS_URL=f"redis://:hunter2@127.0.0.1:{refusing_port}",
        OPENAI_BASE_URL=model.url,
        OPENAI_API_KEY="hunter2-the-key",
        MEALPLANNER_EMBEDDINGS="openai",
    )

    failed = {subject for subject, verdict in verdicts(result).items() if verdict == "FAILED"}
    assert result.returncode == 1 and failed == {"Database", "Redis", "Language model"}
    assert "No such model" in result.stdout and "hunter2" not in result.stdout


def test_an_empty_database_needs_preparing_and_an_idle_redis_a_worker(new_database, servers, tmp_path):
    idle = servers.redis_url.removesuffix("/0") + "/9"

    result = Installation(tmp_path, MEALPLANNER_CACHE=str(tmp_path)).run(
        "doctor", DATABASE_URL=new_database(), REDIS_URL=idle
    )

    found = verdicts(result)
    failed = {subject for subject, verdict in found.items() if verdict == "FAILED"}
    assert result.returncode == 1 and failed == {"pgvector", "Migrations", "Worker"}
    assert found["Embedding model"] == found["Language model"] == "note"
    assert "mealplanner prepare" in result.stdout and "mealplanner beat" in result.stdout


def test_the_worker_is_known_by_its_sweep(database, servers, environment):
    environment["REDIS_URL"] = servers.redis_url
    note_sweep()

    assert services.worker().verdict == Health.OK


def test_a_changed_secret_key_is_noticed(api, settings):
    unchecked_destination(api)
    assert services.secret_key().verdict == Health.OK

    settings.SECRET_KEY = "another"

    assert "cannot read 1" in services.secret_key().text


@pytest.mark.parametrize(("free", "verdict"), [(5e7, Health.FAILED), (5e8, Health.NOTE), (5e9, Health.OK)])
def test_a_full_disk_fails_and_a_nearly_full_one_is_noted(monkeypatch, free, verdict):
    monkeypatch.setattr(resources.shutil, "disk_usage", lambda _: SimpleNamespace(free=free))

    assert resources.disk().verdict == verdict


@pytest.mark.parametrize(
    ("reply", "verdict", "remedy"),
    [
        ({"title": "Leek soup"}, Health.OK, ""),
        (replies.NONSENSE, Health.NOTE, "structured outputs"),
        (replies.BAD_KEY, Health.FAILED, "OPENAI_API_KEY"),
        (replies.OUT_OF_CREDIT, Health.FAILED, "Add credit"),
        (replies.SERVER_ERROR, Health.FAILED, "try again"),
    ],
)
def test_the_model_is_asked_once_and_each_fault_has_its_remedy(model, reply, verdict, remedy):
    model.script("trial", reply)

    finding = resources.language_model(has_ledger=True)

    assert finding.verdict == verdict and remedy in finding.remedy
    assert len(model.requests()) == ModelCall.objects.filter(purpose="trial").count() == 1


def test_a_model_with_no_known_price_is_noted(model, settings):
    model.always("trial", {"title": "Leek soup"})
    settings.MODEL_PRICES = {}

    finding = resources.language_model(has_ledger=True)

    assert finding.verdict == Health.NOTE and "MEALPLANNER_MODEL_PRICES" in finding.remedy


def test_a_households_trial_is_charged_to_it_and_keeps_to_its_budget(model, household):
    model.always("trial", {"title": "Leek soup"})
    assert try_model(household=household).works
    assert household.model_calls.get().cost_usd > 0

    household.monthly_budget_usd = 0

    assert "budget" in try_model(household=household).message
    assert len(model.requests()) == 1
