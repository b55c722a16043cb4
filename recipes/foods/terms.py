"""Group a line's tokens into terms: foods, measures, known words and unknown ones. The longest name wins."""

from dataclasses import dataclass

from recipes.foods.amounts import PADDING, Measure, read_measure
from recipes.foods.catalogue import Catalogue
from recipes.foods.tokens import FOREIGN, MARK, NUMBER, WORD, Token, tokenise
from recipes.foods.units import STANDARD
from recipes.foods.wording import (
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
_VAGUE = frozenset(
    {"few", "little", "bit", "lot", "mix", "mixture", "selection", "variety", "good", "generous"}
)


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


def match_food(tokens: list[Token], at: int, catalogue: Catalogue) -> tuple[tuple[str, ...], str, int]:
    """The foods of the longest name that starts here, its key, and its end (`at` when there is none)."""
    found: tuple[tuple[str, ...], str, int] = ((), "", at)
    key, end = tokens[at].key, at + 1
    while True:
        if name := catalogue.keys.get(key):
            found = ((name,), key, end)
        elif key in catalogue.taught_keys:
            found = (catalogue.taught_keys[key], key, end)
        elif end == at + 1 and (name := catalogue.joined_keys.get(key)):
            found = ((name,), key, end)
        if key not in catalogue.openings and key not in catalogue.taught_openings:
            break
        # "St. Germain", "2% milk", "7-up": a mark that touches the word before it is part of the name.
        mark = tokens[end]
        end += mark.key in ("%", "'") or (
            mark.key in (".", "-") and mark.start == tokens[end - 1].end and len(key) < 4
        )
        if tokens[end].kind not in (WORD, NUMBER, FOREIGN):
            break
        key, end = f"{key} {tokens[end].key}", end + 1
    first, second = tokens[at].key, tokens[at + 1].key
    if (
        found[2] < at + 2
        and len(first) > 2 < len(second)
        and (name := catalogue.joined_keys.get(first + second))
    ):
        return (name,), f"{first} {second}", at + 2
    return found


def _match_word(tokens: list[Token], at: int, wording: Wording) -> tuple[str, str, int]:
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
    wording = load_wording()
    tokens = tokenise(text)
    count, at = len(tokens), 0
    tokens += PADDING
    terms: list[Term] = []
    while at < count:
        token = tokens[at]
        if token.kind == MARK:
            if role := _MARK_ROLES.get(token.key):
                terms.append(Term(role, token.key, token.start, token.end))
            at += 1
            continue
        foods, key, end = match_food(tokens, at, catalogue)
        term = None
        if end < at + 2 and (
            token.kind == NUMBER or token.key in wording.numbers or token.key in _NUMBER_WORDS
        ):
            term, after = _amount(tokens, at, text, catalogue, first=not terms)
        if term is None:
            term, after = _word(tokens, at, text, wording, foods, key, end)
        if term.role == QUALIFIER:
            _share_free(terms, term, wording)
        terms.append(term)
        at = after
    return terms


def _word(
    tokens: list[Token],
    at: int,
    text: str,
    wording: Wording,
    foods: tuple[str, ...],
    name: str,
    name_end: int,
) -> tuple[Term, int]:
    role, key, end = _match_word(tokens, at, wording)
    if role == QUALIFIER and tokens[end].key == "range":
        role, key, end = TRAIT, tokens[at].key, at + 1
    start = tokens[at].start
    # "egg free" is a qualifier, but "egg free range" and "coconut milk" are foods.
    plural = text[tokens[end - 1].end - 1] in "sS"
    if role == QUALIFIER and plural and key == "veggy":
        role = UNKNOWN
    if name_end > end or (name_end == end and role in ("", TRAIT, PROSE, UNKNOWN)):
        return Term(FOOD if foods else PLAIN, name, start, tokens[name_end - 1].end, foods), name_end
    term = Term(role or UNKNOWN, key, start, tokens[end - 1].end)
    if role == QUALIFIER:
        term.lifts = wording.qualifiers[key]
    if name_end == end:
        # Greens, sweets and crisps are foods; green, sweet and crisp are not.
        if role in (PART, UNIT) or (role == PLAIN and plural and key in wording.plant_parts):
            term.role, term.foods = UNIT if role == UNIT else PART, foods
        elif role == PLAIN and plural:
            term.role, term.foods = FOOD, foods
    return term, end


def _amount(
    tokens: list[Token], at: int, text: str, catalogue: Catalogue, *, first: bool
) -> tuple[Term | None, int]:
    token = tokens[at]
    found = read_measure(tokens, at, text, load_wording())
    if not found:
        return None, at
    measure, number_end, end = found
    if tokens[number_end].key in ("%", "°", "percent", "degree") or tokens[at - 1].key in (
        "$",
        "£",
        "€",
        "#",
    ):
        end = number_end + (tokens[number_end].key == "°" and tokens[number_end + 1].key in ("c", "f")) * 2
        return Term(PLAIN, token.key, token.start, tokens[end - 1].end), end
    if measure.unit and measure.unit not in STANDARD and _unit_is_food(tokens, end - 1, catalogue):
        measure.unit, end = None, number_end
    if token.key in _NUMBER_WORDS and not measure.unit:
        # "Half a lemon" and "juice of a lime" are amounts; "cut in half" and "a little oil" are not.
        if tokens[end].key in _VAGUE or not (first or tokens[at - 1].key in ("of", "from")):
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


def _share_free(terms: list[Term], qualifier: Term, wording: Wording) -> None:
    """In "gluten- and dairy-free", the gluten is lifted too."""
    if not qualifier.key.endswith(" free") or len(terms) < 2 or terms[-1].role not in (AND, OR):
        return
    hanging = terms[-2].key == "-" and len(terms) > 2
    word = terms[-3 if hanging else -2]
    if (
        terms[-1].role == AND
        and f"{word.key} free" in wording.qualifiers
        and (hanging or word.key in ("gluten", "dairy"))
    ):
        qualifier.lifts |= wording.qualifiers[f"{word.key} free"]
        del terms[-3 if hanging else -2 :]
