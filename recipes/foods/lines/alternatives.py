"""Identify all the phrases of a line, which borrow words from each other: "chicken or vegetable stock"."""

from dataclasses import replace
from itertools import pairwise

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import (
    AND,
    OR,
    ORIGIN,
    PART,
    PLAIN,
    PROSE,
    QUALIFIER,
    UNIT,
    UNKNOWN,
    WITH,
    load_wording,
)
from recipes.foods.lines.identify import identify, unqualified, without_qualifier
from recipes.foods.lines.inversions import read_inversions
from recipes.foods.lines.notes import read_notes
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.terms import AMOUNT, FOOD, OPEN, PAUSE, Term
from recipes.foods.safety.labels import label_use

# "Gluten-free if needed" and "preferably vegan" are wishes, so the usual product may be bought.
_HEDGES = frozenset(
    {
        "if",
        "if desired",
        "if you like",
        "if liked",
        "if wanted",
        "if you wish",
        "optionally",
        "preferably",
        "ideally",
        "as needed",
        "as required",
        "when",
    }
)

# Cuts of meat that are everyday words too.
_ALSO_SHAPES = frozenset({"side", "back", "tail", "shell", "tube"})
# Foods whose special kinds are swapped for the everyday one.
_SWAPPED = frozenset({"milk", "flour", "yogurt", "cream", "pasta", "noodle", "cheese"})


def identify_all(phrases: list[Phrase], terms: list[Term], text: str, catalogue: Catalogue) -> None:
    usual = load_wording().usual
    hedged = any(term.key in _HEDGES for term in terms) or any(
        not phrase.head and term.key in usual for phrase in phrases for term in phrase.terms
    )
    hedged = hedged or any(_denies(word, term, catalogue) for word, term in pairwise(terms))
    _promote_lone_parts(phrases, catalogue)
    if len(phrases) > 1:
        read_inversions(phrases, text, catalogue)
        read_notes(phrases, text, catalogue)
    for phrase in phrases:
        identify(phrase, catalogue, hedged=hedged)
    if len(phrases) == 1:
        return
    if not hedged:
        _apply_noted_qualifier(phrases, catalogue)
    for bracketed in (False, True):
        level = [phrase for phrase in phrases if phrase.bracketed == bracketed]
        for second, first in pairwise(reversed(level)):
            if second.food_term and (second.lead in (OR, AND) or second.lead_key == ","):
                _borrow_ending(first, second, catalogue)
    last = None
    for phrase in phrases:
        if last and phrase.lead in (OR, OPEN, PAUSE):
            _borrow_from_before(phrase, last, catalogue)
        if phrase.head and phrase.food_term:
            last = phrase


def _denies(word: Term, term: Term, catalogue: Catalogue) -> bool:
    """True for "not vegan" and "non-vegan butter"."""
    if word.key not in ("not", "non", "no", "isnt", "arent", "never"):
        return False
    return term.role == QUALIFIER or unqualified(term.key, catalogue) is not None


def _promote_lone_parts(phrases: list[Phrase], catalogue: Catalogue) -> None:
    """ "Seeds" is a food in "nuts or seeds", and not in "chilli, stem and seeds removed"."""
    named = [
        catalogue.foods[n] for phrase in phrases for t in phrase.terms if t.role == FOOD for n in t.foods
    ]
    after_part = False
    for index, phrase in enumerate(phrases):
        if not phrase.naming or any(term.role == FOOD for term in phrase.terms):
            after_part = False
            continue
        parts = [term for term in phrase.terms if term.role in (PART, UNIT) or term.foods]
        if not parts:
            continue
        part = next((term for term in reversed(parts) if term.foods), parts[-1])
        last = part is phrase.terms[-1] and not after_part and len(parts) == 1
        offered = phrase.lead_key in ("or", "plus", "and") or (phrase.lead == PAUSE and part.role != PLAIN)
        stands_alone = phrase.head or (last and (offered or part.role != PLAIN))
        if part.foods and stands_alone:
            is_own = _is_own_part(part, phrase, named) or _is_taken_out(phrases, index)
            part.role = part.role if is_own else FOOD
        elif offered and last and _is_meaty(part.key) and not any(food.animal for food in named):
            # "Potatoes or chops" has meat that it does not name.
            part.role = UNKNOWN
        after_part = part.role != FOOD and phrase.terms[-1].key not in load_wording().removals


def _is_meaty(key: str) -> bool:
    wording = load_wording()
    return key in wording.cuts and key not in wording.plant_parts and key not in _ALSO_SHAPES


def _is_own_part(part: Term, phrase: Phrase, named: list[Food]) -> bool:
    """True for the seeds of "chilli with seeds" and the meat of "crab, white meat"."""
    if not named or phrase.lead == OR or phrase.lead_key == "plus":
        return False
    if part.key in ("seed", "rib", "green", "clove"):
        return (phrase.lead in (WITH, OPEN) and named[0].aisle == "produce") or named[0].name in (
            "garlic",
            "celery",
        )
    return part.key == "meat" and bool(named[0].animal) and phrase.lead != AND


def _is_taken_out(phrases: list[Phrase], index: int) -> bool:
    """True for the seeds of "remove the seeds", "no seeds" and "seeds and ribs removed"."""
    phrase, removals = phrases[index], load_wording().removals
    if phrase.head or phrase.lead == OR:
        return False
    if any(term.key in (*removals, "no", "without") for term in phrase.terms):
        return True
    for later in phrases[index + 1 : index + 4]:
        if later.lead_key not in ("and", ",") or any(term.role == FOOD for term in later.terms):
            break
        if later.lead_key == "and":
            return any(term.key in removals for term in later.terms)
    return False


def _apply_noted_qualifier(phrases: list[Phrase], catalogue: Catalogue) -> None:
    """ "Stock (gluten-free)": a note that is only a qualifier, and is not one of a choice."""
    for index, (before, note) in enumerate(pairwise(phrases)):
        if not before.food or note.head or note.lead not in (OPEN, PAUSE):
            continue
        if any(term.role != QUALIFIER for term in note.terms):
            continue
        if not any(later.lead == OR for later in phrases[index + 2 : index + 5]):
            identify(before, catalogue, lifts=frozenset().union(*(term.lifts for term in note.terms)))


def _words(phrase: Phrase) -> list[Term]:
    return [term for term in phrase.terms if term.role != AMOUNT]


def _borrow_ending(first: Phrase, second: Phrase, catalogue: Catalogue) -> None:
    """The first of "egg or rice noodles" is noodles too, and of "regular or vegan butter", butter."""
    own = _words(first)
    if not own or not second.food_term or (first.head != second.head and second.lead == AND):
        return
    ending = second.food_term.key.split()
    has_amount = any(term.role == AMOUNT for term in second.terms)
    if first.food_term and own[-1] is first.food_term:
        for start in range(1, len(ending) if not has_amount else 0):
            key = " ".join([first.food_term.key, *ending[start:]])
            if compound := catalogue.by_key(key):
                _become(first, compound, key, catalogue)
                return
    elif own[-1].role in (UNKNOWN, PROSE) and not first.food and first.naming:
        # "Grapeseed or olive oil": the unknown word is known once it has its ending.
        endings = (" ".join([own[-1].key, *ending[start:]]) for start in range(len(ending)))
        _adopt(first, own[-1], next((key for key in endings if catalogue.by_key(key)), ""), catalogue)
    elif (
        not first.food
        and first.naming
        and second.lead == OR
        and (first.head or own[-1].key in load_wording().usual)
    ):
        _describe(first, own, second, catalogue)


def _adopt(phrase: Phrase, term: Term, key: str, catalogue: Catalogue) -> None:
    if food := catalogue.by_key(key):
        term.role, term.key, term.foods = FOOD, key, (food.name,)
        identify(phrase, catalogue)


def _become(phrase: Phrase, compound: Food, key: str, catalogue: Catalogue) -> None:
    assert phrase.food_term
    bare = phrase.uses[-1]
    has = load_wording().traits.get(phrase.food_term.key, bare.contains)
    phrase.food_term.key, phrase.food_term.foods = key, (compound.name,)
    identify(phrase, catalogue)
    # The cook may have meant the bare food after all.
    if not has <= compound.contains | compound.may_contain:
        phrase.uses.append(bare)


def _describe(first: Phrase, own: list[Term], second: Phrase, catalogue: Catalogue) -> None:
    """Give a phrase of descriptions alone the food of the phrase after it, without what sets that apart."""
    assert second.food_term
    last, name = own[-1], second.food_term
    words = name.key.split()
    plain = without_qualifier(name.key)
    # In "whole or oat milk" the oat is the contrast; in "smooth or crunchy peanut butter", the crunchy.
    contrast = _words(second)[0] is name or (last.key in load_wording().usual and words[-1] in _SWAPPED)
    if any(term.role == QUALIFIER for term in own):
        shared = words
    else:
        shared = plain.split() if plain else words[1:] if contrast and len(words) > 1 else words
    endings = [" ".join(shared[start:]) for start in range(len(shared))]
    keys = [*(f"{last.key} {ending}" for ending in endings), *endings]
    food = next(filter(None, map(catalogue.by_key, keys)), catalogue.foods[name.foods[0]])
    lifts = frozenset().union(*(term.lifts for term in own))
    first.uses.append(label_use(food, catalogue, lifts=lifts, words=[term.key for term in own]))
    if not any(term.role == AMOUNT for term in second.terms):
        first.food, first.food_term = food.name, replace(name)


def _borrow_from_before(note: Phrase, head: Phrase, catalogue: Catalogue) -> None:
    """ "Oat milk (or whole)" allows whole milk, and "sauce (or oyster)" oyster sauce."""
    assert head.food_term
    own = _words(note)
    if not own or (note.head and note.food):
        return
    last, words = own[-1], head.food_term.key.split()
    if last.role == UNKNOWN and not note.food:
        _adopt(note, last, f"{last.key} {words[-1]}", catalogue)
        return
    if last.role in (PART, UNIT):
        food = catalogue.by_key(f"{words[0]} {last.key}") if note.lead == OR else None
    elif note.lead == OR or (last.role == FOOD and len(own) == 1):
        food = catalogue.by_key(f"{last.key} {words[-1]}")
        if (
            not food
            and last.key in load_wording().usual
            and (words[-1] in _SWAPPED or head.uses[-1].food != head.food)
        ):
            food = catalogue.by_key(words[-1])
    else:
        return
    if not food and not note.food and note.lead == OR and last.role in (PLAIN, PROSE, ORIGIN):
        # "Vegan butter or salted" has lost its qualifier.
        food = unqualified(head.food_term.key, catalogue) or catalogue.foods[head.food_term.foods[0]]
    if food:
        lifts = frozenset().union(*(term.lifts for term in own))
        note.uses.append(label_use(food, catalogue, lifts=lifts, words=[term.key for term in own]))
