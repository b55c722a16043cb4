"""Reads the word lists in `data/`, and cuts text into the words that they are looked up by."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipes.foods import diet_names, things_given_up

Key = tuple[str, ...]

_WORD = re.compile(
    r"""(?<![^\s(])-\d+(?=\s) | \d+(?:st|nd|rd|th)\b | \d+(?:\.\d+)?  # numbers and dates
    | 's\b | [^\W\d_]+(?:'(?!s\b)[^\W\d_]+)*                          # words
    | [,():=&/+@–—❌🚫] | (?<!\S)-+(?!\S)                               # signs""",
    re.VERBOSE | re.IGNORECASE,
)


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text(encoding="utf-8"))


def listed_in(text: str) -> list[str]:
    return [" ".join(phrase.split()) for phrase in text.split(",")]


def _by_phrase(table: Mapping[str, str]) -> dict[str, str]:
    return {phrase: name for name, phrases in table.items() for phrase in listed_in(phrases)}


_SHARED, _CHAT = read_data("words"), read_data("chat_words")
_IGNORED = frozenset(listed_in(_SHARED["ignored"]))
_SPELLINGS = _by_phrase(_SHARED["spellings"])

BRIDGES = frozenset(listed_in(_SHARED["bridges"]))
LISTS = {name: frozenset(listed_in(phrases)) for name, phrases in _SHARED["lists"].items()}
ALLERGENS_OF = {word: tuple(names.split()) for word, names in _by_phrase(_SHARED["allergens"]).items()}
DIETS_OF = diet_names()
DIET_WITHOUT = _by_phrase(_SHARED["diet_without"])
DIET_WITHOUT |= {thing: diet.diets[0] for thing, diet in things_given_up().items()}
AVOID_AS = _by_phrase(_SHARED["avoid_as"])
PLACES = _by_phrase(_CHAT["places"])
ASKED_AS = _by_phrase(_CHAT["asked_as"])
DISH_WORDS = frozenset(listed_in(_SHARED["phrases"]["dish"]))


def words_in(text: str) -> Iterator[tuple[str, int, int]]:
    """Each word in its plain spelling, and where it was typed. "Can't" is two words in one place."""
    for found in _WORD.finditer(text):
        typed = found[0].lower()
        if typed not in _IGNORED:
            for word in _SPELLINGS.get(typed, typed).split():
                yield word, found.start(), found.end()


def stem(word: str) -> str:
    return word.removesuffix("s") if len(word) > 3 else word


def key_of(phrase: str) -> Key:
    return tuple(stem(word) for word, _, _ in words_in(phrase))


@dataclass(frozen=True)
class Vocabulary:
    phrases: Mapping[Key, tuple[str, str]]  # Each one's kind and value.
    negated: Mapping[str, str]


def _phrases(data: Mapping[str, Any]) -> dict[Key, tuple[str, str]]:
    phrases = {}
    for kind, entry in data["phrases"].items():
        by_value = {"": entry} if isinstance(entry, str) else entry
        phrases |= {key_of(phrase): (kind, value) for phrase, value in _by_phrase(by_value).items()}
    return phrases


_FOR_NOTES = _phrases(_SHARED) | {(",",): ("comma", "")}
_FOR_NOTES |= {key_of(name): ("food", "") for name in (*ALLERGENS_OF, *DIET_WITHOUT, *AVOID_AS)}
_FOR_NOTES |= {key_of(name): ("diet", name) for name in DIETS_OF}

NOTE_WORDS = Vocabulary(_FOR_NOTES, _SHARED["negated"])
CHAT_WORDS = Vocabulary(_FOR_NOTES | _phrases(_CHAT), _SHARED["negated"] | _CHAT["negated"])
