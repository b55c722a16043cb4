"""A total as a shopper needs it: in the household's units, in whole items, with the packs to pick up."""

import math
from dataclasses import dataclass
from fractions import Fraction

from groceries.merging.purchases import Part
from groceries.merging.totals import Total
from recipes.foods.display import best_unit, format_amount, is_poured
from recipes.foods.food import Food
from recipes.foods.units import CONTAINERS, STANDARD, convert, grams_of

# Less than this over a whole number is rounding in a weight table, not one more onion.
SLACK = Fraction(1, 20)
# Up to four tablespoons reads best in spoons; more of a dry food is bought by weight.
SPOONFULS_ML = 60


@dataclass(frozen=True)
class Wording:
    quantity: float | None
    unit: str | None
    amount: str  # "3", "1.2 kg", "200 g + 2 sprigs"
    name: str
    hint: str  # "2 cans"

    @property
    def display(self) -> str:
        return " ".join(filter(None, [self.amount, self.name, self.hint and f"({self.hint})"]))


def word(total: Total, *, name: str, food: Food | None, system: str) -> Wording:
    amounts = [_for_shopper(amount, food, system) for amount in total.amounts]
    if not amounts:
        return Wording(None, None, "", _name(name, food, system, several=True), "")
    quantity, unit = amounts[0]
    texts = [format_amount(*amount, system) for amount in amounts] + ["a little"] * total.unmeasured
    several = unit is not None or quantity > 1 or len(amounts) > 1
    hint = _hint(total, food, quantity, unit) if food else ""
    return Wording(
        round(float(quantity), 4), unit, " + ".join(texts), _name(name, food, system, several=several), hint
    )


def whole(number: Fraction | float) -> int:
    return max(1, math.ceil(number - SLACK))


def _for_shopper(amount: Part, food: Food | None, system: str) -> tuple[Fraction, str | None]:
    quantity, unit = amount.quantity, amount.unit
    assert quantity
    if unit not in STANDARD:
        return Fraction(whole(quantity)), unit
    if unit == "ml" and food and not is_poured(food):
        if quantity <= SPOONFULS_ML:
            spoon = "tsp" if quantity < 14.7 else "tbsp"
            return convert(quantity, "ml", spoon) or quantity, spoon
        if system == "metric" and amount.grams:
            quantity, unit = amount.grams, "g"
    elif unit == "ml" and quantity <= SPOONFULS_ML and quantity.denominator > 1000:
        # It was measured in spoons, whose size in millilitres is no round number.
        quantity, unit = convert(quantity, "ml", "tbsp") or quantity, "tbsp"
    best = best_unit(float(quantity), unit or "", system)
    return convert(quantity, unit, best) or quantity, best


def _name(name: str, food: Food | None, system: str, *, several: bool) -> str:
    if food is None or not name.endswith(food.name):
        return name
    own = food.plural if several and food.plural else food.name
    if system == "us" and food.us:
        own = f"{food.us}s" if own == f"{food.name}s" and not food.us.endswith("s") else food.us
    return name.removesuffix(food.name) + own


def _hint(total: Total, food: Food, quantity: Fraction, unit: str | None) -> str:
    pack, grams = food.pack, total.grams
    if pack is None or unit == pack.word or unit in CONTAINERS:
        return ""
    if unit is None and pack.count:
        return f"{format_amount(math.ceil(quantity / pack.count), pack.word)} of {pack.count}"
    if not grams:
        return ""
    if pack.word == "piece":
        piece = grams_of(food, 1, None) or pack.grams
        return "" if unit is None else f"about {whole(grams / piece)}"
    # One jar of a spice lasts for months, and saying "1 jar" beside every teaspoon is noise.
    if food.keeps_days > 30 and grams < pack.grams / 4:
        return ""
    return format_amount(whole(grams / pack.grams), pack.word)
