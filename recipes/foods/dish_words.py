"""What kind of dish a title or a publisher's categories name. The words are in `data/dishes.toml`."""

import re
import unicodedata
from functools import cache

from recipes.foods.catalogue.files import read_data

# What follows these describes the dish: "steak with pepper sauce" is no sauce.
_TRIMMINGS = re.compile(r"\s(?:with|w/|in|over|for|from|al|alla|au|con|on(?! the cob))\s|\s[-–—|]\s|[(\[{]")


def dish_name(title: str) -> str:
    """The title in plain lower case, without what the dish comes with."""
    return _TRIMMINGS.split(_plain(title[:300]))[0]


def dish_kind(name: str) -> str:
    """A key of `[dishes]`, or "". A food named last is the dish: "coffee-rubbed steak" is no drink."""
    patterns = _patterns("dishes") | {"": _patterns("foods")["hearty"]}
    named = [(m.end(), -m.start(), kind) for kind, words in patterns.items() for m in words.finditer(name)]
    return max(named)[2] if named else ""


def is_paired(name: str) -> bool:
    """Whether something hearty comes before an "and". Sausage and mash is a meal, whatever comes second."""
    first, *others = re.split(r" and | & ", name)
    return bool(others) and "hearty" in kinds_named("foods", first)


def kinds_named(table: str, text: str) -> set[str]:
    """The keys of that table which have a word in the text."""
    text = _plain(text)
    return {kind for kind, words in _patterns(table).items() if words.search(text)}


def categories_among(tags: list[str]) -> set[str]:
    """Only tags that are a category and no more: "Sauces & dips" is one, and "soy sauce" is not."""
    parts = [part.strip() for tag in tags for part in re.split(r"[,/&>]| and ", _plain(tag))]
    names = [re.sub(r" (recipe|idea)s?$", "", part) for part in parts]
    return {kind for kind, words in _patterns("categories").items() if any(map(words.fullmatch, names))}


def _plain(text: str) -> str:
    bare = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.sub(r"(?<=\w)[-_](?=\w)", " ", bare)


@cache
def _patterns(table: str) -> dict[str, re.Pattern[str]]:
    kinds = read_data("dishes")[table]
    longest_first = {kind: sorted(words.split(", "), key=len, reverse=True) for kind, words in kinds.items()}
    return {kind: re.compile(rf"\b(?:{'|'.join(words)})(?:e?s)?\b") for kind, words in longest_first.items()}
