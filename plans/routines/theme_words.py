"""Reads `themes.toml`. Every word and name here is a key from `phrase_key`."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from recipes.foods import phrase_key

_DATA = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class DishKind:
    """The data file explains the fields."""

    name: str
    names: frozenset[str]
    leading: frozenset[str] = frozenset()
    by_tag: bool = False
    built_on: str = ""
    unless: tuple[str, ...] = ()


def _keys(phrases: Iterable[str]) -> frozenset[str]:
    return frozenset(map(phrase_key, phrases))


def _dish_kinds(rows: list[dict[str, Any]]) -> dict[str, DishKind]:
    broad: dict[str, DishKind] = {}
    narrow: dict[str, DishKind] = {}
    for row in rows:
        leading, same = _keys(row.get("leading", ())), _keys([row["names"][0], *row.get("same", ())])
        kind = DishKind(
            name=phrase_key(row["names"][0]),
            names=_keys(row["names"]) | same | leading,
            leading=leading,
            by_tag=row.get("by_tag", False),
            built_on=row.get("built_on", ""),
            unless=tuple(row.get("unless", ())),
        )
        broad |= dict.fromkeys(same, kind)
        narrow |= {name: DishKind(name, frozenset([name]), leading & {name}) for name in kind.names}
    return narrow | broad


FILLERS = _keys(_DATA["fillers"])
PROTEINS = _keys(_DATA["proteins"])
NO_COOKING_OPENERS = _keys(_DATA["no_cooking"]["opening"])
BOUGHT_MEALS = _keys(_DATA["no_cooking"]["bought"])
MEALS_OUT = _keys(_DATA["no_cooking"]["out"])
SIDES_BEGIN = _keys(_DATA["titles"]["sides_begin"])
MAY_FOLLOW = _keys(_DATA["titles"]["may_follow"])
OTHER_THINGS = _keys(_DATA["titles"]["other_things"])
DISHES = _dish_kinds([*_DATA["dishes"], *({"names": [name]} for name in _DATA["other_dishes"]["names"])])
CUISINES = {phrase_key(name): _keys([name, *within]) for name, within in _DATA["cuisines"].items()}
CUISINES = {name: frozenset([name]) for names in CUISINES.values() for name in names} | CUISINES
MOODS = {name: tuple(_keys(row["kinds"])) for row in _DATA["moods"] for name in _keys(row["names"])}
MANNER_NAMES = {manner: _keys([manner, *others]) for manner, others in _DATA["manners"].items()}
MANNERS = {name: manner for manner, names in MANNER_NAMES.items() for name in names}
