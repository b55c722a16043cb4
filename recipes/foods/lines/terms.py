"""Group a line's tokens into terms: foods, measures, known words and unknown ones. The longest name wins."""

from dataclasses import dataclass, replace

from recipes.foods.amounts.measures import PADDING, Measure, is_a_grade, read_measure
from recipes.foods.amounts.units import METRIC, STANDARD
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.spelling import meant_word
from recipes.foods.catalogue.tokens import FOREIGN, MARK, NUMBER, WORD, Token, tokenise
from recipes.foods.catalogue.vocabulary import (
    AND,
    OR,
    PART,
    PLAIN,
    PROSE,
    QUALIFIER,
    TRAIT,
    UNIT,
    UNKNOWN,
    Wording,
    load_wording,
)
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.safety.dismissals import Doubt, Rule

FOOD, AMOUNT, OPEN, CLOSE, PAUSE, SLASH = "food", "amount", "open", "close", "pause", "slash"
MARKS = frozenset({OPEN, CLOSE, PAUSE, SLASH})

_MARK_ROLES = {"(": OPEN, ")": CLOSE, "/": SLASH, "\\": SLASH, **dict.fromkeys(",;:.-|!?=", PAUSE)}
_NO_AMOUNT_AFTER = frozenset("$£€#")


Match = tuple[tuple[str, ...], str, int]


@dataclass(frozen=True, slots=True)
class Term:
    """`foods` is set on every term that could be a food, even when `role` gives its other meaning.

    A term never changes. Its phrase may put another in its place, which says why in `rule` or `doubt`.
    """

    role: str
    key: str
    start: int
    end: int
    foods: tuple[str, ...] = ()
    measure: Measure | None = None
    lifts: frozenset[str] = frozenset()
    rule: Rule | None = None
    doubt: Doubt | None = None

    @property
    def unit(self) -> str | None:
        """Of an amount, or of a unit that has no number."""
        if self.measure:
            return self.measure.unit
        return load_wording().units.get(self.key) if self.role == UNIT else None


def match_food(tokens: list[Token], at: int, catalogue: Catalogue) -> Match:
    """The foods of the longest name that starts here, its key, and its end (`at` when there is none)."""
    first, second = tokens[at].key, tokens[at + 1].key
    found = _longest(tokens, first, at + 1, catalogue) or ((), "", at)
    # Cooks part words freely: "corn starch", "rape seed oil".
    joined = first + second
    if len(first) > 2 < len(second) and (joined in catalogue.joined_keys or joined in catalogue.openings):
        other = _longest(tokens, joined, at + 2, catalogue)
        if other and other[2] > found[2]:
            return other
    return found


def _longest(tokens: list[Token], key: str, end: int, catalogue: Catalogue) -> Match | None:
    name = catalogue.joined_keys.get(key)
    found: Match | None = ((name,), key, end) if name else None
    while True:
        if name := catalogue.keys.get(key):
            found = ((name,), key, end)
        elif key in catalogue.taught_keys:
            found = (catalogue.taught_keys[key], key, end)
        if key not in catalogue.openings and key not in catalogue.taught_openings:
            return found
        # "St. Germain", "7-up": a mark that touches a short word is part of the name.
        mark = tokens[end]
        touches = mark.key in (".", "-") and mark.start == tokens[end - 1].end and len(key) < 4
        end += touches or mark.key == "'"
        if tokens[end].kind not in (WORD, NUMBER, FOREIGN):
            return found
        key, end = f"{key} {tokens[end].key}", end + 1


def match_word(tokens: list[Token], at: int, wording: Wording) -> tuple[str, str, int]:
    """The role of the longest known wording that starts here ("" when there is none), its key and its end."""
    key, end = tokens[at].key, at + 1
    found = (wording.roles.get(key, ""), key, end)
    while key in wording.openings:
        end += tokens[end].key == "." and len(tokens[end - 1].key) == 1
        if tokens[end].kind != WORD:
            break
        key, end = f"{key} {tokens[end].key}", end + 1
        if key in wording.roles:
            found = (wording.roles[key], key, end)
    return found


def read_terms(text: str, catalogue: Catalogue) -> list[Term]:
    """The terms of cleaned text."""
    tokens = tokenise(text)
    terms = _group(tokens, text, catalogue)
    slips = {
        term.start: meant
        for term in terms
        if term.role == UNKNOWN and (meant := meant_word(term.key, catalogue))
    }
    if not slips:
        return terms
    mended = [token._replace(key=slips.get(token.start, token.key)) for token in tokens]
    return [
        replace(term, rule=Rule.SPELLING) if any(term.start <= at < term.end for at in slips) else term
        for term in _group(mended, text, catalogue)
    ]


def _group(tokens: list[Token], text: str, catalogue: Catalogue) -> list[Term]:
    wording = load_wording()
    count, at = len(tokens), 0
    tokens = tokens + PADDING
    terms: list[Term] = []
    while at < count:
        kind, word, start, stop = tokens[at]
        if kind == MARK:
            if role := _MARK_ROLES.get(word):
                terms.append(Term(role, word, start, stop))
            at += 1
            continue
        foods, key, end = match_food(tokens, at, catalogue)
        term = None
        if kind == NUMBER and tokens[at + 1].key == "/" and set(tokens[at + 2].key) == {"0"}:
            term, after = Term(UNKNOWN, f"{word}/0", start, tokens[at + 2].end), at + 3
        elif kind == NUMBER and end < at + 2 and is_a_grade(tokens, at, wording):
            term, after = Term(PLAIN, word, start, tokens[at + 2].end), at + 3
        elif end < at + 2 and (kind == NUMBER or word in wording.numbers or word in GRAMMAR.number_words):
            term, after = _amount(tokens, at, text, catalogue, first=not terms)
        elif word in wording.traits:
            term, after = _shared_free(tokens, at, wording)
        if term is None:
            term, after = _word(tokens, at, text, wording, foods, key, end)
        terms.append(_by_number(term, terms, text, wording))
        at = after
    return [_by_line(term, terms, wording) for term in terms]


def _by_number(term: Term, before: list[Term], text: str, wording: Wording) -> Term:
    """Some names mean another food when they are counted or plural: pepper, but 2 peppers."""
    plural = text[term.end - 1] in "sS"
    if term.key in wording.when_counted and (plural or _is_counted(before)):
        return replace(term, foods=(wording.when_counted[term.key],))
    if term.key in wording.when_plural and plural:
        return replace(term, foods=(wording.when_plural[term.key],))
    if term.key in wording.counted_products and _is_counted(before):
        return replace(term, role=UNKNOWN, foods=(), doubt=Doubt.ANOTHER_PRODUCT)
    return term


def _by_line(term: Term, terms: list[Term], wording: Wording) -> Term:
    """Some names depend on the rest of the line: "500 ml apple cider", "salad, to serve"."""
    if term.key in wording.when_british and any(_is_british(other, wording) for other in terms[:20]):
        return replace(term, foods=(wording.when_british[term.key],), rule=Rule.REGIONAL_NAME)
    if term.key in wording.when_served and terms[-1].key in GRAMMAR.served:
        return replace(term, role=FOOD, foods=tuple(wording.when_served[term.key]), rule=Rule.REGIONAL_NAME)
    return term


def _is_british(term: Term, wording: Wording) -> bool:
    """Whether a term measures a drink as Britain and Australia do."""
    unit = term.measure.unit if term.measure else wording.units.get(term.key)
    return unit in METRIC or unit in GRAMMAR.british_measures


def _is_counted(before: list[Term]) -> bool:
    """Whether a number with no unit comes just before, descriptions aside."""
    near = before[-6:]
    while near and near[-1].role == PLAIN:
        near.pop()
    measure = near.pop().measure if near else None
    return bool(measure and not measure.unit and (not near or near[-1].role in (AND, OR, PAUSE)))


def _word(
    tokens: list[Token],
    at: int,
    text: str,
    wording: Wording,
    foods: tuple[str, ...],
    name: str,
    name_end: int,
) -> tuple[Term, int]:
    """The longer of the food's name and the known words that start here."""
    role, key, end = match_word(tokens, at, wording)
    start, stop = tokens[at].start, tokens[end - 1].end
    plural = text[stop - 1] in "sS"
    # "Egg free" and "veggie" are qualifiers; "egg free range" and "veggies" are foods.
    if role == QUALIFIER and (tokens[end].key == "range" or (plural and name_end == end)):
        role, key, end = TRAIT, tokens[at].key, at + 1
    if name_end > end or (name_end == end and role in ("", TRAIT, PROSE, UNKNOWN)):
        stop = tokens[name_end - 1].end
        if not foods:
            return Term(PLAIN, name, start, stop, rule=Rule.TAUGHT), name_end
        return Term(FOOD, name, start, stop, foods), name_end
    if role == QUALIFIER:
        return Term(role, key, start, stop, lifts=wording.qualifiers[key]), end
    role, foods = _second_meaning(role, key, foods if name_end == end else (), wording, plural=plural)
    return Term(role, key, start, stop, foods), end


def _second_meaning(
    role: str, key: str, foods: tuple[str, ...], wording: Wording, *, plural: bool
) -> tuple[str, tuple[str, ...]]:
    """The role of a word of the vocabulary, and the foods that it could also be."""
    if key in wording.foods_alone and (plural or key not in GRAMMAR.foods_in_plural):
        return UNIT if role == UNIT else PART, (wording.foods_alone[key],)
    if foods and (role == PART or key in wording.brands):
        return role, foods
    if role == PLAIN and plural and foods:
        # Bitters are a food, though bitter is not.
        return FOOD, foods
    if role == PLAIN and plural and (key in GRAMMAR.products_in_plural or key in wording.plural_products):
        return UNKNOWN, ()
    return role or role_by_ending(key, wording), ()


def role_by_ending(key: str, wording: Wording) -> str:
    """ "Thickish" and "ripest" are as plain as "thick" and "ripe". A lone letter names no food."""
    if len(key) == 1 and key.isascii():
        return PROSE
    for ending in ("ly", "est", "ish"):
        stem = key.removesuffix(ending)
        if (
            len(stem) > 3
            and PLAIN in (wording.roles.get(stem), wording.roles.get(f"{stem}e"))
            and stem != key
        ):
            return PLAIN
    return UNKNOWN


def _shared_free(tokens: list[Token], at: int, wording: Wording) -> tuple[Term | None, int]:
    """The first word of "gluten- and dairy-free" is a qualifier too."""
    token = tokens[at]
    hanging = tokens[at + 1].key == "-"
    after = at + 2 + hanging
    if (
        tokens[after - 1].key != "and"
        or f"{tokens[after].key} {tokens[after + 1].key}" not in wording.qualifiers
    ):
        return None, at
    if not hanging and token.key not in GRAMMAR.shares_free:
        return None, at
    key = f"{token.key} free"
    return Term(QUALIFIER, key, token.start, token.end, lifts=wording.qualifiers[key]), after


def _amount(
    tokens: list[Token], at: int, text: str, catalogue: Catalogue, *, first: bool
) -> tuple[Term | None, int]:
    token = tokens[at]
    found = read_measure(tokens, at, text, load_wording())
    if not found:
        return None, at
    measure, number_end, end = found
    if tokens[number_end].key in {"°", *GRAMMAR.not_units} or tokens[at - 1].key in _NO_AMOUNT_AFTER:
        end = number_end + (tokens[number_end].key == "°" and tokens[number_end + 1].key in ("c", "f")) * 2
        return Term(PLAIN, token.key, token.start, tokens[end - 1].end), end
    if measure.unit and measure.unit not in STANDARD and _unit_is_food(tokens, end - 1, catalogue):
        measure, end = replace(measure, unit=None), number_end
    # "Half a lemon" and "juice of a lime" are amounts; "cut in half" and "a little oil" are not.
    is_in_place = first or tokens[at - 1].key in GRAMMAR.before_an_amount
    counts = is_in_place and tokens[end].key not in GRAMMAR.vague_amounts
    if token.key in GRAMMAR.number_words and not measure.unit and not counts:
        return None, at
    return Term(AMOUNT, token.key, token.start, tokens[end - 1].end, measure=measure), end


def _unit_is_food(tokens: list[Token], at: int, catalogue: Catalogue) -> bool:
    """True for the cloves of "4 cloves" and the rib of "2 rib eye steaks"."""
    foods, _, end = match_food(tokens, at, catalogue)
    if not foods:
        return False
    if end > at + 1:
        return tokens[at].key not in GRAMMAR.firm_units or tokens[end - 1].key == "powder"
    has_owner = any(token.key in GRAMMAR.unit_owners for token in tokens[at + 1 : at + 7])
    return tokens[at].key in GRAMMAR.units_or_foods and not has_owner
