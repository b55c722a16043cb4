"""Would a job be run now? A recent sweep proves that beat, Redis, a worker and Postgres all work."""

import redis
from django.conf import settings
from django.db import Error

from mealplanner.jobs.models import Job
from mealplanner.jobs.redis_client import redis_client

SWEPT = "mealplanner:swept"


def note_sweep() -> None:
    redis_client().set(SWEPT, 1, ex=int(settings.JOB_SWEEP_SECONDS * 5))


def trouble() -> str:
    """What is wrong, or nothing."""
    try:
        Job.objects.exists()
        return "" if redis_client().exists(SWEPT) else "No worker is running jobs yet."
    except Error:
        return "The database is not answering."
    except redis.RedisError:
        return "Redis is not answering. New jobs will wait."
