"""Run this checkout with a sample household, and restart it after each edit. Its data is in .dev."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

import watchfiles
from django.core.exceptions import ImproperlyConfigured

from mealplanner.home import address, load_environment
from mealplanner.launcher.interruptions import Stopped
from mealplanner.launcher.management import django_command
from mealplanner.launcher.processes import Child, stop
from mealplanner.launcher.terminal import LaunchError, say
from mealplanner.launcher.up import Running, everything_running, prepare_database

CHECKOUT = Path(__file__).resolve().parent.parent
HOME = CHECKOUT / ".dev"
USERNAME, PASSWORD = "cook", "sample-kitchen"

# Static files need no restart: in debug mode each request reads them from the checkout.
WATCHED = [CHECKOUT / name for name in ("mealplanner", "recipes", "plans", "groceries", "templates")]
STORED_IN_DATABASE = {"migrations", "foods", "starter"}
REAL_INSTALLATION = ("DATABASE_URL", "REDIS_URL", "MEALPLANNER_URL", "MEALPLANNER_SECRET_KEY")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/dev", description=__doc__)
    parser.add_argument("--port", type=int, default=8001, help="default 8001")
    port = parser.parse_args().port
    move_into_own_home()
    try:
        # Loopback only: the pages show tracebacks, and the password is no secret.
        # watchfiles turns any signal into KeyboardInterrupt.
        with suppress(Stopped, KeyboardInterrupt), everything_running(host="127.0.0.1", port=port) as running:
            add_sample_household()
            reload_on_edits(running)
    except (LaunchError, ImproperlyConfigured) as error:
        sys.exit(str(error))


def move_into_own_home() -> None:
    HOME.mkdir(mode=0o700, exist_ok=True)
    # The checkout's .env may belong to a real installation, and is read only from the working directory.
    os.chdir(HOME)
    for name in REAL_INSTALLATION:
        os.environ.pop(name, None)
    os.environ.update(
        MEALPLANNER_HOME=str(HOME),
        MEALPLANNER_DEBUG="1",
        DJANGO_SETTINGS_MODULE="mealplanner.settings",
        PYTHONPATH=str(CHECKOUT),
    )
    load_environment()


def add_sample_household() -> None:
    done = HOME / "sample-added"
    if done.exists():
        return
    say("Adding a sample household...")
    code = f"from scripts.sample_household import add; add({USERNAME!r}, {PASSWORD!r})"
    command = django_command("shell", "--no-imports", "--verbosity=0", "--command", code)
    if not Child(name="sample", command=command, home=HOME).run():
        raise LaunchError("The sample household could not be added, for the reason above.")
    done.touch()


def reload_on_edits(running: Running) -> None:
    """Nothing is restarted in between: a process that an edit broke waits for the next edit."""
    is_announced = False
    for changes in watchfiles.watch(*WATCHED, rust_timeout=500, yield_on_timeout=True):
        if running.stop_request.made:
            return
        if not is_announced:
            # Only now is every edit sure to be seen.
            ready = f"Mealplanner is ready at {address()} (Ctrl-C stops it)"
            print(f"{ready}\nSign in as {USERNAME} with the password {PASSWORD}", flush=True)
            is_announced = True
        if changes:
            restart(running.roles, sorted({Path(path).relative_to(CHECKOUT) for _, path in changes}))


def restart(roles: list[Child], edited: list[Path]) -> None:
    say(f"Reloading for {edited[0]}" + (f" and {len(edited) - 1} more" if edited[1:] else ""))
    stop(roles)
    if any(STORED_IN_DATABASE.intersection(path.parts) for path in edited):
        prepare_database()
    for role in roles:
        role.start()


if __name__ == "__main__":
    main()
