"""Which dish a title names: "Cheesy taco soup" is a soup, and "Taco seasoning" is no dish at all."""

import re
from functools import lru_cache
from itertools import takewhile

from plans.routines.theme_words import DISHES, MAY_FOLLOW, OTHER_THINGS, SIDES_BEGIN, DishKind
from recipes.foods import clean, phrase_key

_BREAK = re.compile(r"[()\[\]|:!]|\s[-–—]+\s")


def has_phrase(text: str, phrase: str) -> bool:
    return f" {phrase} " in f" {text} "


@lru_cache(maxsize=20_000)
def names_in(title: str) -> tuple[str, ...]:
    """The keys of a title's names, without what each comes with. Brackets often hold a second name."""
    names = []
    for part in _BREAK.split(clean(title)):
        words = phrase_key(part).split()
        names.append(" ".join(takewhile(lambda word: word not in SIDES_BEGIN, words)))
    return tuple(filter(None, names))


def is_titled(title: str, kind: DishKind) -> bool:
    return any(
        _is_the_dish(name, title_name, leads=name in kind.leading)
        for title_name in names_in(title)
        for name in kind.names
    )


@lru_cache(maxsize=20_000)
def names_a_dish_or_part(title: str) -> bool:
    """Whether the title says for itself what the recipe is, so that a tag cannot."""
    return any(_has_a_dish(name, at_end=True) for name in names_in(title))


def _is_the_dish(name: str, title_name: str, *, leads: bool) -> bool:
    _, found, rest = f" {title_name} ".rpartition(f" {name} ")
    if not found:
        return False
    following = rest.split()
    if not following:
        return True
    if following[0] == "and":
        # "Curry and rice" is a curry, but "Chilli and lime chicken" is no chilli.
        return len(following) == 2 and not _has_a_dish(following[1])
    return (leads or following[0] in MAY_FOLLOW) and not _has_a_dish(rest.strip())


def _has_a_dish(words: str, *, at_end: bool = False) -> bool:
    words = words.removesuffix(" recipe")
    if words.rpartition(" ")[2] in OTHER_THINGS:
        return True
    if at_end:
        return any(f" {words}".endswith(f" {name}") for name in DISHES)
    # A bowl is only how a dish is served: "Stir-fry bowls".
    return any(has_phrase(words, name) for name in DISHES if name != "bowl" and name not in MAY_FOLLOW)
