"""Which field of a recipe a label stands for, by the names in `labels.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_UNIT = re.compile(
    r"[(\[]([^()\[\]]*)[)\]]|(?<=[a-z])(?:[ _]in)?[ _](min(?:ute)?s?|h(?:ou)?rs|m?g|kcal|kj)$", re.I
)
_LONGEST = 100


def fields_of(labels: Iterable[str]) -> list[str]:
    """The field of each of a recipe's labels, or "" for one that is not known."""
    names = [name_of(label) for label in labels]
    fields = [_fields().get(name, "") for name in names]
    for name, meaning in _data()["second_meanings"].items():
        rivals = {other for other, field in zip(names, fields, strict=True) if field == _fields()[name]}
        if len(rivals) > 1:
            fields = [meaning if other == name else field for other, field in zip(names, fields, strict=True)]
    return fields


def rank_of(label: str) -> int:
    """Lower for a name that more surely means its field."""
    return _ranks().get(name_of(label), len(_ranks()))


def unit_in(label: str) -> str:
    unit = _UNIT.search(label[:_LONGEST])
    return (unit[1] or unit[2] or "").removeprefix("in ") if unit else ""


def may_hold_a_remark(label: str) -> bool:
    return name_of(label) in label_words("remarks")


@cache
def label_words(name: str) -> frozenset[str]:
    return frozenset(_data()["words"][name].split())


@lru_cache(maxsize=1000)
def name_of(label: str) -> str:
    """The same for every way of writing one label."""
    words = unicodedata.normalize("NFKD", _UNIT.sub("", label[:_LONGEST].strip())).casefold()
    # "Step #2" is a step, and "Recipe #" is a number.
    words = re.sub(r"#? ?\d+|per serving", "", words).replace("#", "no")
    return re.sub(r"^recipe(?=..)", "", "".join(filter(str.isalpha, words)))


@cache
def _fields() -> dict[str, str]:
    listed = _data()["fields"]
    return {name.replace("-", ""): field for field, names in listed.items() for name in names.split()}


@cache
def _ranks() -> dict[str, int]:
    return {name: rank for rank, name in enumerate(_fields())}


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
