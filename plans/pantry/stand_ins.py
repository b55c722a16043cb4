"""Which food will do for which. The pairs are in the catalogue's `stand_ins.toml`."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import permutations
from typing import Any

from recipes.foods import DATA, Catalogue, Eater, food_suits, phrase_key


@cache
def facts() -> dict[str, Any]:
    return tomllib.loads((DATA / "stand_ins.toml").read_text(encoding="utf-8"))


def stands_in(have: str, need: str, catalogue: Catalogue, eaters: Iterable[Eater]) -> bool:
    """Cheddar will do for "cheese", and "rice" for basmati; dried basil will not do for fresh.

    The gate saw only `need`. So "mince", which may be pork, is not beef mince to someone who eats no pork.
    """
    if have == need:
        return True
    return need in listed_for(have) and all(
        food_suits(have, [eater], catalogue) or not food_suits(need, [eater], catalogue) for eater in eaters
    )


def listed_for(have: str) -> frozenset[str]:
    """The other foods that a cook would use this one for, whoever is eating."""
    return _pairs().get(have, frozenset())


def in_catalogue_words(text: str) -> str:
    """In a fridge, "salad" is a bag of leaves."""
    for word, name in facts()["pantry_names"].items():
        text = re.sub(rf"\b{word}\b", name, text, flags=re.IGNORECASE)
    return text


def as_kept(food: str, text: str, catalogue: Catalogue) -> str:
    """Boiled potatoes are "cooked potato", which no recipe asks for, and so they cover no raw ones."""
    if food in facts()["sold_ready"] or _states_in(food):
        return food
    aisle = catalogue.foods[food].aisle
    states = (state for state in _states_in(text) if aisle in facts()["prepared"][state]["aisles"])
    return next((f"{state} {food}" for state in states), food)


def _states_in(text: str) -> list[str]:
    words = f" {phrase_key(text)} "
    return [
        state
        for state, rule in facts()["prepared"].items()
        if any(f" {phrase_key(sign)} " in words for sign in rule["words"])
    ]


@cache
def _pairs() -> dict[str, frozenset[str]]:
    needs: dict[str, set[str]] = defaultdict(set)
    for group in facts()["alike"]:
        for have, need in permutations(group, 2):
            needs[have].add(need)
    for general, kinds in facts()["kinds"].items():
        needs[general].update(kinds)
        for kind in kinds:
            needs[kind].add(general)
    for have, others in facts()["one_way"].items():
        needs[have].update(others)
    return {have: frozenset(names) for have, names in needs.items()}
