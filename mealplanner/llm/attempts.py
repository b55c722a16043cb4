"""Asking again after a failure, with word of what was wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease, LeaseLost
from mealplanner.llm.failures import ModelFailure

T = TypeVar("T")

ATTEMPTS = 3


@dataclass(frozen=True)
class Attempt:
    number: int = 1
    feedback: str = ""

    @property
    def is_last(self) -> bool:
        return self.number >= ATTEMPTS

    def after(self, failure: ModelFailure) -> "Attempt | None":
        """The next attempt, if one is left and could help."""
        if self.is_last or failure.lasting:
            return None
        return Attempt(self.number + 1, failure.feedback or self.feedback)


FIRST = Attempt()


def keep_trying(lease: Lease, once: Callable[[Attempt], T]) -> T:
    """The result of the first attempt that works. Raises the last ModelFailure if none does."""
    attempt = FIRST
    while True:
        try:
            return once(attempt)
        except ModelFailure as failure:
            following = attempt.after(failure)
            if following is None:
                raise
            attempt = following
            lease.progress(f"{failure} Asking again")
            pause_after(failure, lease)


def pause_after(failure: ModelFailure, lease: Lease) -> None:
    """Gives a server that could not be reached a moment before another attempt."""
    release_connection()
    if lease.lost.wait(failure.retry_after):
        raise LeaseLost
