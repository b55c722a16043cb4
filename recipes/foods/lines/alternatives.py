"""Identify all the phrases of a line, which borrow words from each other: "chicken or vegetable stock"."""

from dataclasses import replace
from itertools import pairwise, takewhile

from recipes.foods.amounts.units import LENGTHS, STANDARD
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
from recipes.foods.lines.extras import read_extras
from recipes.foods.lines.grammar import GRAMMAR
from recipes.foods.lines.identify import identify, unqualified, without_qualifier
from recipes.foods.lines.inversions import read_inversions
from recipes.foods.lines.lone_parts import promote_lone_parts
from recipes.foods.lines.notes import read_noted_tin, read_notes
from recipes.foods.lines.phrases import Phrase
from recipes.foods.lines.shop_names import how_it_is_sold
from recipes.foods.lines.terms import AMOUNT, FOOD, OPEN, PAUSE, Term
from recipes.foods.safety.dismissals import Doubt, Rule
from recipes.foods.safety.labels import label_use


def identify_all(phrases: list[Phrase], terms: list[Term], text: str, catalogue: Catalogue) -> None:
    hedged = _is_hedged(phrases, terms, catalogue)
    promote_lone_parts(phrases, catalogue)
    read_extras(phrases, terms, text)
    if len(phrases) > 1:
        read_inversions(phrases, text, catalogue)
        read_notes(phrases, text, catalogue)
        read_noted_tin(phrases, catalogue)
    for index, phrase in enumerate(phrases):
        phrase.noted = how_it_is_sold(phrase, phrases[index + 1 :])
        identify(phrase, catalogue, hedged=hedged)
    _doubt_an_unnamed_food(phrases, terms)
    if len(phrases) == 1:
        return
    for first, second in pairwise(phrases):
        _lend_descriptions(first, second, catalogue)
    if not hedged:
        _apply_noted_qualifier(phrases, catalogue)
    _lend_endings_backwards(phrases, catalogue)
    _lend_names_forwards(phrases, catalogue)


def _doubt_an_unnamed_food(phrases: list[Phrase], terms: list[Term]) -> None:
    """ "2 fillets in olive oil" and "1 can chunks in water" name only what the food is packed in."""
    unnamed = list(takewhile(lambda term: term.role != FOOD, terms))
    joiner = next((term for term in unnamed if term.role == WITH), None)
    if not joiner or not phrases or not phrases[0].names or phrases[0].names[0].start < joiner.start:
        return
    before = [term for term in unnamed if term.start < joiner.start]
    if any(term.role == PART or term.unit not in (None, *STANDARD, *LENGTHS) for term in before):
        phrases[0].doubt = Doubt.UNNAMED_CHOICE


def _lend_descriptions(first: Phrase, second: Phrase, catalogue: Catalogue) -> None:
    """ "Roasted and unsalted cashews" are roasted cashews too, with what those may contain."""
    name = second.food_term
    if not name or first.food or not first.head or not (second.lead == AND or second.lead_key == ","):
        return
    food, words = catalogue.foods[name.foods[0]], [term.key for term in first.having(PLAIN)]
    kinds = [catalogue.by_key(f"{word} {name.key}") for word in words]
    has = {trait for use in second.uses for trait in use.contains | use.may_contain}
    lifts = frozenset().union(*(term.lifts for term in (*first.terms, *second.terms)))
    for kind in filter(None, (*kinds, food)):
        use = label_use(kind, catalogue, lifts=lifts, words=words)
        if not has >= use.contains | use.may_contain:
            second.uses.append(use)


def _lend_endings_backwards(phrases: list[Phrase], catalogue: Catalogue) -> None:
    for bracketed in (False, True):
        level = [phrase for phrase in phrases if phrase.bracketed == bracketed]
        is_a_list = any(phrase.lead in (OR, AND) for phrase in level)
        for second, first in pairwise(reversed(level)):
            # Outside a list, the unknown word of "pizza, cheese" is a product, and no kind of cheese.
            is_listed = second.lead_key == "," and (is_a_list or first.food is not None)
            if second.food_term and (second.lead in (OR, AND) or is_listed):
                _borrow_ending(first, second, catalogue)


def _lend_names_forwards(phrases: list[Phrase], catalogue: Catalogue) -> None:
    last = None
    for phrase in phrases:
        if last and phrase.lead in (OR, OPEN, PAUSE):
            _borrow_from_before(phrase, last, catalogue)
        if phrase.head and phrase.food_term:
            last = phrase


def _is_hedged(phrases: list[Phrase], terms: list[Term], catalogue: Catalogue) -> bool:
    """Whether the line's qualifiers are only a wish, so that the usual product may be bought."""
    noted = {term.key for phrase in phrases if not phrase.head for term in phrase.terms}
    return (
        any(term.key in GRAMMAR.hedges for term in terms)
        or not noted.isdisjoint(load_wording().usual)
        or any(_denies(word, term, catalogue) for word, term in pairwise(terms))
    )


def _denies(word: Term, term: Term, catalogue: Catalogue) -> bool:
    """True for "not vegan" and "non-vegan butter"."""
    if word.key not in GRAMMAR.denials:
        return False
    return term.role == QUALIFIER or unqualified(term.key, catalogue) is not None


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
    if first.food_term and own[-1] is first.food_term and has_amount:
        _share_with_a_food(first, second, catalogue)
    elif first.food_term and own[-1] is first.food_term:
        for start in range(1, len(ending)):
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
    elif _is_counted_without_a_name(first):
        _share_with_a_description(first, second, catalogue)


def _share_with_a_description(first: Phrase, second: Phrase, catalogue: Catalogue) -> None:
    """ "2 red and 2 green peppers" asks for red peppers too."""
    assert second.food_term
    word, other = first.terms[-1], second.food_term.key.split()[0]
    key = _with_ending(word, second.food_term, catalogue)
    has_colours = GRAMMAR.colours.issuperset([word.key, other])
    if second.having(AMOUNT) or (has_colours and any(term.key == "each" for term in first.terms)):
        _adopt(first, word, key, catalogue)
    elif has_colours and _is_other_produce(catalogue.by_key(key), second):
        first.amount_doubt = f"It does not say how much is {word.key} and how much {other}."


def _is_other_produce(food: Food | None, phrase: Phrase) -> bool:
    return food is not None and food.aisle == "produce" and food.name != phrase.food


def _with_ending(word: Term, name: Term, catalogue: Catalogue) -> str:
    """The key of the food that a word makes with the end of a name, or ""."""
    ending = name.key.split()
    keys = (" ".join([word.key, *ending[start:]]) for start in range(1, len(ending)))
    return next((key for key in keys if catalogue.by_key(key)), "")


def _share_with_a_food(first: Phrase, second: Phrase, catalogue: Catalogue) -> None:
    """ "2 chicken and 2 beef stock cubes" has no birds. "200 g beef and 200 g pork mince" may have steak."""
    assert first.food_term and second.food_term
    key = _with_ending(first.food_term, second.food_term, catalogue)
    compound = catalogue.by_key(key)
    units = [term.unit for phrase in (first, second) for term in phrase.having(AMOUNT)]
    if not compound or compound.name in (first.food, second.food) or second.lead != AND or not second.head:
        return
    if units == [None, None]:
        _become(first, compound, key, catalogue)
    elif len(units) == 2 and units[0] == units[1]:
        first.amount_doubt = f"The first amount could be of {first.food} or of {compound.name}."


def _is_counted_without_a_name(phrase: Phrase) -> bool:
    return phrase.head and not phrase.food and bool(phrase.having(AMOUNT)) and phrase.terms[-1].role == PLAIN


def _adopt(phrase: Phrase, term: Term, key: str, catalogue: Catalogue) -> None:
    if food := catalogue.by_key(key):
        phrase.name(term, (food.name,), Rule.SHARED_ENDING, key=key)
        identify(phrase, catalogue)


def _become(phrase: Phrase, compound: Food, key: str, catalogue: Catalogue) -> None:
    assert phrase.food_term
    bare = phrase.uses[-1]
    has = load_wording().traits.get(phrase.food_term.key, bare.contains)
    phrase.name(phrase.food_term, (compound.name,), Rule.SHARED_ENDING, key=key)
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
    contrast = _words(second)[0] is name or (
        last.key in load_wording().usual and words[-1] in GRAMMAR.swapped
    )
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
            and (words[-1] in GRAMMAR.swapped or head.uses[-1].food != head.food)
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
