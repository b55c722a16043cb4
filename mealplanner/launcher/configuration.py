"""Check what the operator has set, so that a wrong value costs a sentence and not a traceback."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from mealplanner.launcher.terminal import LaunchError, one_line

# Both clients are imported late. An `up` that runs its own servers would keep 16 MB of them unused.
if TYPE_CHECKING:
    import psycopg

_DATABASE_FORM = "DATABASE_URL must look like postgresql://user:password@host:5432/database."
_REDIS_FORM = "REDIS_URL must look like redis://:password@host:6379/0."


def check_configuration() -> None:
    if database_url := os.environ.get("DATABASE_URL"):
        check_database(database_url)
    if redis_url := os.environ.get("REDIS_URL"):
        check_redis(redis_url)
    check_settings()


def check_settings() -> None:
    """Raises ImproperlyConfigured, naming the variable. Settings read the servers' addresses only once."""
    import_module("mealplanner.settings")


def check_addresses() -> None:
    """Their form alone, for a process that should wait for a server that is down."""
    if database_url := os.environ.get("DATABASE_URL"):
        _check_database_address(database_url)
    if redis_url := os.environ.get("REDIS_URL"):
        _check_redis_address(redis_url)


def check_database(url: str) -> None:
    with connect(url) as connection:
        if not connection.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'").fetchone():
            raise LaunchError("The Postgres at DATABASE_URL needs the pgvector extension installed.")


def check_prepared(url: str) -> None:
    with connect(url) as connection:
        if connection.execute("SELECT to_regclass('households_user')").fetchone() == (None,):
            raise LaunchError("The database at DATABASE_URL is empty; run `mealplanner prepare` first.")


def connect(url: str) -> "psycopg.Connection[Any]":
    import psycopg

    _check_database_address(url)
    try:
        return psycopg.connect(url, connect_timeout=10)
    except (psycopg.ProgrammingError, ValueError):
        raise LaunchError(_DATABASE_FORM) from None
    except psycopg.OperationalError as error:
        cause = one_line(str(error).partition("\n")[0])
        raise LaunchError(f"Cannot use Postgres ({cause}); check DATABASE_URL.") from None


def check_redis(url: str) -> None:
    import redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    _check_redis_address(url)
    once = Retry(NoBackoff(), 0)
    try:
        with redis.Redis.from_url(url, socket_timeout=3, socket_connect_timeout=3, retry=once) as client:
            client.ping()
    except ValueError:
        raise LaunchError(_REDIS_FORM) from None
    except redis.RedisError as error:
        raise LaunchError(f"Cannot use Redis ({one_line(error)}); check REDIS_URL.") from None


def _check_database_address(url: str) -> None:
    _check_address("DATABASE_URL", url, ("postgres://", "postgresql://"), _DATABASE_FORM)


def _check_redis_address(url: str) -> None:
    _check_address("REDIS_URL", url, ("redis://", "rediss://"), _REDIS_FORM)


def _check_address(name: str, url: str, schemes: tuple[str, ...], form: str) -> None:
    """A parser's own message would repeat the URL, password and all."""
    try:
        parts = urlsplit(url)
        # An unescaped @ or / in a password makes the rest of it a host or a port, which errors quote.
        if parts.netloc and (parts.netloc.count("@") > 1 or "@" in parts.path + parts.fragment):
            raise LaunchError(f"In {name}, write a password's @ as %40, / as %2F and # as %23.")
        if not url.startswith(schemes) or parts.port == 0:
            raise ValueError
    except ValueError:
        raise LaunchError(form) from None
