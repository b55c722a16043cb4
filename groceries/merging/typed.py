"""What a line that a person typed onto a list asks for.

A recipe's reader forgives words that make no difference to a cook, and takes "baby milk" for milk. To a
shopper they are the point. So a typed line joins a food's line only if each of its words is the amount or
the food's own name. Any other line is kept in its words, and adds up only with the same words.
"""

import hashlib
import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from groceries.merging.typed_amounts import TypedAmount, split_amount
from groceries.merging.typed_words import (
    FLAVOURED_AISLES,
    GRADES,
    PAIRINGS,
    PREPARATION,
    SAME,
    UNDERSTOOD,
    UNFLAVOURING_AISLES,
)
from plans.ingredients.purchases import AmountNeeded, Purchase, known_in
from recipes.foods import Catalogue, load_wording, phrase_key

KEPT = "?"  # Opens the key of a line that is known by its words.
LONGEST_KEY = 300
_JOINS = re.compile(r",(?: and | & |(?!\d))|;| and | & | \+ ", re.IGNORECASE)


@lru_cache(maxsize=2000)
def typed(text: str, catalogue: Catalogue) -> tuple[Purchase, ...]:
    """Whatever was typed is listed. "Milk, eggs and bread" is three things."""
    text = " ".join(text.split())
    whole = _plain_food(text, catalogue)
    if whole:
        return (whole,)
    return _several_foods(text, catalogue) or (_kept(text, catalogue),)


def _plain_food(text: str, catalogue: Catalogue) -> Purchase | None:
    """The food, if the line says nothing but its name and an amount."""
    amount = split_amount(text)
    # "2 x 400 g tins of tomatoes" has a second amount, and the recipe's reader knows how the two combine.
    second = split_amount(amount.words) if amount.quantity else amount
    found = known_in(text if second.quantity else f"{amount.said} {amount.words}".strip(), catalogue)
    if len(found) != 1 or bool(found[0].part.quantity) != bool(amount.quantity):
        return None
    names = {amount.words, second.words}
    return (
        replace(found[0], text=text) if any(_is_named(found[0], name, catalogue) for name in names) else None
    )


def _is_named(purchase: Purchase, words: str, catalogue: Catalogue) -> bool:
    name, _, note = words.partition(",")
    if not PREPARATION.issuperset(phrase_key(note).split()):
        return False
    food, units = catalogue.foods[purchase.food], load_wording().units
    keys = phrase_key(name).split()
    if purchase.name == food.name and " ".join(keys) in SAME.get(food.name, ()):
        return True
    # These add nothing: the "cheese" of "cheddar cheese", and the "cloves" of "3 garlic cloves".
    spare = {word for kind in catalogue.kinds(food.name)[1:] for word in phrase_key(kind).split()[-1:]}
    spare |= {key for key in keys if purchase.part.unit and units.get(key) == purchase.part.unit}
    spare |= {"fresh"} if food.aisle == "produce" else set()
    for own in filter(None, (food.name, food.plural, food.us)):
        needed = phrase_key(purchase.name.removesuffix(food.name) + own).split()
        if "".join(needed) == "".join(keys) or set(needed) - UNDERSTOOD <= set(keys) <= {*needed, *spare}:
            return True
    return False


def _several_foods(text: str, catalogue: Catalogue) -> tuple[Purchase, ...]:
    pieces = [piece.strip() for piece in _JOINS.split(text) if piece.strip()]
    if len(pieces) < 2 or catalogue.find(split_amount(text).words) or _share_an_ending(pieces, text):
        return ()
    foods = tuple(filter(None, (_plain_food(piece, catalogue) for piece in pieces)))
    if len(foods) < len(pieces) or _may_be_a_flavour(foods, text, catalogue):
        return ()
    together = known_in(text, catalogue) if all(each.part.quantity for each in foods) else []
    if together and together[0].food != foods[0].food:
        # The chicken of "2 chicken and 2 beef stock cubes" is no bird.
        return ()
    return () if _names_a_pairing(foods, text, catalogue) else foods


def _names_a_pairing(foods: tuple[Purchase, ...], text: str, catalogue: Catalogue) -> bool:
    """True for "cookies and cream". So it is for "leek and potato", since a shopper would write "leeks"."""
    for first, second in pairwise(foods):
        is_joined_by_and = f"{first.text}," not in text and f"{first.text};" not in text
        if not is_joined_by_and or second.part.quantity:
            continue
        if frozenset({first.food, second.food}) in PAIRINGS:
            return True
        if len(foods) == 2 and any(_is_uncounted(each, catalogue) for each in foods):
            return True
    return False


def _is_uncounted(purchase: Purchase, catalogue: Catalogue) -> bool:
    """Fruit or a vegetable that is bought by the piece, named in the singular with no amount."""
    food = catalogue.foods[purchase.food]
    is_singular = not purchase.part.quantity and not purchase.text.lower().endswith("s")
    is_bought_singly = food.pack is not None and food.pack.word == "head"
    return is_singular and food.aisle == "produce" and bool(food.plural) and not is_bought_singly


def _may_be_a_flavour(foods: tuple[Purchase, ...], text: str, catalogue: Catalogue) -> bool:
    """True for "yogurt, blueberry" and "crisps, salt and vinegar", but not for "bread, milk, apples"."""
    first, second = foods[:2]
    if not text.startswith(f"{first.text},") or second.part.quantity:
        return False
    first_aisle, second_aisle = (catalogue.foods[each.food].aisle for each in (first, second))
    if first_aisle in FLAVOURED_AISLES:
        return True
    return (
        first_aisle != "produce" and second_aisle not in UNFLAVOURING_AISLES and not second.text.endswith("s")
    )


def _share_an_ending(pieces: list[str], text: str) -> bool:
    """ "Apple and mango juice" is one thing, and "apples and mango juice" is two."""
    return any(
        " " in second
        and not split_amount(second).quantity
        and not first.lower().endswith("s")
        and f"{first}, {second}" not in text
        for first, second in pairwise(pieces)
    )


def _kept(text: str, catalogue: Catalogue) -> Purchase:
    amount = split_amount(text)
    graded = _graded_food(amount, catalogue)
    part = graded.part if graded else AmountNeeded(amount.quantity, amount.unit)
    return Purchase(_key(amount.words), amount.words, graded.food if graded else "", part, text)


def _graded_food(amount: TypedAmount, catalogue: Catalogue) -> Purchase | None:
    """Organic carrots have a line of their own, but they are carrots in the pantry."""
    words = [word for word in amount.words.split() if not GRADES.issuperset(phrase_key(word).split())]
    plain = _plain_food(" ".join([amount.said, *words]), catalogue) if words else None
    # A grade may be part of another food's name: fresh yeast is not the dried yeast that "yeast" means.
    as_typed = known_in(f"{amount.said} {amount.words}", catalogue)
    return plain if plain and [each.food for each in as_typed] == [plain.food] else None


def _key(words: str) -> str:
    key = KEPT + (phrase_key(words) or words)
    return key if len(key) <= LONGEST_KEY else KEPT + hashlib.sha256(key.encode()).hexdigest()
