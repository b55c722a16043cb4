"""What has to be cooked for some meals. The stock and the shopping lists read meals only through this."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from mealplanner.households.models import Member
from plans.meals.seating import servings_of_dish
from plans.meals.storage import load_slots
from plans.models import Dish, Slot
from recipes.foods import Swap


@dataclass(frozen=True)
class Batch:
    """One recipe, cooked once. A meal may have several, each of a different recipe."""

    slot_id: int
    date: dt.date
    meal_type: str
    recipe_id: int
    recipe_changed: dt.datetime
    servings: float  # With those that later meals eat as leftovers.
    cooked: bool | None
    swaps: tuple[Swap, ...] = ()


def batches_of(household_id: int, slots: QuerySet[Slot]) -> list[Batch]:
    """In the order of cooking. A skipped meal has none, and neither has one of leftovers."""
    cooking = [slot for slot in load_slots(slots.filter(enabled=True)) if slot.dishes]
    if not cooking:
        return []
    members = list(Member.objects.filter(household_id=household_id))
    later = _eaten_later(cooking, members)
    batches = [
        Batch(
            slot.id,
            slot.date,
            slot.meal_type,
            dish.recipe_id,
            dish.recipe_changed,
            servings_of_dish(dish, slot, members) + later[slot.id, dish.recipe_id],
            slot.cooked,
            swaps=Swap.all_from(dish.swaps),
        )
        for slot in cooking
        for dish in slot.dishes
        if not dish.cooked_at_id
    ]
    return [batch for batch in batches if batch.servings]


def _eaten_later(cooking: list[Slot], members: list[Member]) -> dict[tuple[int | None, int], float]:
    """The servings of leftovers, by the slot where they are cooked and their recipe."""
    servings: dict[tuple[int | None, int], float] = defaultdict(float)
    leftovers = Dish.objects.filter(cooked_at__in=cooking)
    for slot in load_slots(Slot.objects.filter(id__in=leftovers.values("slot"), enabled=True)):
        for dish in slot.dishes:
            servings[dish.cooked_at_id, dish.recipe_id] += servings_of_dish(dish, slot, members)
    return servings
