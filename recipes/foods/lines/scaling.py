"""Rewrite a line for more or fewer servings, and for the household's units."""

import re
from collections.abc import Iterator
from fractions import Fraction

from recipes.foods.amounts.display import Number, format_number, inflect, is_several
from recipes.foods.amounts.rescaling import (
    added_up,
    counted_name,
    is_nearly_whole,
    pack_size,
    part_packs,
    scale_amount,
    scaled_count,
    system_of,
    systems_for,
)
from recipes.foods.amounts.units import CONTAINERS, LENGTHS, STANDARD
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.lines.line import Line, LineParts, take_apart
from recipes.foods.lines.portions import Measured, amount_terms
from recipes.foods.lines.terms import Term
from recipes.foods.safety.dismissals import Rule

# The text from a start to an end is replaced.
Edit = tuple[int, int, str]

# "¼ cup (4 tbsp)" may come to one unit.
_SAID_TWICE = re.compile(r"(?<!\S)(\S+ \w+) \(\1\)")


def scale_line(line: Line, factor: Number, system: str | None, catalogue: Catalogue) -> str:
    """The line for `factor` times the servings, in the household's units. A pack's size never grows."""
    reading = take_apart(line.text, catalogue)
    text, scale = reading.text, 1.0 if line.is_fixed else float(factor)
    # With no system the line is to be read again, for a list or the pantry, and its tins must stay tins.
    edits = [edit for item in reading.items if system for edit in _part_packs(item, text, scale, system)]
    edits += _amounts(reading, scale, system, catalogue)
    for item in reading.items:
        edits += _sizes(item, text, scale, system)
        edits += _agree(item, reading, scale, catalogue) if scale != 1 else []
    edits = [(start, end, new) for start, end, new in edits if new != text[start:end]]
    if not edits:
        return line.text
    edits += [edit for item in reading.items for edit in _times_sign(item, text, scale)]
    pieces, done = [], 0
    # Of two edits at one place, the first made is kept.
    for start, end, new in sorted(edits, key=lambda edit: edit[0]):
        if start >= done:
            spaced = f"{new} " if text[end : end + 1].isalpha() and new[-1] != " " else new
            pieces += [text[done:start], spaced]
            done = end
    return _SAID_TWICE.sub(r"\1", "".join([*pieces, text[done:]]))


def _amounts(reading: LineParts, scale: float, system: str | None, catalogue: Catalogue) -> Iterator[Edit]:
    terms = _growing(reading)
    if {system_of(term.unit) for term in terms} >= {"metric", "us"}:
        system = None
    for term in terms:
        assert term.measure
        item, group = _place_of(term, reading)
        food = _food_of(item, reading, catalogue)
        ways = [other for other in terms if other.start in {each.start for each in group}]
        systems = systems_for([way.measure for way in ways if way.measure], system, food)
        is_first = item and item.measure and item.groups[0][0].start == term.start
        counted = item.unit if item and is_first else term.unit
        written = reading.text[term.start : term.end]
        new = scale_amount(term.measure, written, scale, systems[ways.index(term)], food, counted)
        yield term.start, term.end, new


def _growing(reading: LineParts) -> list[Term]:
    """The amounts to rewrite. "1 lb 4 oz" becomes one of them."""
    fixed = {id(term) for item in reading.items for term in _size_terms(item)}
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
        whole = last and added_up(last, measure, reading.text[terms[-1].end : term.start])
        if whole:
            terms[-1] = Term(term.role, term.key, terms[-1].start, term.end, measure=whole)
        else:
            terms.append(term)
    return terms


def _place_of(term: Term, reading: LineParts) -> tuple[Measured | None, list[Term]]:
    """The item that an amount measures, and all the ways in which the line says that amount."""
    for item in reading.items:
        for group in item.groups:
            if any(other.start == term.start for other in group):
                return item, group
    return None, [term]


def _food_of(item: Measured | None, reading: LineParts, catalogue: Catalogue) -> Food | None:
    if any(phrase.doubt for phrase in reading.phrases) or not (item and item.phrase and item.phrase.food):
        return None
    return catalogue.foods[item.phrase.food]


def _pack_word(item: Measured) -> Term | None:
    """The "tins" of "2 x 400 g tins", or all of "2 tins"."""
    return next((term for term in item.words if term.unit in CONTAINERS), None)


def _is_one_pack(item: Measured) -> bool:
    """ "400 g tin tomatoes" doubles to two tins, not to a bigger tin."""
    pack, name = _pack_word(item), item.phrase.food_term if item.phrase else None
    if not (pack and name and item.measure and item.measure.unit in STANDARD) or pack.measure:
        return False
    in_head = item.phrase is not None and any(term is pack for term in item.phrase.terms)
    return in_head and item.groups[0][0].start < pack.start < name.start


def _size_terms(item: Measured) -> list[Term]:
    """The amounts that give the size of one pack or piece."""
    terms = item.groups[0] if _is_one_pack(item) else item.per_piece
    return [term for term in terms if term.unit in STANDARD]


def _part_packs(item: Measured, text: str, scale: float, system: str | None) -> Iterator[Edit]:
    sizes, pack, name = _size_terms(item), _pack_word(item), item.phrase.food_term if item.phrase else None
    if not (sizes and pack and name and item.measure) or item.measure.quantity_max or scale == 1:
        return
    count = scale * (1 if _is_one_pack(item) else float(item.measure.quantity))
    start = min(term.start for term in (item.groups[0][0], pack, *sizes))
    end = max(term.end for term in (pack, *sizes))
    if text.count("(", start, end) > text.count(")", start, end):
        end = text.find(")", end) + 1 or len(text)
    if end <= name.start and not is_nearly_whole(count):
        word = text[pack.start : pack.end].rpartition(" ")[2]
        yield start, end, part_packs(count, [term.measure for term in sizes if term.measure], word, system)


def _sizes(item: Measured, text: str, scale: float, system: str | None) -> Iterator[Edit]:
    sizes, name = _size_terms(item), item.phrase.food_term if item.phrase else None
    if not sizes:
        return
    first, last = sizes[0], sizes[-1]
    assert first.measure
    converts = system if len(sizes) == 1 else None
    new = pack_size(first.measure, text[first.start : first.end], converts, is_tinned=bool(_pack_word(item)))
    if _is_one_pack(item):
        count = scaled_count(Fraction(1), scale, "can", None)
        new = new if count == 1 else f"{format_number(count, None)} x {new}"
    yield first.start, first.end, new
    is_after_the_name = name is not None and last.start > name.start
    if scale > 1 and is_after_the_name and all(term.key != "each" for term in item.words):
        yield last.end, last.end, " each"


def _times_sign(item: Measured, text: str, scale: float) -> Iterator[Edit]:
    """ "2 4-pound chickens" reads as twenty-four."""
    count = item.groups[0][0] if item.groups[0] else None
    if not count or count.unit or (scale == 1 and count.key.isalpha()):
        return
    if re.match(r"[ -]\d", text[count.end : count.end + 2]):
        yield count.end, count.end + 1, " x "


def _agree(item: Measured, reading: LineParts, scale: float, catalogue: Catalogue) -> list[Edit]:
    """Make the counted word agree with its new number."""
    text = reading.text
    if _is_one_pack(item) and (pack := _pack_word(item)):
        count = scaled_count(Fraction(1), scale, "can", None)
        return [(pack.start, pack.end, inflect(text[pack.start : pack.end], count))]
    if not item.measure:
        if (unit := item.unit_term) and unit.start == 0 and scale > 1:
            count = scaled_count(Fraction(1), scale, item.unit, None)
            if is_several(count):
                return [
                    (0, unit.end, f"{format_number(count, None)} {inflect(text[: unit.end].lower(), count)}")
                ]
        return []
    first = item.groups[0][0].measure
    term = item.unit_term or (item.phrase.food_term if item.phrase else None)
    # The "red" of "1 red and 1 green pepper" stands for a food, but has no plural.
    if not first or first.unit or not term or term.key in ("tbsp", "tsp") or term.rule == Rule.SHARED_ENDING:
        return []
    after = scaled_count(first.upper, scale, item.measure.unit, _food_of(item, reading, catalogue))
    food = catalogue.foods[term.foods[0]] if term.foods and not item.measure.unit else None
    new = counted_name(text[term.start : term.end], food, before=float(first.upper), after=after)
    return [(term.start, term.end, new)]
