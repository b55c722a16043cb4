"""Work out how much of what a line calls for: which measures belong to which food, and what they weigh."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise

from recipes.foods.amounts.measures import Measure, run_on
from recipes.foods.amounts.units import BY_SIZE, CONTAINERS, LENGTHS, MASSES, STANDARD, convert, grams_of
from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import AND, OR, PROSE, UNIT, WITH, load_wording
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import AMOUNT, PAUSE, Term

_ONE = Fraction(1)
# A pork shoulder steak is not a whole shoulder.
_LARGEST_STEAK_G = 300
# The least that one cut for one person weighs. A whole anchovy is an anchovy.
_SMALLEST_STEAK_G = 100


@dataclass(frozen=True, slots=True)
class Portion:
    """One thing to buy. `grams` is as bought, with its bones or its brine; `eaten` is without."""

    food: str
    quantity: Fraction | None
    unit: str | None
    grams: float | None
    eaten: float | None = None


@dataclass(slots=True)
class Measured:
    """A food and its amounts. Each group is one amount said in several ways; the groups add up."""

    phrase: Phrase | None = None
    groups: list[list[Term]] = field(default_factory=lambda: [[]])
    words: list[Term] = field(default_factory=list)
    # Filled in by `weigh`.
    measure: Measure | None = None
    unit_term: Term | None = None
    size: str = ""
    per_piece: list[Term] = field(default_factory=list)

    @property
    def unit(self) -> str | None:
        """Also of a line with no number, such as "pinch of salt"."""
        if self.measure:
            return self.measure.unit
        return load_wording().units[self.unit_term.key] if self.unit_term else None


def gather_items(phrases: list[Phrase], catalogue: Catalogue) -> list[Measured]:
    item = Measured()
    items = [item]
    choice = any(p.lead == OR and p.food and not p.bracketed for p in phrases)
    passed_over = in_bracket_choice = False
    for phrase in phrases:
        amounts = [term for term in phrase.terms if term.measure]
        in_bracket_choice = in_bracket_choice and not phrase.opens_a_bracket
        in_bracket_choice = phrase.bracketed and (in_bracket_choice or phrase.lead == OR)
        if not phrase.naming or in_bracket_choice:
            continue
        other = _is_another_food(phrase, item, catalogue)
        if phrase.lead == OR:
            passed_over = passed_over or item.phrase is not None
            amounts = [] if item.groups[0] else amounts
        elif other and not phrase.bracketed and _is_addition(phrase, amounts, choice=choice):
            shared = any(term.key == "each" for term in items[0].words) and not amounts
            items.append(item := Measured(groups=items[0].groups if shared else [[]]))
            passed_over = False
        elif other:
            continue
        if not passed_over:
            _take_in(item, phrase, amounts)
    return items


def _take_in(item: Measured, phrase: Phrase, amounts: list[Term]) -> None:
    if phrase.food and item.phrase is None and not phrase.bracketed:
        item.phrase = phrase
    if not phrase.head and not item.groups[0] and phrase.having(PROSE):
        amounts = [term for term in amounts if term.unit in STANDARD]
    if amounts and phrase.lead == AND and item.groups[-1] and not phrase.bracketed:
        item.groups.append([])
    if (amounts and phrase.lead != WITH) or not item.groups[0]:
        item.groups[-1] += [] if phrase.lead == AND and phrase.bracketed else amounts
    item.words += phrase.terms


def _is_another_food(phrase: Phrase, item: Measured, catalogue: Catalogue) -> bool:
    if not (phrase.food and item.phrase and item.phrase.food) or phrase.food == item.phrase.food:
        return False
    return phrase.lead != PAUSE or item.phrase.food not in catalogue.kinds(phrase.food)


def _is_addition(phrase: Phrase, amounts: list[Term], *, choice: bool) -> bool:
    if amounts:
        return phrase.lead in (AND, WITH) or (phrase.lead == PAUSE and not choice)
    listed = phrase.lead == AND or (phrase.lead == PAUSE and not choice)
    return listed and not any(term.role == PROSE for term in phrase.terms)


def weigh(item: Measured, catalogue: Catalogue) -> Portion | None:
    """The item's portion. Also settles its first measure, which is the line's amount."""
    food = catalogue.foods[item.phrase.food] if item.phrase and item.phrase.food else None
    _settle_measure(item, food)
    if not food:
        item.per_piece = item.groups[0][1:] if item.unit in CONTAINERS or _is_count_times_size(item) else []
        return None
    unit = item.unit
    if not (measure := item.measure):
        eaten = grams_of(food, 1, unit) if unit else None
        return Portion(food.name, _ONE if unit else None, unit, _as_bought(food, eaten), eaten)
    quantity: Fraction | None = measure.upper
    bought = _weight(item, food, measure, item.groups[0])
    for group in item.groups[1:]:
        if not group or not (more := group[0].measure) or more.unit in LENGTHS:
            continue
        extra, converted = _weight(item, food, more, group), convert(more.upper, more.unit, unit)
        if _weighs_them_all(item, group):
            bought = extra
        elif bought is not None and extra is not None:
            bought += extra
        quantity = quantity + converted if quantity is not None and converted is not None else None
    if unit in STANDARD:
        quantity = quantity and quantity + _run_on(item.groups[0], measure)
    if bought is None:
        return Portion(food.name, quantity or measure.upper, unit, None)
    if quantity is None or (unit is None and _counts_packs(item, food, bought / float(quantity or 1))):
        quantity, unit = _in_all(item, quantity, bought)
    # Nutrition takes the middle of a range; shopping takes its upper end.
    middle = float((measure.quantity + measure.upper) / 2 / measure.upper) if measure.quantity_max else 1
    drained = food.drained if unit not in MASSES or _in_a_tin(item) else 1
    return Portion(food.name, quantity, unit, bought, bought * food.edible * drained * middle)


def _counts_packs(item: Measured, food: Food, grams_of_one: float) -> bool:
    """True for "2 x 1 kg potatoes", which are not two potatoes."""
    if not item.per_piece:
        return False
    piece = _as_bought(food, food.each.get("piece"))
    return piece is None or _comes_in_tins(food) or (_is_count_times_size(item) and grams_of_one > 2 * piece)


def _in_all(item: Measured, count: Fraction | None, grams: float) -> tuple[Fraction, str | None]:
    """By weight, unless each pack has a volume."""
    size = item.per_piece[0].measure if item.per_piece else None
    if count and size and size.unit not in MASSES and len(item.groups) == 1:
        return count * size.upper, size.unit
    return Fraction(round(grams)), "g"


def _is_count_times_size(item: Measured) -> bool:
    words = sorted(item.words, key=lambda term: term.start)
    return any(first.key == "x" and second in item.groups[0][1:] for first, second in pairwise(words))


def _weighs_them_all(item: Measured, group: list[Term]) -> bool:
    """True for the weight in "2 cups plus 2 tbsp flour (270 g)"."""
    first = [term.measure.unit for term in item.groups[0] if term.measure]
    last = [term.measure.unit for term in group if term.measure]
    name = item.phrase.food_term if item.phrase else None
    trails = bool(name and group[0].start < name.start < group[-1].start)
    return trails and not any(unit in MASSES for unit in (*first, last[0])) and last[-1] in MASSES


def _in_a_tin(item: Measured) -> bool:
    units = load_wording().units
    return any(units.get(term.key) in CONTAINERS or term.key.startswith("tinned") for term in item.words)


def _as_bought(food: Food, eaten: float | None) -> float | None:
    return None if eaten is None else eaten / food.edible / food.drained


def _settle_measure(item: Measured, food: Food | None) -> None:
    wording = load_wording()
    name = item.phrase.food_term if item.phrase else None
    group = item.groups[0]
    if len(group) > 1 and name:
        group.sort(key=lambda term: (term.start > name.start or not _in_head(term, item), term.start))
    # A length is an amount of ginger, but only the size of a tortilla.
    while group and (first := group[0].measure) and first.unit in LENGTHS:
        if (not name or group[0].start < name.start) and (not food or food.aisle in ("produce", "spices")):
            break
        group = item.groups[0] = group[1:]
    measure = item.measure = group[0].measure if group else None
    for term in item.words:
        if name and term.start > name.start:
            break
        item.size = (
            item.size or wording.sizes.get(term.key, "") or (term.measure.size if term.measure else "")
        )
        if term.role == UNIT and not item.unit_term and not (measure and measure.unit):
            item.unit_term = term
    if measure and not measure.unit:
        unit = wording.units[item.unit_term.key] if item.unit_term else _unit_after(item, food)
        if not unit and len(group) > 1 and group[1].measure and group[1].measure.unit in CONTAINERS:
            unit = group[1].measure.unit
        item.measure = Measure(measure.quantity, measure.quantity_max, unit)


def _in_head(term: Term, item: Measured) -> bool:
    return not item.phrase or term in item.phrase.terms or term.start < item.phrase.terms[0].start


def _unit_after(item: Measured, food: Food | None) -> str | None:
    """The unit of "3 celery sticks" and "2 garlic cloves"."""
    if not (food and item.phrase and item.phrase.food_term):
        return None
    name, wording = item.phrase.food_term, load_wording()
    after = next((term for term in item.phrase.terms if term.role == UNIT and term.start > name.start), None)
    word = after.key if after else name.key.rpartition(" ")[2]
    unit = wording.units.get(word)
    if (
        not unit
        or unit in STANDARD
        or (not after and (word in food.name or unit not in wording.after_food | {"stick", "rib"}))
    ):
        return None
    item.unit_term = after
    return unit


def _run_on(group: list[Term], measure: Measure) -> Fraction:
    second = group[1].measure if len(group) > 1 and group[1].start - group[0].end <= 1 else None
    return run_on(measure, second) if second else Fraction(0)


def _weight(item: Measured, food: Food, measure: Measure, group: list[Term]) -> float | None:
    """Grams as bought."""
    weight = grams_of(food, measure.upper + _run_on(group, measure), measure.unit)
    if measure.unit in MASSES:
        return weight
    usual = _as_bought(food, weight)
    if usual and measure.unit not in STANDARD and item.size in BY_SIZE and item.size not in food.name:
        # Eggs are graded finely, and the usual one is already large.
        usual *= BY_SIZE[item.size] ** (0.15 if "eggs" in food.contains else 1)
    if usual and measure.unit in (None, "fillet") and food.aisle in ("meat", "fish"):
        usual = _as_cut(item, food, float(measure.upper), usual)
    others = [term for term in group[1:] if term.measure and term.measure.unit in STANDARD]
    stated = next((term for term in others if term.measure and term.measure.unit in MASSES), None)
    if not stated and others and (not usual or measure.unit in CONTAINERS):
        stated = others[0]
    if not stated or not stated.measure:
        if others and measure.unit not in STANDARD and any(term.key == "each" for term in item.words):
            item.per_piece = others
        return usual
    grams = grams_of(food, stated.measure.upper, stated.measure.unit)
    if measure.unit in STANDARD or measure.unit in LENGTHS:
        return grams
    if _is_per_piece(item, measure, stated, grams, usual) or _multiplies(item, food, grams, usual):
        item.per_piece = others
        return grams and grams * float(measure.upper)
    return grams or usual


def _as_cut(item: Measured, food: Food, count: float, usual: float) -> float | None:
    """A food has one piece weight, which a line may show to be of another cut."""
    name = item.phrase.terms if item.phrase else []
    words = {word for term in name for word in term.key.split()}
    # Birds and their parts are of one size, whole or not.
    is_a_helping = (
        _SMALLEST_STEAK_G <= food.each.get("piece", 0) <= _LARGEST_STEAK_G and "poultry" not in food.animal
    )
    if words & GRAMMAR.large_cuts:
        return None if count <= 1 and is_a_helping else usual
    is_cut_from_it = words & GRAMMAR.single_cuts - set(food.name.split())
    return min(usual, count * _LARGEST_STEAK_G) if is_cut_from_it else usual


def _multiplies(item: Measured, food: Food, grams: float | None, usual: float | None) -> bool:
    """True for "2 x 150 g steaks" and "butter x 2 (250 g)". But "steaks x 4 (600 g)" weighs them all."""
    keys = {term.key for term in item.words}
    if "x" not in keys or "total" in keys:
        return False
    is_a_pack = food.pack is not None and grams == food.pack.grams and not food.plural
    return not usual or is_a_pack or _comes_in_tins(food) or _is_count_times_size(item)


def _comes_in_tins(food: Food) -> bool:
    return food.pack is not None and food.pack.word == "can"


def _is_per_piece(
    item: Measured, count: Measure, stated: Term, grams: float | None, usual: float | None
) -> bool:
    """Whether a weight is that of one piece, as in "2 (6 oz) fillets", or of them all."""
    keys = {term.key for term in item.words}
    if "total" in keys:
        return False
    if "each" in keys or count.unit in CONTAINERS:
        return True
    name = item.phrase.food_term if item.phrase else None
    written = item.groups[0][0].measure
    before = bool(name and stated.start < name.start and not (written and written.unit))
    if usual and grams and count.upper > 1:
        lean = math.log(2) if before else -math.log(2)
        return abs(math.log(grams * float(count.upper) / usual)) - lean < abs(math.log(grams / usual))
    return before


def amount_terms(phrases: list[Phrase]) -> list[Term]:
    """Every amount that grows with the recipe, and so none in "cut into 4" or "see note 2"."""
    return [
        term
        for phrase in phrases
        if phrase.naming or phrase.lead_key == "from"
        for term in phrase.terms
        if term.role == AMOUNT
        and term.measure
        and (term.measure.unit or phrase.head or not any(other.role == PROSE for other in phrase.terms[:20]))
    ]
