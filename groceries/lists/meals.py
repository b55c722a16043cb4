"""Which meals a list follows."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from groceries.models import GroceryList, ListedRecipe
from groceries.models.lists import MealTime
from mealplanner.households.models import Household
from mealplanner.vocabulary import MEAL_TYPES
from plans.calendar.batches import Batch, StoredMeals, meals_ahead
from plans.models import Slot
from recipes.foods import Swap
from recipes.models import Recipe

_LISTED = ListedRecipe.objects.annotate(  # type: ignore[no-redef]
    recipe_changed=F("recipe__updated_at"), list_name=F("grocery_list__name")
)


@dataclass(frozen=True)
class Cooking:
    """So many servings of a recipe: for a meal, or by itself."""

    recipe_id: int
    recipe_changed: dt.datetime
    servings: float
    date: dt.date | None = None
    meal_type: str = ""
    cooked: bool | None = None
    slot_id: int | None = None
    assigned_at: dt.datetime | None = None  # It stays the same when the meal is moved or put back.
    single: bool = False  # It is on this list as a single recipe, which may have been planned since.
    # Where a single recipe's meal is on another list, the keys of the items that were settled first:
    only: tuple[str, ...] | None = None  # On the recipe's list, which keeps just those.
    settled: tuple[str, ...] = ()  # On the meal's list, which does not ask for them again.
    settled_on: str = ""  # The name of the recipe's list.
    swaps: tuple[Swap, ...] = ()

    @property
    def time(self) -> MealTime:
        return self.date, self.meal_type

    def is_over(self, today: dt.date) -> bool:
        return self.date is not None and (self.date < today or self.cooked is not None)

    def asks_for(self, key: str) -> bool:
        return self.only is None or key in self.only


def cookings_of(batches: Iterable[Batch]) -> list[Cooking]:
    return [
        Cooking(
            batch.recipe_id,
            batch.recipe_changed,
            batch.servings,
            batch.date,
            batch.meal_type,
            batch.cooked,
            batch.slot_id,
            batch.assigned_at,
            swaps=batch.swaps,
        )
        for batch in batches
    ]


def meals_for(household: Household, lists: Sequence[GroceryList]) -> StoredMeals:
    """All that these lists follow, and all that the stock serves with them."""
    days = [Q(on_calendar=True, date__range=_days_followed(each)) for each in lists if each.days]
    return meals_ahead(household, *days, *(Q(plan=each.plan_id) for each in lists if each.draft))


def slots_followed(shopping: GroceryList, stored: StoredMeals) -> list[Slot]:
    """A list that has both dates and a draft takes the draft's meals only where none is accepted."""
    if shopping.days is None:
        return []
    first, last = _days_followed(shopping)
    accepted = stored.active if shopping.follows_calendar else []
    taken = {slot.when for slot in accepted}
    drafted = [slot for slot in stored.slots if slot.plan_id == shopping.plan_id] if shopping.draft else []
    slots = accepted + [slot for slot in drafted if slot.when not in taken]
    return [slot for slot in slots if first <= slot.date <= last]


def _days_followed(shopping: GroceryList) -> tuple[dt.date, dt.date]:
    assert shopping.days
    start, end = shopping.days
    return max(start, shopping.first_day or start), end


class Meals:
    """A list's meals, with those that it kept when their plan was deleted."""

    def __init__(self, shopping: GroceryList, listings: Iterable[ListedRecipe], stored: StoredMeals) -> None:
        slots = slots_followed(shopping, stored)
        planned = cookings_of(stored.batches_of(slots))
        kept = [listing for listing in listings if listing.date]
        taken = _times_planned(slots)
        self.planned_again = [
            meal for meal in kept if (meal.date, meal.meal_type) in taken or _has_new_day(meal, planned)
        ]
        standing = [cooking_of(meal) for meal in kept if meal not in self.planned_again]
        self.cookings = sorted(planned + standing, key=lambda c: (c.date, MEAL_TYPES.index(c.meal_type)))


def listed_recipes() -> QuerySet[ListedRecipe]:
    """With their `recipe_changed` and `list_name`."""
    return _LISTED.all()


def cooking_of(listing: ListedRecipe) -> Cooking:
    return Cooking(
        listing.recipe_id,
        listing.recipe_changed,
        listing.servings,
        listing.date,
        listing.meal_type,
        listing.cooked,
        single=listing.date is None,
        swaps=Swap.all_from(listing.swaps),
    )


def originals(recipe_ids: Iterable[int]) -> dict[int, int]:
    """A household's copy and the recipe that it was made from are one dish, as are two that were merged."""
    rows = Recipe.objects.filter(id__in=set(recipe_ids)).values_list("id", "copied_from", "merged_into")
    return {id: copied_from or merged_into or id for id, copied_from, merged_into in rows}


def _times_planned(slots: list[Slot]) -> set[MealTime]:
    """A draft's slot that is still open plans nothing."""
    return {(slot.date, slot.meal_type) for slot in slots if slot.on_calendar or slot.assigned_at}


def _has_new_day(meal: ListedRecipe, planned: list[Cooking]) -> bool:
    since = (each for each in planned if each.assigned_at and each.assigned_at > meal.added_at)
    still_to_cook = meal.cooked is None and meal.date is not None and meal.date >= meal.added_at.date()
    return still_to_cook and any(each.recipe_id == meal.recipe_id for each in since)
