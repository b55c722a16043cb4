import datetime as dt
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from django.db.models.functions import Now

from mealplanner.jobs import queue
from mealplanner.jobs.lease import LeaseLost, claim
from mealplanner.jobs.models import Job
from mealplanner.llm import backoff, calls
from mealplanner.llm.failures import Fault, ModelFailure
from mealplanner.llm.models import Backoff, ModelCall, Turn
from tests.launcher.installation import wait_for
from tests.llm.conftest import failure_of
from tests.stand_ins import openai_replies as replies


def refuse(retry_after=0):
    """As another process would."""
    with pytest.raises(ModelFailure), backoff.heeding():
        raise ModelFailure(Fault.RATE_LIMITED, retry_after=retry_after)


def answer():
    with backoff.heeding():
        pass


def end_the_pause():
    Backoff.objects.update(paused_until=Now(), next_at=Now())


def gap():
    return Backoff.objects.get().gap


def test_a_busy_server_is_asked_again_in_the_same_attempt(model, asking, model_lease):
    model.script("dish", replies.overloaded(), replies.rate_limited(0.4), replies.SERVER_ERROR)

    assert asking() == "Soup"

    rows = ModelCall.objects.order_by("id").values_list("outcome", "attempt")
    assert list(rows) == [("server_error", 1), ("rate_limited", 1), ("server_error", 1), ("used", 1)]
    assert model.requests()[2].arrived - model.requests()[1].arrived >= 0.4
    assert "Waiting to ask again" in Job.objects.get(id=model_lease.job.id).message


def test_the_gap_doubles_once_for_each_pause_and_shrinks_with_answers(database, settings):
    settings.MODEL_FIRST_GAP, gaps = 1, []
    for _ in range(5):
        refuse(60), refuse(60), answer()
        gaps.append(gap())
        end_the_pause()
    assert gaps == [1, 2, 4, 8, 8]

    answer()
    assert gap() == 2
    answer()
    assert not Backoff.objects.exists()


def test_pauses_have_jitter_and_a_limit(database):
    pauses = set()
    for _ in range(3):
        Backoff.objects.all().delete()
        refuse(86400)
        row = Backoff.objects.get()
        pauses.add((row.paused_until - row.refusing_since).total_seconds())

    assert len(pauses) > 1 and all(120 <= pause <= 121 for pause in pauses)


def test_another_process_pauses_our_calls_and_then_they_go_one_at_a_time(model, asking_in_a_thread):
    refuse(60)
    Backoff.objects.update(gap=1000)
    model.always("dish", held := replies.Held({"title": "Soup"}))

    with ThreadPoolExecutor(3) as threads:
        answers = threads.map(asking_in_a_thread, range(3))
        wait_for(lambda: Turn.objects.filter(granted=False).count() == 3, 20)
        end_the_pause()
        wait_for(model.requests, 20)
        granted = Turn.objects.filter(granted=True).count()
        Backoff.objects.all().delete()
        held.release.set()

    assert granted == 1 and list(answers) == ["Soup"] * 3


def test_a_job_can_be_cancelled_while_it_waits(model, asking_in_a_thread, model_lease, settings):
    settings.JOB_LEASE_SECONDS = 1
    refuse(60)

    with model_lease.kept_alive(), ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(asking_in_a_thread, "")
        wait_for(Turn.objects.exists, 20)
        queue.cancel(model_lease.job)

        assert isinstance(waiting.exception(30), LeaseLost)
    assert not model.requests()


def test_a_chat_message_does_not_sit_out_a_long_pause(model, asking, household):
    refuse(60)
    lease = claim(Job.objects.create(kind="chat", household=household).id)

    assert failure_of(lambda: asking(lease)).fault == Fault.RATE_LIMITED
    assert not model.requests()


@pytest.mark.parametrize(
    ("kind", "held", "refused_for", "left", "under_way", "gives_up"),
    [
        ("chunk", 5, 5, 60, False, False),
        ("chunk", 85, 85, 8, False, True),
        ("chunk", 70, 70, 50, True, False),
        ("chunk", 3000, 1, 60, False, False),
        ("plan", 0, 3000, 8, False, False),
        ("chat", 0, 3000, 9, False, False),
        ("chat", 8, 8, 8, True, True),
    ],
)
def test_a_job_waits_while_it_has_time_or_the_server_answers_someone(
    kind, held, refused_for, left, under_way, gives_up
):
    lease = SimpleNamespace(job=Job(kind=kind), seconds_held=held)

    assert backoff.Pause(Fault.RATE_LIMITED, refused_for, left, under_way).outlasts(lease) == gives_up


def test_a_request_that_always_fails_is_given_up(model, asking, monkeypatch):
    monkeypatch.setattr(calls, "MOST_SENDS", 2)
    model.always("dish", replies.SERVER_ERROR)

    assert failure_of(asking).lasting and len(model.requests()) == 2


def test_last_weeks_outage_is_forgotten(model, asking):
    refuse()
    Backoff.objects.update(gap=1000, paused_until=Now() - dt.timedelta(days=7))

    asking()

    assert not Backoff.objects.exists()
