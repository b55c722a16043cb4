"""Would a job be run now? A recent sweep proves that beat, Redis, a worker and Postgres all work."""

from functools import cache

import redis
from django.conf import settings
from django.db import Error

from mealplanner.jobs.models import Job

SWEPT = "mealplanner:swept"


@cache
def _redis(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1, retry=None)


def note_sweep() -> None:
    _redis(settings.REDIS_URL).set(SWEPT, 1, ex=int(settings.JOB_SWEEP_SECONDS * 5))


def trouble() -> str:
    """What is wrong, or nothing."""
    try:
        Job.objects.exists()
        return "" if _redis(settings.REDIS_URL).exists(SWEPT) else "No worker is running jobs yet."
    except Error:
        return "The database is not answering."
    except redis.RedisError:
        return "Redis is not answering. New jobs will wait."
