"""Wakes the request that waits for a job. Only the job's row says how it stands, so a call may be lost."""

import time
from contextlib import suppress
from functools import partial

from django.db import transaction
from redis import RedisError

from mealplanner.jobs.redis_client import redis_client

# A call is kept for a request that has read the row and not yet begun to sleep.
KEPT_SECONDS = 5


def wake_after_commit(job_id: int) -> None:
    transaction.on_commit(partial(_wake, job_id))


def sleep_until_woken(job_id: int, *, seconds: float) -> None:
    try:
        # To Redis, a timeout that rounds to zero means for ever.
        redis_client().blpop([_key(job_id)], timeout=max(seconds, 0.01))
    except RedisError:
        time.sleep(seconds)


def _wake(job_id: int) -> None:
    with suppress(RedisError), redis_client().pipeline() as commands:
        commands.rpush(_key(job_id), 1)
        commands.expire(_key(job_id), KEPT_SECONDS)
        commands.execute()


def _key(job_id: int) -> str:
    return f"mealplanner:at-rest:{job_id}"
