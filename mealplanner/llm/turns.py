"""The limit on model calls at once, across all workers.

Callers wait on an in-memory event. One thread in each process mirrors the waiting and running
calls into Postgres and hands out free places there, so waiting costs no database connection, and
the places of a dead process expire with its leases. While the server is busy, places are handed out
at the pace that `backoff.py` has set.
"""

import json
import logging
import threading
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings
from django.db import Error, connection

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease, LeaseLost
from mealplanner.llm import backoff
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.models import Turn

log = logging.getLogger(__name__)

# One round trip and one implicit transaction, so a frozen process cannot keep the lock.
# Someone waiting on a page goes first; then the household with the fewest calls under way.
_SHARE_OUT = """
SELECT pg_advisory_xact_lock(hashtext('model turns'));
DELETE FROM llm_turn
 WHERE expires_at < now() OR (process = %(process)s AND NOT id = ANY(%(ids)s::uuid[]));
INSERT INTO llm_turn (id, process, household_id, urgent, granted, asked_at, expires_at)
     SELECT id, %(process)s, household_id, urgent, granted, clock_timestamp(),
            now() + %(life)s * interval '1s'
       FROM json_to_recordset(%(turns)s) AS t(id uuid, household_id bigint, urgent bool, granted bool)
ON CONFLICT DO NOTHING;
UPDATE llm_turn SET expires_at = now() + %(life)s * interval '1s'
 WHERE process = %(process)s AND expires_at < now() + %(life)s * interval '0.8s';
DELETE FROM llm_backoff WHERE paused_until < now() - interval '1 minute';
WITH paced AS (
    SELECT (now() >= greatest(paused_until, next_at))::int AS places
      FROM llm_backoff WHERE server = %(server)s
), let_go AS (
    UPDATE llm_turn SET granted = true WHERE id IN (
        SELECT id FROM (
            SELECT *, row_number() OVER (PARTITION BY household_id ORDER BY granted DESC, asked_at) AS place
              FROM llm_turn
        ) AS line
         WHERE NOT granted ORDER BY urgent DESC, place, asked_at
         LIMIT least(
             greatest(0, %(limit)s - (SELECT count(*) FROM llm_turn WHERE granted)),
             (SELECT places FROM paced)
         )
    ) RETURNING id
)
UPDATE llm_backoff SET next_at = now() + gap * interval '1s'
 WHERE server = %(server)s AND EXISTS (SELECT FROM let_go)
"""


@dataclass
class _Caller:
    household_id: int | None
    urgent: bool
    id: uuid.UUID = field(default_factory=uuid.uuid4)
    granted: threading.Event = field(default_factory=threading.Event)
    pause: backoff.Pause | None = None


class _Line:
    def __init__(self) -> None:
        self._process = uuid.uuid4()
        self._callers: dict[uuid.UUID, _Caller] = {}
        self._guard = threading.Lock()
        self._changed = threading.Event()
        self._running = False

    def join(self, caller: _Caller) -> None:
        with self._guard:
            self._callers[caller.id] = caller
            if not self._running:
                self._running = True
                threading.Thread(target=self._keep, daemon=True).start()
        self._changed.set()

    def leave(self, caller: _Caller) -> None:
        with self._guard:
            del self._callers[caller.id]
        self._changed.set()

    def _keep(self) -> None:
        while True:
            self._changed.clear()
            with self._guard:
                callers = dict(self._callers)
            try:
                self._share_out(callers)
            except Error as error:
                log.warning("Could not share out model calls: %s", error)
            finally:
                release_connection()
            with self._guard:
                if not callers and not self._callers:
                    self._running = False
                    return
            waiting = any(not caller.granted.is_set() for caller in callers.values())
            self._changed.wait(0.2 if waiting else settings.JOB_LEASE_SECONDS / 5)

    def _share_out(self, callers: dict[uuid.UUID, _Caller]) -> None:
        turns = [
            {
                "id": str(c.id),
                "household_id": c.household_id,
                "urgent": c.urgent,
                "granted": c.granted.is_set(),
            }
            for c in callers.values()
        ]
        facts = {"process": self._process, "ids": list(callers), "turns": json.dumps(turns)}
        with connection.cursor() as cursor:
            limits = {"life": settings.JOB_LEASE_SECONDS, "limit": settings.MODEL_CONCURRENCY}
            cursor.execute(_SHARE_OUT, {"server": backoff.server_id(), **facts, **limits})  # type: ignore[dict-item]
        for turn_id in Turn.objects.filter(process=self._process, granted=True).values_list("id", flat=True):
            callers[turn_id].granted.set()
        waiting = [caller for caller in callers.values() if not caller.granted.is_set()]
        pause = backoff.current_pause() if waiting else None
        for caller in waiting:
            caller.pause = pause


_line = _Line()


@contextmanager
def turn(lease: Lease, *, urgent: bool) -> Iterator[None]:
    """Raises ModelFailure if the server will be busy for longer than the job can wait."""
    caller = _Caller(lease.job.household_id, urgent)
    release_connection()
    _line.join(caller)
    try:
        while not caller.granted.wait(0.2):
            if lease.lost.is_set():
                raise LeaseLost
            pause = caller.pause
            if pause and pause.outlasts(lease):
                raise ModelFailure(pause.fault)
            lease.still_working()
        yield
    finally:
        _line.leave(caller)
