"""The starter library: model-written recipes, kept as TOML files in `data/`. No Django here."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mealplanner.vocabulary import MEAL_TYPES
from recipes.foods import ROLES

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class StarterRecipe:
    slug: str
    title: str
    description: str
    cuisine: str
    meal_types: tuple[str, ...]
    tags: tuple[str, ...]
    servings: int
    prep_time_minutes: int
    cook_time_minutes: int
    total_time_minutes: int
    ingredients: tuple[str, ...]
    instructions: tuple[str, ...]
    role: str | None = None  # None: it is inferred.


def read_starter(folder: Path = DATA) -> tuple[StarterRecipe, ...]:
    """Every recipe in the folder, in file order. A fault raises a ValueError that names its file."""
    recipes: dict[str, StarterRecipe] = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            for slug, table in tomllib.loads(path.read_text(encoding="utf-8")).items():
                if slug in recipes:
                    raise ValueError(f"the slug {slug} is already used in another file")
                recipes[slug] = _read_recipe(slug, table)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from error
    return tuple(recipes.values())


def _read_recipe(slug: str, table: dict[str, Any]) -> StarterRecipe:
    fields: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in table.items()
    }
    fields.setdefault("tags", ())
    fields.setdefault(
        "total_time_minutes", fields.get("prep_time_minutes", 0) + fields.get("cook_time_minutes", 0)
    )
    try:
        recipe = StarterRecipe(slug=slug, **fields)
    except TypeError as error:
        raise ValueError(f"{slug} has a missing or unknown field ({error})") from error
    if not recipe.meal_types or not set(recipe.meal_types) <= set(MEAL_TYPES):
        raise ValueError(f"{slug} needs meal types from: {', '.join(MEAL_TYPES)}")
    if recipe.role not in (None, *ROLES):
        raise ValueError(f"{slug} needs a role from: {', '.join(ROLES)}")
    return recipe
