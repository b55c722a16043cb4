"""Redis for what is not a Celery message. Nothing kept there matters, so a call fails quickly."""

from functools import cache

import redis
from django.conf import settings


def redis_client() -> redis.Redis:
    return _client(settings.REDIS_URL)


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(url, socket_connect_timeout=1, socket_timeout=1, retry=None)
