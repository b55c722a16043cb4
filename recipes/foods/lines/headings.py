"""Set aside the label in one line, as in "To serve: peanuts", or a line that is only a label.

It may never hide a food that someone is meant to add. `sections` finds the headings of a whole list.
"""

from recipes.foods.catalogue.tokens import FOREIGN, MARK, NUMBER, tokenise
from recipes.foods.catalogue.vocabulary import (
    AND,
    ASIDE,
    FRYING,
    OPTIONAL,
    OR,
    TRAIT,
    UNKNOWN,
    WITH,
    load_wording,
)
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.terms import AMOUNT, CLOSE, FOOD, OPEN, PAUSE, Term


def split_heading(text: str, terms: list[Term]) -> tuple[bool, list[Term]]:
    """Whether the whole line is a heading, and the terms that are still to be read."""
    colon = next((index for index, term in enumerate(terms) if term.key == ":"), None)
    label, rest = (terms, []) if colon is None else (terms[:colon], terms[colon + 1 :])
    if not label or label[0].role == AMOUNT or any(term.role == AMOUNT for term in label):
        return False, terms
    tokens = tokenise(text[label[0].start : label[-1].end])
    words = [token.key for token in tokens if token.kind != MARK and token.key != "optional"]
    if len(words) > 10 or any(token.kind in (FOREIGN, NUMBER) for token in tokens):
        return False, terms
    marked = colon is not None or text.startswith(("#", "**", "--", "==", "__"))
    wording = load_wording()
    whole = " ".join(words)
    if _names_a_purpose(label, words, marked=marked) or (
        whole in wording.sections and whole not in wording.roles
    ):
        kept = []
    elif all(
        term.key in wording.sections or term.role in (ASIDE, OPTIONAL, OPEN, CLOSE, PAUSE) for term in label
    ):
        kept = [term for term in label if term.role in (ASIDE, OPTIONAL)]
    elif marked and words and (words[-1] in wording.dishes or words[-1] in wording.sections):
        # "Sauce:" names nothing to add, but "Peanut sauce:" and "Zorble sauce:" may.
        has_food = any(term.role == FOOD and term.key not in wording.dishes for term in label)
        if has_food or (_has_unknown(label) and (words[-1] in wording.sections or not rest)):
            return False, terms
        kept = []
    else:
        return False, terms
    return not rest, rest + kept if rest else []


def _names_a_purpose(label: list[Term], words: list[str], *, marked: bool) -> bool:
    """ "For the peanut sauce", but not "For the topping, peanuts" or "For garnish peanuts"."""
    if not words or not (words[0] in GRAMMAR.purposes or " ".join(words[:2]) in GRAMMAR.purposes):
        return False
    wording = load_wording()
    parted = False
    for term in label:
        if parted and (
            term.role == FOOD
            or term.role == TRAIT
            or (term.role == UNKNOWN and term.key not in wording.dishes)
        ):
            return False
        parted = parted or (term.role in (PAUSE, OPEN, OR, WITH, AND, ASIDE, FRYING) and term.key != "and")
        parted = parted or term.key in GRAMMAR.added_last
    if marked:
        return True
    if (
        not any(term.role in (FOOD, TRAIT) for term in label)
        and words[-1] in wording.dishes | wording.sections
    ):
        return True
    return "the" in words[:3] and not wording.dishes.intersection(words[:-1])


def _has_unknown(label: list[Term]) -> bool:
    wording = load_wording()
    return any(term.role == UNKNOWN and term.key not in wording.sections | wording.dishes for term in label)
