"""A recipe that is put on a list and then planned is one cooking, and is bought once.

The list that has the meal's date buys for it. What was already ticked or changed on the recipe's own
list stays there. Pairs are worked out on reading, so undoing the meal gives the single recipe back.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet
from django.utils import timezone

from groceries.lists.meals import (
    Cooking,
    cooking_of,
    cookings_of,
    listed_recipes,
    meals_for,
    originals,
    slots_followed,
)
from groceries.models import GroceryList, Item, ListedRecipe
from mealplanner.database.queries import built_once
from mealplanner.households.models import Household
from plans.calendar.accepted import active_meals
from plans.calendar.batches import batches_of

# A recipe that is planned longer than this after it was listed has probably been cooked meanwhile.
PLANNED_WITHIN = dt.timedelta(days=14)
# The household's day may begin before or after the server's.
A_DAY = dt.timedelta(days=1)


@dataclass(frozen=True)
class Pair:
    listing: ListedRecipe
    meal: Cooking
    on_a_list: bool  # Some list follows the meal.


def listings_around(shopping: GroceryList, planned_at: Iterable[dt.datetime | None]) -> list[ListedRecipe]:
    """The list's own, and the single recipes of other lists that could be meals planned at those times."""
    earliest = min([shopping.created_at, *filter(None, planned_at)])
    return list(_listings(shopping.id, shopping.household_id, earliest - PLANNED_WITHIN))


def with_single_recipes(
    shopping: GroceryList, meals: list[Cooking], around: list[ListedRecipe]
) -> list[Cooking]:
    """All that a list buys for, given its meals and the listings around it."""
    own = [each for each in around if each.grocery_list_id == shopping.id and each.date is None]
    cookings = list(meals)
    unplanned = list(own)
    pairs = _pairs_among(around, shopping, meals, own)
    settled = _settled(pairs)
    for pair in pairs:
        is_own, keys = pair.listing in own, settled[pair.listing]
        if is_own:
            unplanned.remove(pair.listing)
        if is_own and pair.meal in cookings:
            cookings[cookings.index(pair.meal)] = replace(pair.meal, single=True)
        elif is_own:
            cookings.append(replace(pair.meal, single=True, only=keys if pair.on_a_list else None))
        elif pair.meal in cookings:
            other = pair.listing.list_name
            cookings[cookings.index(pair.meal)] = replace(pair.meal, settled=keys, settled_on=other)
    return cookings + [cooking_of(listing) for listing in unplanned]


def pairs_for(shopping: GroceryList, meals: Sequence[Cooking], own: Sequence[ListedRecipe]) -> list[Pair]:
    """The pairs that bear on this list. Each meal stands for one listing at most, the oldest."""
    around = listings_around(shopping, [meal.assigned_at for meal in meals]) if meals or own else []
    return _pairs_among(around, shopping, meals, own)


def _pairs_among(
    around: list[ListedRecipe], shopping: GroceryList, meals: Sequence[Cooking], own: Sequence[ListedRecipe]
) -> list[Pair]:
    moments = [listing.added_at for listing in own] + [meal.assigned_at for meal in meals if meal.assigned_at]
    if not moments:
        return []
    since = min(moments) - PLANNED_WITHIN
    singles = (each for each in around if each.date is None and each.added_at >= since)
    listings = sorted(singles, key=lambda each: (each.added_at, each.id))
    if not listings:
        return []
    planned = [meal.recipe_id for meal in meals]
    dishes = originals(planned + [listing.recipe_id for listing in listings])
    ours = {dishes.get(id) for id in planned + [listing.recipe_id for listing in own]}
    listings = [listing for listing in listings if dishes.get(listing.recipe_id) in ours]
    return _pair(shopping.household, listings) if listings else []


def listed_with_days(shopping: GroceryList) -> list[tuple[ListedRecipe, dt.date | None]]:
    """Its single recipes and kept meals, each with the day that it is for, if it has one."""
    listings = list(shopping.recipes.select_related("recipe"))
    singles = [listing for listing in listings if listing.date is None]
    planned = {pair.listing: pair.meal.date for pair in pairs_for(shopping, [], singles)}
    return [(listing, planned.get(listing, listing.date)) for listing in listings]


def last_planned(shopping: GroceryList, recipe_id: int) -> dt.datetime | None:
    """When the latest meal of this recipe that is planned already was put there."""
    meals = [meal for meal, _ in _meals_since(shopping.household, timezone.now(), timezone.now())]
    stored = meals_for(shopping.household, [shopping])
    meals += cookings_of(stored.batches_of(slots_followed(shopping, stored)))
    dishes = originals([recipe_id, *(meal.recipe_id for meal in meals)])
    same = [meal for meal in meals if dishes.get(meal.recipe_id) == dishes.get(recipe_id)]
    return max((meal.assigned_at for meal in same if meal.assigned_at), default=None)


@built_once
def _listings(list_id: int, household_id: int, since: dt.datetime) -> QuerySet[ListedRecipe]:
    singles = Q(grocery_list__household=household_id, date=None, added_at__gte=since)
    return listed_recipes().filter(Q(grocery_list=list_id) | singles)


def _pair(household: Household, listings: list[ListedRecipe]) -> list[Pair]:
    meals = _meals_since(household, listings[0].added_at, listings[-1].added_at + PLANNED_WITHIN)
    # A meal that was not cooked gives way to its second try.
    free = sorted(meals, key=lambda each: each[0].cooked is False)
    dishes = originals([*(each.recipe_id for each in listings), *(meal.recipe_id for meal, _ in free)])
    pairs = []
    for listing in listings:
        same = (each for each in free if dishes.get(each[0].recipe_id) == dishes.get(listing.recipe_id))
        found = next((each for each in same if _came_after(each[0], listing)), None)
        if found:
            free.remove(found)
            pairs.append(Pair(listing, *found))
    return pairs


def _meals_since(
    household: Household, since: dt.datetime, planned_by: dt.datetime
) -> list[tuple[Cooking, bool]]:
    """Accepted meals, then those of drafts that have a list. Each with whether a list follows it."""
    first = since.date() - A_DAY
    lists = list(GroceryList.objects.of(household).between(first, dt.date.max))
    slots = active_meals(household.id).filter(date__gte=first, assigned_at__lte=planned_by)
    accepted = cookings_of(batches_of(household.id, slots))
    meals = {meal: any(shopping.has_accepted(meal.date) for shopping in lists) for meal in accepted}
    with_drafts = [shopping for shopping in lists if shopping.draft]
    stored = meals_for(household, with_drafts)
    drafted = [slot for each in with_drafts for slot in slots_followed(each, stored) if not slot.on_calendar]
    meals |= dict.fromkeys(cookings_of(stored.batches_of(drafted)), True)
    return list(meals.items())


def _came_after(meal: Cooking, listing: ListedRecipe) -> bool:
    if meal.date is None or meal.assigned_at is None or meal.date < listing.added_at.date() - A_DAY:
        return False
    was_there = listing.besides is not None and meal.assigned_at <= listing.besides
    return not was_there and meal.assigned_at <= listing.added_at + PLANNED_WITHIN


def _settled(pairs: Sequence[Pair]) -> dict[ListedRecipe, tuple[str, ...]]:
    """The keys of the items that people ticked, changed or removed for each listing on its own list."""
    if not pairs:
        return {}
    lists = {pair.listing.grocery_list_id for pair in pairs}
    touched = Item.objects.filter(Q(checked=True) | Q(dismissals__isnull=False), grocery_list__in=lists)
    settled = [
        (item, need.recipe_id or 0)
        for item in touched.distinct().only("grocery_list", "key", "checked", "needs", "past")
        for need in item.needs + item.past
        if (need.single or need.date is None) and (item.checked or need.dismissed)
    ]
    dishes = originals([*(pair.meal.recipe_id for pair in pairs), *(recipe_id for _, recipe_id in settled)])
    keys = defaultdict(set)
    for item, recipe_id in settled:
        keys[item.grocery_list_id, dishes.get(recipe_id)].add(item.key)
    return {
        pair.listing: tuple(sorted(keys[pair.listing.grocery_list_id, dishes.get(pair.meal.recipe_id)]))
        for pair in pairs
    }
