import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError

from mealplanner.celery import app
from mealplanner.database import is_outage, release_connection
from mealplanner.jobs import health, pruning, runner, sweeper

log = logging.getLogger(__name__)


@app.task(name="jobs.run")
def run(job_id: int) -> None:
    with _using_postgres():
        runner.run(job_id)


@app.task(name="jobs.sweep")
def sweep() -> None:
    with _using_postgres():
        sweeper.sweep()
        health.note_sweep()


@app.task(name="jobs.prune")
def prune() -> None:
    with _using_postgres():
        pruning.prune_if_due()


@contextmanager
def _using_postgres() -> Iterator[None]:
    """Each task is sent again, so an outage loses nothing and deserves no traceback."""
    try:
        yield
    except OperationalError as error:
        if not is_outage(error):
            raise
        log.warning("The database is not answering. Jobs wait for it.")
    finally:
        release_connection()
