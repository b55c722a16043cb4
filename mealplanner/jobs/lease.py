"""A worker's hold on one job. Every write that a job makes goes through `Lease.fenced`."""

import datetime as dt
import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import Error, transaction
from django.db.models import Case, F, QuerySet, When
from django.db.models.functions import Now

from mealplanner.database import release_connection
from mealplanner.errors import Busy
from mealplanner.jobs import states
from mealplanner.jobs.holding import holding, limit_idling
from mealplanner.jobs.models import Event, Job
from mealplanner.jobs.queue import enqueue

log = logging.getLogger(__name__)


class LeaseLost(Exception):
    """The job was cancelled or taken over. This worker must stop, and write nothing."""


class LockedOut(Exception):
    """The household stayed locked. Unlike `Busy` it is no refusal, so the job is tried again."""


def _lease_end() -> Any:
    return Now() + dt.timedelta(seconds=settings.JOB_LEASE_SECONDS)


def due_jobs() -> QuerySet[Job]:
    return Job.objects.filter(status__in=[Job.Status.QUEUED, Job.Status.RUNNING], due_at__lte=Now())


@transaction.atomic
def claim(job_id: int) -> "Lease | None":
    """One conditional UPDATE decides who runs the job. A duplicate message matches nothing."""
    limit_idling()
    # Waiting for a locked row would tie up one more connection at every sweep.
    free = due_jobs().filter(id=job_id).select_for_update(no_key=True, skip_locked=True)
    claimed = Job.objects.filter(id__in=free).update(
        status=Job.Status.RUNNING,
        epoch=F("epoch") + 1,
        due_at=_lease_end(),
        fruitless_claims=F("fruitless_claims") + 1,
        # Time spent in the queue before anyone tried is not time spent stuck.
        progress_at=Case(When(fruitless_claims=0, then=Now()), default=F("progress_at")),
    )
    return Lease(Job.objects.select_related("household").get(id=job_id)) if claimed else None


class Lease:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.lost = threading.Event()
        self._thread = threading.local()
        self._claimed_at = time.monotonic()
        # A job that has been stuck before gets less time to show progress on each new claim.
        self._give_up_at = time.monotonic() + settings.JOB_PATIENCE_SECONDS / (job.fruitless_claims**2)

    @property
    def seconds_held(self) -> float:
        return time.monotonic() - self._claimed_at

    @contextmanager
    def fenced(self) -> Iterator[Job]:
        """A transaction that only the job's current owner can enter. One inside another is part of it."""
        if locked := getattr(self._thread, "locked", None):
            yield locked
            return
        with holding(self.job.root_id):
            current = states.lock(self.job)
            if current is None or current.epoch != self.job.epoch or current.status != Job.Status.RUNNING:
                self.lost.set()
                raise LeaseLost
            self._thread.locked = current
            try:
                yield current
            except Busy as busy:
                raise LockedOut from busy
            finally:
                self._thread.locked = None

    def progress(self, message: str, *, done: int | None = None, total: int | None = None) -> None:
        """Records that work got done. A child reports on its parent, which is what people watch."""
        counts = {name: count for name, count in (("done", done), ("total", total)) if count is not None}
        news = {"job_id": self.job.root_id, "name": "status", "data": {"message": message, **counts}}
        with self.fenced() as job:
            # A job that gets just as far on every claim, and says so each time, is stuck all the same.
            if not (job.fruitless_claims and Event.objects.filter(**news).exists()):
                self._held().update(progress_at=Now(), fruitless_claims=0)
            Job.objects.filter(id=self.job.root_id).update(message=message, **counts)
            Event.objects.create(**news)
        self.still_working()

    def still_working(self) -> None:
        """Tells the heartbeat that the job is not stuck, as when it waits its turn for the model."""
        self._give_up_at = time.monotonic() + settings.JOB_PATIENCE_SECONDS

    def spawn(self, kind: str, payload: dict[str, Any]) -> Job:
        with self.fenced():
            return enqueue(kind, household=self.job.household, parent=self.job, payload=payload)

    def park(self) -> None:
        """Gives up the worker until the last child ends. If they all have, the job goes on at once."""
        with self.fenced() as job:
            if states.has_busy_children(job.id):
                self._held().update(status=Job.Status.PARKED)
            else:
                states.restart(job)

    def wait(self, message: str, *, event: str, data: Any) -> None:
        """Gives up the worker until a person answers the question that the event holds."""
        with self.fenced() as job:
            states.wait(job, message, event=event, data=data)

    def has_elder(self) -> bool:
        """Whether an earlier job of this kind is running for the same household."""
        same = Job.objects.filter(kind=self.job.kind, household=self.job.household_id)
        return same.filter(id__lt=self.job.id, status=Job.Status.RUNNING, due_at__gt=Now()).exists()

    def others_are_running(self, *, besides: list[str]) -> bool:
        """`besides` are kinds that do not count."""
        return (
            Job.objects.filter(status=Job.Status.RUNNING, due_at__gt=Now()).exclude(kind__in=besides).exists()
        )

    def postpone(self, seconds: float) -> None:
        """Goes back to the queue by choice, which does not count as a fruitless claim."""
        with self.fenced() as job:
            states.requeue(job, after=seconds, fruitless_claims=0)

    def finish(self, message: str, result: Any = None) -> None:
        with self.fenced() as job:
            states.end(job, Job.Status.DONE, message, result=result)

    def fail(self, message: str) -> None:
        with self.fenced() as job:
            states.end(job, Job.Status.FAILED, message)

    def give_back(self, error: str, *, at_once: bool = False) -> None:
        """After an unexpected error: another claim will try again, a little later each time."""
        with self.fenced() as job:
            states.requeue(job, after=0 if at_once else min(2**job.fruitless_claims, 20), error=error)

    @contextmanager
    def kept_alive(self) -> Iterator[None]:
        over = threading.Event()
        threading.Thread(target=self._heartbeat, args=[over], daemon=True).start()
        try:
            yield
        finally:
            over.set()

    def _heartbeat(self, over: threading.Event) -> None:
        # A handler that hangs stops being renewed, so that the sweeper can act on it.
        while not over.wait(settings.JOB_LEASE_SECONDS / 5) and time.monotonic() < self._give_up_at:
            try:
                if not self._held().update(due_at=_lease_end()):
                    self.lost.set()
                    return
            except Error as error:
                log.warning("Could not renew the lease of %s: %s", self.job, error)
            finally:
                release_connection()

    def _held(self) -> QuerySet[Job]:
        return Job.objects.filter(id=self.job.id, epoch=self.job.epoch, status=Job.Status.RUNNING)
