import socket

import pytest
import redis
from django.db import transaction
from django.test import Client

from mealplanner.celery import app
from mealplanner.jobs import health, queue, runner, states, sweeper
from mealplanner.jobs.lease import claim
from mealplanner.jobs.models import Job
from tests.jobs.handlers import fresh, make_due


@pytest.fixture
def published(monkeypatch):
    ids = []
    monkeypatch.setattr(states, "publish", ids.extend)
    return ids


@pytest.fixture
def redis_down(monkeypatch, settings):
    """Points publishing at a port of ours on which nothing listens. Yields the attempts to connect."""
    attempts = []
    connect, send = redis.Connection._connect, app.send_task

    def counted(connection):
        attempts.append(connection.port)
        return connect(connection)

    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"
        with app.connection_for_write(settings.REDIS_URL) as dead:
            monkeypatch.setattr(redis.Connection, "_connect", counted)
            monkeypatch.setattr(app, "send_task", lambda *a, **k: send(*a, connection=dead, **k))
            yield lambda: attempts.count(port)


def test_a_job_is_published_only_once_its_transaction_commits(household, published):
    with transaction.atomic():
        job = queue.enqueue("count", household=household)
        assert published == []
    assert published == [job.id]


def test_a_job_whose_message_was_lost_still_runs(household, worker):
    job = Job.objects.create(kind="count", household=household)

    assert queue.wait_for(job, seconds=30).status == "done"


def test_a_dead_workers_job_is_published_again_and_a_live_ones_is_not(household, published):
    dead, live = (Job.objects.create(kind="count", household=household) for _ in range(2))
    claim(dead.id), claim(live.id)
    make_due(dead)
    sweeper.sweep()

    assert published == [dead.id]


@pytest.mark.parametrize(
    ("claims", "idle_seconds", "status"),
    [(0, 9000, "queued"), (2, 9000, "running"), (3, 290, "running"), (3, 310, "failed")],
)
def test_a_job_fails_only_after_five_idle_minutes_and_three_fruitless_claims(
    household, claims, idle_seconds, status
):
    job = Job.objects.create(kind="count", household=household)
    for _ in range(claims):
        make_due(job)
        claim(job.id)
    make_due(job, idle_seconds=idle_seconds)
    sweeper.sweep()

    assert fresh(job).status == status


def test_progress_wipes_out_earlier_fruitless_claims(household):
    job = Job.objects.create(kind="count", household=household, fruitless_claims=5)
    claim(job.id).progress("Counted 1", done=1)
    make_due(job, idle_seconds=9000)
    sweeper.sweep()

    assert fresh(job).status == "running"


@pytest.mark.parametrize("status", ["waiting", "parked"])
def test_a_job_that_holds_no_worker_never_goes_stale(household, published, status):
    job = Job.objects.create(kind="count", household=household, status=status, fruitless_claims=5)
    make_due(job, idle_seconds=9000)
    sweeper.sweep()

    assert (fresh(job).status, published) == (status, [])


def test_a_job_that_keeps_falling_over_fails_and_says_so_without_details(household):
    job = queue.enqueue("fall_over", household=household)
    for _ in range(3):
        runner.run(job.id)
        make_due(job, idle_seconds=310)
    sweeper.sweep()

    assert fresh(job).status == "failed"
    assert "5 minutes" in fresh(job).message and "KeyError" in fresh(job).message
    assert "secret" not in fresh(job).message


def test_while_redis_is_down_a_new_job_waits_after_one_try_at_publishing(api, redis_down):
    answer = api.post("/api/meal-plans", {}, headers={"Prefer": "wait=0"})

    assert answer.status_code == 202
    assert redis_down() == 1
    assert api.get(f"/api/jobs/{answer.json()['job']['id']}").json()["status"] == "queued"
    unwell = Client().get("/healthz")
    assert unwell.status_code == 503 and "Redis" in unwell.json()["status"]


def test_health_needs_a_recent_sweep(settings):
    with redis.Redis.from_url(settings.REDIS_URL) as server:
        server.delete(health.SWEPT)
    assert Client().get("/healthz").status_code == 503
    health.note_sweep()
    assert Client().get("/healthz").status_code == 200
