"""Throwaway Postgres and Redis, started by the launcher's own code."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from mealplanner.launcher.servers import local_servers


@contextmanager
def running_servers():
    """Yield an object with `database_url` (a superuser's) and `redis_url`.

    Enter it from the main thread: Linux ends the servers when the thread that started them ends.
    """
    with (
        tempfile.TemporaryDirectory(prefix="mealplanner-test-") as home,
        local_servers(Path(home), durable=False) as servers,
    ):
        yield servers
