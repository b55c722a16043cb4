"""A recipe as the rules of this folder read it: its name, its tags and the foods in one serving."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.lines.line import Line

# Less of a food than this in a serving is a seasoning or a garnish.
HELPING_G = 20
# Of meat or fish whose line gives no weight.
_USUAL_CUT_G = 140

listed_key = cache(phrase_key)


def says(key: str, phrases: Iterable[str]) -> bool:
    """Whether a text, as `phrase_key` gives it, has one of these as whole words."""
    return any(f" {listed_key(phrase)} " in f" {key} " for phrase in phrases)


@dataclass(frozen=True)
class Part:
    """One food of one line."""

    kinds: tuple[str, ...]
    aisle: str
    grams: float  # In a serving; 0 when the line gives no amount.
    line_key: str
    optional: bool

    def nearest_in(self, names: Collection[str]) -> str | None:
        return next((kind for kind in self.kinds if kind in names), None)


@dataclass(frozen=True)
class Serving:
    title: str
    tags: tuple[str, ...]
    lines: tuple[Line, ...]
    parts: tuple[Part, ...]

    @classmethod
    def of(
        cls, title: str, tags: Sequence[str], lines: Sequence[Line], servings: float, catalogue: Catalogue
    ) -> "Serving":
        parts = []
        for line in lines:
            for portion in line.portions:
                aisle = catalogue.foods[portion.food].aisle
                grams = (portion.grams or 0) / (servings or 1)
                if not grams and aisle in ("meat", "fish") and not line.to_taste and portion.quantity:
                    grams = _USUAL_CUT_G
                kinds = catalogue.kinds(portion.food)
                parts.append(Part(kinds, aisle, grams, phrase_key(line.text), line.optional))
        return cls(title, tuple(phrase_key(tag) for tag in tags), tuple(lines), tuple(parts))

    @property
    def needed(self) -> list[Part]:
        return [part for part in self.parts if not part.optional]

    def is_tagged(self, tags: Collection[str]) -> bool:
        return any(says(own, tags) for own in self.tags)

    def has_helping_of(self, foods: Collection[str]) -> bool:
        return sum(part.grams for part in self.needed if part.nearest_in(foods)) >= HELPING_G
