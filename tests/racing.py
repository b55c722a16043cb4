"""Real races at chosen moments: another connection acts between two of this one's statements."""

import threading
from contextlib import contextmanager

from django.db import connection, connections

_HOLDS_UP = "SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND %s = ANY(pg_blocking_pids(pid)))"


class Race:
    def __init__(self, rival, before):
        self.rival, self.before, self.answer = rival, before, None
        self.rival_waited = False
        self.thread = threading.Thread(target=self._run_rival)

    def __call__(self, execute, sql, params, many, context):
        if self.thread.ident is None and str(sql).startswith(self.before):
            self.thread.start()
            ours = context["connection"].connection
            while self.thread.is_alive() and not _holds_up_another(ours):
                self.thread.join(0.01)
            self.rival_waited = self.thread.is_alive()
        return execute(sql, params, many, context)

    def _run_rival(self):
        try:
            self.answer = self.rival()
        finally:
            connections.close_all()


def _holds_up_another(ours):
    return ours.execute(_HOLDS_UP, [ours.info.backend_pid]).fetchone()[0]


@contextmanager
def racing(rival, *, before):
    """The first statement that starts with `before` waits until `rival` has ended, or waits for a lock."""
    race = Race(rival, before)
    with connection.execute_wrapper(race):
        yield race
    assert race.thread.ident, f"No statement started with {before}."
    race.thread.join()
