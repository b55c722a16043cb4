"""Transactions on a job's row that a frozen worker cannot keep for longer than a lease."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

from mealplanner.database import release_connection

_LIMIT_IDLING = "SET LOCAL idle_in_transaction_session_timeout = %(lease)s"
_LOCK = f"""
{_LIMIT_IDLING};
SET LOCAL lock_timeout = %(turn)s;
SELECT FROM jobs_job WHERE id = %(job)s FOR NO KEY UPDATE;
SET LOCAL lock_timeout TO DEFAULT
"""


def limit_idling() -> None:
    """Has Postgres end the current transaction if this process stops in the middle of it."""
    with connection.cursor() as cursor:
        cursor.execute(_LIMIT_IDLING, _milliseconds())


@contextmanager
def holding(job_id: int) -> Iterator[None]:
    """A transaction that has the job's row.

    A waiter keeps leaving the queue for the row and joining it again, which a frozen one cannot do.
    Otherwise each thread of a frozen worker would get the row in turn, and keep it for a whole lease.
    """
    while True:
        with transaction.atomic():
            if _got_row(job_id):
                yield
                return
            transaction.set_rollback(True)
        release_connection()


def _got_row(job_id: int) -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute(_LOCK, _milliseconds() | {"job": job_id})
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            return False
        raise
    return True


def _milliseconds() -> dict[str, int]:
    lease = int(settings.JOB_LEASE_SECONDS * 1000)
    return {"lease": lease, "turn": lease // 5}
