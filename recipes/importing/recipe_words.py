"""The word lists of `recipe_words.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from recipes.foods import DATA


@cache
def _lists() -> dict[str, Any]:
    """Read as one document, so that a name in both files is an error."""
    files = (DATA / "notes.toml", Path(__file__).with_suffix(".toml"))
    return tomllib.loads("\n".join(file.read_text("utf-8") for file in files))


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(word.replace("-", " ") for word in _lists()[name].split())


def table(name: str) -> dict[str, str]:
    return dict(_lists()[name])


@cache
def any_of(*names: str) -> re.Pattern[str]:
    """Matches a whole word or phrase from these lists."""
    listed = sorted(word for name in names for word in words(name))
    return re.compile(rf"\b(?:{'|'.join(listed)})\b", re.I)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.casefold())


def ends_with(name: str, text: str) -> bool:
    return not words(name).isdisjoint(words_of(text)[-1:])


def ends_the_recipe(row: str) -> bool:
    """Whether this is a heading such as "12 comments" or "You may also like"."""
    name = " ".join(words_of(row))
    if len(name.split()) > 8 or row.endswith("."):
        return False
    return bool(any_of("after_the_recipe").match(name) or any_of("readers").search(name))
