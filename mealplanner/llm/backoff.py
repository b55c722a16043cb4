"""Holding back from a server that answers 429 or 5xx. All processes share one row about it.

A refusal pauses every call. After the pause, `turns.py` lets calls go one at a time, a gap apart.
A refusal then doubles the gap, and an answer quarters it, until it is too small to keep.
"""

import random
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.db import connection
from django.db.models import Exists, F
from django.db.models.functions import Coalesce, Now

from mealplanner.jobs.lease import Lease
from mealplanner.llm.failures import Fault, ModelFailure
from mealplanner.llm.models import Backoff, Turn

# With its jitter, the longest gap still gives a chat message one try.
LONGEST_GAP_SECONDS = 8
JITTER = 0.2
# A server that asks for a day is tried again sooner, since its owner may have raised the limit.
LONGEST_PAUSE_SECONDS = 120
# Someone is looking at these, and each has a way to do without the model.
_WATCHED_JOBS = ("chat", "discovery", "suggest_foods")

# Calls that were sent together are refused together, so a refusal during a pause does not double the gap.
_SLOW_DOWN = """
INSERT INTO llm_backoff (server, fault, gap, refusing_since, paused_until, next_at)
     VALUES (%(server)s, %(fault)s, %(first_gap)s / 2.0, now(), now(), now())
ON CONFLICT DO NOTHING;
UPDATE llm_backoff SET gap = least(2 * gap, %(longest_gap)s)
 WHERE server = %(server)s AND paused_until <= now();
UPDATE llm_backoff
   SET fault = %(fault)s,
       refusing_since = coalesce(refusing_since, now()),
       paused_until = greatest(
           paused_until, now() + (greatest(gap, %(asked)s) + gap * %(jitter)s) * interval '1s'
       )
 WHERE server = %(server)s
"""
# An answer during a pause is to a call from before it. The server works, but has no more room for that.
_SPEED_UP = """
UPDATE llm_backoff SET refusing_since = NULL WHERE server = %(server)s;
UPDATE llm_backoff SET gap = gap / 4, next_at = least(next_at, now() + gap / 4 * interval '1s')
 WHERE server = %(server)s AND paused_until <= now();
DELETE FROM llm_backoff WHERE server = %(server)s AND gap < %(first_gap)s
"""


def server_id() -> uuid.UUID:
    """Not the address itself, which may hold a password."""
    return uuid.uuid5(uuid.NAMESPACE_URL, f"{settings.OPENAI_BASE_URL} {settings.MODEL}")


@contextmanager
def heeding() -> Iterator[None]:
    """Goes around a request, and tells all other calls how it went."""
    try:
        yield
    except ModelFailure as failure:
        if failure.busy:
            _run(
                _SLOW_DOWN,
                fault=failure.fault.name,
                longest_gap=LONGEST_GAP_SECONDS,
                asked=min(failure.retry_after, LONGEST_PAUSE_SECONDS),
                jitter=random.uniform(0, JITTER),
            )
        raise
    _run(_SPEED_UP)


def _run(statements: str, **values: str | float) -> None:
    """One round trip and one implicit transaction, so a frozen process cannot keep the row."""
    with connection.cursor() as cursor:
        cursor.execute(statements, {"server": server_id(), "first_gap": settings.MODEL_FIRST_GAP, **values})


@dataclass(frozen=True)
class Pause:
    fault: Fault
    refused_for: float  # Seconds, with no answer to anyone.
    left: float
    calls_under_way: bool

    def outlasts(self, lease: Lease) -> bool:
        """Whether the job's time for waiting ends first. An answer to any call starts that time afresh."""
        wait = min(self.refused_for, lease.seconds_held) + self.left
        if lease.job.kind in _WATCHED_JOBS:
            return wait > settings.MODEL_WATCHED_PATIENCE
        # A call that is under way may be about to show that the server works.
        return wait > settings.MODEL_PATIENCE and not self.calls_under_way


def current_pause() -> Pause | None:
    paused = Backoff.objects.filter(server=server_id(), paused_until__gt=Now())
    row = paused.values(
        "fault",
        refused_for=Now() - Coalesce("refusing_since", Now()),
        left=F("paused_until") - Now(),
        calls_under_way=Exists(Turn.objects.filter(granted=True)),
    ).first()
    if row is None:
        return None
    return Pause(
        fault=Fault[row["fault"]],
        refused_for=row["refused_for"].total_seconds(),
        left=row["left"].total_seconds(),
        calls_under_way=row["calls_under_way"],
    )
