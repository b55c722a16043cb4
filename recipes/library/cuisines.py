"""Tells cuisines from the other words that publishers put in that field, such as "Best" and "Cake"."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from recipes.foods import ORIGIN, is_everyday, kinds_named, load_catalogue, load_wording, phrase_key

_WORD = re.compile(r"[^\W_]+")
_OF_A_PEOPLE = re.compile(r"(?:an|ese|ish|i|ic)$", re.I)


def labels_in(field: str) -> list[str]:
    return [label.strip() for label in re.split(r"[,;/|]", field) if label.strip()]


@lru_cache(maxsize=2000)
def cuisine_in(label: str) -> str:
    """ "Greek" of "Easy Greek-inspired dinners". Empty if it names none."""
    if phrase_key(label) in _listed("cuisines"):
        return label
    names = [word for word in _WORD.finditer(label) if _may_name_a_cuisine(word[0])]
    return label[names[0].start() : names[-1].end()] if names else ""


def _may_name_a_cuisine(word: str) -> bool:
    """No list holds every people and region, so any word may that is not known as something else."""
    key, wording = phrase_key(word), load_wording()
    if key in _listed("cuisines"):
        return True
    if key in _listed("others") or not word.isalpha():
        return False
    if key in wording.roles:
        return wording.roles[key] == ORIGIN
    if key in wording.dishes or kinds_named("dishes", word) or load_catalogue().find(word):
        return False
    return bool(_OF_A_PEOPLE.search(word)) or not is_everyday(key)


@cache
def _listed(name: str) -> frozenset[str]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return frozenset(phrase_key(words.replace("-", " ")) for words in lists[name].split())
