import datetime as dt
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from mealplanner.jobs import runner, states, sweeper
from mealplanner.jobs.lease import Lease, claim
from mealplanner.jobs.models import Job
from plans.models import Dish
from recipes.models import Recipe
from tests.launcher.installation import wait_for
from tests.plans.pipeline.family import Family
from tests.stand_ins.openai_replies import GOOD, HANG, Held, Slow

LONG_AGO = timezone.now() - dt.timedelta(minutes=6)


@pytest.fixture
def by_hand(api, model):
    """With no worker: the test runs each job itself."""
    return Family(api)


def parked(family, **asked):
    week = family.start(source="new", **asked)
    runner.run(week.job["id"])
    return week, list(
        Job.objects.filter(parent_id=week.job["id"]).order_by("id").values_list("id", flat=True)
    )


def run_in_thread(job_id):
    try:
        runner.run(job_id)
    finally:
        connection.close()


def test_the_calls_of_all_chunks_are_in_flight_together(family, model):
    held = Held()
    model.always("recipe", held)

    week = family.start(meals_per_day=3, source="new")
    wait_for(lambda: model.at_once == 21, 20)
    held.release.set()

    assert family.finished(week).sources == ["generated"] * 21


def test_the_limit_on_calls_holds_across_chunks_and_households(family, model, stranger, settings):
    settings.MODEL_CONCURRENCY = 3
    held = Held(Slow(0.05))
    model.always("recipe", held)
    others = Family(stranger)

    ours, theirs = family.start(days=8, source="new"), others.start(days=3, source="new")
    wait_for(lambda: len(model.requests("recipe")) >= 3, 20)
    held.release.set()

    assert family.finished(ours).sources + others.finished(theirs).sources == ["generated"] * 11
    assert model.most_at_once == 3


def test_chunks_that_end_at_the_same_instant_wake_the_plan_exactly_once(by_hand, monkeypatch):
    week, chunks = parked(by_hand, days=6, meals_per_day=4)
    together, finish, restart, woken = threading.Barrier(4), Lease.finish, states.restart, []
    with monkeypatch.context() as patch:
        patch.setattr(Lease, "finish", lambda *args: (together.wait(20), finish(*args)))
        patch.setattr(states, "restart", lambda job: (woken.append(job.id), restart(job)))
        with ThreadPoolExecutor(4) as threads:
            list(threads.map(run_in_thread, chunks))

    assert woken == [week.job["id"]]
    runner.run(week.job["id"])
    assert by_hand.look(week).job["result"]["generated"] == 24


def test_duplicate_messages_write_no_recipe_twice(by_hand, model, household):
    _, (chunk,) = parked(by_hand, days=3)

    with ThreadPoolExecutor(5) as threads:
        list(threads.map(run_in_thread, [chunk] * 5))

    assert len(model.requests("recipe")) == Recipe.objects.filter(household=household).count() == 3


def test_a_replaced_worker_writes_nothing_and_its_call_is_repeated_under_its_key(by_hand, model, household):
    late = Held()
    model.script("recipe", late)
    _, (chunk,) = parked(by_hand, days=1)

    with ThreadPoolExecutor(1) as threads:
        frozen = threads.submit(run_in_thread, chunk)
        wait_for(lambda: model.requests("recipe"), 20)
        Job.objects.filter(id=chunk).update(status="queued", due_at=LONG_AGO)
        runner.run(chunk)
        late.release.set()
        frozen.result()

    first, second = model.requests("recipe")
    assert first.key == second.key
    assert Recipe.objects.filter(household=household).count() == 1


def test_the_meals_of_a_stuck_chunk_come_from_the_library(by_hand):
    week, (stuck, healthy) = parked(by_hand, days=8)
    runner.run(healthy)
    for _ in range(sweeper.FRUITLESS_CLAIMS):
        assert claim(stuck)
        Job.objects.filter(id=stuck).update(due_at=LONG_AGO, progress_at=LONG_AGO)

    sweeper.sweep()
    for _ in range(2):
        runner.run(week.job["id"])

    assert by_hand.finished(week).sources == ["library"] * 7 + ["generated"]


def test_cancel_hangs_up_in_mid_call_and_retry_keeps_finished_work(family, model, settings):
    settings.JOB_LEASE_SECONDS = 4
    model.script("recipe", GOOD, GOOD, HANG, HANG)
    week = family.start(days=4, source="new")
    wait_for(lambda: family.job(week)["done"] == 2 and len(model.requests("recipe")) == 4, 20)

    family.cancel(week)
    wait_for(lambda: week.outcomes("recipe").count("cancelled") == 2 and not model.at_once, 20)
    kept = set(family.look(week).recipe_ids) - {None}
    week = family.retry(week)

    assert len(kept) == 2
    assert kept < set(week.recipe_ids)
    assert week.sources == ["generated"] * 4
    assert (len(model.requests("plan_draft")), len(model.requests("recipe"))) == (1, 6)


def test_an_answer_that_arrives_after_a_cancel_is_not_kept(by_hand, model, household):
    late = Held()
    model.script("recipe", late)
    week, (chunk,) = parked(by_hand, days=1)

    with ThreadPoolExecutor(1) as threads:
        threads.submit(run_in_thread, chunk)
        wait_for(lambda: model.requests("recipe"), 20)
        by_hand.cancel(week)
        late.release.set()

    assert by_hand.look(week).recipe_ids == [None]
    assert not Recipe.objects.filter(household=household).exists()


def test_a_meal_chosen_while_the_plan_was_stopped_survives_the_retry(by_hand):
    week, _ = parked(by_hand, days=2)
    by_hand.cancel(week)
    pie = Recipe.objects.get(title="Fish pie")
    Dish.objects.create(slot_id=week.slots[0]["id"], recipe=pie, source="manual")

    by_hand.api.post(f"/api/jobs/{week.job['id']}/retry", headers={"Prefer": "wait=0"})
    while job := Job.objects.filter(status="queued").first():
        runner.run(job.id)

    assert by_hand.finished(week).sources == ["manual", "generated"]
