from collections.abc import Collection

from mealplanner.sentences import listed
from mealplanner.vocabulary import DAYS

_NAMES = {DAYS: "every day", DAYS[:5]: "on weekdays", DAYS[5:]: "at the weekend"}


def days_in_words(days: Collection[str]) -> str:
    """As in "on Monday and Friday" or "every day"."""
    in_order = tuple(day for day in DAYS if day in days)
    return _NAMES.get(in_order) or f"on {listed([day.capitalize() for day in in_order])}"
