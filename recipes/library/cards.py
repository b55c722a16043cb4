"""A household's library in the small form that the gate and the planner read."""

import datetime as dt
import threading
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from mealplanner.households.models import Household
from recipes.foods import PlanningFacts, Profile, Swap
from recipes.library.computed import catch_up
from recipes.library.editions import is_outdated
from recipes.models import Recipe

MOST_KEPT = 20_000
# After an upgrade, so many of each owner's recipes are read on demand. The starter library is fewer.
ALWAYS_ON_OFFER = 500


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
    role: str
    cost: int
    planning: PlanningFacts
    profile: Profile
    swaps: tuple[Swap, ...] = ()  # With any, all the rest is of the recipe as it is cooked with them.
    # Only from `cards_at(whole=True)`. It is shared between requests, so change nothing in it.
    recipe: Recipe | None = None

    @classmethod
    def of(cls, recipe: Recipe) -> "Card":
        catch_up([recipe])
        fields = {name: getattr(recipe, name) for name in _FIELDS}
        read = {
            "meal_types": recipe.served_at,
            "swaps": recipe.swaps,
            "profile": Profile.from_json(recipe.profile),
            "planning": PlanningFacts.from_json(recipe.planning),
        }
        return cls(**fields | read)


_FIELDS = [name for name in Card.__dataclass_fields__ if name not in ("recipe", "swaps")]
# Every write to a field that is kept must move `updated_at`. These are not kept.
_SEARCH_FIELDS = ("words", "other_words")
_CURATORS_FIELDS = (
    *("reviewed", "copied_from", "merged_into", "distinct_from", "starter_digest"),
    *("offered", "offered_extras"),
)

_kept: dict[int, Card] = {}
_guard = threading.Lock()


def library_cards(household: Household) -> list[Card]:
    return _in_order(on_offer(Recipe.objects.library_of(household)))


def on_offer(recipes: QuerySet[Recipe]) -> dict[int, dt.datetime]:
    """Each one's `updated_at`. Of a large library, those that wait to be read again are left out."""
    rows = recipes.order_by("id").values_list("id", "updated_at", "household", "analysed_with")
    places: Counter[int | None] = Counter()
    offered = {}
    for id, updated_at, owner, analysed_with in rows:
        places[owner] += 1
        if places[owner] <= ALWAYS_ON_OFFER or not is_outdated(analysed_with):
            offered[id] = updated_at
    return offered


def cards(recipes: QuerySet[Recipe]) -> list[Card]:
    return _in_order(dict(recipes.order_by("id").values_list("id", "updated_at")))


def _in_order(current: Mapping[int, dt.datetime]) -> list[Card]:
    found = cards_at(current)
    return [found[id] for id in current if id in found]


def cards_at(current: Mapping[int, dt.datetime], *, whole: bool = False) -> dict[int, Card]:
    """By id, given each row's `updated_at`. A card is kept between calls for as long as that is the same."""
    with _guard:
        found = {id: _kept[id] for id, at in current.items() if id in _kept and _kept[id].updated_at == at}
    missing = [id for id in current if id not in found or (whole and not found[id].recipe)]
    if missing:
        fresh = {card.id: card for card in _read(Recipe.objects.filter(id__in=missing), whole=whole)}
        found |= fresh
        with _guard:
            if len(_kept) > MOST_KEPT:
                _kept.clear()
            _kept.update(fresh)
    return found


def whole_rows(recipes: QuerySet[Recipe]) -> list[Recipe]:
    rows = list(recipes.defer(*_SEARCH_FIELDS, *_CURATORS_FIELDS))
    catch_up(rows)
    return rows


def _read(recipes: QuerySet[Recipe], *, whole: bool) -> list[Card]:
    """A whole library's rows would take too much memory, so only those of a week are read whole."""
    if whole:
        return [replace(Card.of(row), recipe=row) for row in whole_rows(recipes)]
    rows = list(recipes.only("analysed_with", *_FIELDS))
    outdated = {row.id for row in rows if is_outdated(row.analysed_with)}
    if outdated:
        rows = [row for row in rows if row.id not in outdated]
        rows += whole_rows(Recipe.objects.filter(id__in=outdated))
    return [Card.of(row) for row in rows]
