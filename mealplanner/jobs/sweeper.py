"""Picks up after lost messages and dead workers, and fails jobs that are truly stuck."""

import datetime as dt

from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from mealplanner.jobs import states
from mealplanner.jobs.holding import holding
from mealplanner.jobs.lease import due_jobs
from mealplanner.jobs.models import Job

FRUITLESS_CLAIMS = 3


def sweep() -> None:
    for job in _stuck():
        with holding(job.root_id):
            states.lock(job)
            if _stuck().filter(id=job.id).exists():
                states.end(job, Job.Status.FAILED, _reason(job))
    states.publish(due_jobs().order_by("due_at").values_list("id", flat=True)[:500])


def _stuck() -> QuerySet[Job]:
    patience = dt.timedelta(seconds=settings.JOB_PATIENCE_SECONDS)
    return due_jobs().filter(fruitless_claims__gte=FRUITLESS_CLAIMS, progress_at__lt=Now() - patience)


def _reason(job: Job) -> str:
    cause = f"it kept hitting an error ({job.error})" if job.error else "its worker kept stopping"
    minutes = settings.JOB_PATIENCE_SECONDS / 60
    return f"Stopped after {minutes:.0f} minutes without progress: {cause}. Finished work is kept; try again."
