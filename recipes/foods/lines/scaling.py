"""Rewrite a line for more or fewer servings, and for the household's units."""

import math
import re
from fractions import Fraction

from recipes.foods.amounts.display import (
    SPOONS,
    Number,
    best_unit,
    format_number,
    format_range,
    inflect,
    is_poured,
    is_several,
)
from recipes.foods.amounts.measures import Measure
from recipes.foods.amounts.units import CONTAINERS, LENGTHS, METRIC, STANDARD, grams_of
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import UNIT, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.line import Line, LineParts, take_apart
from recipes.foods.lines.portions import Measured, amount_terms
from recipes.foods.lines.terms import Term
from recipes.foods.safety.dismissals import Rule

# Nobody halves a thing as small as a bay leaf or an olive.
_LEAST_SPLIT_G = 10


def scale_line(line: Line, factor: Number, system: str | None, catalogue: Catalogue) -> str:
    """The line for `factor` times the servings, in the household's units. Pack sizes stay as they are."""
    reading = take_apart(line.text, catalogue)
    scale = float(factor)
    terms = _growing(reading)
    units = {term.measure.unit for term in terms if term.measure} & STANDARD - {*SPOONS}
    # A line that gives both systems already has the household's.
    if any((unit in METRIC) == (system == "metric") for unit in units):
        system = None
    edits = []
    for term in terms:
        if scale != 1 or (system and term.measure and term.measure.unit in units):
            edits.append((term.start, term.end, _rewrite(term, reading, scale, system, catalogue)))
    if scale != 1:
        edits += [edit for item in reading.items for edit in _agree(item, reading, scale, catalogue)]
    if not edits:
        return line.text
    pieces, done = [], 0
    for start, end, text in sorted(edits):
        if start >= done:
            spaced = f"{text} " if reading.text[end : end + 1].isalpha() and end > start else text
            pieces += [reading.text[done:start], spaced]
            done = end
    return "".join([*pieces, reading.text[done:]])


def _growing(reading: LineParts) -> list[Term]:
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


def _pack_word(item: Measured) -> Term | None:
    units = load_wording().units
    return next((term for term in item.words if term.role == UNIT and units[term.key] in CONTAINERS), None)


def _is_one_pack(item: Measured) -> bool:
    """ "400 g tin tomatoes" doubles to two tins, not to a bigger tin."""
    pack, name = _pack_word(item), item.phrase.food_term if item.phrase else None
    if not (pack and name and item.measure and item.measure.unit in STANDARD):
        return False
    in_head = item.phrase is not None and any(term is pack for term in item.phrase.terms)
    return in_head and item.groups[0][0].start < pack.start < name.start


def _food_of(term: Term, reading: LineParts, catalogue: Catalogue) -> Food | None:
    if any(phrase.doubt for phrase in reading.phrases):
        return None
    for item in reading.items:
        if (
            item.phrase
            and item.phrase.food
            and any(other is term for group in item.groups for other in group)
        ):
            return catalogue.foods[item.phrase.food]
    return None


def _scaled(quantity: Fraction, scale: float, unit: str | None, food: Food | None) -> float:
    """What is counted comes to a number that a cook can count out: 2 cloves and 1½ onions."""
    exact = float(quantity) * scale
    if scale == 1 or not exact or unit in STANDARD | LENGTHS | CONTAINERS | {"stick"}:
        return exact
    whole = math.floor(exact + 0.5)
    if unit in GRAMMAR.never_split or (
        not unit and food and food.each.get("piece", math.inf) < _LEAST_SPLIT_G
    ):
        return max(whole, 1)
    if exact < 0.875:
        return max(round(exact * 4) / 4, 0.25) if exact > 0.2 else exact
    return whole if abs(whole - exact) <= 0.15 * exact else math.floor(exact * 2 + 0.5) / 2


def _rewrite(term: Term, reading: LineParts, scale: float, system: str | None, catalogue: Catalogue) -> str:
    assert term.measure
    measure, unit, food = term.measure, term.measure.unit, _food_of(term, reading, catalogue)
    # "2 garlic cloves" has its unit after the food.
    item = next((item for item in reading.items if item.groups[0] and item.groups[0][0] is term), None)
    counted = item.measure.unit if item and item.measure else unit
    low = _scaled(measure.quantity, scale, counted, food)
    high = _scaled(measure.quantity_max, scale, counted, food) if measure.quantity_max else None
    if (
        system == "metric"
        and food
        and unit
        and _is_weighed(low, unit, food)
        and (one := grams_of(food, 1, unit))
    ):
        low, high, unit = low * one, high and high * one, "g"
    written = format_range(low, high, unit, system)
    if unit == "inch":
        return f"{written.partition(' ')[0]}-inch"
    if not unit or unit in LENGTHS:
        return written
    # Keep "heaped" and "large", and the cook's own word for a tin.
    words = re.findall(r"[^\W\d_¼-¾⅐-⅞]+", reading.text[term.start : term.end])
    wording = load_wording()
    kept = [word for word in words if word.lower() in (wording.fullness | wording.sizes.keys()) - {"fluid"}]
    number, _, unit_word = written.partition(" ")
    if unit not in STANDARD and words:
        unit_word = inflect(words[-1], high or low)
    return " ".join([number, *kept, unit_word])


def _is_weighed(quantity: float, unit: str, food: Food) -> bool:
    """A metric cook weighs a cup of what is not poured, and more spoons than anyone would count out."""
    too_many = unit in SPOONS and best_unit(quantity, unit, "metric") not in SPOONS
    return (unit == "cup" or too_many) and not is_poured(food)


def _agree(
    item: Measured, reading: LineParts, scale: float, catalogue: Catalogue
) -> list[tuple[int, int, str]]:
    """Make the counted word agree with its new number."""
    text = reading.text
    if _is_one_pack(item) and (pack := _pack_word(item)):
        start = item.groups[0][0].start
        return [
            (start, start, f"{format_number(scale, None)} x "),
            (pack.start, pack.end, inflect(text[pack.start : pack.end], scale)),
        ]
    if not item.measure:
        if (unit := item.unit_term) and unit.start == 0 and scale > 1:
            count = _scaled(Fraction(1), scale, item.unit, None)
            if is_several(count):
                return [
                    (0, unit.end, f"{format_number(count, None)} {inflect(text[: unit.end].lower(), count)}")
                ]
        return []
    first = item.groups[0][0].measure
    if not first or first.unit:
        return []
    after = _scaled(first.upper, scale, item.measure.unit, _food_of(item.groups[0][0], reading, catalogue))
    if is_several(float(first.upper)) == is_several(after):
        return []
    term = item.unit_term or (item.phrase.food_term if item.phrase else None)
    # The "red" of "1 red and 1 green pepper" stands for a food, but has no plural.
    if not term or term.key in ("tbsp", "tsp") or term.rule == Rule.SHARED_ENDING:
        return []
    written = text[term.start : term.end]
    food = catalogue.foods[term.foods[0]] if term.foods and not item.unit_term else None
    if food and food.plural and phrase_key(written) == phrase_key(food.name):
        new = food.plural if is_several(after) else food.name
        return [(term.start, term.end, written[0] + new[1:])]
    if food and not (food.plural or item.measure.unit or written.endswith("s")):
        return []
    opening, _, last = written.rpartition(" ")
    return [(term.start, term.end, f"{opening} {inflect(last, after)}".lstrip())]
