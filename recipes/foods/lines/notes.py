"""Words in a note that only point back at the line's food: its variety, its brand or its short name."""

from itertools import pairwise, zip_longest

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import (
    AND,
    OR,
    ORIGIN,
    PROSE,
    QUALIFIER,
    UNKNOWN,
    WITH,
    load_wording,
)
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.kinds import has_varieties
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import FOOD, OPEN, PAUSE, Term
from recipes.foods.prose.prose_words import everyday_words
from recipes.foods.safety.dismissals import Doubt, Rule

_GLOSSED_AISLES = ("condiments", "spices", "international")
_PACKET_AISLES = ("baking", "condiments", "spices", "international")
_LISTING = ("or", "and", ",", "/")


def read_notes(phrases: list[Phrase], text: str, catalogue: Catalogue) -> None:
    """Give such words their role, so that they no longer make the line unknown."""
    name = next((term for term in reversed(phrases[0].terms) if term.role == FOOD), None)
    if not name:
        return
    wording = load_wording()
    # In a line that is all capitals, a capital marks nothing.
    has_names = text[name.end - 1].islower() and not _is_title_case(name, text)
    in_examples = False
    for before, phrase in pairwise(phrases):
        in_examples = phrase.lead_key in wording.examples or (in_examples and phrase.lead_key in _LISTING)
        if phrase is phrases[1] and phrase.lead == OPEN:
            _read_gloss(phrase, name, catalogue)
        if phrase.lead_key == "or" and not in_examples:
            _doubt_lone_brand(phrase, before)
        if not any(term.role in (UNKNOWN, PROSE) for term in phrase.terms):
            continue
        _read_short_name(phrase, name, catalogue)
        _read_everyday_words(phrase, text)
        is_brand = phrase.terms[-1].key in GRAMMAR.brand_words and phrase.lead in (OPEN, PAUSE)
        if (in_examples or is_brand) and has_names and not _offers_another(text):
            _read_proper_names(phrase, name, text, catalogue)


def read_noted_tin(phrases: list[Phrase], catalogue: Catalogue) -> None:
    """ "Tomatoes, canned" and "400 g (1 can) tomatoes" are tinned tomatoes. "Fresh or canned" are not."""
    head, *notes = phrases
    if len(head.names) != 1 or any(note.lead == OR for note in notes):
        return
    key = f"tinned {head.names[0].key}"
    if key in catalogue.keys and any(map(_says_only_a_tin, notes)):
        head.name(head.names[0], (catalogue.keys[key],), Rule.LONGER_NAME, key=key)


def _says_only_a_tin(note: Phrase) -> bool:
    """Unlike "not canned", or "canned is fine"."""
    tins = [term for term in note.terms if term.unit == "can" or term.key == "tinned"]
    rest = [term for term in note.terms if term not in tins and not term.measure]
    is_a_note = note.lead in (OPEN, PAUSE) or note.lead_key == "from"
    return is_a_note and bool(tins) and all(term.key in GRAMMAR.beside_a_tin for term in rest)


def _offers_another(text: str) -> bool:
    words = f" {phrase_key(text)} "
    return any(f" {wording} " in words for wording in GRAMMAR.replacements)


def _doubt_lone_brand(phrase: Phrase, before: Phrase) -> None:
    """ "Oil or Tillamook" offers a product that it does not name; "(Heinz or Kraft)" only makers."""
    if before.names and not any(term.foods for term in phrase.terms):
        for term in phrase.terms:
            if term.key in load_wording().brands:
                phrase.mistrust(term, Doubt.UNNAMED_CHOICE)


def _read_gloss(phrase: Phrase, name: Term, catalogue: Catalogue) -> None:
    """ "Tahini (sesame seed paste)". The foods in a gloss still count, and other unknown words still fail."""
    last = phrase.terms[-1]
    if catalogue.foods[name.foods[0]].aisle not in _GLOSSED_AISLES:
        return
    if last.key.rpartition(" ")[2] in load_wording().glosses:
        if last.role == UNKNOWN or last.foods == ("spice blend",):
            phrase.dismiss(last, Rule.GLOSS)
        for term in phrase.having(ORIGIN):
            phrase.dismiss(term, Rule.GLOSS)


def _read_everyday_words(phrase: Phrase, text: str) -> None:
    """ "Crushed between your palms" is only talk. Alone, before a food or as a choice, it may be more."""
    if phrase.head or phrase.lead_key in ("or", "/", "plus", "with") or len(phrase.terms) == 1:
        return
    for term, following in zip_longest(phrase.terms, phrase.terms[1:]):
        is_everyday = term.role == UNKNOWN and text[term.start].islower() and term.key in everyday_words()
        if is_everyday and not (following and following.foods):
            phrase.dismiss(term, Rule.EVERYDAY_WORD, role=PROSE)


def _is_title_case(name: Term, text: str) -> bool:
    return name.start > 0 and text[name.start : name.end].rpartition(" ")[2][0].isupper()


def _read_proper_names(phrase: Phrase, name: Term, text: str, catalogue: Catalogue) -> None:
    """ "Potatoes, such as Cara". With another food after it, the word may name a dish: "Duchess potatoes"."""
    food = catalogue.foods[name.foods[0]]
    # "Flour (I use Zorble flour)" says the name again, as no dish is named after flour.
    if any(food.aisle not in _PACKET_AISLES or other.foods != name.foods for other in phrase.names):
        return
    if has_varieties(food, catalogue):
        for term in phrase.terms:
            if term.role == UNKNOWN and term.key.isascii() and text[term.start].isupper():
                phrase.dismiss(term, Rule.VARIETY)


def _read_short_name(phrase: Phrase, name: Term, catalogue: Catalogue) -> None:
    last, words = phrase.terms[-1], name.key.split()
    if phrase.names:
        return
    if (
        last.key in GRAMMAR.stand_ins
        and phrase.lead == OR
        and any(term.role == QUALIFIER for term in phrase.terms)
    ):
        # "Butter or a vegan alternative" is vegan butter, with what that may contain.
        phrase.dismiss(last, Rule.SHORT_NAME)
    elif last.role != UNKNOWN:
        return
    elif phrase.lead in (AND, WITH) and last.key == "sauce" and name.foods == ("chipotles in adobo",):
        # "Plus 1 tbsp of the sauce" comes out of the same tin.
        phrase.dismiss(last, Rule.SHORT_NAME)
    elif last.key == words[-1] and phrase.lead in (OPEN, PAUSE):
        # "Pie crusts (2 crusts)".
        phrase.dismiss(last, Rule.SHORT_NAME)
    elif phrase.lead in (OR, OPEN) and last.key not in load_wording().dishes - GRAMMAR.sold_as:
        # "Vanilla paste or extract".
        keys = (f"{word} {last.key}" for word in words)
        if key := next((key for key in keys if key in catalogue.keys), ""):
            phrase.name(last, (catalogue.keys[key],), Rule.SHARED_ENDING, key=key)
