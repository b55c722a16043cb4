"""What a database holds now, whichever version of Mealplanner made it."""

from typing import Any

import psycopg
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from psycopg import sql

from mealplanner.launcher.backups.archive import SavedTable

# Generated columns are left out: Postgres computes them again.
_COLUMNS = """
SELECT relname, array_agg(attname::text ORDER BY attnum)
  FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
 WHERE relkind = 'r' AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
   AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
 GROUP BY relname ORDER BY relname
"""
_SEQUENCES = "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema()"
# Values must be written and read alike on any server, and nothing may cut a long copy short.
_COPY_SETTINGS = """
SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL extra_float_digits = 3;
SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
SET LOCAL lock_timeout = '60s'
"""


def postgres() -> psycopg.Connection[Any]:
    connection.ensure_connection()
    return connection.connection


def settle_for_copying() -> None:
    postgres().execute(_COPY_SETTINGS)


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def tables() -> list[SavedTable]:
    """Ours, known by their app's prefix, without the record of migrations."""
    prefixes = _prefixes()
    return [
        SavedTable(name=name, columns=columns)
        for name, columns in postgres().execute(_COLUMNS)
        if name.startswith(prefixes) and name != "django_migrations"
    ]


def sequences() -> dict[str, int | None]:
    """The last id that each gave out, if any."""
    prefixes = _prefixes()
    return {
        name: last
        for name, last in postgres().execute(_SEQUENCES)
        if name.startswith(prefixes) and not name.startswith("django_migrations_")
    }


def values_of(table: str, column: str) -> list[Any]:
    """Empty if this version of the database has no such column."""
    if not any(found.name == table and column in found.columns for found in tables()):
        return []
    query = sql.SQL("SELECT {} FROM {}").format(sql.Identifier(column), sql.Identifier(table))
    return [value for (value,) in postgres().execute(query)]


def count_households() -> int:
    return len(values_of("households_household", "id"))


def listed(names: list[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def _prefixes() -> tuple[str, ...]:
    apps = {app for app, _ in applied_migrations()}
    # These three keep their tables under "django_".
    apps = {"django" if app in ("admin", "contenttypes", "sessions") else app for app in apps}
    return tuple(f"{app}_" for app in apps)
