"""Replacing the database with a backup's, in one transaction.

A backup holds rows and no SQL. The tables are built by our own migrations, up to the point that the
backup had reached; then its rows go in, and the remaining migrations run on them.
"""

import time

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg import sql

from mealplanner.home import home, write_private
from mealplanner.launcher.backups import schema
from mealplanner.launcher.backups.archive import BLOCK, Backup, Manifest, SavedTable
from mealplanner.launcher.terminal import LaunchError, say

_OTHER_CLIENTS = """
SELECT count(*) FROM pg_stat_activity
 WHERE datname = current_database() AND pid <> pg_backend_pid() AND usename IS NOT NULL
   AND coalesce(backend_type, 'client backend') = 'client backend'
"""


def check_version(manifest: Manifest) -> None:
    if unknown := sorted(set(manifest.migrations) - schema.known_migrations()):
        raise LaunchError(
            f"This backup was made by a newer Mealplanner ({manifest.version}, with the migration "
            f"{'.'.join(unknown[0])}); upgrade this one first."
        )


def check_unused(*, seconds: float = 2) -> None:
    """Waits a little, since a process that has just stopped leaves its connections for a moment."""
    deadline = time.monotonic() + seconds
    while schema.postgres().execute(_OTHER_CLIENTS).fetchone() != (0,):
        if time.monotonic() > deadline:
            raise LaunchError(
                "Something else is connected to the database; stop every web and worker process first."
            )
        time.sleep(0.1)


def load(backup: Backup) -> None:
    key_file = home() / "secret-key"
    old_key = key_file.read_text(encoding="utf-8") if key_file.exists() else None
    key_changed = False
    try:
        with transaction.atomic():
            _replace_database(backup)
            # Before the commit, so that a key that cannot be written undoes the rest.
            key_changed = True
            write_private(key_file, backup.secret_key + "\n")
    except BaseException:
        if key_changed and old_key is not None:
            write_private(key_file, old_key)
        raise


def _replace_database(backup: Backup) -> None:
    postgres = schema.postgres()
    schema.settle_for_copying()
    old = schema.listed([*(table.name for table in schema.tables()), "django_migrations"])
    postgres.execute(sql.SQL("DROP TABLE IF EXISTS {} CASCADE").format(old))
    _migrate(set(backup.manifest.migrations))

    built = schema.tables()
    names = schema.listed([table.name for table in built])
    # A migration may have added rows, which the backup also holds.
    postgres.execute(sql.SQL("TRUNCATE {}").format(names))
    saved = {table.name: table for table in backup.manifest.tables}
    for table in built:
        rows = saved.pop(table.name, None)
        if rows is None or set(rows.columns) != set(table.columns):
            raise LaunchError(f"The backup's table {table.name} is not as this Mealplanner would make it.")
        _copy_in(backup, rows)
    for name in saved:
        say(f"Leaving out the table {name}, which is not Mealplanner's.")
    for name in schema.sequences().keys() & backup.manifest.sequences.keys():
        postgres.execute("SELECT setval(quote_ident(%s), %s)", [name, backup.manifest.sequences[name]])
    connection.check_constraints()
    postgres.execute(sql.SQL("ANALYZE {}").format(names))

    _migrate(schema.known_migrations())
    # With nothing left to apply, this adds the permissions of any new models.
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _migrate(wanted: set[tuple[str, str]]) -> None:
    # Postgres alters no table that has checks pending, and here no commit comes between migrations.
    executor = MigrationExecutor(connection, progress_callback=lambda *_: connection.check_constraints())
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if plan := [(step, back) for step, back in everything if (step.app_label, step.name) in wanted]:
        executor.migrate([], plan=plan)


def _copy_in(backup: Backup, table: SavedTable) -> None:
    statement = sql.SQL("COPY {} ({}) FROM STDIN")
    with schema.postgres().cursor() as cursor, backup.archive.open(table.member) as member:
        with cursor.copy(statement.format(sql.Identifier(table.name), schema.listed(table.columns))) as copy:
            while block := member.read(BLOCK):
                copy.write(block)
        if cursor.rowcount != table.rows:
            raise LaunchError(f"The backup has {cursor.rowcount} of the {table.rows} rows of {table.name}.")
