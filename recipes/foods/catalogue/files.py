"""Read the catalogue's section files and the USDA figures into foods."""

import csv
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from recipes.foods.catalogue.food import Food, Nutrients, Pack
from recipes.foods.catalogue.traits import TRAITS, is_of_another_mammal

DATA = Path(__file__).parent.parent / "data"

_PACK = re.compile(r"([a-z]+) (\d+(?:\.\d+)?) g(?: of (\d+))?")
_ANIMAL_TRAITS = {"dairy": "milk", "egg": "eggs"}
_COPIED = (
    "us",
    "plural",
    "parent",
    "aisle",
    "keeps_days",
    "each",
    "drained",
    "edible",
    "staple",
    "usda_near",
)
_FIELDS = {
    *_COPIED,
    "aliases",
    "made_from",
    "allergens",
    "may_contain",
    "animal",
    "alcohol",
    "pack",
    "cup_g",
    "usda",
}

Record = tuple[Nutrients, float | None]


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text(encoding="utf-8"))


def read_sections(folder: Path) -> tuple[list[Food], list[str]]:
    """The foods, and what was wrong. A faulty entry is left out, so lines that name it fail closed."""
    records = _read_usda(folder / "usda.csv")
    foods, faults = [], []
    for path in sorted((folder / "catalogue").glob("*.toml")):
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8"))
        except ValueError as error:
            faults.append(f"{path.name}: {error}")
            continue
        defaults = tables.pop("defaults", {})
        for name, table in tables.items():
            try:
                foods.append(_food(name, defaults | table, records))
            except (TypeError, ValueError) as error:
                faults.append(f"{path.name}: {name}: {error}")
    return foods, faults


def _read_usda(path: Path) -> dict[str, Record]:
    with path.open(encoding="utf-8", newline="") as file:
        return {
            key: (Nutrients(*(float(figure or 0) for figure in figures)), float(cup) if cup else None)
            for key, _, *figures, cup in list(csv.reader(file))[1:]
        }


@cache
def _shared(words: frozenset[str]) -> frozenset[str]:
    return words


def _labels(words: Iterable[str]) -> frozenset[str]:
    return _shared(frozenset(words))


def _pack(text: str | None) -> Pack | None:
    if not text:
        return None
    if not (found := _PACK.fullmatch(text)):
        raise ValueError(f'pack "{text}" should read like "can 400 g" or "pack 360 g of 8"')
    return Pack(found[1], float(found[2]), int(found[3]) if found[3] else None)


def _food(name: str, table: dict[str, Any], records: dict[str, Record]) -> Food:
    if strays := table.keys() - _FIELDS:
        raise ValueError(f"unknown field {', '.join(sorted(strays))}")
    allergens, animal = _labels(table.get("allergens", ())), _labels(table.get("animal", ()))
    may_contain = _labels(table.get("may_contain", ()))
    contains = {*allergens, *(_ANIMAL_TRAITS.get(word, word) for word in animal)} - {"shellfish"}
    if table.get("alcohol"):
        contains.add("alcohol")
    if is_of_another_mammal(contains):
        contains.add("mammal")
    if strays := (contains | may_contain) - TRAITS:
        raise ValueError(f"unknown label {', '.join(sorted(strays))}")
    nutrients, cup_g = records.get(table.get("usda", ""), (None, None))
    return Food(
        name=name,
        aliases=tuple(table.get("aliases", ())),
        made_from=tuple(table.get("made_from", ())),
        allergens=allergens,
        may_contain=may_contain,
        animal=animal,
        contains=_labels(contains),
        pack=_pack(table.get("pack")),
        cup_g=table.get("cup_g", cup_g),
        usda=table.get("usda", ""),
        nutrients=nutrients,
        **{field: table[field] for field in _COPIED if field in table},
    )
