"""Whether a lot in the pantry, or an item on a list, is what someone calls by a name."""

from collections.abc import Mapping
from enum import IntEnum
from typing import TypeVar

from plans.models import PantryItem
from plans.pantry.stand_ins import listed_for
from plans.routines.titles import has_phrase
from recipes.foods import Catalogue, phrase_key, read_line

Thing = TypeVar("Thing")


class Likeness(IntEnum):
    NONE = 0
    RELATED = 1  # Condensed milk and coconut milk, to "milk".
    GOES_BY_IT = 2  # Skimmed milk.
    SAME = 3


def likeness(words: str, food: str, text: str, catalogue: Catalogue) -> Likeness:
    asked, key = _food_named(words, catalogue), phrase_key(words)
    if phrase_key(text) == key or (asked and asked == food):
        return Likeness.SAME
    if not asked:
        return Likeness.GOES_BY_IT if has_phrase(phrase_key(text), key) else Likeness.NONE
    if food not in catalogue.foods:
        return Likeness.RELATED if has_phrase(phrase_key(text), key) else Likeness.NONE
    is_a_kind = asked in catalogue.kinds(food) or phrase_key(food).endswith(f" {key}")
    if is_a_kind and asked in listed_for(food):
        return Likeness.GOES_BY_IT
    return Likeness.RELATED if is_a_kind else Likeness.NONE


def likeness_of_lot(words: str, lot: PantryItem, catalogue: Catalogue) -> Likeness:
    """Egg-free mayonnaise is not the mayonnaise."""
    as_a_food = likeness(words, lot.food, lot.product or lot.text, catalogue)
    is_another_product = lot.product and phrase_key(lot.product) != phrase_key(words)
    return min(as_a_food, Likeness.RELATED) if is_another_product else as_a_food


def closest(likenesses: Mapping[Thing, Likeness]) -> tuple[list[Thing], bool]:
    """The things that are most alike, and whether they are alike enough to act on."""
    best = max(likenesses.values(), default=Likeness.NONE)
    return [thing for thing, each in likenesses.items() if best and each == best], best > Likeness.RELATED


def _food_named(words: str, catalogue: Catalogue) -> str:
    """A line's reader knows that "peppers" are not pepper, but would take "baby milk" for milk."""
    found, portions = catalogue.find(words), read_line(words, catalogue).portions
    return (portions[0].food if portions else found.name) if found else ""
