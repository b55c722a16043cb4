"""What has to be cooked for some meals. The stock and the shopping lists read meals only through this."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from mealplanner.households.models import Member
from plans.meals.seating import servings_of_dish
from plans.meals.storage import load_slots
from plans.models import Dish, Slot
from plans.pantry.frozen_stock import from_the_freezer
from recipes.foods import Swap

Portion = tuple[dt.date, float]  # The servings that a later meal eats, and when.


@dataclass(frozen=True)
class Batch:
    """One recipe, cooked once. A meal may have several, each of a different recipe."""

    slot_id: int
    date: dt.date
    meal_type: str
    recipe_id: int
    recipe_changed: dt.datetime
    servings: float  # With those that later meals eat as leftovers, and the spare ones.
    cooked: bool | None
    later: tuple[Portion, ...]
    swaps: tuple[Swap, ...] = ()


def batches_of(household_id: int, slots: QuerySet[Slot]) -> list[Batch]:
    """In the order of cooking. A skipped meal has none, and neither has one that is only reheated.

    A draft that eats from another plan's pot adds nothing to that pot yet, so its share is a batch here.
    """
    cooking = [slot for slot in load_slots(slots.filter(enabled=True)) if slot.dishes]
    if not cooking:
        return []
    members = list(Member.objects.filter(household_id=household_id))
    later = _eaten_later(cooking, members)
    frozen = from_the_freezer(household_id, cooking)
    batches = [
        Batch(
            slot.id,
            slot.date,
            slot.meal_type,
            dish.recipe_id,
            dish.recipe_changed,
            _whole_pot(dish, servings_of_dish(dish, slot, members), later[slot.id, dish.recipe_id]),
            slot.cooked,
            tuple(later[slot.id, dish.recipe_id]),
            swaps=Swap.all_from(dish.swaps),
        )
        for slot in cooking
        for dish in slot.dishes
        if dish.id not in frozen and not _is_in_a_pot(dish, slot)
    ]
    return [batch for batch in batches if batch.servings]


def _whole_pot(dish: Dish, own: float, later: list[Portion]) -> float:
    return own + sum(servings for _, servings in later) + dish.spare


def _is_in_a_pot(dish: Dish, slot: Slot) -> bool:
    return bool(dish.cooked_at_id) and (slot.on_calendar or dish.pot_plan_id == slot.plan_id)


def _eaten_later(cooking: list[Slot], members: list[Member]) -> dict[tuple[int | None, int], list[Portion]]:
    """Leftovers by the slot where they are cooked and their recipe."""
    portions: dict[tuple[int | None, int], list[Portion]] = defaultdict(list)
    accepted = {slot.id for slot in cooking if slot.on_calendar}
    leftovers = Dish.objects.filter(cooked_at__in=cooking)
    for slot in load_slots(Slot.objects.filter(id__in=leftovers.values("slot"), enabled=True)):
        for dish in slot.dishes:
            # An accepted meal cooks only for accepted meals.
            if _is_in_a_pot(dish, slot) and (slot.on_calendar or dish.cooked_at_id not in accepted):
                portion = (slot.date, servings_of_dish(dish, slot, members))
                portions[dish.cooked_at_id, dish.recipe_id].append(portion)
    return portions
