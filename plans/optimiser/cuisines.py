"""Whether a side belongs beside a main. The facts are in `cuisines.toml`."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from plans.optimiser.problem import Dish

USUAL = "western"


def strangeness(side: Dish, main: Dish) -> float:
    """From 0, for the main's very cuisine, to 1 or more for a side that no cook would serve with it."""
    theirs, ours = _family_of(side), _family_of(main)
    soup = _facts()["soup"]
    if ours in soup["families"] and _names_any(main.title, soup["names"]):
        return 0.0 if _names_any(side.title, soup["beside"]) else 1.5
    if side.cuisine and side.cuisine == main.cuisine:
        return 0.0
    if theirs == ours:
        return 0.15
    if theirs == USUAL and not side.cuisine and _names_any(side.title, _facts()["anywhere"]):
        return 0.25
    return 0.45 if theirs in _facts()["families"][ours]["near"] else 1.0


def _family_of(dish: Dish) -> str:
    return _family(dish.cuisine, dish.title, frozenset(need.food for need in dish.needs))


@lru_cache(maxsize=2000)
def _family(cuisine: str, title: str, foods: frozenset[str]) -> str:
    families = _facts()["families"]
    for text in (cuisine, title):
        for name, family in families.items():
            # Publishers call almost anything American, so the title and the foods are asked too.
            if name != USUAL and _names_any(text, family["words"].split(", ")):
                return name
    return next((name for name, family in families.items() if not foods.isdisjoint(family["foods"])), USUAL)


def _names_any(text: str, phrases: list[str]) -> bool:
    words = " ".join(["", *re.findall(r"\w+", text.casefold()), ""])
    return any(f" {phrase} " in words or f" {phrase}s " in words for phrase in phrases)


@cache
def _facts() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
