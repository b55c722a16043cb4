"""Identify all the phrases of a line, which borrow words from each other: "chicken or vegetable stock"."""

from dataclasses import replace
from itertools import pairwise

from recipes.foods.catalogue import Catalogue
from recipes.foods.food import Food
from recipes.foods.identify import identify, unqualified
from recipes.foods.labels import label_use
from recipes.foods.phrases import Phrase
from recipes.foods.terms import AMOUNT, FOOD, OPEN, PAUSE, Term
from recipes.foods.wording import AND, OR, PART, PLAIN, QUALIFIER, UNIT, WITH, load_wording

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


def identify_all(phrases: list[Phrase], terms: list[Term], catalogue: Catalogue) -> None:
    usual = load_wording().usual
    hedged = any(term.key in _HEDGES for term in terms) or any(
        not phrase.head and term.key in usual for phrase in phrases for term in phrase.terms
    )
    _promote_lone_parts(phrases)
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


def _promote_lone_parts(phrases: list[Phrase]) -> None:
    """ "Seeds" is a food in "nuts or seeds", and not in "chilli, stem and seeds removed"."""
    foods_alone = load_wording().foods_alone
    nothing_else = not any(term.role == FOOD for phrase in phrases if phrase.head for term in phrase.terms)
    after_part = False
    for phrase in phrases:
        parts = [term for term in phrase.terms if term.role in (PART, UNIT)]
        lone = bool(parts) and not any(term.role == FOOD for term in phrase.terms)
        if lone and (candidates := [term for term in parts if term.foods]):
            part = candidates[-1]
            if phrase.head and nothing_else:
                part.role = FOOD
            elif part.key in foods_alone and phrase.naming and (phrase.lead != WITH or part.key != "seed"):
                if phrase.head or (part is phrase.terms[-1] and not after_part and len(parts) == 1):
                    part.role = FOOD
        after_part = lone and not any(term.role == FOOD for term in phrase.terms)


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
    if not own or not second.food_term or first.head != second.head and second.lead == AND:
        return
    ending = second.food_term.key.split()
    has_amount = any(term.role == AMOUNT for term in second.terms)
    if first.food_term and own[-1] is first.food_term:
        for start in range(1, len(ending) if not has_amount else 0):
            key = " ".join([first.food_term.key, *ending[start:]])
            if compound := catalogue.by_key(key):
                _become(first, compound, key, catalogue)
                return
    elif (
        not first.food
        and first.naming
        and second.lead == OR
        and (first.head or own[-1].key in load_wording().usual)
    ):
        _describe(first, own, second, ending, catalogue)


def _become(phrase: Phrase, compound: Food, key: str, catalogue: Catalogue) -> None:
    assert phrase.food_term
    bare = phrase.uses[-1]
    phrase.food_term.key, phrase.food_term.foods = key, (compound.name,)
    identify(phrase, catalogue)
    # The cook may have meant the bare food after all.
    if not bare.contains <= compound.contains | compound.may_contain:
        phrase.uses.append(bare)


def _describe(
    first: Phrase, own: list[Term], second: Phrase, ending: list[str], catalogue: Catalogue
) -> None:
    """Give a phrase of descriptions alone the food of the phrase after it, without that one's qualifier."""
    assert second.food_term
    last, lifts = own[-1], frozenset().union(*(term.lifts for term in own))
    opening = _words(second)[0]
    food = None
    for start in range(len(ending)):
        if food := catalogue.by_key(" ".join([last.key, *ending[start:]])):
            break
    food = food or unqualified(second.food_term.key, catalogue)
    if not food and (opening is second.food_term or last.key in load_wording().usual) and last.role == PLAIN:
        contrast = opening is second.food_term or not catalogue.foods[second.food_term.foods[0]].made_from
        food = catalogue.by_key(" ".join(ending[1:])) if contrast or ending[-1] in _SWAPPED else None
    food = food or catalogue.foods[second.food_term.foods[0]]
    first.uses.append(label_use(food, catalogue, lifts=lifts, words=[term.key for term in own]))
    if not any(term.role == AMOUNT for term in second.terms):
        first.food, first.food_term = food.name, replace(second.food_term, key=" ".join(ending))


_SWAPPED = frozenset({"milk", "flour", "yogurt", "cream", "pasta", "noodle", "cheese"})


def _borrow_from_before(note: Phrase, head: Phrase, catalogue: Catalogue) -> None:
    """ "Oat milk (or whole)" allows whole milk, and "sauce (or oyster)" oyster sauce."""
    assert head.food_term
    own = _words(note)
    if not own or (note.head and note.food):
        return
    last, words = own[-1], head.food_term.key.split()
    if last.role in (PART, UNIT):
        food = catalogue.by_key(f"{words[0]} {last.key}") if note.lead == OR else None
    elif note.lead == OR or last.role == FOOD:
        food = catalogue.by_key(f"{last.key} {words[-1]}")
        if (
            not food
            and last.key in load_wording().usual
            and (words[-1] in _SWAPPED or head.uses[-1].food != head.food)
        ):
            food = catalogue.by_key(words[-1])
    else:
        return
    if not food and not note.food and note.lead == OR and last.role == PLAIN:
        # "Vegan butter or salted" has lost its qualifier.
        food = unqualified(head.food_term.key, catalogue) or catalogue.foods[head.food_term.foods[0]]
    if food:
        lifts = frozenset().union(*(term.lifts for term in own))
        note.uses.append(label_use(food, catalogue, lifts=lifts, words=[term.key for term in own]))
