"""Django inside the launcher's own process, for commands that work on the database themselves."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
from django.conf import settings
from django.db import connections

from mealplanner.home import NO_REDIS, home
from mealplanner.launcher.servers import local_servers


@contextmanager
def django_loaded() -> Iterator[None]:
    """Enter this once the servers run: settings read their addresses only once."""
    # A pool would hide a refused connection behind its timeout, and its threads make forking unsafe.
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
    django.setup()
    try:
        yield
    finally:
        connections.close_all()


def start_postgres(running: ExitStack) -> None:
    """The home's own, unless DATABASE_URL names another. The caller must have the home to itself."""
    database_url = os.environ.get("DATABASE_URL", "")
    running.enter_context(local_servers(home(), database_url=database_url, redis_url=NO_REDIS))


def has_own_database() -> bool:
    return (home() / "postgres").exists()
