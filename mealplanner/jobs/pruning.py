"""The daily job that deletes old rows. Each layer names its own in `settings.PRUNERS`."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from mealplanner.households.models import Credential, Tally
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.models import Event, Job
from mealplanner.jobs.queue import enqueue_unless_queued

KEPT = dt.timedelta(days=30)
BATCH = 500
# These jobs keep nothing that a page shows once they have ended.
CHORES = ("prune", "embed", "photos", "reanalyse")


def prune_if_due() -> None:
    if not Job.objects.filter(
        kind="prune", household=None, created_at__gt=timezone.now() - dt.timedelta(days=1)
    ).exists():
        enqueue_unless_queued("prune", household=None)


def prune(lease: Lease) -> None:
    count = 0
    for pruner in settings.PRUNERS:
        for rows in import_string(pruner)(timezone.now() - KEPT):
            while ids := list(rows.values_list("pk", flat=True)[:BATCH]):
                with lease.fenced():
                    rows.filter(pk__in=ids).delete()
                    count += len(ids)
                    lease.progress("Tidying up", done=count)
    lease.finish(f"Deleted {count} old rows")


def old_rows(cutoff: dt.datetime) -> Iterator[QuerySet[Any]]:
    """A job that waits for a person has not ended, so its events stay."""
    now = timezone.now()
    yield Job.objects.filter(kind__in=CHORES, finished_at__lt=cutoff)
    yield Event.objects.filter(job__finished_at__lt=cutoff)
    yield Credential.objects.filter(expires_at__lt=now)
    yield Tally.objects.filter(ends_at__lt=now)
    yield Session.objects.filter(expire_date__lt=now)
