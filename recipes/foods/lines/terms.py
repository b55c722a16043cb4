"""Group a line's tokens into terms: foods, measures, known words and unknown ones. The longest name wins."""

from dataclasses import dataclass

from recipes.foods.amounts.measures import PADDING, Measure, read_measure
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

FOOD, AMOUNT, OPEN, CLOSE, PAUSE, SLASH = "food", "amount", "open", "close", "pause", "slash"

_MARK_ROLES = {"(": OPEN, ")": CLOSE, "/": SLASH, "\\": SLASH, **dict.fromkeys(",;:.-|!?=", PAUSE)}
_NUMBER_WORDS = frozenset({"a", "an", "half", "quarter"})
_NO_AMOUNT_AFTER = frozenset("$£€#")
_SERVED = ("to serve", "for serving", "on the side")
_VAGUE = frozenset(
    {"few", "little", "bit", "lot", "mix", "mixture", "selection", "variety", "good", "generous"}
)


Match = tuple[tuple[str, ...], str, int]


@dataclass(slots=True)
class Term:
    """`foods` is set on every term that could be a food, even when `role` gives its other meaning."""

    role: str
    key: str
    start: int
    end: int
    foods: tuple[str, ...] = ()
    measure: Measure | None = None
    lifts: frozenset[str] = frozenset()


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
    return _group(
        [token._replace(key=slips.get(token.start, token.key)) for token in tokens], text, catalogue
    )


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
        elif end < at + 2 and (kind == NUMBER or word in wording.numbers or word in _NUMBER_WORDS):
            term, after = _amount(tokens, at, text, catalogue, first=not terms)
        elif word in wording.traits:
            term, after = _shared_free(tokens, at, wording)
        if term is None:
            term, after = _word(tokens, at, text, wording, foods, key, end)
        if term.key in wording.when_counted and (text[term.end - 1] in "sS" or _is_counted(terms)):
            term.foods = (wording.when_counted[term.key],)
        elif term.key in wording.when_plural and text[term.end - 1] in "sS":
            term.foods = (wording.when_plural[term.key],)
        elif term.key in wording.counted_products and _is_counted(terms):
            term.role, term.foods = UNKNOWN, ()
        terms.append(term)
        at = after
    _settle_by_line(terms, wording)
    return terms


def _settle_by_line(terms: list[Term], wording: Wording) -> None:
    """Some names depend on the rest of the line: "500 ml apple cider", "salad, to serve"."""
    for term in terms:
        if term.key in wording.when_british and any(_is_british(other, wording) for other in terms[:20]):
            term.foods = (wording.when_british[term.key],)
        elif term.key in wording.when_served and terms[-1].key in _SERVED:
            term.role, term.foods = FOOD, tuple(wording.when_served[term.key])


def _is_british(term: Term, wording: Wording) -> bool:
    """Whether a term measures a drink as Britain and Australia do."""
    unit = term.measure.unit if term.measure else wording.units.get(term.key)
    return unit in METRIC or unit in ("bottle", "can", "pint", "glass")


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
        return Term(FOOD if foods else PLAIN, name, start, tokens[name_end - 1].end, foods), name_end
    term = Term(role or role_by_ending(key, wording), key, start, stop)
    if role == QUALIFIER:
        term.lifts = wording.qualifiers[key]
    elif key in wording.foods_alone and (plural or key not in ("green", "sprinkle")):
        term.role, term.foods = UNIT if role == UNIT else PART, (wording.foods_alone[key],)
    elif name_end == end and (role == PART or key in wording.brands):
        term.foods = foods
    elif role == PLAIN and plural and (name_end == end or key in ("sweet", "crisp")):
        # Bitters and sweets are foods, though bitter and sweet are not.
        term.role, term.foods = FOOD if foods else UNKNOWN, foods
    elif role == PLAIN and plural and key in wording.plural_products:
        term.role = UNKNOWN
    return term, end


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
    if not hanging and token.key not in ("gluten", "dairy"):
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
    if tokens[number_end].key in ("°", "percent", "degree") or tokens[at - 1].key in _NO_AMOUNT_AFTER:
        end = number_end + (tokens[number_end].key == "°" and tokens[number_end + 1].key in ("c", "f")) * 2
        return Term(PLAIN, token.key, token.start, tokens[end - 1].end), end
    if measure.unit and measure.unit not in STANDARD and _unit_is_food(tokens, end - 1, catalogue):
        measure.unit, end = None, number_end
    # "Half a lemon" and "juice of a lime" are amounts; "cut in half" and "a little oil" are not.
    counts = tokens[end].key not in _VAGUE and (first or tokens[at - 1].key in ("of", "from"))
    if token.key in _NUMBER_WORDS and not measure.unit and not counts:
        return None, at
    return Term(AMOUNT, token.key, token.start, tokens[end - 1].end, measure=measure), end


def _unit_is_food(tokens: list[Token], at: int, catalogue: Catalogue) -> bool:
    """True for the cloves of "4 cloves" and the rib of "2 rib eye steaks"."""
    foods, _, end = match_food(tokens, at, catalogue)
    if not foods:
        return False
    if end > at + 1:
        return (
            tokens[at].key not in ("clove", "can", "stick", "head", "leaf") or tokens[end - 1].key == "powder"
        )
    ahead = tokens[at + 1 : at + 7]
    return not any(token.key in ("garlic", "celery") for token in ahead) and tokens[at].key in (
        "clove",
        "rib",
    )
