"""Check what the operator has set, so that a wrong value costs a sentence and not a traceback."""

import os
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

import psycopg
import redis

from mealplanner.launcher.redis_server import ping
from mealplanner.launcher.terminal import LaunchError, one_line


def check_configuration() -> None:
    if database_url := os.environ.get("DATABASE_URL"):
        check_database(database_url)
    if redis_url := os.environ.get("REDIS_URL"):
        check_redis(redis_url)
    # Raises ImproperlyConfigured, naming the variable.
    import_module("mealplanner.settings")


def check_database(url: str) -> None:
    with connect(url) as connection:
        if not connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchone():
            raise LaunchError("The Postgres at DATABASE_URL needs the pgvector extension installed.")


def connect(url: str) -> psycopg.Connection[Any]:
    # A parser's own message would repeat the URL, password and all.
    malformed = LaunchError("DATABASE_URL must look like postgresql://user:password@host:5432/database.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise malformed
    try:
        # An unescaped @ or / in a password makes the rest of it a host or a port, which errors quote.
        parts = urlsplit(url)
        if parts.netloc.count("@") > 1 or "@" in parts.path + parts.fragment:
            raise LaunchError("In DATABASE_URL, write a password's @ as %40, / as %2F and # as %23.")
        return psycopg.connect(url, connect_timeout=10)
    except (psycopg.ProgrammingError, ValueError):
        raise malformed from None
    except psycopg.OperationalError as error:
        cause = one_line(str(error).partition("\n")[0])
        raise LaunchError(f"Cannot use Postgres ({cause}); check DATABASE_URL.") from None


def check_redis(url: str) -> None:
    try:
        ping(url)
    except ValueError:
        raise LaunchError("REDIS_URL must look like redis://:password@host:6379/0.") from None
    except redis.RedisError as error:
        raise LaunchError(f"Cannot use Redis ({one_line(error)}); check REDIS_URL.") from None
