"""Run Django's commands against the home's servers, starting those if no `up` has."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from mealplanner.home import database_url, home
from mealplanner.launcher.configuration import check_addresses, check_database, check_prepared, check_settings
from mealplanner.launcher.interruptions import stopping_on_signals
from mealplanner.launcher.occupancy import occupy
from mealplanner.launcher.processes import ending_with_us
from mealplanner.launcher.programs import programs_folder
from mealplanner.launcher.servers import local_servers


def django_command(*arguments: str) -> list[str]:
    # -P: a folder called "recipes" in the working directory must not stand in for our package.
    return [sys.executable, "-P", "-u", "-m", "django", *arguments]


def on_accounts(command: str, *arguments: str) -> int:
    """Runs `adduser` or `resetpassword`, which must work before the first `up` too."""
    with stopping_on_signals(), _servers(command) as started_here:
        check_database(database_url())
        if started_here:
            _migrate()
        check_prepared(database_url())
        return _run([command, *arguments])


def manage(arguments: Sequence[str]) -> int:
    if not arguments or arguments[0] == "help" or {"-h", "--help"} & set(arguments):
        return _run(arguments)
    with stopping_on_signals(), _servers("manage"):
        return _run(arguments)


def _migrate() -> None:
    from django.core.management import call_command

    from mealplanner.launcher.backups.commands import back_up_if_migrating
    from mealplanner.launcher.in_process import django_loaded

    with django_loaded():
        back_up_if_migrating()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def _servers(command: str) -> Iterator[bool]:
    """Yield whether the servers were started for this command."""
    database, redis = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    check_addresses()
    with ExitStack() as running:
        start = not (database and redis) and running.enter_context(occupy(home(), command=command))
        if start:
            running.enter_context(local_servers(home(), database_url=database, redis_url=redis))
        check_settings()
        yield start


def _run(arguments: Sequence[str]) -> int:
    # The home's psql, for dbshell.
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), str(programs_folder())])
    with subprocess.Popen(
        django_command(*arguments), env=os.environ | {"PATH": path}, preexec_fn=ending_with_us(signal.SIGTERM)
    ) as process:
        # The command shares the terminal, so Ctrl-C is its own affair: a shell carries on.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            status = process.wait()
        finally:
            process.terminate()
            signal.signal(signal.SIGINT, before)
    return status if status >= 0 else 128 - status
