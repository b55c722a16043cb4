"""Checks of Postgres, Redis and the worker."""

import os

import psycopg
import redis

from mealplanner.home import NO_DATABASE, NO_REDIS, database_url, home, redis_url
from mealplanner.launcher.backups import passwords, schema
from mealplanner.launcher.configuration import check_redis, connect
from mealplanner.launcher.doctor.findings import Diagnosis, Health
from mealplanner.launcher.terminal import LaunchError

_START = "Run `mealplanner up`."
_PREPARE = "Restart `mealplanner up`, or run `mealplanner prepare`."
_VECTOR = """
SELECT installed_version, (SELECT rolsuper FROM pg_roles WHERE rolname = current_user)
  FROM pg_available_extensions WHERE name = 'vector'
"""


def database() -> Diagnosis:
    if database_url() == NO_DATABASE:
        remedy = "Run `mealplanner up`, or set MEALPLANNER_HOME or DATABASE_URL."
        return Diagnosis("Database", Health.FAILED, f"There is none in {home()}.", remedy)
    try:
        with connect(database_url()) as connection:
            major = connection.info.server_version // 10000
    except LaunchError as error:
        return _server_down("Database", "DATABASE_URL", "postgres", error)
    if major < 14:
        return Diagnosis("Database", Health.FAILED, f"Postgres {major} is too old.", "Use 14 or newer.")
    return Diagnosis("Database", Health.OK, f"Postgres {major} answers.")


def pgvector() -> Diagnosis:
    with psycopg.connect(database_url(), connect_timeout=10) as connection:
        found = connection.execute(_VECTOR).fetchone()
    if found is None:
        remedy = "Install it on the database's machine; on Debian the package is postgresql-NN-pgvector."
        return Diagnosis("pgvector", Health.FAILED, "This Postgres does not have it.", remedy)
    version, superuser = found
    if version:
        return Diagnosis("pgvector", Health.OK, f"Version {version}.")
    remedy = _PREPARE if superuser else "As a superuser, run `CREATE EXTENSION vector` in this database."
    return Diagnosis("pgvector", Health.FAILED, "It is not switched on in this database.", remedy)


def migrations() -> Diagnosis:
    applied, known = set(schema.applied_migrations()), schema.known_migrations()
    if applied - known:
        remedy = f"Upgrade Mealplanner, or restore a backup from {home() / 'backups'}."
        return Diagnosis("Migrations", Health.FAILED, "A newer version made this database.", remedy)
    if waiting := known - applied:
        return Diagnosis("Migrations", Health.FAILED, f"{len(waiting)} not yet applied.", _PREPARE)
    return Diagnosis("Migrations", Health.OK, f"All {len(known)} are applied.")


def secret_key() -> Diagnosis:
    if unreadable := passwords.count_unreadable():
        remedy = "Put the old key back, or type the passwords again in Settings, under Destinations."
        text = f"It cannot read {unreadable} of the stored passwords."
        return Diagnosis("Secret key", Health.NOTE, text, remedy)
    return Diagnosis("Secret key", Health.OK, "It reads every stored password.")


def broker() -> Diagnosis:
    if redis_url() == NO_REDIS:
        return Diagnosis("Redis", Health.FAILED, "There is none.", "Run `mealplanner up`, or set REDIS_URL.")
    try:
        check_redis(redis_url())
    except LaunchError as error:
        return _server_down("Redis", "REDIS_URL", "redis", error)
    return Diagnosis("Redis", Health.OK, "It answers.")


def worker() -> Diagnosis:
    from mealplanner.jobs.health import SWEPT

    with redis.Redis.from_url(redis_url(), socket_timeout=3) as client:
        if client.exists(SWEPT):
            return Diagnosis("Worker", Health.OK, "It is running the scheduler's jobs.")
    remedy = "Run `mealplanner up`, or both `mealplanner worker` and `mealplanner beat` with this REDIS_URL."
    return Diagnosis("Worker", Health.FAILED, "None has run a job in the last ten seconds.", remedy)


def _server_down(subject: str, variable: str, log: str, error: LaunchError) -> Diagnosis:
    if os.environ.get(variable):
        return Diagnosis(subject, Health.FAILED, str(error), f"Start that server, or correct {variable}.")
    remedy = f"{_START} If that is running, read {home() / 'logs' / f'{log}.log'}."
    return Diagnosis(subject, Health.FAILED, "The home's own server does not answer.", remedy)
