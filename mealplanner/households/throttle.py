"""Counts of what someone has done lately. Kept in Postgres, so they hold across processes."""

import datetime as dt
import hashlib
import math
from dataclasses import dataclass

from django.db import connection
from django.db.models import F
from django.utils import timezone

from mealplanner.errors import Throttled
from mealplanner.households.models import Tally

_COUNT = """
INSERT INTO households_tally AS tally (key, count, ends_at) VALUES (%(key)s, %(weight)s, %(end)s)
ON CONFLICT (key) DO UPDATE SET
    count = CASE WHEN tally.ends_at <= %(now)s THEN 0 ELSE tally.count END + %(weight)s,
    ends_at = CASE WHEN tally.ends_at <= %(now)s THEN %(end)s ELSE tally.ends_at END
RETURNING count, ends_at
"""


@dataclass(frozen=True)
class Throttle:
    what: str  # Completes "Too many …".
    # A keyed request locks its count until it ends, so there the subject must be one household's alone.
    subject: str
    most: int
    minutes: int

    def count(self, weight: int = 1) -> None:
        """Counts first and judges after, so that requests sent together cannot all slip under the limit."""
        now = timezone.now()
        facts = {
            "key": self._key,
            "weight": weight,
            "now": now,
            "end": now + dt.timedelta(minutes=self.minutes),
        }
        with connection.cursor() as cursor:
            cursor.execute(_COUNT, facts)  # type: ignore[arg-type]
            count, ends_at = cursor.fetchone()
        if count > self.most:
            seconds = max(1, math.ceil((ends_at - now).total_seconds()))
            wait = "a minute" if seconds <= 60 else f"{math.ceil(seconds / 60)} minutes"
            raise Throttled(f"Too many {self.what}. Try again in {wait}.", retry_after=seconds)

    def take_back(self) -> None:
        Tally.objects.filter(key=self._key, count__gt=0).update(count=F("count") - 1)

    @property
    def _key(self) -> str:
        # Hashed, because people type passwords into the name box.
        return hashlib.sha256(f"{self.what}/{self.subject}".encode(errors="replace")).hexdigest()


def count_guess(username: str, address: str) -> None:
    for throttle in _password_guesses(username, address):
        throttle.count()


def forgive_guess(username: str, address: str) -> None:
    """The password was right, and only wrong ones count."""
    for throttle in _password_guesses(username, address):
        throttle.take_back()


def _password_guesses(username: str, address: str) -> tuple[Throttle, ...]:
    """The tight limit is per address, so that a stranger cannot lock someone out with ten guesses."""
    name, what = username.casefold(), "wrong passwords"
    return (
        Throttle(what, f"{name} from {address}", most=10, minutes=10),
        Throttle(what, f"anyone from {address}", most=50, minutes=10),
        Throttle(what, name, most=100, minutes=60),
    )
