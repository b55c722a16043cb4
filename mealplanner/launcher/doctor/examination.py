"""The order of the checks. One that fails never hides those that do not depend on it."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial

import psycopg
import redis
from django import db
from django.core.exceptions import ImproperlyConfigured

from mealplanner.home import NO_DATABASE, home
from mealplanner.launcher.doctor import resources, services
from mealplanner.launcher.doctor.findings import Diagnosis, Health
from mealplanner.launcher.in_process import django_loaded, has_own_database, start_postgres
from mealplanner.launcher.interruptions import stopping_on_signals
from mealplanner.launcher.occupancy import occupy
from mealplanner.launcher.terminal import LaunchError, one_line


def doctor() -> int:
    # The findings say all that the logs would.
    logging.disable(logging.CRITICAL)
    failed = 0
    with stopping_on_signals(), ExitStack() as running:
        for finding in _findings(running):
            print(finding, flush=True)
            failed += finding.verdict == Health.FAILED
    print(f"\n{failed} to mend." if failed else "\nMealplanner is in working order.")
    return 1 if failed else 0


def _findings(running: ExitStack) -> Iterator[Diagnosis]:
    yield resources.disk()
    yield (database := _database(running))
    has_database = database.verdict == Health.OK
    yield _check("pgvector", services.pgvector, lacking="" if has_database else "the database")
    yield (broker := services.broker())
    if not has_database:
        # Settings would not load with a malformed address, and the models can be checked without one.
        os.environ["DATABASE_URL"] = NO_DATABASE
    try:
        running.enter_context(django_loaded())
    except (ImproperlyConfigured, OSError) as error:
        remedy = "Correct that, then run this again for the remaining checks."
        yield Diagnosis("Settings", Health.FAILED, f"{one_line(error)}.", remedy)
        return
    yield _check("Worker", services.worker, lacking="" if broker.verdict == Health.OK else "Redis")
    yield (
        schema := _check("Migrations", services.migrations, lacking="" if has_database else "the database")
    )
    yield _check("Secret key", services.secret_key, lacking="" if has_database else "the database")
    has_ledger = schema.verdict == Health.OK
    yield _check("Embedding model", partial(resources.embedding_model, has_ledger=has_ledger))
    yield _check("Language model", partial(resources.language_model, has_ledger=has_ledger))


def _database(running: ExitStack) -> Diagnosis:
    """A stopped home's Postgres is started for the occasion, which shows whether it can start."""
    try:
        ours = not os.environ.get("DATABASE_URL") and has_own_database()
        if ours and running.enter_context(occupy(home(), command="doctor")):
            start_postgres(running)
    except (LaunchError, OSError) as error:
        remedy = "Mend that, or restore a backup into a new home."
        return Diagnosis("Database", Health.FAILED, f"{one_line(error)}.", remedy)
    return services.database()


def _check(subject: str, check: Callable[[], Diagnosis], *, lacking: str = "") -> Diagnosis:
    if lacking:
        return Diagnosis(subject, Health.SKIPPED, f"Needs {lacking}.")
    try:
        return check()
    except (db.Error, psycopg.Error, redis.RedisError) as error:
        cause = one_line(str(error).partition("\n")[0])
        remedy = "See the server's own log, and check this user's rights there."
        return Diagnosis(subject, Health.FAILED, f"The check was refused ({cause}).", remedy)
