from mealplanner.celery import app
from mealplanner.database import release_connection
from mealplanner.jobs import health, pruning, runner, sweeper


@app.task(name="jobs.run")
def run(job_id: int) -> None:
    try:
        runner.run(job_id)
    finally:
        release_connection()


@app.task(name="jobs.sweep")
def sweep() -> None:
    try:
        sweeper.sweep()
        health.note_sweep()
    finally:
        release_connection()


@app.task(name="jobs.prune")
def prune() -> None:
    try:
        pruning.prune_if_due()
    finally:
        release_connection()
