"""Recipes that were read lately. Taking a row apart is most of the work of showing a week."""

import copy
import threading
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import TextField
from django.db.models.expressions import RawSQL

from mealplanner.database.statements import Blank, Statement
from recipes.foods import Profile
from recipes.models import Recipe

MOST_KEPT = 600


def version_of(recipe_id: str) -> RawSQL:
    """Of the recipe whose id is in this column. Postgres changes `xmin` and `ctid` at every write."""
    version = "r.xmin::text || r.ctid::text || r.updated_at"
    query = f"SELECT {version} FROM recipes_recipe AS r WHERE r.id = {recipe_id}"
    return RawSQL(query, [], output_field=TextField())


@dataclass(frozen=True)
class _Kept:
    version: str
    recipe: Recipe
    profile: Profile


_ROWS = Statement(
    lambda: (
        Recipe.objects.filter(id__in=RawSQL("SELECT unnest(%s::bigint[])", [Blank("ids")]))
        .defer("words", "other_words", "title_words")
        .annotate(version=version_of("recipes_recipe.id"))
    )
)
_kept: dict[int, _Kept] = {}  # The least lately used comes first.
_guard = threading.Lock()


def recipes_at(versions: Mapping[int, str]) -> dict[int, tuple[Recipe, Profile]]:
    """By id, given what `version_of` says now. A recipe's lists and dicts are shared: do not change them."""
    with _guard:
        found = {id: kept for id, at in versions.items() if (kept := _kept.get(id)) and kept.version == at}
    if missing := versions.keys() - found.keys():
        for recipe in _ROWS.all(ids=list(missing)):
            found[recipe.id] = _Kept(vars(recipe).pop("version"), recipe, Profile.from_json(recipe.profile))
    with _guard:
        for id, kept in found.items():
            _kept.pop(id, None)
            _kept[id] = kept
        while len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
    return {id: (copy.copy(kept.recipe), kept.profile) for id, kept in found.items()}
