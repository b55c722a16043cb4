"""Restart children that die."""

import signal
import time
from collections.abc import Sequence
from dataclasses import dataclass

from mealplanner.launcher.processes import Child
from mealplanner.launcher.terminal import say

_STEADY_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 15


@dataclass
class _Watch:
    child: Child
    since: float
    quick_deaths: int = 0
    restart_at: float | None = None


class Supervisor:
    def __init__(self, children: Sequence[Child]) -> None:
        self._watches = [_Watch(child, time.monotonic()) for child in children]

    def tend(self) -> None:
        """Restart whatever has died: at once the first time, then with ever longer pauses."""
        now = time.monotonic()
        for watch in self._watches:
            if watch.child.running():
                continue
            if watch.restart_at is None:
                if now - watch.since > _STEADY_SECONDS:
                    watch.quick_deaths = 0
                watch.restart_at = now + min(2**watch.quick_deaths - 1, _LONGEST_PAUSE_SECONDS)
                watch.quick_deaths += 1
                say(f"The {watch.child.name} process {_ending(watch.child)}; starting it again.")
            if now >= watch.restart_at:
                watch.since, watch.restart_at = now, None
                try:
                    watch.child.start()
                except OSError as error:
                    # A machine that is briefly out of memory or disk should not lose the other children.
                    say(f"Could not start the {watch.child.name} process ({error.strerror}).")

    def failing(self) -> Child | None:
        """A child that has died three times in quick succession."""
        return next((watch.child for watch in self._watches if watch.quick_deaths >= 3), None)


def _ending(child: Child) -> str:
    status = (child.process and child.process.returncode) or 0
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"stopped with status {status}" + (f" (see {child.log})" if child.log else "")
