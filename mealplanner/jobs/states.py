"""A job's changes of state. Each needs the locks that `lock` takes."""

import datetime as dt
import logging
from collections.abc import Iterable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils.module_loading import import_string

from mealplanner.celery import app
from mealplanner.jobs.models import Event, Job
from mealplanner.jobs.waking import wake_after_commit

log = logging.getLogger(__name__)

LAST_EVENT = {
    Job.Status.DONE: "complete",
    Job.Status.FAILED: "error",
    Job.Status.CANCELLED: "cancelled",
}


def lock(job: Job) -> Job | None:
    """The job as it is now, locked; None if it was deleted.

    The parent is always locked first. That rules out deadlock, and makes siblings finish one at a
    time, so that exactly one of them sees that it was the last.
    """
    rows = Job.objects.select_for_update(no_key=True).filter(id__in={job.root_id, job.id}).order_by("id")
    return {row.id: row for row in rows}.get(job.id)


def requeue(job: Job, *, after: float = 0, **fields: Any) -> None:
    due_at = Now() + dt.timedelta(seconds=after)
    Job.objects.filter(id=job.id).update(status=Job.Status.QUEUED, due_at=due_at, **fields)
    if not after:
        publish_after_commit(job.id)


def restart(job: Job, **fields: Any) -> None:
    """Queues a job that was at rest, with its patience renewed."""
    requeue(job, progress_at=Now(), fruitless_claims=0, finished_at=None, **fields)


def wait(job: Job, message: str, *, event: str, data: Any) -> None:
    """Puts a question to a person. Nothing claims or sweeps the job until `resume`."""
    Job.objects.filter(id=job.id).update(status=Job.Status.WAITING, message=message)
    Event.objects.create(job_id=job.id, name=event, data=data)
    wake_after_commit(job.id)


def resume(job: Job, message: str) -> None:
    restart(job, message=message)
    Event.objects.create(job_id=job.id, name="status", data={"message": message})


def end(job: Job, status: Job.Status, message: str, *, result: Any = None) -> None:
    Job.objects.filter(id=job.id).update(status=status, message=message, result=result, finished_at=Now())
    if ending := settings.JOB_ENDINGS.get(job.kind):
        import_string(ending)(job)
    facts = {"job": job.id, "kind": job.kind, "parent": job.parent_id, "household": job.household_id}
    log.log(
        logging.WARNING if status == Job.Status.FAILED else logging.INFO,
        "Job %s",
        status,
        extra={"facts": facts},
    )
    Event.objects.create(job_id=job.id, name=LAST_EVENT[status], data={"message": message, "result": result})
    Job.objects.filter(parent_id=job.id, status__in=Job.UNDER_WAY).update(
        status=Job.Status.CANCELLED, message=message, finished_at=Now()
    )
    if not job.parent_id:
        wake_after_commit(job.id)
    elif not has_busy_children(job.parent_id):
        for parent in Job.objects.filter(id=job.parent_id, status=Job.Status.PARKED):
            restart(parent)


def has_busy_children(job_id: int) -> bool:
    return Job.objects.filter(parent_id=job_id, status__in=Job.UNDER_WAY).exists()


def publish_after_commit(job_id: int) -> None:
    transaction.on_commit(partial(publish, [job_id]))


def publish(job_ids: Iterable[int]) -> None:
    try:
        for job_id in job_ids:
            app.send_task("jobs.run", args=[job_id], ignore_result=True)
    except Exception as error:
        # The job is safe in Postgres, and the sweeper publishes it when Redis is back.
        log.warning("Redis did not take a message (%s). The job waits.", type(error).__name__)
