"""Walks the coming meals through the household's frozen portions, in date order.

Like the pantry's reservations, these are never stored. A dish whose portions are gone still names
them, and counts as cooked on the day for as long as there are too few.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from mealplanner.households.models import Member
from plans.meals.seating import servings_of_dish
from plans.meals.storage import load_slots
from plans.models import Dish, FrozenPortions, Slot, TakenPortions

# Servings are rounded to hundredths.
ROUNDING = 0.005


def untaken_dishes(household_id: int) -> QuerySet[Dish]:
    """Those from the freezer whose portions are still in it."""
    taken = TakenPortions.objects.filter(slot=OuterRef("slot"), portions=OuterRef("frozen"))
    return Dish.objects.filter(~Exists(taken), frozen__household=household_id)


class FrozenStock:
    """This only reads, so call `take_eaten_food` first for today's figures.

    With `draft_id`, that plan's meals have what the calendar leaves, and free the portions of those
    that they would replace. Meals at the times of `without` reserve nothing.
    """

    def __init__(
        self, household_id: int, *, draft_id: int | None = None, without: Collection[Slot] = ()
    ) -> None:
        self.portions = FrozenPortions.objects.filter(household=household_id).in_bulk()
        self.free = {id: each.servings for id, each in self.portions.items()}
        self.meal_dates: dict[int, list[dt.date]] = defaultdict(list)
        self.short: set[int] = set()  # The ids of dishes that there is too little for.
        if not self.portions:
            return
        dish_ids = dict(untaken_dishes(household_id).values_list("id", "slot"))
        members = list(Member.objects.filter(household_id=household_id))
        for slot in _in_turn(dish_ids.values(), draft_id, without):
            for dish in slot.dishes:
                if dish.frozen_id and dish.id in dish_ids:
                    self._serve(slot, dish.id, dish.frozen_id, servings_of_dish(dish, slot, members))

    def reserved(self, portions: FrozenPortions) -> float:
        return round(self.portions[portions.id].servings - self.free[portions.id], 2)

    def has(self, portions_id: int, servings: float) -> bool:
        return self.free[portions_id] + ROUNDING >= servings

    def _serve(self, slot: Slot, dish_id: int, portions_id: int, servings: float) -> None:
        if self.has(portions_id, servings):
            self.free[portions_id] = max(0.0, round(self.free[portions_id] - servings, 2))
            self.meal_dates[portions_id].append(slot.date)
        else:
            self.short.add(dish_id)


def from_the_freezer(household_id: int, slots: Iterable[Slot]) -> set[int]:
    """The ids of these meals' dishes that have their frozen portions. No query unless one names some."""
    by_draft: dict[int | None, set[int]] = defaultdict(set)
    for slot in slots:
        for dish in slot.dishes:
            if dish.frozen_id:
                by_draft[None if slot.on_calendar else slot.plan_id].add(dish.id)
    return {
        dish_id
        for draft_id, dish_ids in by_draft.items()
        for dish_id in dish_ids - FrozenStock(household_id, draft_id=draft_id).short
    }


def _in_turn(slot_ids: Iterable[int], draft_id: int | None, without: Collection[Slot]) -> list[Slot]:
    drafted = Slot.objects.filter(plan=draft_id or 0, on_calendar=False, enabled=True)
    replacing = drafted.filter(date=OuterRef("date"), meal_type=OuterRef("meal_type"))
    accepted = Q(~Exists(replacing.exclude(assigned_at=None)), on_calendar=True, enabled=True)
    slots = Slot.objects.filter(accepted | Q(id__in=drafted), id__in=list(slot_ids)).exclude(cooked=False)
    times = {slot.when for slot in without}
    wanting = [slot for slot in load_slots(slots) if slot.when not in times]
    return sorted(wanting, key=lambda slot: not slot.on_calendar)
