"""What has to be cooked for some meals. The stock and the shopping lists read meals only through this."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from mealplanner.database.queries import built_once
from mealplanner.households.models import Household, Member
from plans.meals.seating import servings_of_dish
from plans.meals.storage import load_slots
from plans.models import Dish, Slot
from plans.pantry.frozen_stock import from_the_freezer
from recipes.foods import Swap
from recipes.library.eaters import members_of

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
    swaps: tuple[Swap, ...]
    assigned_at: dt.datetime | None


class StoredMeals:
    """Some meals, read once when first asked for, so that a list and the stock can each take their part."""

    def __init__(self, household_id: int, slots: QuerySet[Slot]) -> None:
        """`slots` must leave out those that are skipped."""
        self._household_id, self._slots = household_id, slots

    @cached_property
    def slots(self) -> list[Slot]:
        return load_slots(self._slots)

    @cached_property
    def active(self) -> list[Slot]:
        """Those that the household has agreed to eat."""
        return [slot for slot in self.slots if slot.on_calendar and slot.is_planned]

    @cached_property
    def members(self) -> list[Member]:
        return list(members_of(self._household_id))

    def batches_of(self, slots: Iterable[Slot]) -> list[Batch]:
        """In the order of cooking. A meal that is only reheated has none.

        A draft that eats from another plan's pot adds nothing to that pot yet, so its share is a batch here.
        """
        ids = {slot.id for slot in slots}
        return [batch for batch in self._batches if batch.slot_id in ids] if ids else []

    @cached_property
    def _batches(self) -> list[Batch]:
        cooking = [slot for slot in self.slots if slot.dishes]
        if not cooking:
            return []
        later = _eaten_later(cooking, self.members)
        frozen = from_the_freezer(self._household_id, cooking)
        batches = [
            Batch(
                slot.id,
                slot.date,
                slot.meal_type,
                dish.recipe_id,
                dish.recipe_changed,
                _whole_pot(dish, servings_of_dish(dish, slot, self.members), later[slot.id, dish.recipe_id]),
                slot.cooked,
                tuple(later[slot.id, dish.recipe_id]),
                Swap.all_from(dish.swaps),
                slot.assigned_at,
            )
            for slot in cooking
            for dish in slot.dishes
            if dish.id not in frozen and not _is_in_a_pot(dish, slot)
        ]
        return [batch for batch in batches if batch.servings]


def meals_ahead(household: Household, *others: Q) -> StoredMeals:
    """The calendar from today on, and the slots that match any of `others`."""
    return StoredMeals(household.id, _slots_ahead(household.id, household.today, *others))


@built_once
def _slots_ahead(household_id: int, today: dt.date, *others: Q) -> QuerySet[Slot]:
    wanted = Q(on_calendar=True, date__gte=today)
    for each in others:
        wanted |= each
    return Slot.objects.filter(wanted, household=household_id, enabled=True).order_by()


def batches_of(household_id: int, slots: QuerySet[Slot]) -> list[Batch]:
    meals = StoredMeals(household_id, slots.filter(enabled=True).order_by())
    return meals.batches_of(meals.slots)


def _whole_pot(dish: Dish, own: float, later: list[Portion]) -> float:
    return own + sum(servings for _, servings in later) + dish.spare


def _is_in_a_pot(dish: Dish, slot: Slot) -> bool:
    return bool(dish.cooked_at_id) and (slot.on_calendar or dish.pot_plan_id == slot.plan_id)


def _eaten_later(cooking: list[Slot], members: list[Member]) -> dict[tuple[int | None, int], list[Portion]]:
    """Leftovers by the slot where they are cooked and their recipe."""
    portions: dict[tuple[int | None, int], list[Portion]] = defaultdict(list)
    accepted = {slot.id for slot in cooking if slot.on_calendar}
    for slot in sorted([*cooking, *_others_fed_by(cooking)], key=lambda slot: (slot.when, slot.id)):
        for dish in slot.dishes:
            # An accepted meal cooks only for accepted meals.
            if _is_in_a_pot(dish, slot) and (slot.on_calendar or dish.cooked_at_id not in accepted):
                portion = (slot.date, servings_of_dish(dish, slot, members))
                portions[dish.cooked_at_id, dish.recipe_id].append(portion)
    return portions


def _others_fed_by(cooking: list[Slot]) -> list[Slot]:
    ids = frozenset(slot.id for slot in cooking)
    others = set(_ids_fed_by(ids)) - ids
    return load_slots(Slot.objects.filter(id__in=others, enabled=True)) if others else []


@built_once
def _ids_fed_by(slot_ids: frozenset[int]) -> QuerySet[Dish, int]:
    return Dish.objects.filter(cooked_at__in=slot_ids).order_by().values_list("slot_id", flat=True)
