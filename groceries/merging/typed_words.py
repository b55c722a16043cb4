"""The word lists of `typed_words.toml`, by the keys that words are looked up by."""

import tomllib
from pathlib import Path

from recipes.foods import phrase_key

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _keys(phrases: str) -> frozenset[str]:
    return frozenset(map(phrase_key, phrases.split()))


def _aisles(table: str) -> dict[str, str]:
    return {key: aisle for aisle, phrases in _DATA[table].items() for key in sorted(_keys(phrases))}


UNDERSTOOD = _keys(_DATA["understood"])
PREPARATION = _keys(_DATA["preparation"])
GRADES = _keys(_DATA["grades"])
NAMED_BY_A_NUMBER = _keys(_DATA["named_by_a_number"])
REMARKS = _keys(_DATA["remarks"])
FLAVOURED_AISLES = frozenset(_DATA["flavoured_aisles"])
UNFLAVOURING_AISLES = frozenset(_DATA["unflavouring_aisles"])
PAIRINGS = frozenset(map(frozenset, _DATA["pairings"]))
SAME = {food: _keys(phrases) for food, phrases in _DATA["same"].items()}
AISLE_ANYWHERE = _aisles("aisle_anywhere")
AISLE_OF_THING = _aisles("aisle_of_thing")
