"""One amount for more or fewer servings, and in a household's units. Lines and steps both use this."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from recipes.foods.amounts.display import (
    PINCH,
    SPOONS,
    best_unit,
    format_number,
    format_range,
    inflect,
    is_poured,
    is_several,
)
from recipes.foods.amounts.measures import Measure, run_on
from recipes.foods.amounts.units import (
    CONTAINERS,
    LENGTHS,
    MASSES,
    METRIC,
    STANDARD,
    convert,
    grams_of,
    size_of,
)
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.vocabulary import load_wording
from recipes.foods.lines.grammar import GRAMMAR

# Nobody halves a thing as small as a bay leaf or an olive.
_LEAST_SPLIT_G = 10
# A stick of butter or shortening is a measure. One of celery or cinnamon is a thing.
_LEAST_STICK_G = 100
_SPOONS_IN_A_STICK = 8
# A cook takes a whole number of onions or tins if that is this near.
_NEAR_WHOLE = 0.15


def system_of(unit: str | None, food: Food | None = None) -> str | None:
    """None for spoons and counts, which every kitchen uses."""
    if unit in METRIC:
        return "metric"
    is_us = unit in STANDARD - {*SPOONS} or (unit == "stick" and _stick_grams(food))
    return "us" if is_us else None


def systems_for(ways: Sequence[Measure], system: str | None, food: Food | None) -> list[str | None]:
    """The system for each way of saying one amount. One converts, so that none is said twice."""
    if len(ways) == 1:
        return [system]
    written = ["us" if way.unit in SPOONS else system_of(way.unit, food) for way in ways]
    foreign = [way for way in ways if system not in written and system_of(way.unit, food)]
    chosen = min(foreign, key=lambda way: way.unit not in MASSES, default=None)
    return [system if way is chosen else None for way in ways]


def added_up(first: Measure, second: Measure, between: str) -> Measure | None:
    """ "1 lb 4 oz" and "1 cup plus 2 tbsp" are each one amount."""
    is_a_sum = between.strip() in ("+", "plus") or (not between.strip() and run_on(first, second) > 0)
    if not is_a_sum or first.unit not in STANDARD or first.quantity_max or second.quantity_max:
        return None
    more = convert(second.quantity, second.unit, first.unit)
    return None if more is None else Measure(first.quantity + more, None, first.unit)


def scaled_count(quantity: Fraction, factor: float, unit: str | None, food: Food | None) -> float:
    """What is counted comes to a number that a cook can count out: 2 cloves and 1½ onions."""
    exact = float(quantity) * factor
    if factor == 1 or not exact or unit in STANDARD | LENGTHS or (unit == "stick" and _stick_grams(food)):
        return exact
    whole = math.floor(exact + 0.5)
    if unit in GRAMMAR.never_split or (
        unit in (None, "stick") and food and food.each.get("piece", math.inf) < _LEAST_SPLIT_G
    ):
        return max(whole, 1)
    if exact < 0.1875:
        return 0.125
    if is_nearly_whole(exact):
        return whole
    if unit in CONTAINERS:
        return exact
    return round(exact * 4) / 4 if exact < 1 else math.floor(exact * 2 + 0.5) / 2


def is_nearly_whole(count: float) -> bool:
    return abs(round(count) - count) <= _NEAR_WHOLE * count


def scale_amount(
    measure: Measure, written: str, factor: float, system: str | None, food: Food | None, counted: str | None
) -> str:
    """`counted` is the unit, wherever it stands: "2 garlic cloves" has it after the food."""
    if factor == 1 and (not system or system_of(measure.unit, food) in (None, system)):
        return written
    low = scaled_count(measure.quantity, factor, counted, food)
    high = scaled_count(measure.quantity_max, factor, counted, food) if measure.quantity_max else None
    unit, times = _kitchen_unit(low, measure.unit, system, food)
    low, high = low * times, high and high * times
    amount = _measured(low, high, unit, system) if unit in STANDARD else format_range(low, high, unit, system)
    if amount == PINCH:
        return "1 dash" if food and is_poured(food) else amount
    if unit == "inch":
        return f"{amount.partition(' ')[0]}-inch"
    if not unit or unit in LENGTHS:
        return amount
    # Keep "heaped" and "large", and the cook's own word for a tin.
    number, _, unit_word = amount.partition(" ")
    words = re.findall(r"[^\W\d_¼-¾⅐-⅞]+", written)
    wording = load_wording()
    kept = [word for word in words if word.lower() in (wording.fullness | wording.sizes.keys()) - {"fluid"}]
    if unit not in STANDARD and unit == measure.unit and words:
        unit_word = inflect(words[-1], high or low)
    return " ".join([number, *([] if unit_word in METRIC else kept), unit_word])


def _stick_grams(food: Food | None) -> float:
    grams = food.each.get("stick", 0) if food else 0
    return grams if grams >= _LEAST_STICK_G else 0


def _kitchen_unit(
    quantity: float, unit: str | None, system: str | None, food: Food | None
) -> tuple[str | None, float]:
    """What this food is measured in where the cook lives, and how many of those one `unit` makes."""
    if not (food and unit and system):
        return unit, 1
    one, stick = grams_of(food, 1, unit), _stick_grams(food)
    if not one:
        return unit, 1
    if system == "metric":
        is_weighed = stick if unit == "stick" else _is_weighed(quantity, unit, food)
        return ("g", one) if is_weighed else (unit, 1)
    if not stick or unit not in ("stick", "g", "kg"):
        return unit, 1
    sticks = quantity * one / stick
    if sticks >= 0.47 and abs(round(sticks * 4) / 4 - sticks) <= 0.06 * sticks:
        return "stick", round(sticks * 4) / 4 / quantity
    return ("tbsp", one / stick * _SPOONS_IN_A_STICK) if sticks < 0.9 else ("g", one)


def _is_weighed(quantity: float, unit: str, food: Food) -> bool:
    """A metric cook weighs what is not poured, unless it is a few spoonfuls."""
    return unit in (*SPOONS, "cup", "pint", "quart") and not (
        is_poured(food) or best_unit(quantity, unit, "metric") in SPOONS
    )


def _measured(low: float, high: float | None, unit: str, system: str | None) -> str:
    best = best_unit(low, unit, system)
    if best not in METRIC:
        return format_range(low, high, unit, system)
    low, high = _rounded(low * size_of(unit)), high and _rounded(high * size_of(unit))
    return format_range(low, high, "g" if unit in MASSES else "ml", "metric")


def _rounded(amount: float) -> float:
    """Grams or millilitres as a recipe prints them: 95 and not 94, 450 and not 454."""
    if amount < 1 or (amount < 1000 and abs(amount - 5 * round(amount / 5)) < 1e-6):
        return round(amount, 6)
    if amount < 25:
        return round(amount * 2) / 2 if amount < 5 else round(amount)
    step = 5 if amount < 200 else 10 if amount < 1000 else 50
    quarters = 25 * round(amount / 25)
    return (
        quarters if amount < 1000 and abs(quarters - amount) <= amount / 100 else step * round(amount / step)
    )


def pack_size(size: Measure, written: str, system: str | None, *, is_tinned: bool) -> str:
    """The size of one tin or one fillet, which never grows. A tin's is given as its label gives it."""
    if not system or size.unit is None or system_of(size.unit) in (None, system):
        return written
    amounts = [float(each) * size_of(size.unit) for each in (size.quantity, size.upper)]
    if system == "us" and is_tinned and amounts[1] < 1000:
        unit = "oz" if size.unit in MASSES else "fl_oz"
        low, high = (max(round(each / size_of(unit) * 2) / 2, 0.25) for each in amounts)
        numbers = dict.fromkeys(format_number(each, unit) for each in (low, high))
        return f"{'–'.join(numbers)} {unit.replace('_', ' ')}"
    if size.unit not in MASSES and amounts[0] >= 1000:
        # Pots and casseroles are sold by the litre or the quart.
        unit = "quart" if system == "us" else "l"
        low, high = (round(each / size_of(unit) * 2) / 2 for each in amounts)
        return format_range(low, high, unit, system).replace("quarts", "quart")
    return _measured(float(size.quantity), float(size.upper), size.unit, system)


def part_packs(count: float, sizes: Sequence[Measure], word: str, system: str | None) -> str:
    """ "500 g (1¼ tins)", since "1¼ (400 g) tins" leaves the sum to the cook."""
    size = next((size for size in sizes if system_of(size.unit) == system), sizes[0])
    assert size.unit
    total = _measured(count * float(size.upper), None, size.unit, system)
    shown = round(count * 4) / 4 if count > 0.36 else max(count, 0.125)
    return f"{total} ({format_number(shown, None)} {inflect(word, shown)})"


def counted_name(written: str, food: Food | None, *, before: float, after: float) -> str:
    """A counted word, made to agree with its new number. `food` is None for a unit."""
    if is_several(before) == is_several(after):
        return written
    if food and food.plural and written.lower() in (food.name, food.plural):
        return written[0] + (food.plural if is_several(after) else food.name)[1:]
    # "Chicken" and "duck" have no plural in the catalogue, since they are mostly weighed.
    if food and not (food.plural or written.endswith("s") or (food.aisle == "meat" and "piece" in food.each)):
        return written
    opening, _, last = written.rpartition(" ")
    return f"{opening} {inflect(last, after)}".lstrip()
