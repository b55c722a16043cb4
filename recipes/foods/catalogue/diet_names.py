"""The names that people have for diets, read from the data file."""

from dataclasses import dataclass
from functools import cache

from recipes.foods.catalogue.files import read_data


@dataclass(frozen=True)
class NamedDiet:
    shown: str
    diets: tuple[str, ...]
    allergens: tuple[str, ...]


@cache
def diet_names() -> dict[str, NamedDiet]:
    """By each name, in lower case and with spaces for hyphens: "keeps kosher"."""
    return _by("names")


@cache
def things_given_up() -> dict[str, NamedDiet]:
    """By what the diet does without: "mammal meat"."""
    return _by("without")


def _by(field: str) -> dict[str, NamedDiet]:
    return {
        name: NamedDiet(row["shown"], tuple(row.get("diets", ())), tuple(row.get("allergens", ())))
        for row in read_data("rules")["diets"]
        for name in row.get(field, ())
    }
