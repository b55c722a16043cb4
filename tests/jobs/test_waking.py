from types import SimpleNamespace

import pytest

from mealplanner.jobs import queue, states, waking
from mealplanner.jobs.models import Job
from mealplanner.jobs.redis_client import redis_client
from mealplanner.launcher.ports import free_port


@pytest.fixture
def job(database):
    return Job.objects.create(kind="count")


def ask_a_person(job):
    states.wait(job, "Which one?", event="question", data={})


@pytest.mark.parametrize(("stop", "status"), [(queue.cancel, "cancelled"), (ask_a_person, "waiting")])
def test_a_job_that_comes_to_rest_wakes_the_request_that_waits(job, monkeypatch, stop, status):
    heard, listen = [], redis_client().blpop

    def stop_then_listen(*keys, **options):
        stop(job)
        heard.append(listen(*keys, **options))

    monkeypatch.setattr(redis_client(), "blpop", stop_then_listen)

    assert queue.wait_for(job, seconds=5).status == status
    assert len(heard) == 1 and heard[0] is not None


def test_without_redis_a_job_ends_and_its_request_hears_of_it(job, settings, monkeypatch):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    monkeypatch.setattr(waking, "time", SimpleNamespace(sleep=lambda seconds: queue.cancel(job)))

    assert queue.wait_for(job, seconds=5).status == "cancelled"
