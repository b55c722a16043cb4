from django.db import connection


def release_connection() -> None:
    """Hand this thread's connection back to the pool before a wait. Inside a transaction it is kept."""
    if not connection.in_atomic_block:
        connection.close()
