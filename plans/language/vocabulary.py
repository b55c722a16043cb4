"""Reads the word lists in `data/`, and cuts text into the words that they are looked up by."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from recipes.foods import diet_names, things_given_up

Phrases = dict[tuple[str, ...], tuple[str, str]]  # By its words, each phrase's kind and value.

DATA = Path(__file__).parent / "data"

_NUMBER = r"(?<![^\s(])-\d+(?=\s)|\d+(?:st|nd|rd|th)\b|\d+(?:\.\d+)?"
_SIGN = r"[,():=&/+@–—❌🚫]|(?<!\S)-+(?!\S)"
_WORD = re.compile(rf"{_NUMBER}|'s\b|[^\W\d_]+(?:'(?!s\b)[^\W\d_]+)*|{_SIGN}", re.IGNORECASE)


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def _by_phrase(table: dict[str, str]) -> dict[str, str]:
    return {" ".join(phrase.split()): name for name, text in table.items() for phrase in text.split(",")}


_SHARED, _CHAT = read_data("words"), read_data("chat_words")
_SPELLINGS = _by_phrase(_SHARED["spellings"])
LISTS = {name: frozenset(_by_phrase({name: text})) for name, text in _SHARED["lists"].items()}
NEGATED = _SHARED["negated"]
ALLERGENS_OF = {word: tuple(names.split()) for word, names in _by_phrase(_SHARED["allergens"]).items()}
DIETS_OF = diet_names()
DIET_WITHOUT = _by_phrase(_SHARED["diet_without"])
DIET_WITHOUT |= {thing: diet.diets[0] for thing, diet in things_given_up().items()}
AVOID_AS = _by_phrase(_SHARED["avoid_as"])
PLACES = _by_phrase(_CHAT["places"])
ASKED_AS = _by_phrase(_CHAT["asked_as"])
LETTERS = _by_phrase(_SHARED["letters"])
MASKS = _by_phrase(_CHAT["masks"])


@cache
def kinds(*names: str) -> frozenset[str]:
    """The kinds of mark in some names, where a name in capitals is one of the groups in words.toml."""
    each = " ".join(names).split()
    return frozenset(each).union(*(kinds(_SHARED["groups"][name]) for name in each if name.isupper()))


def words_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word in its plain spelling, and where it was typed. "Can't" is two words in one place."""
    for found in _WORD.finditer(text):
        for word in _SPELLINGS.get(found[0].lower(), found[0].lower()).split():
            if word not in LISTS["ignored"]:
                yield word, found.start(), found.end()


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def key_of(phrase: str) -> tuple[str, ...]:
    return tuple(stem(word) for word, _, _ in words_in(phrase))


def _phrases(data: dict[str, Any]) -> Phrases:
    phrases: Phrases = {}
    for kind, entry in data["phrases"].items():
        by_value = {"": entry} if isinstance(entry, str) else entry
        phrases |= {key_of(phrase): (kind, value) for phrase, value in _by_phrase(by_value).items()}
    return phrases


NOTE_WORDS = _phrases(_SHARED) | {(",",): ("comma", "")}
NOTE_WORDS |= {key_of(name): ("food", "") for name in (*ALLERGENS_OF, *DIET_WITHOUT, *AVOID_AS)}
NOTE_WORDS |= {key_of(name): ("diet", name) for name in sorted(DIETS_OF, key=len, reverse=True)}
CHAT_WORDS = NOTE_WORDS | _phrases(_CHAT)
