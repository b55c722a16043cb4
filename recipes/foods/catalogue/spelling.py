"""Find the known word that a mistyped one stands for."""

import re
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, LCSseq

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.vocabulary import load_wording

# Short words are too often one letter from another food: batter and butter, pasty and pastry.
_LENGTHS = range(7, 20)
_VOWELS_ALIKE = str.maketrans("eiou", "aaaa")


def near_spellings(typed: str, known: Iterable[str], least: int, *, any_start: bool = False) -> list[str]:
    """The known words that are at least `least` per cent like it, nearest first.

    The first letter is seldom the wrong one, so it must match unless `any_start`.
    """
    words = [word for word in known if any_start or word[:1] == typed[:1]]
    found = process.extract(typed, words, scorer=fuzz.ratio, score_cutoff=least, limit=None)
    # Ties go by the word, so that a set's order decides nothing.
    return [word for _, word in sorted(((score, word) for word, score, _ in found), reverse=True)]


def nearest_spelling(typed: str, known: Iterable[str], least: int, *, any_start: bool = False) -> str:
    return next(iter(near_spellings(typed, known, least, any_start=any_start)), "")


def is_one_letter_off(typed: str, meant: str) -> bool:
    """Doubled letters aside. "Purines" is further than that from "prunes"."""
    return LCSseq.distance(*(re.sub(r"(.)\1", r"\1", word) for word in (typed, meant))) <= 1


def meant_word(key: str, catalogue: Catalogue) -> str:
    """The gate's strict rule: "mozzarella" for "mozzarrella", and nothing when there is any doubt."""
    if len(key) not in _LENGTHS or not _is_plain(key):
        return ""
    wording, names = load_wording(), catalogue.name_words
    if key in names or key in wording.dishes or key in wording.sections:
        return ""
    found = process.extract(
        key, _about_as_long(len(key), names), scorer=OSA.distance, score_cutoff=1, limit=None
    )
    near = [word for word, _, _ in found if not _has_a_new_ending(word, key)]
    if len(near) != 1:
        return ""
    word = near[0]
    # A correction may add a food's labels, but never lift any.
    return word if _is_a_likely_slip(key, word) and word not in wording.qualifiers else ""


@lru_cache(maxsize=64)
def _about_as_long(length: int, names: frozenset[str]) -> list[str]:
    """The known words that one edit could reach. Comparing with every word is several times slower."""
    words = names.union(load_wording().roles)
    return [word for word in words if abs(len(word) - length) <= 1 and _is_plain(word)]


def _has_a_new_ending(word: str, typed: str) -> bool:
    """One more letter at the end makes another word, unless it doubles the last."""
    return word[:-1] == typed and word[-1] != typed[-1]


def _is_plain(word: str) -> bool:
    return word.isascii() and word.isalpha()


def _is_a_likely_slip(typed: str, meant: str) -> bool:
    """Of two words one edit apart: letters swapped, or inside it one more, one fewer or another vowel."""
    if typed[0] != meant[0]:
        return False
    if sorted(typed) == sorted(meant):
        return True
    is_another_vowel = typed.translate(_VOWELS_ALIKE) == meant.translate(_VOWELS_ALIKE)
    return typed[-1] == meant[-1] and (len(typed) != len(meant) or is_another_vowel)
