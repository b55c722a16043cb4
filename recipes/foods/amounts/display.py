"""Write amounts as a cook does."""

import math
import re
from fractions import Fraction

from recipes.foods.amounts.units import LENGTHS, MASSES, METRIC, POURED, STANDARD, size_of
from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.food import Food

_GLYPHS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 3 / 8: "⅜", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_ABBREVIATIONS = (STANDARD | LENGTHS) - {"cup", "pint", "quart", "gallon", "dessertspoon", "inch"}
SPOONS = ("tsp", "tbsp")
PINCH = "1 pinch"
# No spoon is smaller than an eighth, so less than this many teaspoons is a pinch.
_LEAST_TSP = 0.09
_IRREGULAR: dict[str, str] = read_data("spellings")["plurals"]

Number = Fraction | float | int


def format_amount(quantity: Number | None, unit: str | None, system: str | None = None) -> str:
    """ "1½ cups", "1.2 kg", "1 tbsp". With no `system`, the unit stays in its own."""
    if quantity is None:
        return _unit_word(unit, 1)
    return format_range(float(quantity), None, unit, system)


def format_range(low: float, high: float | None, unit: str | None, system: str | None) -> str:
    if unit in STANDARD and low > 0:
        best = best_unit(low, unit, system)
        if high and best == "tsp" and high * size_of(unit) > 5.1 * size_of("tsp"):
            best = "tbsp"
        ratio = size_of(unit) / size_of(best)
        low, high, unit = low * ratio, high and high * ratio, best
    if unit == "tsp" and 0 < low < _LEAST_TSP:
        if (high or low) < _LEAST_TSP:
            return PINCH
        low = 1 / 8
    if unit == "cup" and not high and _is_between_cups(low):
        cups = math.floor(low * 4) / 4
        return f"{format_number(cups, unit)} {_unit_word(unit, cups)} plus {round((low - cups) * 16)} tbsp"
    numbers = dict.fromkeys(format_number(value, unit) for value in (low, high) if value is not None)
    return f"{'–'.join(numbers)} {_unit_word(unit, high or low)}".strip()


def best_unit(quantity: float, unit: str, system: str | None) -> str:
    metric = system == "metric" or (system is None and unit in METRIC)
    choose = _best_weight if unit in MASSES else _best_volume
    return choose(quantity * size_of(unit), unit, metric=metric)


def _best_weight(grams: float, unit: str, *, metric: bool) -> str:
    if metric:
        return "kg" if grams >= 999.5 else "g"
    if grams < (7 if unit in METRIC else 3):
        return "g"
    pounds = grams / size_of("lb")
    if pounds > 3 or (pounds >= 0.97 and _near(pounds, 4, 0.05)):
        return "lb"
    return "lb" if unit == "lb" and _near(pounds, 4, 0.001) else "oz"


def _best_volume(ml: float, unit: str, *, metric: bool) -> str:
    cups, spoons = ml / size_of("cup"), ml / size_of("tbsp")
    if metric:
        if unit in METRIC or spoons > (6.01 if unit in SPOONS else 3.01):
            return "l" if ml >= 999.5 else "ml"
    elif unit in ("fl_oz", "pint", "quart", "gallon") and ml >= size_of(unit) / 2:
        return unit
    elif spoons > 7.6 or (_is_neat_part_of_a_cup(cups) and unit != "tbsp"):
        return "cup"
    # Up to five teaspoons are counted out, unless they make neat tablespoons.
    if spoons > 1.7 or (spoons > 0.97 and _near(spoons, 2, 0.08)) or (unit == "tbsp" and spoons == 0.5):
        return "tbsp"
    return "tsp"


def _is_neat_part_of_a_cup(cups: float) -> bool:
    return cups > 0.235 and (_near(cups, 4, 0.06) or _near(cups, 3, 0.04))


def _is_between_cups(cups: float) -> bool:
    """No measuring cup is near 14 tablespoons."""
    return cups > 0.5 and not (_near(cups, 4, 0.07) or _near(cups, 3, 0.07))


def _near(value: float, parts: int, tolerance: float) -> bool:
    return abs(value - round(value * parts) / parts) <= tolerance * value


def format_number(value: float, unit: str | None) -> str:
    if not math.isfinite(value) or value <= 0:
        return "0"
    if unit in METRIC or unit in ("cm", "mm"):
        if unit in ("kg", "l"):
            return f"{value:.2f}".rstrip("0").rstrip(".") if value >= 0.1 else _small(value)
        if value >= 10:
            exact = abs(value - round(value)) < 1e-6
            return str(round(value) if exact or value < 100 else 5 * round(value / 5))
        return f"{value:.1f}".removesuffix(".0") if value >= 0.1 else _small(value)
    if value < 0.09:
        return _small(value)
    if value >= 20:
        return str(round(value))
    whole = int(value)
    parts = [part for part in _GLYPHS if part not in _too_fine(whole, unit)]
    part = min(parts, key=lambda part: abs(value - whole - part))
    return f"{whole + (part == 1) or ''}{_GLYPHS[part]}"


def _too_fine(whole: int, unit: str | None) -> tuple[float, ...]:
    """The fractions that no one would measure on top of so many."""
    eighths, thirds, quarters = (1 / 8, 3 / 8), (1 / 3, 2 / 3), (1 / 4, 3 / 4)
    if unit in SPOONS and whole >= 4:
        return (*eighths, *thirds, *quarters)
    if unit == "cup":
        return eighths
    if whole and (unit in MASSES or unit in SPOONS):
        return (*eighths, *thirds)
    return eighths if whole > 1 else ()


def _small(value: float) -> str:
    return f"{value:.{1 - math.floor(math.log10(value))}f}".rstrip("0")


def is_several(value: float) -> bool:
    return value > 1.0625


def _unit_word(unit: str | None, quantity: float) -> str:
    if not unit or unit in _ABBREVIATIONS:
        return (unit or "").replace("_", " ")
    return _plural(unit) if is_several(quantity) else unit


def _plural(word: str) -> str:
    if word.lower() in _IRREGULAR:
        return word[0] + _IRREGULAR[word.lower()][1:]
    if re.search(r"[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return (
        f"{word}es" if word.endswith(("ch", "sh", "ss", "x")) else word if word.endswith("s") else f"{word}s"
    )


def _singular(word: str) -> str:
    for one, several in _IRREGULAR.items():
        if word.lower() == several:
            return word[0] + one[1:]
    if word.endswith("ies") and not word.endswith(("ookies", "ownies", "pies")):
        return f"{word[:-3]}y"
    if word.endswith(("ches", "shes", "sses", "xes")):
        return word[:-2]
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")


def is_poured(food: Food) -> bool:
    return food.aisle in ("drinks", "alcohol", "none") or food.name.rpartition(" ")[2] in POURED


def inflect(word: str, quantity: float) -> str:
    return _plural(word) if is_several(quantity) else _singular(word)
