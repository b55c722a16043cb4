"""Write amounts as a cook does, and rewrite a line for more or fewer servings."""

import math
import re
from fractions import Fraction

from recipes.foods.amounts import Measure
from recipes.foods.catalogue import Catalogue
from recipes.foods.food import Food
from recipes.foods.lines import Line, Reading, take_apart
from recipes.foods.portions import Item, amount_terms
from recipes.foods.terms import Term
from recipes.foods.tokens import phrase_key
from recipes.foods.units import CONTAINERS, LENGTHS, MASSES, METRIC, STANDARD, grams_of, size_of
from recipes.foods.wording import UNIT, load_wording

_GLYPHS = {0: "", 1 / 8: "⅛", 1 / 4: "¼", 1 / 3: "⅓", 3 / 8: "⅜", 1 / 2: "½", 2 / 3: "⅔", 3 / 4: "¾", 1: ""}
_ABBREVIATIONS = (STANDARD | LENGTHS) - {"cup", "pint", "quart", "gallon", "dessertspoon", "inch"}
_SPOONS = ("tsp", "tbsp")
_POURED = frozenset(
    {"milk", "cream", "oil", "stock", "vinegar", "juice", "sauce", "syrup", "water", "buttermilk"}
)
_IRREGULAR = {"leaf": "leaves", "loaf": "loaves", "half": "halves", "chilli": "chillies", "chili": "chilies"}
_IRREGULAR |= {word: f"{word}es" for word in ("tomato", "potato", "mango")}

Number = Fraction | float | int


def format_amount(quantity: Number | None, unit: str | None, system: str | None = None) -> str:
    """ "1½ cups", "1.2 kg", "1 tbsp". With no `system`, the unit stays in its own."""
    if quantity is None:
        return _unit_word(unit, 1)
    return _format_range(float(quantity), None, unit, system)


def _format_range(low: float, high: float | None, unit: str | None, system: str | None) -> str:
    if unit in STANDARD and low > 0:
        best = best_unit(low, unit, system)
        ratio = size_of(unit) / size_of(best)
        low, high, unit = low * ratio, high and high * ratio, best
    numbers = dict.fromkeys(_number(value, unit) for value in (low, high) if value is not None)
    return f"{'–'.join(numbers)} {_unit_word(unit, high or low)}".strip()


def best_unit(quantity: float, unit: str, system: str | None) -> str:
    base = quantity * size_of(unit)
    metric = system == "metric" or (system is None and unit in METRIC)
    if unit in MASSES:
        if metric:
            return "kg" if base >= 999.5 else "g"
        pounds = base / size_of("lb")
        if unit in METRIC and base < 7:
            return "g"
        return (
            "lb"
            if (pounds >= 0.97 and _near(pounds, 4, 0.05))
            or pounds > 3
            or (unit == "lb" and _near(pounds, 4, 0.001))
            else "oz"
        )
    cups, spoons = base / size_of("cup"), base / size_of("tbsp")
    if metric and (unit in METRIC or spoons > 6.01 or (unit not in _SPOONS and spoons > 3.01)):
        return "l" if base >= 999.5 else "ml"
    if unit in ("fl_oz", "pint", "quart", "gallon") and not metric and quantity >= 0.5:
        return unit
    neat = _near(cups, 4, 0.06) or _near(cups, 3, 0.04)
    if not metric and (cups > 0.95 or (cups > 0.235 and neat and (unit != "tbsp" or spoons > 7.9))):
        return "cup"
    return (
        "tbsp"
        if spoons > 2.9 or (spoons > 0.97 and _near(spoons, 2, 0.03)) or (unit == "tbsp" and spoons == 0.5)
        else "tsp"
    )


def _near(value: float, parts: int, tolerance: float) -> bool:
    return abs(value - round(value * parts) / parts) <= tolerance * value


def _number(value: float, unit: str | None) -> str:
    if not math.isfinite(value) or value <= 0:
        return "0"
    if unit in METRIC or unit in ("cm", "mm"):
        if unit in ("kg", "l"):
            return f"{value:.2f}".rstrip("0").rstrip(".") if value >= 0.1 else _small(value)
        if value >= 10:
            exact = abs(value - round(value)) < 1e-6
            return str(round(value) if exact or value < 100 else 5 * round(value / 5))
        return f"{value:.1f}".removesuffix(".0") if value >= 0.1 else _small(value)
    if value < 0.095:
        return f"1/{round(1 / value)}" if value > 0.03 else _small(value)
    if value >= 20:
        return str(round(value))
    whole = int(value)
    weight = whole > 0 and unit in MASSES
    coarse = (1 / 8, 3 / 8, 1 / 3, 2 / 3) if weight else (1 / 8, 3 / 8) if whole > 1 else ()
    parts = [part for part in _GLYPHS if part not in coarse]
    part = min(parts, key=lambda part: abs(value - whole - part))
    return f"{whole + (part == 1) or ''}{_GLYPHS[part]}"


def _small(value: float) -> str:
    return f"{value:.{1 - math.floor(math.log10(value))}f}".rstrip("0")


def _is_several(value: float) -> bool:
    return value > 1.0625


def _unit_word(unit: str | None, quantity: float) -> str:
    if not unit or unit in _ABBREVIATIONS:
        return (unit or "").replace("_", " ")
    return _plural(unit) if _is_several(quantity) else unit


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


def scale_line(line: Line, factor: Number, system: str | None, catalogue: Catalogue) -> str:
    """The line for `factor` times the servings, in the household's units. Pack sizes stay as they are."""
    reading = take_apart(line.text, catalogue)
    scale = float(factor)
    terms = _growing(reading)
    units = {term.measure.unit for term in terms if term.measure} & STANDARD - {*_SPOONS}
    # A line that gives both systems already has the household's.
    if any((unit in METRIC) == (system == "metric") for unit in units) or not units:
        system = None
    edits = []
    for term in terms:
        assert term.measure
        if scale != 1 or (system and term.measure.unit in units):
            food = _food_of(term, reading, catalogue)
            edits.append(
                (term.start, term.end, _rewrite(term, term.measure, reading.text, scale, system, food))
            )
    if scale != 1:
        edits += [edit for item in reading.items for edit in _agree(item, reading.text, scale, catalogue)]
    if not edits:
        return line.text
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        if start >= done:
            spaced = f"{text} " if reading.text[end : end + 1].isalpha() and end > start else text
            pieces += [reading.text[done:start], spaced]
            done = end
    return "".join([*pieces, reading.text[done:]])


def _growing(reading: Reading) -> list[Term]:
    """The amounts to rewrite. "1 lb 4 oz" becomes one of them."""
    fixed = {id(term) for item in reading.items for term in item.per_piece}
    fixed |= {id(term) for item in reading.items if _is_one_pack(item) for term in item.groups[0]}
    by_length = {
        id(term)
        for item in reading.items
        if item.measure and item.measure.unit in LENGTHS
        for term in item.groups[0]
    }
    terms: list[Term] = []
    for term in sorted(amount_terms(reading.phrases), key=lambda term: term.start):
        measure, last = term.measure, terms[-1].measure if terms else None
        if not measure or id(term) in fixed or (measure.unit in LENGTHS and id(term) not in by_length):
            continue
        if last and (last.unit, measure.unit) == ("lb", "oz") and term.start - terms[-1].end <= 1:
            whole = Measure(last.quantity + measure.quantity / 16, None, "lb")
            terms[-1] = Term(term.role, term.key, terms[-1].start, term.end, measure=whole)
        else:
            terms.append(term)
    return terms


def _pack_word(item: Item) -> Term | None:
    units = load_wording().units
    return next((term for term in item.words if term.role == UNIT and units[term.key] in CONTAINERS), None)


def _is_one_pack(item: Item) -> bool:
    """ "400 g tin tomatoes" doubles to two tins, not to a bigger tin."""
    pack, name = _pack_word(item), item.phrase.food_term if item.phrase else None
    if not (pack and name and item.measure and item.measure.unit in STANDARD):
        return False
    in_head = item.phrase is not None and any(term is pack for term in item.phrase.terms)
    return in_head and item.groups[0][0].start < pack.start < name.start


def _food_of(term: Term, reading: Reading, catalogue: Catalogue) -> Food | None:
    for item in reading.items:
        if (
            item.phrase
            and item.phrase.food
            and any(other is term for group in item.groups for other in group)
        ):
            return (
                None
                if any(phrase.unknown for phrase in reading.phrases)
                else catalogue.foods[item.phrase.food]
            )
    return None


def _rewrite(
    term: Term, measure: Measure, text: str, scale: float, system: str | None, food: Food | None
) -> str:
    low, high = float(measure.quantity) * scale, measure.quantity_max and float(measure.quantity_max) * scale
    unit = measure.unit
    if (
        system == "metric"
        and unit == "cup"
        and food
        and not is_poured(food)
        and (cup := grams_of(food, 1, unit))
    ):
        low, high, unit = low * cup, high and high * cup, "g"
    written = _format_range(low, float(high) if high else None, unit, system)
    if unit == "inch":
        return f"{written.partition(' ')[0]}-inch"
    if not unit or unit in LENGTHS:
        return written
    # Keep "heaped" and "large", and the cook's own word for a tin.
    words = re.findall(r"[^\W\d_¼-¾⅐-⅞]+", text[term.start : term.end])
    wording = load_wording()
    kept = [word for word in words if word.lower() in (wording.fullness | wording.sizes.keys()) - {"fluid"}]
    number, _, unit_word = written.partition(" ")
    if unit not in STANDARD and words:
        unit_word = _inflect(words[-1], float(high or low))
    return " ".join([number, *kept, unit_word])


def is_poured(food: Food) -> bool:
    return food.aisle in ("drinks", "alcohol", "none") or food.name.rpartition(" ")[2] in _POURED


def _inflect(word: str, quantity: float) -> str:
    return _plural(word) if _is_several(quantity) else _singular(word)


def _agree(item: Item, text: str, scale: float, catalogue: Catalogue) -> list[tuple[int, int, str]]:
    """Make the counted word agree with its new number."""
    if _is_one_pack(item) and (pack := _pack_word(item)):
        start = item.groups[0][0].start
        return [
            (start, start, f"{_number(scale, None)} x "),
            (pack.start, pack.end, _inflect(text[pack.start : pack.end], scale)),
        ]
    if not item.measure:
        if (unit := item.unit_term) and unit.start == 0 and scale > 1:
            return [(0, unit.end, f"{_number(scale, None)} {_inflect(text[: unit.end].lower(), scale)}")]
        return []
    first = item.groups[0][0].measure
    before, after = float(item.measure.upper), float(item.measure.upper) * scale
    if not first or first.unit or _is_several(before) == _is_several(after):
        return []
    term = item.unit_term or (item.phrase.food_term if item.phrase else None)
    if not term or term.key in ("tbsp", "tsp"):
        return []
    written = text[term.start : term.end]
    food = catalogue.foods[term.foods[0]] if term.foods and not item.unit_term else None
    if food and food.plural and phrase_key(written) == phrase_key(food.name):
        new = food.plural if _is_several(after) else food.name
        return [(term.start, term.end, written[0] + new[1:])]
    if food and not (food.plural or item.measure.unit or written.endswith("s")):
        return []
    opening, _, last = written.rpartition(" ")
    return [(term.start, term.end, f"{opening} {_inflect(last, after)}".lstrip())]
