"""A page of search results. A recipe's JSON is kept for as long as its `updated_at` is the same."""

import datetime as dt
import threading

from orjson import Fragment

from mealplanner.web.api import as_json
from recipes.library.editions import is_outdated
from recipes.library.search import in_order
from recipes.models import Recipe
from recipes.serializers import RecipeSerializer

MOST_BYTES_KEPT = 2 * 2**20
# Reading these would double the cost of a page of results.
UNSENT = ("profile", "needs", "planning", "listed")

_STAMPS = Recipe.objects.values_list("id", "updated_at", "analysed_with")
_kept: dict[tuple[int, dt.datetime], bytes] = {}
_guard = threading.Lock()


def results_for(ids: list[int]) -> list[Fragment]:
    # An outdated recipe is read again with today's teachings, which its `updated_at` does not follow.
    keys = {id: (id, at) for id, at, stamp in _STAMPS.filter(id__in=ids) if not is_outdated(stamp)}
    with _guard:
        found = {id: _kept[key] for id, key in keys.items() if key in _kept}
    if missing := [id for id in ids if id not in found]:
        fresh = {recipe.id: _written(recipe) for recipe in in_order(missing, without=UNSENT)}
        _keep({keys[id]: written for id, written in fresh.items() if id in keys})
        found |= fresh
    return [Fragment(found[id]) for id in ids if id in found]


def _written(recipe: Recipe) -> bytes:
    return as_json(RecipeSerializer().to_representation(recipe))


def _keep(answers: dict[tuple[int, dt.datetime], bytes]) -> None:
    with _guard:
        if sum(map(len, _kept.values())) > MOST_BYTES_KEPT:
            _kept.clear()
        _kept.update(answers)
