"""Which food will do for which. The pairs are in the catalogue's `stand_ins.toml`."""

import tomllib
from collections import defaultdict
from functools import cache
from itertools import permutations
from typing import Any

from recipes.foods import DATA


@cache
def facts() -> dict[str, Any]:
    return tomllib.loads((DATA / "stand_ins.toml").read_text(encoding="utf-8"))


def listed_for(have: str) -> frozenset[str]:
    """The other foods that a cook would use this one for, whoever is eating."""
    return _pairs().get(have, frozenset())


@cache
def _pairs() -> dict[str, frozenset[str]]:
    needs: dict[str, set[str]] = defaultdict(set)
    for group in facts()["alike"]:
        for have, need in permutations(group, 2):
            needs[have].add(need)
    for general, kinds in facts()["kinds"].items():
        needs[general].update(kinds)
        for kind in kinds:
            needs[kind].add(general)
    for have, others in facts()["one_way"].items():
        needs[have].update(others)
    return {have: frozenset(names) for have, names in needs.items()}
