"""How long food keeps, and whether it freezes. The facts are in `storage.toml`."""

import datetime as dt
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from recipes.foods import Food, load_catalogue

# Food that keeps longer than this gets no use-by date.
FRESH_DAYS = 30
IN_THE_FREEZER = dt.timedelta(days=90)
# A night to thaw in the fridge, and a day more.
ONCE_THAWED = dt.timedelta(days=2)


def keeping_time(food: Food) -> dt.timedelta | None:
    """From the day it is bought. None for what keeps too long to need a date."""
    if 0 < food.keeps_days <= FRESH_DAYS and not _is_listed(food, "sealed"):
        return dt.timedelta(days=food.keeps_days)
    return None


def lasts_until(food: Food, bought: dt.date) -> dt.date | None:
    """The last day that it can be cooked, if it is frozen where it can be."""
    keeps = keeping_time(food)
    return bought + (IN_THE_FREEZER if freezes(food) else keeps) if keeps else None


def freezes(food: Food) -> bool:
    return _is_listed(food, "freezes")


def is_lasting(food: Food) -> bool:
    return _is_listed(food, "lasting")


@cache
def facts() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=2000)
def _is_listed(food: Food, group: str) -> bool:
    listed, kinds = facts()[group], set(load_catalogue().kinds(food.name))
    if kinds.intersection(listed.get("except", ())):
        return False
    return food.aisle in listed["aisles"] or bool(kinds.intersection(listed.get("foods", ())))
