"""The rows of `data/swaps.toml`, and the word lists beside them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.index import load_catalogue
from recipes.foods.catalogue.tokens import phrase_key


@dataclass(frozen=True)
class SwapRule:
    foods: frozenset[str]
    labels: tuple[str, ...]
    use: tuple[str, ...]
    alike: bool
    in_baking: bool
    most_grams: float | None
    only: str
    unless: str


@cache
def swap_data() -> dict[str, Any]:
    return read_data("swaps")


def rules_for(food: str) -> list[SwapRule]:
    return [rule for rule in _rules() if food in rule.foods]


def has_word(text: str, words: str) -> bool:
    """`words` are as in the data file: parted by spaces, with hyphens inside a phrase."""
    keyed = f" {phrase_key(text)} "
    return any(key in keyed for key in _keys(words))


@cache
def with_kinds(*names: str) -> frozenset[str]:
    catalogue = load_catalogue()
    named = set(_foods_called(names))
    return frozenset(food for food in catalogue.foods if not named.isdisjoint(catalogue.kinds(food)))


def _foods_called(names: Iterable[str]) -> Iterable[str]:
    for name in names:
        food = load_catalogue().find(name)
        if food is None:
            raise ValueError(f"swaps.toml names {name}, which is not in the catalogue.")
        yield food.name


@cache
def _keys(words: str) -> tuple[str, ...]:
    return tuple(f" {phrase_key(word)} " for word in words.split())


@cache
def _rules() -> tuple[SwapRule, ...]:
    return tuple(
        SwapRule(
            foods=with_kinds(*row["of"]) - with_kinds(*row.get("but", ())),
            labels=tuple(row.get("labels", ())),
            use=tuple(row.get("use", ())),
            alike=row.get("alike", "labels" in row),
            in_baking=row.get("in_baking", True),
            most_grams=row.get("most_grams"),
            only=row.get("only", ""),
            unless=row.get("unless", ""),
        )
        for row in swap_data()["swaps"]
    )
