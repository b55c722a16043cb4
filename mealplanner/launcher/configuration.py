"""Check what the operator has set, so that a wrong value costs a sentence and not a traceback."""

import os
from importlib import import_module

import psycopg
import redis

from mealplanner.launcher.redis_server import ping
from mealplanner.launcher.terminal import LaunchError, one_line


def check_configuration() -> None:
    if database_url := os.environ.get("DATABASE_URL"):
        check_database(database_url)
    if redis_url := os.environ.get("REDIS_URL"):
        _check_redis(redis_url)
    # Raises ImproperlyConfigured, naming the variable.
    import_module("mealplanner.settings")


def check_database(url: str) -> None:
    # A parser's own message would repeat the URL, password and all.
    malformed = LaunchError("DATABASE_URL must look like postgresql://user:password@host:5432/database.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise malformed
    try:
        with psycopg.connect(url, connect_timeout=10) as connection:
            found = connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'")
            if not found.fetchone():
                raise LaunchError("The Postgres at DATABASE_URL needs the pgvector extension installed.")
    except psycopg.ProgrammingError:
        raise malformed from None
    except psycopg.OperationalError as error:
        cause = one_line(str(error).partition("\n")[0])
        raise LaunchError(f"Cannot use Postgres ({cause}); check DATABASE_URL.") from None


def _check_redis(url: str) -> None:
    try:
        ping(url)
    except ValueError:
        raise LaunchError("REDIS_URL must look like redis://:password@host:6379/0.") from None
    except redis.RedisError as error:
        raise LaunchError(f"Cannot use Redis ({one_line(error)}); check REDIS_URL.") from None
