"""What the rest of the product does with jobs: queue, wait for, cancel and retry them."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from mealplanner.database import release_connection
from mealplanner.errors import Conflict
from mealplanner.households.models import Household
from mealplanner.jobs import states
from mealplanner.jobs.models import Event, Job
from mealplanner.jobs.waking import sleep_until_woken
from mealplanner.repeats.attempts import commit_before_waiting, once

# How late a request may hear of a job's end while Redis is down, or if another request took the call.
LONGEST_SLEEP = 0.25


def jobs_of(household: Household) -> QuerySet[Job]:
    return Job.objects.filter(household=household, parent=None)


def enqueue(kind: str, *, household: Household | None, **fields: Any) -> Job:
    """Call this in the transaction that makes the work necessary: both commit, or neither."""
    job = Job.objects.create(kind=kind, household=household, **fields)
    states.publish_after_commit(job.id)
    return job


@transaction.atomic
def enqueue_unless_queued(kind: str, *, household: Household | None) -> Job:
    """For catch-up work, where one run covers every change before it."""
    # The lock keeps a worker from starting the queued job until our change is there to be seen.
    queued = Job.objects.select_for_update(no_key=True).filter(status=Job.Status.QUEUED)
    return queued.filter(kind=kind, household=household).first() or enqueue(kind, household=household)


def start_once(household: Household, start: Callable[[], Job]) -> Job:
    """For a view that waits for its job. A repeat of the request gets the same job, as it is now."""
    return once(jobs_of(household), start)


def wait_for(job: Job, *, seconds: float) -> Job:
    """The job once it has come to rest, or as it is when the time is up."""
    commit_before_waiting()
    deadline = time.monotonic() + seconds
    while True:
        job = Job.objects.get(id=job.id)
        left = deadline - time.monotonic()
        if not job.under_way or left <= 0:
            return job
        release_connection()
        sleep_until_woken(job.id, seconds=min(left, LONGEST_SLEEP))


@transaction.atomic
def cancel_if_under_way(job: Job) -> None:
    current = states.lock(job)
    if current and (current.under_way or current.status == Job.Status.WAITING):
        states.end(current, Job.Status.CANCELLED, "Cancelled")


def cancel(job: Job) -> Job:
    cancel_if_under_way(job)
    job.refresh_from_db()
    if job.status != Job.Status.CANCELLED:
        raise Conflict("This job has already ended.")
    return job


@transaction.atomic
def retry(job: Job) -> Job:
    """Runs a failed or cancelled job again. Its finished work is kept."""
    current = states.lock(job) or job
    if not current.stopped:
        raise Conflict("Only a failed or cancelled job can be retried.")
    if current.household:
        # A change that was begun while the job stood still finishes before a worker reads its rows.
        current.household.lock()
    import_string(settings.JOB_RETRY_CHECK)(current)
    states.restart(current, message="Starting again", error="")
    Event.objects.create(job=current, name="status", data={"message": "Starting again"})
    return Job.objects.get(id=job.id)
