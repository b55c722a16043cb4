"""A total as a shopper needs it: in the household's units, never rounded short, with the packs to pick up."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

from groceries.merging.packs import PIECE, SQUEEZED, Packs, pack_grams, packs_for
from plans.ingredients.purchases import AS_WRITTEN, AmountNeeded, piece_grams
from plans.ingredients.totals import SLACK, Total, whole
from recipes.foods import (
    MASSES,
    STANDARD,
    Food,
    best_unit,
    convert,
    format_amount,
    inflect,
    is_poured,
    load_catalogue,
    size_of,
)

# Up to four tablespoons reads best in spoons; more of a dry food is bought by weight.
SPOONFULS_ML = 60
# What is this large is weighed in the singular: "300 g pumpkin", but "300 g carrots".
LARGE_GRAMS = 500
# These come from one whole thing: "3 slices pineapple", but "3 handfuls mushrooms".
_CUTS = ("slice", "leaf", "wedge", "squeeze", "fillet")
# American names that stay as they are for several.
_NO_PLURAL = ("shrimp", "crab", "zucchini")
# An amount is rounded up to the next step. By unit: (amounts below this, their step).
STEPS: dict[str, tuple[tuple[float, str], ...]] = {
    "g": ((1, "1/10"), (20, "1"), (math.inf, "5")),
    "kg": ((math.inf, "1/100"),),
    "tsp": ((0.25, "1/8"), (math.inf, "1/4")),
    "tbsp": ((math.inf, "1/2"),),
    "cup": ((20, "1/4"), (math.inf, "1")),
    "oz": ((2, "1/4"), (math.inf, "1/2")),
    "lb": ((20, "1/4"), (math.inf, "1")),
}
STEPS |= {"ml": STEPS["g"], "l": STEPS["kg"]}

Amount = tuple[Fraction, str | None]


@dataclass(frozen=True)
class ItemWording:
    quantity: float | None  # Of the first amount. Only whole items are rounded here.
    unit: str | None
    amount: str  # "3", "1.2 kg", "200 g + 2 sprigs"
    name: str
    hint: str  # "2 cans"
    and_extra: bool = False  # Some line gave no amount, as in "salt, to taste".

    @property
    def display(self) -> str:
        words = " ".join(filter(None, [self.amount, self.name, self.hint and f"({self.hint})"]))
        return f"{words}, plus extra" if self.and_extra else words


@lru_cache(maxsize=500)
def word(total: Total, *, name: str, food: Food | None, system: str) -> ItemWording:
    """A list is worded again after each swap, which leaves most of its totals as they were."""
    if not total.amounts:
        return ItemWording(None, None, "", _name(name, food, system, several=True), "")
    if total.amounts[0].unit == AS_WRITTEN:
        times = Fraction(math.ceil((total.amounts[0].quantity or 1) * 4 - SLACK) or 1, 4)
        return ItemWording(None, None, "" if times == 1 else f"{format_amount(times, None)} ×", name, "")
    amounts = [_for_shopper(amount, food, system) for amount in total.amounts]
    quantity, unit = amounts[0]
    label = _name(name, food, system, several=_is_several(amounts, food))
    if unit == "can":
        label = label.removeprefix("tinned ").removeprefix("canned ")
    return ItemWording(
        quantity=round(float(quantity), 4),
        unit=unit,
        amount=_side_by_side(amounts, label, food, system),
        name=label,
        hint=_hint(total, food, system) if food else "",
        and_extra=total.unmeasured,
    )


def _side_by_side(amounts: list[Amount], name: str, food: Food | None, system: str) -> str:
    said = []
    for quantity, unit in amounts:
        shown = None if unit and _says_its_unit(name, unit, food) else unit
        said.append(format_amount(_rounded_up(quantity, shown), shown, system))
    # "500 ml + 2 milk" would read as one amount.
    return " + ".join(said) + (" ×" if len(amounts) > 1 and amounts[-1][1] is None else "")


def _says_its_unit(name: str, unit: str, food: Food | None) -> bool:
    """Not "6 sheets lasagne sheets". But "6 Chinese leaf" would be six cabbages."""
    last = name.rpartition(" ")[2]
    return last == _plural(unit) or (last == unit and (food is None or food.aisle != "produce"))


def _is_several(amounts: list[Amount], food: Food | None) -> bool:
    quantity, unit = amounts[0]
    if food and unit in MASSES and (piece_grams(food) or 0) >= LARGE_GRAMS:
        return False
    if food and food.plural and unit in _CUTS and not food.name.endswith(f" {unit}"):
        return False
    return unit is not None or quantity > 1 or len(amounts) > 1


def _rounded_up(quantity: Fraction, unit: str | None) -> Fraction:
    if unit not in STEPS or (unit in ("g", "ml") and quantity.denominator == 1):
        return quantity
    steps = [next(_step(step) for below, step in STEPS[unit] if quantity < below)]
    steps += [Fraction(1, 3)] if unit == "cup" and quantity < 3 else []
    return min(max(1, math.ceil(quantity / step - Fraction(1, 100))) * step for step in steps)


@cache
def _step(written: str) -> Fraction:
    return Fraction(written)


def _for_shopper(amount: AmountNeeded, food: Food | None, system: str) -> Amount:
    quantity, unit = amount.quantity, amount.unit
    assert quantity
    if unit is None or unit not in STANDARD:
        return Fraction(whole(quantity)), unit
    dry = food is not None and not is_poured(food) and not (food.pack and food.pack.word == "bottle")
    if unit == "ml" and dry and system == "metric" and amount.grams and quantity > SPOONFULS_ML:
        quantity, unit = amount.grams, "g"
    best = _weight_unit(quantity, system) if unit in MASSES else _volume_unit(quantity, system, dry=dry)
    return convert(quantity, unit, best) or quantity, best


def _weight_unit(grams: Fraction, system: str) -> str:
    best = best_unit(float(grams), "g", system)
    if best in ("oz", "lb"):
        return "lb" if grams > 15 * size_of("oz") else "oz"
    return best


def _volume_unit(ml: Fraction, system: str, *, dry: bool) -> str:
    # What was measured in spoons is no round number of millilitres.
    if ml <= SPOONFULS_ML and (dry or system != "metric" or ml.denominator > 1000):
        return "tsp" if ml <= 2.5 * size_of("tsp") + 0.01 else "tbsp"
    if system == "metric":
        return best_unit(float(ml), "ml", system)
    cups = ml / size_of("cup")
    return "cup" if cups > 0.45 or 0.3 < cups < 0.335 else "tbsp"


def _name(name: str, food: Food | None, system: str, *, several: bool) -> str:
    if food is None or not name.endswith(food.name):
        return name
    several = several and bool(food.plural)
    if system == "us" and food.us:
        own = _plural(food.us) if several and not food.us.endswith(_NO_PLURAL) else food.us
    else:
        own = food.plural if several else food.name
    return name.removesuffix(food.name) + own


def _plural(name: str) -> str:
    *first, last = name.split()
    return " ".join([*first, inflect(last, 2)])


def _hint(total: Total, food: Food, system: str) -> str:
    grams, parent = total.grams, load_catalogue().foods.get(food.parent or "")
    packs = packs_for(total, food)
    if packs and parent and food.name in SQUEEZED and packs.word == PIECE:
        return f"from {packs.count} {_name(parent.name, parent, system, several=packs.count > 1)}"
    in_packs = _packs_in_words(packs, total, food) if packs else ""
    cooked_grain = parent and parent.aisle == "grains" and food.name.startswith("cooked ")
    if grams and cooked_grain and parent and parent.nutrients and food.nutrients:
        # Boiling adds only water, so the calories tell the dry weight.
        dry = Fraction(10 * math.ceil(grams * food.nutrients.calories / parent.nutrients.calories / 10))
        raw = word(Total((AmountNeeded(dry, "g", dry),)), name="", food=None, system=system).amount
        return ", or ".join(filter(None, [in_packs, f"{raw} uncooked"]))
    return in_packs


def _packs_in_words(packs: Packs, total: Total, food: Food) -> str:
    if packs.word == (total.amounts[0].unit or PIECE):
        return ""
    if packs.pieces_in_each:
        return f"{format_amount(packs.count, packs.word)} of {packs.pieces_in_each}"
    if packs.word == PIECE:
        return f"about {packs.count if food.plural else format_amount(packs.count, PIECE)}"
    # One jar of a spice lasts for months, and saying "1 jar" beside every teaspoon is noise.
    if food.keeps_days > 30 and (total.grams or 0) < pack_grams(food) / 4:
        return ""
    return format_amount(packs.count, packs.word)
