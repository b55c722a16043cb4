import time
from contextlib import suppress
from functools import partial

import pytest

from mealplanner.jobs import queue, runner
from mealplanner.jobs.lease import LeaseLost, claim
from mealplanner.jobs.models import Job
from tests.jobs.handlers import at_once, fresh, make_due


@pytest.fixture
def job(household):
    return queue.enqueue("count", household=household)


def test_duplicate_messages_run_a_job_once(job):
    at_once(*[partial(runner.run, job.id)] * 8)
    runner.run(job.id)

    assert (fresh(job).status, fresh(job).epoch) == ("done", 1)
    assert [event.name for event in job.events.all()] == ["status"] * 3 + ["complete"]


def test_a_job_is_not_claimed_again_until_its_lease_runs_out(job):
    assert claim(job.id).job.epoch == 1
    assert claim(job.id) is None
    make_due(job)
    assert claim(job.id).job.epoch == 2


@pytest.mark.parametrize("loss", ["replaced", "cancelled", "cancelled and retried"])
def test_a_worker_that_lost_its_job_can_write_nothing(job, loss):
    old = claim(job.id)
    if loss == "replaced":
        make_due(job)
        claim(job.id)
    else:
        queue.cancel(job)
    if loss == "cancelled and retried":
        queue.retry(job)
    before = list(Job.objects.values()), job.events.count()

    for write in (
        partial(old.progress, "Late", done=1),
        partial(old.finish, "Late"),
        partial(old.fail, "Late"),
        partial(old.give_back, "Late"),
        partial(old.spawn, "count", {}),
        old.park,
    ):
        with pytest.raises(LeaseLost):
            write()

    assert (list(Job.objects.values()), job.events.count()) == before
    assert old.lost.is_set()


def test_writes_inside_a_fence_stand_or_fall_with_it_and_the_next_fence_checks_again(job):
    lease = claim(job.id)
    with suppress(ZeroDivisionError), lease.fenced():
        lease.progress("Half way", done=1)
        raise ZeroDivisionError
    assert (fresh(job).done, job.events.count()) == (0, 0)

    queue.cancel(job)
    with pytest.raises(LeaseLost):
        lease.progress("Late", done=1)


def test_the_heartbeat_renews_the_lease_and_notices_a_cancellation(job, settings):
    settings.JOB_LEASE_SECONDS = 0.25
    lease = claim(job.id)
    with lease.kept_alive():
        deadline = time.monotonic() + 10
        while fresh(job).due_at == lease.job.due_at and time.monotonic() < deadline:
            time.sleep(0.02)
        assert fresh(job).due_at > lease.job.due_at
        queue.cancel(job)
        assert lease.lost.wait(10)


def test_a_worker_that_takes_over_goes_on_from_the_finished_work(job):
    claim(job.id).progress("Counted 2", done=2)
    make_due(job)
    runner.run(job.id)

    assert [event.data["message"] for event in job.events.all()] == ["Counted 2", "Counted 3", "Counted"]


def test_an_unexpected_error_queues_the_job_for_later_and_keeps_only_its_kind(household):
    job = queue.enqueue("fall_over", household=household)
    runner.run(job.id)

    assert (fresh(job).status, fresh(job).error) == ("queued", "KeyError")
    assert claim(job.id) is None


def test_the_last_of_several_children_to_finish_wakes_their_parent(household):
    parent = queue.enqueue("share_out", household=household)
    runner.run(parent.id)
    assert (fresh(parent).status, fresh(parent).shown_status) == ("parked", "running")

    at_once(*[partial(runner.run, child.id) for child in parent.children.all()])
    runner.run(parent.id)

    assert (fresh(parent).status, fresh(parent).epoch) == ("done", 2)


def test_cancelling_a_parent_fences_its_children(household):
    parent = queue.enqueue("share_out", household=household)
    runner.run(parent.id)
    child = claim(parent.children.first().id)
    queue.cancel(parent)

    assert {job.status for job in parent.children.all()} == {"cancelled"}
    with pytest.raises(LeaseLost):
        child.finish("Late")
