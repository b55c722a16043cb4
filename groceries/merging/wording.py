"""A total as a shopper needs it: in the household's units, never rounded short, with the packs to pick up."""

import math
from dataclasses import dataclass
from fractions import Fraction

from groceries.merging.purchases import AS_WRITTEN, Part, piece_grams
from groceries.merging.totals import Total
from recipes.foods.catalogue import load_catalogue
from recipes.foods.display import best_unit, format_amount, is_poured
from recipes.foods.food import Food
from recipes.foods.units import CONTAINERS, MASSES, STANDARD, convert, size_of

# Less than this over a whole number is rounding in a weight table, not one more onion.
SLACK = Fraction(1, 20)
# Up to four tablespoons reads best in spoons; more of a dry food is bought by weight.
SPOONFULS_ML = 60
# What is this large is weighed in the singular: "300 g pumpkin", but "300 g carrots".
LARGE_GRAMS = 500
# An amount is rounded up to the next step. By unit: (amounts below this, their step).
STEPS: dict[str, tuple[tuple[float, str], ...]] = {
    "g": ((1, "1/10"), (100, "1"), (math.inf, "5")),
    "kg": ((math.inf, "1/100"),),
    "tsp": ((0.25, "1/8"), (math.inf, "1/4")),
    "tbsp": ((math.inf, "1/2"),),
    "cup": ((20, "1/4"), (math.inf, "1")),
    "oz": ((2, "1/4"), (math.inf, "1/2")),
    "lb": ((20, "1/4"), (math.inf, "1")),
}
STEPS |= {"ml": STEPS["g"], "l": STEPS["kg"]}


@dataclass(frozen=True)
class Wording:
    quantity: float | None  # Of the first amount. Only whole items are rounded here.
    unit: str | None
    amount: str  # "3", "1.2 kg", "200 g + 2 sprigs"
    name: str
    hint: str  # "2 cans"
    and_a_little: bool = False  # Some line gave no amount, as in "salt, to taste".

    @property
    def display(self) -> str:
        words = " ".join(filter(None, [self.amount, self.name, self.hint and f"({self.hint})"]))
        return f"{words}, plus a little" if self.and_a_little else words


def word(total: Total, *, name: str, food: Food | None, system: str) -> Wording:
    if not total.amounts:
        return Wording(None, None, "", _name(name, food, system, several=True), "")
    if total.amounts[0].unit == AS_WRITTEN:
        times = Fraction(math.ceil((total.amounts[0].quantity or 1) * 4 - SLACK) or 1, 4)
        return Wording(None, None, "" if times == 1 else f"{format_amount(times, None)} ×", name, "")
    amounts = [_for_shopper(amount, food, system) for amount in total.amounts]
    quantity, unit = amounts[0]
    # Not "6 sheets lasagne sheets".
    said = [(number, None if name.endswith((f" {u}", f" {u}s")) else u) for number, u in amounts]
    large = food is not None and unit in MASSES and (piece_grams(food) or 0) >= LARGE_GRAMS
    several = not large and (unit is not None or quantity > 1 or len(amounts) > 1)
    return Wording(
        quantity=round(float(quantity), 4),
        unit=unit,
        amount=" + ".join(format_amount(rounded_up(*amount), amount[1], system) for amount in said),
        name=_name(name, food, system, several=several),
        hint=_hint(total, food, quantity, unit, system) if food else "",
        and_a_little=total.unmeasured,
    )


def whole(number: Fraction | float) -> int:
    return max(1, math.ceil(number - SLACK))


def rounded_up(quantity: Fraction, unit: str | None) -> Fraction:
    if unit not in STEPS or (unit in ("g", "ml") and quantity.denominator == 1):
        return quantity
    steps = [next(Fraction(step) for below, step in STEPS[unit] if quantity < below)]
    steps += [Fraction(1, 3)] if unit == "cup" and quantity < 3 else []
    return min(max(1, math.ceil(quantity / step - Fraction(1, 100))) * step for step in steps)


def _for_shopper(amount: Part, food: Food | None, system: str) -> tuple[Fraction, str | None]:
    quantity, unit = amount.quantity, amount.unit
    assert quantity
    if unit is None or unit not in STANDARD:
        return Fraction(whole(quantity)), unit
    dry = food is not None and not is_poured(food)
    if unit == "ml" and dry and system == "metric" and amount.grams and quantity > SPOONFULS_ML:
        quantity, unit = amount.grams, "g"
    if unit in MASSES:
        best = best_unit(float(quantity), unit, system)
        best = best if best not in ("oz", "lb") else "lb" if quantity > 15.5 * size_of("oz") else "oz"
    # What was measured in spoons is no round number of millilitres.
    elif quantity <= SPOONFULS_ML and (dry or system != "metric" or quantity.denominator > 1000):
        best = "tsp" if quantity < 2.9 * size_of("tsp") else "tbsp"
    elif system == "metric":
        best = best_unit(float(quantity), unit, system)
    else:
        cups = quantity / size_of("cup")
        best = "cup" if cups > 0.45 or 0.3 < cups < 0.335 else "tbsp"
    return convert(quantity, unit, best) or quantity, best


def _name(name: str, food: Food | None, system: str, *, several: bool) -> str:
    if food is None or not name.endswith(food.name):
        return name
    own = food.plural if several and food.plural else food.name
    if system == "us" and food.us:
        own = f"{food.us}s" if own == f"{food.name}s" and not food.us.endswith("s") else food.us
    return name.removesuffix(food.name) + own


def _hint(total: Total, food: Food, quantity: Fraction, unit: str | None, system: str) -> str:
    grams, parent = total.grams, load_catalogue().foods.get(food.parent or "")
    if grams and parent and food.name in ("lemon juice", "lime juice"):
        fruits = whole(grams / food.each["piece"])
        return f"from {fruits} {_name(parent.name, parent, system, several=fruits > 1)}"
    packs = _packs(food, grams, quantity, unit)
    cooked_grain = parent and parent.aisle == "grains" and food.name.startswith("cooked ")
    if grams and cooked_grain and parent and parent.nutrients and food.nutrients:
        # Boiling adds only water, so the calories tell the dry weight.
        dry = Fraction(10 * math.ceil(grams * food.nutrients.calories / parent.nutrients.calories / 10))
        raw = word(Total((Part(dry, "g", dry),)), name="", food=None, system=system).amount
        return ", or ".join(filter(None, [packs, f"{raw} uncooked"]))
    return packs


def _packs(food: Food, grams: Fraction | None, quantity: Fraction, unit: str | None) -> str:
    pack = food.pack
    loose = unit is None and food.aisle == "produce" and food.plural
    if pack is None or unit == pack.word or unit in CONTAINERS or loose:
        return ""
    if unit is None and pack.count:
        return f"{format_amount(math.ceil(quantity / pack.count), pack.word)} of {pack.count}"
    if not grams:
        return ""
    if pack.word == "piece":
        pieces = whole(grams / (piece_grams(food) or pack.grams))
        return "" if unit is None else f"about {pieces if food.plural else format_amount(pieces, 'piece')}"
    # One jar of a spice lasts for months, and saying "1 jar" beside every teaspoon is noise.
    if food.keeps_days > 30 and grams < pack.grams / 4:
        return ""
    return format_amount(whole(grams / pack.grams), pack.word)
