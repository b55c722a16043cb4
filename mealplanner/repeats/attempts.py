"""One sending of a keyed request. It acts in the transaction that records it, or gets the first's answer."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, QuerySet
from django.http import HttpResponse, HttpResponseBase

from mealplanner.database import release_connection
from mealplanner.errors import Conflict, Throttled
from mealplanner.households.scope import one
from mealplanner.repeats import answers
from mealplanner.repeats.keyed_request import HEADER, KeyedRequest
from mealplanner.repeats.models import Write

Row = TypeVar("Row", bound=Model)

WAIT_SECONDS = 10.0

# The lock is only tried, since waiting for an uncommitted row would hold a connection.
# A form that is sent with other values is a new action, and takes the place of its last.
_CLAIM = """
INSERT INTO repeats_write AS earlier (key, household_id, route, body)
SELECT %(key)s, %(household)s, %(route)s, %(body)s
WHERE pg_try_advisory_xact_lock(hashtextextended(%(key)s, 0))
ON CONFLICT (key) DO UPDATE
SET body = excluded.body, created_at = excluded.created_at, sealed_answer = NULL, row_id = NULL
WHERE %(is_form)s AND earlier.body <> excluded.body
"""


class Attempt:
    def __init__(self, block: ExitStack) -> None:
        self._transaction = block
        self.claimed: KeyedRequest | None = None  # Set if this is the sending that acts.
        self.committed = False
        self.row_id: int | None = None
        self.refused = False
        self.failed = False  # It may have stopped halfway, and its sender will try again.

    @property
    def record(self) -> QuerySet[Write]:
        assert self.claimed
        return Write.objects.filter(key=self.claimed.key, body=self.claimed.body)

    def begin(self, sent: KeyedRequest) -> HttpResponse | None:
        """The stored answer, or nothing if the view is to run."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not self._claim(sent):
            earlier = _earlier(sent)
            if earlier and earlier.is_finished:
                self.row_id = earlier.row_id
                return answers.unseal(bytes(earlier.sealed_answer), sent) if earlier.sealed_answer else None
            if time.monotonic() < deadline:
                release_connection()
                time.sleep(0.1)
            elif earlier:
                raise Conflict("This was received already, and has no answer. Look whether it was done.")
            else:
                raise Throttled("This is being done already. Look again in a moment.", retry_after=2)
        return None

    def _claim(self, sent: KeyedRequest) -> bool:
        facts = {"key": sent.key, "household": sent.household_id, "route": sent.route, "body": sent.body}
        with ExitStack() as claiming:
            claiming.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute(_CLAIM, facts | {"is_form": sent.is_form})  # type: ignore[arg-type]
                if not cursor.rowcount:
                    return False
            self._transaction.enter_context(claiming.pop_all())
        self.claimed = sent
        return True

    def commit(self) -> None:
        self.committed = True
        self._transaction.close()

    def finish(self, response: HttpResponseBase) -> None:
        if self.claimed is None:
            return
        if self.failed:
            # What was committed before a wait keeps its record, and so is not done again.
            if not self.committed:
                transaction.set_rollback(True)
        elif self.row_id is not None:
            return
        elif self.refused or response.status_code >= 400 or not isinstance(response, HttpResponse):
            # Not rolled back, because a wrong password must still be counted.
            self.record.delete()
        else:
            self.record.update(sealed_answer=answers.seal(response, self.claimed))


def _earlier(sent: KeyedRequest) -> Write | None:
    earlier = Write.objects.filter(key=sent.key).first()
    if earlier is None or (earlier.route == sent.route and earlier.body in (sent.body, "")):
        return earlier
    if sent.is_form:
        return None
    fault = f"This {HEADER} was used for another request. Use a new key for each."
    raise Conflict(fault, fields={HEADER: [fault]})


current: ContextVar[Attempt | None] = ContextVar("attempt", default=None)


@contextmanager
def attempting() -> Iterator[Attempt]:
    with ExitStack() as block:
        attempt = Attempt(block)
        token = current.set(attempt)
        try:
            yield attempt
        finally:
            current.reset(token)


def once(rows: QuerySet[Row], action: Callable[[], Row]) -> Row:
    """For a view that answers with how a row stands now, such as a job. `action` must be its only change.

    A repeat runs the view again. The action is left out, and the row that it gave is found among `rows`.
    """
    attempt = current.get()
    if attempt and attempt.row_id is not None:
        return one(rows, pk=attempt.row_id)
    row = action()
    if attempt and attempt.claimed:
        attempt.record.update(row_id=row.pk)
        attempt.row_id = row.pk
    return row


def commit_before_waiting() -> None:
    """Commits a keyed request's change with its record, so that a worker can see it and no lock is kept."""
    if attempt := current.get():
        attempt.commit()


def leave_key_unused() -> None:
    """For a refusal that has to be answered with a 200."""
    if attempt := current.get():
        attempt.refused = True
