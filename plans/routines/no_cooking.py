"""Words which say that nobody cooks: "takeaway", "we're eating out"."""

import re

from plans.routines.theme_words import BOUGHT_MEALS, MEALS_OUT, NO_COOKING_OPENERS
from plans.routines.themes import read_theme
from recipes.foods import phrase_key

_OPENING_WORDS = {word for opener in NO_COOKING_OPENERS for word in opener.split()}
_BOUGHT = re.compile(rf"^(?:{'|'.join(BOUGHT_MEALS)})\b|\b(?:{'|'.join(BOUGHT_MEALS)})$")
_MADE_AT_HOME = re.compile(r"\b(?:style|home ?made)\b")


def means_no_cooking(words: str) -> bool:
    """For the whole table. "Sam is eating out" and "takeaway-style curry" leave a meal to cook."""
    rest = phrase_key(words).split()
    while rest and rest[0] in _OPENING_WORDS and " ".join(rest) not in MEALS_OUT:
        rest.pop(0)
    key = " ".join(rest)
    if key in MEALS_OUT or key in BOUGHT_MEALS:
        return True
    food, is_bought = _BOUGHT.subn("", key)
    return bool(is_bought) and not _MADE_AT_HOME.search(key) and read_theme(food.strip()).is_known
