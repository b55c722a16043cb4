"""Small jobs for testing the machinery, and ways to move their clocks."""

import datetime as dt
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.db.models.functions import Now

from mealplanner.jobs.models import Job


def count(lease):
    """Counts to three, from wherever it had got to."""
    for number in range(lease.job.done + 1, 4):
        time.sleep(lease.job.payload.get("pause", 0))
        lease.progress(f"Counted {number}", done=number, total=3)
    lease.finish("Counted", {"count": 3})


def fall_over(lease):
    raise KeyError("a secret detail")


def share_out(lease):
    if lease.job.children.exists():
        lease.finish("All back")
        return
    with lease.fenced():
        for _ in range(6):
            lease.spawn("count", {})
        lease.park()


def make_due(job, *, idle_seconds=0):
    idle_since = Now() - dt.timedelta(seconds=idle_seconds)
    Job.objects.filter(id=job.id).update(due_at=Now() - dt.timedelta(seconds=1), progress_at=idle_since)


def fresh(job):
    return Job.objects.get(id=job.id)


def at_once(*actions):
    """Starts each action on its own thread and connection at the same moment, and returns their results."""
    start = threading.Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))
