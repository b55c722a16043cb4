"""A household's library in the small form that the gate and the planner read."""

import datetime as dt
import threading
from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import QuerySet

from mealplanner.households.models import Household
from recipes.foods import Profile
from recipes.models import Recipe

MOST_KEPT = 20_000


@dataclass(frozen=True, eq=False)
class Card:
    id: int
    updated_at: dt.datetime
    title: str
    title_words: str
    meal_types: list[str]
    cuisine: str
    tags: list[str]
    servings: float
    prep_time_minutes: int | None
    cook_time_minutes: int | None
    total_time_minutes: int | None
    main_protein: str
    nutrition: Mapping[str, float]
    needs: Mapping[str, float | None]
    profile: Profile

    @classmethod
    def of(cls, recipe: Recipe) -> "Card":
        fields = {name: getattr(recipe, name) for name in _FIELDS}
        return cls(**fields | {"profile": Profile.from_json(recipe.profile)})


_FIELDS = list(Card.__dataclass_fields__)
_kept: dict[int, Card] = {}
_guard = threading.Lock()


def library_cards(household: Household) -> list[Card]:
    return cards(Recipe.objects.library_of(household))


def cards(recipes: QuerySet[Recipe]) -> list[Card]:
    """Cards are kept between calls, and used only while the row's `updated_at` is the same."""
    current = dict(recipes.order_by("id").values_list("id", "updated_at"))
    with _guard:
        found = {id: card for id, at in current.items() if (card := _kept.get(id)) and card.updated_at == at}
    if missing := current.keys() - found.keys():
        fresh = {
            recipe.id: Card.of(recipe) for recipe in Recipe.objects.filter(id__in=missing).only(*_FIELDS)
        }
        found |= fresh
        with _guard:
            if len(_kept) > MOST_KEPT:
                _kept.clear()
            _kept.update(fresh)
    return [found[id] for id in current if id in found]
