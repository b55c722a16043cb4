"""Where to look in a shop for a line that is kept in a person's words. A guess here loses nothing."""

import re
from collections.abc import Iterator
from itertools import takewhile

from groceries.merging.typed_words import AISLE_ANYWHERE, AISLE_OF_THING, REMARKS
from recipes.foods import Catalogue, nearest_spelling, phrase_key

LONGEST_NAME = 4  # words
LEAST_LIKENESS = 85
_OPENS_A_REMARK = re.compile(r"[(,;:]| [-–—] ")


def aisle_for(words: str, catalogue: Catalogue) -> str:
    """A catalogue aisle, or "". English names end in the thing itself: apple juice is a juice."""
    padded = f" {phrase_key(words)} "
    for key, aisle in AISLE_ANYWHERE.items():
        if f" {key} " in padded:
            return aisle
    for name in _names_from_the_end(_without_remarks(words)):
        food = catalogue.by_key(name)
        aisle = AISLE_OF_THING.get(name) or (food.aisle if food else "")
        if aisle:
            return aisle
    meant = nearest_spelling(" ".join(_without_remarks(words)), catalogue.keys, LEAST_LIKENESS)
    return catalogue.foods[catalogue.keys[meant]].aisle if meant else ""


def _without_remarks(words: str) -> list[str]:
    keys = phrase_key(_OPENS_A_REMARK.split(words)[0]).split()
    named = keys[:1] + list(takewhile(lambda key: key not in REMARKS, keys[1:]))
    return [key for key in named if key.isascii() and key.isalpha()]


def _names_from_the_end(keys: list[str]) -> Iterator[str]:
    """The last thing named comes first, and of its names the longest."""
    for end in range(len(keys), 0, -1):
        for start in range(max(0, end - LONGEST_NAME), end):
            yield " ".join(keys[start:end])
