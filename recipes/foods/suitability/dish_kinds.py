"""The kind of dish that a title names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from recipes.foods.catalogue.files import read_data
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.suitability.serving import listed_key

MOST_DAYS = 3


@dataclass(frozen=True)
class DishKind:
    words: Sequence[str] = ()
    last_words: Sequence[str] = ()
    keeps_days: int = MOST_DAYS
    freezes: bool = False
    wilts: bool = False
    months: Sequence[int] = ()


_DATA = read_data("dish_kinds")
_KINDS = [DishKind(**table) for table in _DATA["kinds"].values()]
NO_KIND = DishKind()


def kind_of(title: str) -> DishKind:
    """The name in brackets, or after a colon or a dash, is tried when the first names no kind."""
    for name in re.split(r"[(:|]| [-–—] ", title):
        kind = _kind_named(name)
        if kind is not NO_KIND:
            return kind
    return NO_KIND


def _kind_named(name: str) -> DishKind:
    words = [word for word in phrase_key(name).split() if word not in _DATA["padding"]]
    head = f" {' '.join(takewhile(lambda word: word not in _DATA['trimmings'], words))} "
    best, best_place = NO_KIND, (0, 0)
    for kind in _KINDS:
        final = [word for word in kind.last_words if head.endswith(f" {listed_key(word)} ")]
        for word in (*kind.words, *final):
            key = f" {listed_key(word)} "
            start = head.rfind(key)
            # Of two that end together, the longer: "noodle soup" before "soup".
            place = (start + len(key), len(key))
            if start >= 0 and place > best_place:
                best, best_place = kind, place
    return best
