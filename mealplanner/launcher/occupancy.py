"""One launcher at a time runs a home's servers."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mealplanner.home import ADDRESS_FILE
from mealplanner.launcher.processes import end_leftovers
from mealplanner.launcher.terminal import LaunchError, say

_PATIENCE_SECONDS = 300


@contextmanager
def occupy(home: Path, *, command: str) -> Iterator[bool]:
    """Yield True with the home held and cleared of leftovers, or False if an `up` holds it.

    Another brief command is waited for. Only `up` does not also wait for a starting `up` to be ready.
    The kernel drops the lock with its holder, so it is never stale.
    """
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    path, address = home / "lock", home / ADDRESS_FILE
    deadline, told = time.monotonic() + _PATIENCE_SECONDS, False
    with path.open("a") as lock:
        while not _take(lock.fileno()):
            holder = path.read_text() or "up"
            if holder == "up" and (command == "up" or address.exists()):
                yield False
                return
            if time.monotonic() > deadline:
                raise LaunchError(f"`mealplanner {holder}` is still busy with {home}; try again later.")
            if not told:
                say(f"Waiting for `mealplanner {holder}`, which is using {home}...")
                told = True
            time.sleep(0.2)
        address.unlink(missing_ok=True)
        lock.truncate(0)
        lock.write(command)
        lock.flush()
        try:
            end_leftovers(home)
            yield True
        finally:
            address.unlink(missing_ok=True)


def _take(lock: int) -> bool:
    with suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False
