"""Name each timer of a step by what is cooking."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from mealplanner.sentences import listed
from recipes.cooking.timers import Timer, timers_in
from recipes.foods import Catalogue, Mention

_MOST_TIMERS = 12  # In one step.
_SENTENCE_START = re.compile(r"(?<=[.!?;]) |\n")
# These are done to the whole dish, whatever was last put on it.
_WHOLE_DISH = re.compile(
    r"\b(bake|oven|chill|refrigerate|freeze|cool|rise|prove|proof|rest|stand|knead)\b", re.I
)
_BACKGROUND_AISLES = ("spices", "condiments", "baking", "household", "none")
_BACKGROUND_KINDS = frozenset({"oil", "butter", "stock"})


@dataclass(frozen=True)
class NamedTimer:
    words: str
    seconds: int
    name: str  # "Rice and peas". Empty where it is the dish as a whole.


def named_timers(text: str, mentions: Sequence[Mention], catalogue: Catalogue) -> list[NamedTimer]:
    timers = timers_in(text)
    if not timers:
        return []
    foods = [mention for mention in mentions if not _is_background(mention, catalogue)]
    starts = [0, *(found.end() for found in _SENTENCE_START.finditer(text))]
    named, since = [], 0
    for timer in islice(timers, _MOST_TIMERS):
        cooking = _cooking(timer, text, foods, starts, since)
        names = {food.food: text[food.start : food.end] for food in cooking}
        name = listed([name.lower() if name.istitle() else name for name in islice(names.values(), 2)])
        named.append(NamedTimer(timer.words, timer.seconds, name[:1].upper() + name[1:]))
        since = timer.start
    return named


def _is_background(mention: Mention, catalogue: Catalogue) -> bool:
    """Nobody sets a timer for the salt or the oil."""
    is_seasoning = catalogue.foods[mention.food].aisle in _BACKGROUND_AISLES
    return is_seasoning or not _BACKGROUND_KINDS.isdisjoint(catalogue.kinds(mention.food))


def _cooking(
    timer: Timer, text: str, foods: Sequence[Mention], starts: list[int], since: int
) -> list[Mention]:
    """The foods of its own clause, or else of its sentence, or else of the sentence before."""
    *_, previous, start = [0, *(start for start in starts if start <= timer.start)]
    whole_dish = _WHOLE_DISH.search(text, max(start, since), timer.start)
    if whole_dish and whole_dish[0].lower() != "oven":
        openings = [whole_dish.end()]
    else:
        openings = [max(start, since), start] + ([] if whole_dish else [previous])
    for opening in openings:
        if cooking := [food for food in foods if opening <= food.start < timer.start]:
            return cooking
    return []
