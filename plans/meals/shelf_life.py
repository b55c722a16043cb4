"""How long cooked portions last, in the fridge and in the freezer."""

from plans.optimiser import LEFTOVER_DAYS
from recipes.library.cards import Card

FREEZER_DAYS = 31


def fridge_days(card: Card) -> int:
    return min(card.planning.keeps_days, LEFTOVER_DAYS)


def is_frozen_for(card: Card, days: int) -> bool:
    """A portion that is eaten this many days after its cooking waits in the freezer."""
    return card.planning.freezes and fridge_days(card) < days <= FREEZER_DAYS


def is_good_after(card: Card, days: int) -> bool:
    return days <= fridge_days(card) or is_frozen_for(card, days)
