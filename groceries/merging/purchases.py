"""What one ingredient line asks a shopper to buy."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from recipes.foods.catalogue import Catalogue
from recipes.foods.food import Food
from recipes.foods.lines import Line, read_line
from recipes.foods.tokens import phrase_key

_QUALIFIER = re.compile(r"\b(vegan|vegetarian|non[- ]alcoholic|[a-z]{3,9}[- ]free)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """One amount. With no quantity it is "some"; `grams` is its weight as bought, where that is known."""

    quantity: Fraction | None = None
    unit: str | None = None
    grams: Fraction | None = None

    def __mul__(self, factor: Fraction) -> "Part":
        return Part(self.quantity and self.quantity * factor, self.unit, self.grams and self.grams * factor)

    def to_json(self) -> list[Any]:
        return [self.quantity and str(self.quantity), self.unit, self.grams and str(self.grams)]

    @classmethod
    def from_json(cls, data: list[Any]) -> "Part":
        quantity, unit, grams = data
        return cls(Fraction(quantity) if quantity else None, unit, Fraction(grams) if grams else None)


@dataclass(frozen=True)
class Purchase:
    """Purchases with one `key` go on one line. `food` is "" for something that the catalogue lacks."""

    key: str
    name: str
    food: str
    part: Part
    text: str

    def __mul__(self, factor: Fraction) -> "Purchase":
        return replace(self, part=self.part * factor)


def exact(number: float) -> Fraction:
    """Fractions add up the same in any order, which floats do not."""
    return Fraction(round(number * 10**6), 10**6)


def needed_for(text: str, catalogue: Catalogue) -> list[Purchase]:
    """For a recipe's line. Headings and tap water need no buying."""
    line = read_line(text, catalogue)
    if not line.recognized:
        return [_unknown(line)]
    if line.foods and not line.portions and any(catalogue.foods[name].aisle != "none" for name in line.foods):
        # A product that was taught as its parts is bought whole.
        return [_unknown(line)]
    return [each for each in _known(line, catalogue) if catalogue.foods[each.food].aisle != "none"]


def typed(text: str, catalogue: Catalogue) -> list[Purchase]:
    """For a line that a person typed onto a list. Whatever they typed is listed."""
    line = read_line(text, catalogue)
    return _known(line, catalogue) or [_unknown(line)]


def _known(line: Line, catalogue: Catalogue) -> list[Purchase]:
    purchases = []
    for portion in line.portions:
        name = _name(line, catalogue.foods[portion.food])
        grams = exact(portion.grams) if portion.grams and portion.quantity else None
        part = Part(portion.quantity or None, portion.unit, grams or None)
        purchases.append(Purchase(name, name, portion.food, part, line.text))
    return purchases


def _name(line: Line, food: Food) -> str:
    """A line that passed the gate as "egg-free mayonnaise" must not become plain mayonnaise in the shop."""
    usual = food.contains | food.may_contain
    if all(usual <= use.contains | use.may_contain for use in line.uses if use.food == food.name):
        return food.name
    words = sorted({word.lower().replace(" ", "-") for word in _QUALIFIER.findall(line.text)})
    return " ".join([*(word for word in words if word not in food.name), food.name]) if words else line.item


def _unknown(line: Line) -> Purchase:
    quantity = line.quantity_max or line.quantity
    # Only a plain "amount, then thing" can be summed. Anything more is kept whole, so nothing is lost.
    plain = quantity and line.item and line.text.strip().casefold().endswith(line.item.casefold())
    plain = plain and len(re.findall(r"\d+(?:[ ./,]\d+)*", line.text)) <= 1
    name = line.item if plain else " ".join(line.text.split())
    part = Part(quantity, line.unit) if plain else Part()
    return Purchase(f"?{phrase_key(name) or name}"[:300], name, "", part, line.text)
