import asyncio
import json
from functools import partial

import pytest

from mealplanner.jobs import queue, runner
from mealplanner.jobs.lease import claim
from mealplanner.jobs.models import Job
from plans.models import MealPlan
from tests.fixtures.people import api_client
from tests.jobs.handlers import at_once, fresh
from tests.web.refusals import assert_refused

NO_WAIT = {"Prefer": "wait=0"}


@pytest.fixture
def job(household):
    return queue.enqueue("count", household=household)


def events_of(answer):
    async def read():
        return b"".join([part async for part in answer.streaming_content]).decode()

    assert answer["Content-Type"] == "text/event-stream"
    blocks = asyncio.run(asyncio.wait_for(read(), 30)).split("\n\n")
    return [dict(line.split(": ", 1) for line in block.split("\n")) for block in blocks if block]


def test_a_job_shows_its_progress_result_and_usage(api, job):
    runner.run(job.id)

    assert api.get(f"/api/jobs/{job.id}").json() == {
        "id": job.id,
        "status": "done",
        "done": 3,
        "total": 3,
        "message": "Counted",
        "result": {"count": 3},
        "usage": {"calls": 0, "input_tokens": 0, "output_tokens": 0, "cost_usd": 0},
    }


def test_cancelling_twice_is_harmless_but_a_finished_job_cannot_be_cancelled(api, job, household):
    for _ in range(2):
        assert api.post(f"/api/jobs/{job.id}/cancel").json()["status"] == "cancelled"
    finished = queue.enqueue("count", household=household)
    runner.run(finished.id)

    assert_refused(api.post(f"/api/jobs/{finished.id}/cancel"), status=409)
    assert_refused(api.post(f"/api/jobs/{finished.id}/retry"), status=409)
    assert job.events.count() == 1


def test_a_retry_keeps_finished_work(api, household, worker):
    job = Job.objects.create(kind="count", household=household, status="failed", done=2, fruitless_claims=3)
    answer = api.post(f"/api/jobs/{job.id}/retry")

    assert (answer.status_code, answer.json()["status"]) == (200, "done")
    assert [event.data["message"] for event in job.events.all()] == ["Starting again", "Counted 3", "Counted"]


def test_a_job_under_way_cannot_be_retried(api, job):
    claim(job.id)
    assert_refused(api.post(f"/api/jobs/{job.id}/retry"), status=409)


@pytest.mark.parametrize(
    ("prefer", "seconds"),
    [("", 10), ("wait=0", 0), ("respond-async, Wait = 25", 25), ("wait=999", 60), ("wait=soon", 10)],
)
def test_prefer_sets_the_wait_and_an_unfinished_job_answers_202(api, monkeypatch, prefer, seconds):
    waits = []
    monkeypatch.setattr(queue, "wait_for", lambda job, seconds: waits.append(seconds) or job)
    answer = api.post("/api/meal-plans", {}, headers={"Prefer": prefer})

    assert waits == [seconds]
    assert (answer.status_code, set(answer.json())) == (202, {"plan", "recipes", "job"})


def test_a_wait_ends_when_its_time_is_up(job):
    assert queue.wait_for(job, seconds=0.1).status == "queued"


def test_requests_at_once_with_one_idempotency_key_start_one_job(user, stranger):
    headers = NO_WAIT | {"Idempotency-Key": "next week"}
    answers = at_once(
        *[partial(api_client(user).post, "/api/meal-plans", {}, headers=headers) for _ in range(6)]
    )

    assert {answer.status_code for answer in answers} == {202}
    assert len({answer.json()["job"]["id"] for answer in answers}) == MealPlan.objects.count() == 1
    stranger.post("/api/meal-plans", {}, headers=headers)
    assert MealPlan.objects.count() == 2


@pytest.mark.parametrize("key", ["k" * 201, "a\x00b"])
def test_a_bad_idempotency_key_is_refused(api, key):
    answer = api.post("/api/meal-plans", {}, headers={"Idempotency-Key": key})
    assert_refused(answer, field="Idempotency-Key")


def test_events_stream_until_the_job_ends_and_resume_after_the_last_one_seen(api, household, worker):
    job = queue.enqueue("count", household=household, payload={"pause": 0.1})
    path = f"/api/jobs/{job.id}/events"
    events = events_of(api.get(path, headers={"Accept": "text/event-stream"}))

    assert [event["event"] for event in events] == ["status"] * 3 + ["complete"]
    assert json.loads(events[1]["data"]) == {"message": "Counted 2", "done": 2, "total": 3}
    assert events_of(api.get(path, headers={"Last-Event-ID": events[1]["id"]})) == events[2:]
    assert events_of(api.get(path, headers={"Last-Event-ID": events[-1]["id"]})) == []


@pytest.mark.parametrize("last", ["first", "-1", "9" * 30, "²"])
def test_a_bad_last_event_id_is_refused(api, job, last):
    answer = api.get(f"/api/jobs/{job.id}/events", headers={"Last-Event-ID": last})
    assert_refused(answer, field="Last-Event-ID")


def test_the_page_buttons_cancel_and_retry_and_return_only_to_this_site(pages, job):
    answer = pages.post(f"/jobs/{job.id}/cancel", {"next": "/plans"})
    assert (answer.url, fresh(job).status) == ("/plans", "cancelled")

    answer = pages.post(f"/jobs/{job.id}/retry", {"next": "//elsewhere.example/"})
    assert (answer.url, fresh(job).status) == ("/", "queued")
