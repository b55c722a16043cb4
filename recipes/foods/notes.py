"""Words in a note that only point back at the line's food: its variety, its brand or its short name."""

from recipes.foods.catalogue import Catalogue
from recipes.foods.identify import has_varieties
from recipes.foods.phrases import Phrase
from recipes.foods.terms import FOOD, OPEN, PAUSE, Term
from recipes.foods.wording import AND, OR, ORIGIN, PLAIN, PROSE, QUALIFIER, UNKNOWN, load_wording

_GLOSSED_AISLES = ("condiments", "spices", "international")
_STAND_INS = frozenset({"alternative", "equivalent", "version", "option", "one"})


def read_notes(phrases: list[Phrase], text: str, catalogue: Catalogue) -> None:
    """Give such words their role, so that they no longer make the line unknown."""
    name = next((term for term in reversed(phrases[0].terms) if term.role == FOOD), None)
    if not name:
        return
    examples = load_wording().examples
    in_examples = False
    for phrase in phrases[1:]:
        in_examples = phrase.lead_key in examples or (in_examples and phrase.lead_key in ("or", ",", "/"))
        if phrase is phrases[1] and phrase.lead == OPEN:
            _read_gloss(phrase, name, catalogue)
        if not any(term.role in (UNKNOWN, PROSE) for term in phrase.terms):
            continue
        _read_short_name(phrase, name, catalogue)
        is_brand = phrase.terms[-1].key in ("brand", "variety") and phrase.lead in (OPEN, PAUSE)
        # In a line that is all capitals, a capital marks nothing.
        if (in_examples or is_brand) and text[name.end - 1].islower() and not _is_title_case(name, text):
            _read_proper_names(phrase, name, text, catalogue)


def _read_gloss(phrase: Phrase, name: Term, catalogue: Catalogue) -> None:
    """ "Tahini (sesame seed paste)". The foods in a gloss still count, and other unknown words still fail."""
    last = phrase.terms[-1]
    if catalogue.foods[name.foods[0]].aisle not in _GLOSSED_AISLES:
        return
    if last.key.rpartition(" ")[2] in load_wording().glosses:
        if last.role == UNKNOWN or last.foods == ("spice blend",):
            last.role, last.foods = PLAIN, ()
        for term in phrase.terms:
            if term.role == ORIGIN:
                term.role = PLAIN


def _is_title_case(name: Term, text: str) -> bool:
    return name.start > 0 and text[name.start : name.end].rpartition(" ")[2][0].isupper()


def _read_proper_names(phrase: Phrase, name: Term, text: str, catalogue: Catalogue) -> None:
    """ "Potatoes, such as Cara". With another food after it, the word may name a dish: "Duchess potatoes"."""
    if any(term.role == FOOD for term in phrase.terms):
        return
    if has_varieties(catalogue.foods[name.foods[0]], catalogue):
        for term in phrase.terms:
            if term.role == UNKNOWN and term.key.isascii() and text[term.start].isupper():
                term.role = PLAIN


def _read_short_name(phrase: Phrase, name: Term, catalogue: Catalogue) -> None:
    last, words = phrase.terms[-1], name.key.split()
    if any(term.role == FOOD for term in phrase.terms):
        return
    if last.key in _STAND_INS and phrase.lead == OR and any(term.role == QUALIFIER for term in phrase.terms):
        # "Butter or a vegan alternative" is vegan butter, with what that may contain.
        last.role = PLAIN
    elif last.role != UNKNOWN or phrase.lead not in (OR, AND, OPEN, PAUSE):
        return
    elif last.key == words[-1] and phrase.lead in (OPEN, PAUSE):
        # "Pie crusts (2 crusts)".
        last.role = PLAIN
    elif phrase.lead in (OR, OPEN) and last.key not in load_wording().dishes:
        # "Vanilla paste or extract".
        keys = (f"{word} {last.key}" for word in words)
        if key := next((key for key in keys if key in catalogue.keys), ""):
            last.role, last.key, last.foods = FOOD, key, (catalogue.keys[key],)
