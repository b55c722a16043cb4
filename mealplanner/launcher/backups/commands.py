"""`mealplanner backup`, `restore` and `prepare`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import psycopg
from django import db
from django.core.management import call_command

from mealplanner.home import NO_DATABASE, database_url, home
from mealplanner.launcher.backups import archive, drafts, loading, passwords, saving, schema
from mealplanner.launcher.configuration import check_database
from mealplanner.launcher.in_process import django_loaded, has_own_database, start_postgres
from mealplanner.launcher.interruptions import stopping_on_signals
from mealplanner.launcher.occupancy import occupy
from mealplanner.launcher.terminal import LaunchError, one_line, say

PIPE = "-"


def backup(name: str) -> None:
    with stopping_on_signals(), ExitStack() as running:
        _check_target(name)
        if not os.environ.get("DATABASE_URL"):
            if not has_own_database():
                raise LaunchError(
                    f"There is nothing to back up in {home()}; set MEALPLANNER_HOME or DATABASE_URL."
                )
            if running.enter_context(occupy(home(), command="backup")):
                start_postgres(running)
        _connect(running)
        with _explained("No backup was made"), _target(name) as file:
            saving.save(file)
        if unreadable := passwords.count_unreadable():
            say(
                f"Warning: the secret key in this backup cannot read {unreadable} of the stored passwords. "
                "Check that MEALPLANNER_HOME and MEALPLANNER_SECRET_KEY are those of the server."
            )
    if name != PIPE:
        megabytes = Path(name).stat().st_size / 1e6
        say(f"Saved everything to {name} ({megabytes:.1f} MB). It holds the secret key, so keep it private.")


def restore(name: str, *, force: bool) -> None:
    with stopping_on_signals(), ExitStack() as running:
        saved = archive.read(running.enter_context(_source(name)), name="The input" if name == PIPE else name)
        if os.environ.get("MEALPLANNER_SECRET_KEY", saved.secret_key) != saved.secret_key:
            raise LaunchError(
                "MEALPLANNER_SECRET_KEY is not the backup's key, so stored passwords could not be read; "
                "unset it, or set it to what `unzip -p FILE secret-key` prints."
            )
        if not running.enter_context(occupy(home(), command="restore")):
            raise LaunchError(f"Mealplanner is running from {home()}; stop it before you restore.")
        start_postgres(running)
        _connect(running)
        loading.check_version(saved.manifest)
        with _explained("Nothing was restored"):
            occupied = schema.count_households()
            if occupied and not force:
                raise LaunchError("This Mealplanner already has households; add --force to replace them all.")
            loading.check_unused()
            if occupied:
                _keep_what_is_replaced(Path(name))
            loading.load(saved)
    say(f"Restored the backup of {saved.manifest.created_at:%Y-%m-%d %H:%M} UTC. Mealplanner can now start.")


def prepare() -> None:
    if database_url() == NO_DATABASE:
        raise LaunchError("Set DATABASE_URL, or use `mealplanner up`, which prepares its own database.")
    with ExitStack() as running:
        _connect(running)
        back_up_if_migrating()
        call_command("prepare")


def back_up_if_migrating() -> None:
    with _explained("The database was not upgraded, because it could not be backed up first"):
        if path := saving.save_before_upgrade():
            say(f"Saved a backup before upgrading: {path}")


def _connect(running: ExitStack) -> None:
    check_database(database_url())
    running.enter_context(django_loaded())


def _keep_what_is_replaced(source: Path) -> None:
    try:
        say(f"Saved what is being replaced to {saving.save_before_restore(sparing=source)}")
    except (db.Error, psycopg.Error) as error:
        # A database that cannot be read is the best of reasons to restore.
        say(f"What is being replaced could not be saved ({_cause(error)}).")


def _check_target(name: str) -> None:
    path = Path(name)
    if name == PIPE:
        if sys.stdout.isatty():
            raise LaunchError("A backup cannot be shown on a terminal; send it to a file or a pipe.")
    elif not path.parent.is_dir():
        raise LaunchError(f"There is no folder {path.parent} to put the backup in.")
    elif path.exists() and not path.is_file():
        raise LaunchError(f"{name} is not a file; give a file's name, or - for standard output.")
    elif path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if not archive.is_marked(file):
                raise LaunchError(f"{name} exists and is not a backup; choose another name.")


@contextmanager
def _target(name: str) -> Iterator[IO[bytes]]:
    if name != PIPE:
        with drafts.private_draft(Path(name).resolve()) as file:
            yield file
        return
    with tempfile.TemporaryFile() as file:
        yield file
        file.seek(0)
        shutil.copyfileobj(file, sys.stdout.buffer)
        sys.stdout.buffer.flush()


@contextmanager
def _source(name: str) -> Iterator[IO[bytes]]:
    if name != PIPE:
        with open(name, "rb") as named:
            yield named
        return
    with tempfile.TemporaryFile() as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
        yield file


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except (db.Error, psycopg.Error, OSError) as error:
        raise LaunchError(f"{outcome} ({_cause(error)}).") from None


def _cause(error: Exception) -> str:
    # Postgres's further lines quote the row.
    return one_line(str(error).partition("\n")[0])
