"""Throwaway Postgres and Redis, started by the launcher's own code."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from mealplanner.launcher.servers import local_servers
from tests.prepared import copy_database


@contextmanager
def running_servers(prepared):
    """Yield an object with `database_url` (a superuser's, on a copy of `prepared`) and `redis_url`.

    Enter it from the main thread: Linux ends the servers when the thread that started them ends.
    """
    with tempfile.TemporaryDirectory(prefix="mealplanner-test-") as home:
        copy_database(prepared, Path(home))
        with local_servers(Path(home), durable=False) as servers:
            yield servers
