"""Writing a backup from one snapshot of the database, while the product carries on."""

import datetime as dt
import hashlib
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import transaction
from psycopg import sql

from mealplanner import __version__
from mealplanner.database import read_one_snapshot
from mealplanner.home import home
from mealplanner.launcher.backups import archive, drafts, schema
from mealplanner.launcher.backups.archive import Manifest, SavedTable
from mealplanner.launcher.terminal import LaunchError

KEPT = 3


def save(file: IO[bytes]) -> Manifest:
    with archive.writing(file) as zipped, transaction.atomic():
        read_one_snapshot()
        schema.settle_for_copying()
        migrations, tables = schema.applied_migrations(), schema.tables()
        if not tables:
            raise LaunchError("There is nothing to back up: the database holds no Mealplanner.")
        # Holds off a migration, and nothing else.
        names = schema.listed([table.name for table in tables])
        schema.postgres().execute(sql.SQL("LOCK {} IN ACCESS SHARE MODE").format(names))
        for table in tables:
            with zipped.open(table.member, "w", force_zip64=True) as member:
                table.rows = _copy_out(table, member)
        manifest = Manifest(
            version=__version__,
            created_at=dt.datetime.now(dt.UTC).replace(microsecond=0),
            migrations=migrations,
            tables=tables,
            sequences={name: last for name, last in schema.sequences().items() if last is not None},
        )
        zipped.writestr(archive.MANIFEST, manifest.model_dump_json(indent=1))
        zipped.writestr(archive.SECRET_KEY, settings.SECRET_KEY)
    return manifest


def save_before_upgrade() -> Path | None:
    """Backs up a database that is about to be migrated and has someone's data in it."""
    applied = schema.applied_migrations()
    if schema.known_migrations() <= set(applied) or not schema.count_households():
        return None
    # One for each state of the schema, or a migration that keeps failing would push out the last good one.
    state = hashlib.sha256(repr(applied).encode()).hexdigest()[:8]
    path = _save_in_home("before-upgrade", f"-{state}")
    for earlier in set(path.parent.glob(f"before-upgrade-*-{state}.backup")) - {path}:
        earlier.unlink()
    _prune("before-upgrade", sparing={path})
    return path


def save_before_restore(*, sparing: Path) -> Path:
    path = _save_in_home("before-restore")
    _prune("before-restore", sparing={path, sparing})
    return path


def _copy_out(table: SavedTable, member: IO[bytes]) -> int:
    statement = sql.SQL("COPY {} ({}) TO STDOUT")
    with schema.postgres().cursor() as cursor:
        with cursor.copy(statement.format(sql.Identifier(table.name), schema.listed(table.columns))) as copy:
            for row in copy:
                member.write(row)
        return cursor.rowcount


def _save_in_home(occasion: str, suffix: str = "") -> Path:
    folder = home() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True, parents=True)
    path = folder / f"{occasion}-{dt.datetime.now(dt.UTC):%Y%m%d-%H%M%S-%f}{suffix}.backup"
    with drafts.private_draft(path) as file:
        save(file)
    return path


def _prune(occasion: str, *, sparing: set[Path]) -> None:
    spared = {path.resolve() for path in sparing}
    for path in sorted((home() / "backups").glob(f"{occasion}-*.backup"))[:-KEPT]:
        if path.resolve() not in spared:
            path.unlink()
