"""Connections, locks and snapshots. The package is also our Django backend, which is in `base.py`."""

from django.db import OperationalError, connection
from psycopg.errors import DeadlockDetected, ForeignKeyViolation, LockNotAvailable

from mealplanner.database import shares
from mealplanner.errors import Busy

# Postgres's codes for a failed connection, too many of them, and a server that is stopping or starting.
_OUTAGES = ("08", "53300", "57P")


def release_connection() -> None:
    """Hand this thread's connection back to the pool before a wait. Inside a transaction it is kept."""
    if not connection.in_atomic_block:
        connection.close()


def count_against(household_id: int | None) -> None:
    """Keeps this thread within a household's share of the connections, until it is called with None."""
    connection.count_against(household_id)  # type: ignore[attr-defined]


def lock_row(table: str, row_id: int) -> bool:
    """Until the transaction ends. False if there is no such row, and `Busy` if it is not free in time."""
    statements = f"""
        SET LOCAL lock_timeout = %s;
        SELECT id FROM {connection.ops.quote_name(table)} WHERE id = %s FOR NO KEY UPDATE;
        SET LOCAL lock_timeout TO DEFAULT
    """
    try:
        with connection.cursor() as cursor:
            cursor.execute(statements, [int(shares.WAIT_SECONDS * 1000), row_id])
            cursor.nextset()
            return cursor.fetchone() is not None
    except OperationalError as error:
        if isinstance(error.__cause__, LockNotAvailable):
            raise Busy from error
        raise


def take_turns(name: str) -> None:
    """Waits for any other transaction that has called this with `name`, and holds up the next."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(hashtext(%s))", [name])


def read_one_snapshot() -> None:
    """Call this first in a transaction. All its reads then see the database as it is at one moment."""
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


def is_outage(error: BaseException | None) -> bool:
    """Whether Postgres could not be reached, as opposed to refusing a statement."""
    if not isinstance(error, OperationalError):
        return False
    code = getattr(error.__cause__, "sqlstate", None)
    return code is None or code.startswith(_OUTAGES)


def lost_a_race(error: BaseException) -> bool:
    """Whether a transaction was undone because another deleted, or was deleting, a row that it needed."""
    return isinstance(error.__cause__, ForeignKeyViolation | DeadlockDetected)
