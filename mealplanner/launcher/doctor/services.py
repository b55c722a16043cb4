"""Checks of Postgres, Redis and the worker."""

import os

import psycopg
import redis

from mealplanner.home import NO_DATABASE, NO_REDIS, database_url, home, redis_url
from mealplanner.launcher.backups import passwords, schema
from mealplanner.launcher.configuration import check_redis, connect
from mealplanner.launcher.doctor.findings import Finding, Verdict
from mealplanner.launcher.terminal import LaunchError

_START = "Run `mealplanner up`."
_PREPARE = "Restart `mealplanner up`, or run `mealplanner prepare`."
_VECTOR = """
SELECT installed_version, (SELECT rolsuper FROM pg_roles WHERE rolname = current_user)
  FROM pg_available_extensions WHERE name = 'vector'
"""


def database() -> Finding:
    if database_url() == NO_DATABASE:
        remedy = "Run `mealplanner up`, or set MEALPLANNER_HOME or DATABASE_URL."
        return Finding("Database", Verdict.FAILED, f"There is none in {home()}.", remedy)
    try:
        with connect(database_url()) as connection:
            major = connection.info.server_version // 10000
    except LaunchError as error:
        return _server_down("Database", "DATABASE_URL", "postgres", error)
    if major < 14:
        return Finding("Database", Verdict.FAILED, f"Postgres {major} is too old.", "Use 14 or newer.")
    return Finding("Database", Verdict.OK, f"Postgres {major} answers.")


def pgvector() -> Finding:
    with psycopg.connect(database_url(), connect_timeout=10) as connection:
        found = connection.execute(_VECTOR).fetchone()
    if found is None:
        remedy = "Install it on the database's machine; on Debian the package is postgresql-NN-pgvector."
        return Finding("pgvector", Verdict.FAILED, "This Postgres does not have it.", remedy)
    version, superuser = found
    if version:
        return Finding("pgvector", Verdict.OK, f"Version {version}.")
    remedy = _PREPARE if superuser else "As a superuser, run `CREATE EXTENSION vector` in this database."
    return Finding("pgvector", Verdict.FAILED, "It is not switched on in this database.", remedy)


def migrations() -> Finding:
    applied, known = set(schema.applied_migrations()), schema.known_migrations()
    if applied - known:
        remedy = f"Upgrade Mealplanner, or restore a backup from {home() / 'backups'}."
        return Finding("Migrations", Verdict.FAILED, "A newer version made this database.", remedy)
    if waiting := known - applied:
        return Finding("Migrations", Verdict.FAILED, f"{len(waiting)} not yet applied.", _PREPARE)
    return Finding("Migrations", Verdict.OK, f"All {len(known)} are applied.")


def secret_key() -> Finding:
    if unreadable := passwords.count_unreadable():
        remedy = "Put the old key back, or type the passwords again in Settings, under Destinations."
        text = f"It cannot read {unreadable} of the stored passwords."
        return Finding("Secret key", Verdict.NOTE, text, remedy)
    return Finding("Secret key", Verdict.OK, "It reads every stored password.")


def broker() -> Finding:
    if redis_url() == NO_REDIS:
        return Finding("Redis", Verdict.FAILED, "There is none.", "Run `mealplanner up`, or set REDIS_URL.")
    try:
        check_redis(redis_url())
    except LaunchError as error:
        return _server_down("Redis", "REDIS_URL", "redis", error)
    return Finding("Redis", Verdict.OK, "It answers.")


def worker() -> Finding:
    from mealplanner.jobs.health import SWEPT

    with redis.Redis.from_url(redis_url(), socket_timeout=3) as client:
        if client.exists(SWEPT):
            return Finding("Worker", Verdict.OK, "It is running the scheduler's jobs.")
    remedy = "Run `mealplanner up`, or both `mealplanner worker` and `mealplanner beat` with this REDIS_URL."
    return Finding("Worker", Verdict.FAILED, "None has run a job in the last ten seconds.", remedy)


def _server_down(subject: str, variable: str, log: str, error: LaunchError) -> Finding:
    if os.environ.get(variable):
        return Finding(subject, Verdict.FAILED, str(error), f"Start that server, or correct {variable}.")
    remedy = f"{_START} If that is running, read {home() / 'logs' / f'{log}.log'}."
    return Finding(subject, Verdict.FAILED, "The home's own server does not answer.", remedy)
