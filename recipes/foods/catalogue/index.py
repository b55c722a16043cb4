"""The foods that we know, by every name, and what a household has taught on top."""

import copy
import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from recipes.foods.catalogue.files import DATA, read_sections
from recipes.foods.catalogue.food import Food, Use
from recipes.foods.catalogue.tokens import openings, phrase_key


@dataclass(frozen=True)
class Teachings:
    """`names`: a phrase, and the foods that it is (none: not a food). `free_of`: what a product lacks."""

    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    free_of: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def doubts(self, use: Use) -> frozenset[str]:
        """What a food may still contain in the household's brand."""
        return use.may_contain.difference(self.free_of.get(use.product, ()))


class Catalogue:
    def __init__(self, foods: Iterable[Food], *, version: str = "", faults: Iterable[str] = ()) -> None:
        self.version = version
        self.faults = list(faults)
        self.built_in = self  # without anything taught
        self.teachings = Teachings()
        self.foods: dict[str, Food] = {}
        self.keys: dict[str, str] = {}
        self.taught_keys: dict[str, tuple[str, ...]] = {}
        for food in foods:
            if self.foods.setdefault(food.name, food) is not food:
                self.faults.append(f"{food.name} is defined twice")
        self._index_names()
        self._link_foods()
        # Cooks join and part words freely: "corn starch", "breadcrumbs", "bread crumbs".
        self.joined_keys = {key.replace(" ", ""): name for key, name in reversed(self.keys.items())}
        self.openings = openings(self.keys)
        self.name_words = frozenset(word for key in self.keys for word in key.split())
        self.taught_openings: frozenset[str] = frozenset()
        self._taught_names: re.Pattern[str] | None = None
        self._lineages: dict[str, frozenset[str]] = {}
        self._relatives: dict[str, frozenset[str]] = {}

    def _index_names(self) -> None:
        names = [(food.name, food.name) for food in self.foods.values()]
        for food in self.foods.values():
            names += [(alias, food.name) for alias in (food.plural, food.us, *food.aliases) if alias]
        for alias, name in names:
            if (owner := self.keys.setdefault(phrase_key(alias), name)) != name:
                self.faults.append(f'"{alias}" names both {owner} and {name}')

    def _link_foods(self) -> None:
        for food in self.foods.values():
            links = (food.parent, *food.made_from) if food.parent else food.made_from
            if all(link in self.foods for link in links):
                continue
            names = {link: self.keys.get(phrase_key(link)) for link in links}
            self.faults += [f"{food.name} refers to unknown {link}" for link in links if not names[link]]
            made_from = tuple(name for link in food.made_from if (name := names[link]))
            self.foods[food.name] = replace(food, parent=names.get(food.parent or ""), made_from=made_from)

    def find(self, phrase: str) -> Food | None:
        """The food that this whole phrase names."""
        return self.foods.get(phrase) or self.by_key(phrase_key(phrase))

    def by_key(self, key: str) -> Food | None:
        name = self.keys.get(key) or self.joined_keys.get(key.replace(" ", ""))
        return self.foods[name] if name else None

    def kinds(self, name: str) -> tuple[str, ...]:
        """The food, its parent, and so on up."""
        chain: list[str] = []
        step: str | None = name
        while step and step in self.foods and step not in chain:
            chain.append(step)
            step = self.foods[step].parent
        return tuple(chain)

    def lineage(self, name: str) -> frozenset[str]:
        """The food, what it is a kind of and what it is made from, all the way up."""
        if name not in self.foods:
            return frozenset({name})
        if name not in self._lineages:
            seen, waiting = set(), [name]
            while waiting:
                if (step := waiting.pop()) not in seen:
                    seen.add(step)
                    food = self.foods[step]
                    waiting += (food.parent, *food.made_from) if food.parent else food.made_from
            self._lineages[name] = frozenset(seen)
        return self._lineages[name]

    def describes(self, name: str, word: str, *, after: bool) -> bool:
        """Whether one of the food's own names has this word, at its end (`after`) or before that."""
        food = self.foods[name]
        names = (phrase_key(alias).split() for alias in (food.name, food.us, *food.aliases))
        return any(word in (words[-1:] if after else words[:-1]) for words in names)

    def relatives(self, name: str) -> frozenset[str]:
        """Every food that has this one in its lineage."""
        if name not in self._relatives:
            self._relatives[name] = frozenset(other for other in self.foods if name in self.lineage(other))
        return self._relatives[name]

    def taught(self, teachings: Teachings) -> "Catalogue":
        """This catalogue with more taught names and brands. The foods themselves are shared."""
        overlay = copy.copy(self)
        free_of = dict(self.teachings.free_of)
        for name, traits in teachings.free_of.items():
            free_of[name] = free_of.get(name, frozenset()) | frozenset(traits)
        overlay.teachings = Teachings({**self.teachings.names, **teachings.names}, free_of)
        overlay.taught_keys = dict(self.taught_keys)
        for phrase, names in teachings.names.items():
            key, foods = phrase_key(phrase), [self.find(name) for name in names]
            # A name that the catalogue has gained since is both its food and what was taught.
            if known := self.by_key(key):
                foods.insert(0, known)
            # A lesson that names a food we no longer have would hide that food's allergens.
            if key and all(foods):
                overlay.taught_keys[key] = tuple(dict.fromkeys(food.name for food in foods if food))
        overlay.taught_openings = openings(overlay.taught_keys)
        if overlay.taught_keys:
            overlay._taught_names = re.compile(f" (?:{'|'.join(map(re.escape, overlay.taught_keys))}) ")
        return overlay

    def without_brands(self) -> "Catalogue":
        names_only = copy.copy(self)
        names_only.teachings = Teachings(self.teachings.names)
        return names_only

    def has_taught_name(self, keys: str) -> bool:
        """`keys` are a text's word keys, each between spaces."""
        return bool(self._taught_names and self._taught_names.search(keys))


def version_of(package: Path) -> str:
    """A digest of all the reader's code and data, so that any change has stored recipes read again."""
    digest = hashlib.sha256()
    for path in sorted(package.rglob("*")):
        if path.suffix in (".py", ".toml", ".csv", ".txt"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def load_catalogue() -> Catalogue:
    foods, faults = read_sections(DATA)
    return Catalogue(foods, version=version_of(DATA.parent), faults=faults)
