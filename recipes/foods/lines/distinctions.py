"""What sets a line's product apart in the shop: "smoked" bacon, "decaf" coffee, but not "chopped" onion."""

import re
from dataclasses import dataclass
from functools import cache

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.lines.line import Line

_CHOICE = re.compile(r"\bor\b|/(?!\d)", re.IGNORECASE)
_NOTE = re.compile(r"[,()]")


@dataclass(frozen=True)
class Distinction:
    name: str
    keys: tuple[str, ...]
    only: frozenset[str]
    never: frozenset[str]

    def applies_to(self, food: Food, catalogue: Catalogue) -> bool:
        sorts = {food.aisle, *catalogue.kinds(food.name)}
        is_already = self in _named_in(f"{food.name}, {food.us}")
        return not is_already and self.never.isdisjoint(sorts) and bool(not self.only or self.only & sorts)


def distinctions_of(line: Line, food: Food, catalogue: Catalogue) -> list[str]:
    """Of "fresh or frozen berries" either will do, so nothing sets them apart.

    A note counts only when it says nothing else: "(unsalted)", but not "(gluten-free if needed)".
    """
    possible = [each for each in _named_in(line.text) if each.applies_to(food, catalogue)]
    if not possible:
        return []
    choices = [[each for each in _named_in(choice) if each in possible] for choice in _choices(line, food)]
    named = choices[0] if all(choices) else []
    notes = map(phrase_key, _NOTE.split(line.text)[1:] if len(line.portions) == 1 else ())
    noted = [each for note in notes for each in possible if note in each.keys]
    return [each.name for each in possible if each in named + noted]


def may_be_set_apart(text: str) -> bool:
    """A quick test, for a caller that cannot afford to read every line of a library."""
    return bool(_any_key().search(f" {phrase_key(text)} "))


def _named_in(text: str) -> list[Distinction]:
    padded = f" {phrase_key(text)} "
    keys = {key for key in _keys() if f" {key} " in padded and f" not {key} " not in padded}
    return [each for each in _distinctions() if not keys.isdisjoint(each.keys)]


@cache
def _keys() -> list[str]:
    return [key for each in _distinctions() for key in each.keys]


@cache
def _any_key() -> re.Pattern[str]:
    return re.compile(f" (?:{'|'.join(map(re.escape, _keys()))}) ")


def _choices(line: Line, food: Food) -> list[str]:
    """The food's name with the words before it, parted at each "or"."""
    words: list[str] = []
    for word in line.words:
        words.append(word.text)
        if food.name in word.foods:
            break
        if word.foods and any(portion.food in word.foods for portion in line.portions):
            words = []
    return _CHOICE.split(" ".join(words))


@cache
def _distinctions() -> list[Distinction]:
    return [
        Distinction(
            name,
            tuple(map(phrase_key, row["words"].split())),
            frozenset(row.get("only", ())),
            frozenset(row.get("never", ())),
        )
        for name, row in read_data("distinctions").items()
    ]
