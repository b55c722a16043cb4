"""Reads and writes slots together with their dishes, in a few statements however many there are."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, Model, QuerySet

from mealplanner.database.queries import built_once
from plans.models import Dish, DishEater, Slot

# Only `plans.calendar.holding` writes these. A worker may have read a slot before its plan lost that meal.
_CALENDARS_FIELDS = ("on_calendar", "replaced")
_DISHES = Dish.objects.annotate(changed=F("recipe__updated_at"))


def load_slots(slots: Iterable[Slot]) -> list[Slot]:
    """In the order of the meals."""
    by_id = {slot.id: slot for slot in sorted(slots, key=lambda slot: (slot.when, slot.id))}
    if not by_id:
        return []
    for slot in by_id.values():
        slot.dishes = []
    dishes: list[Dish] = []
    for dish in sorted(_dishes_at(tuple(by_id)), key=lambda dish: (dish.position, dish.id)):
        dish.recipe_changed = dish.changed
        dishes.append(dish)
        by_id[dish.slot_id].dishes.append(dish)
    _read_eaters([dish for dish in dishes if dish.has_named_eaters])
    _read_pots([dish for dish in dishes if dish.cooked_at_id])
    return list(by_id.values())


def save_slots(slots: Iterable[Slot]) -> None:
    slots = list(slots)
    if not slots:
        return
    dishes = []
    for slot in slots:
        for position, dish in enumerate(slot.dishes):
            dish.slot_id, dish.position, dish.has_named_eaters = slot.id, position, dish.only_for is not None
            dishes.append(dish)
    kept = [dish.id for dish in dishes if dish.id]
    with transaction.atomic(savepoint=False):
        # Upserts, because `bulk_update` is slow with this many columns.
        Slot.objects.bulk_create(
            slots,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=_fields(Slot, *_CALENDARS_FIELDS),
        )
        Dish.objects.filter(slot__in=slots).exclude(id__in=kept).delete()
        Dish.objects.bulk_create(
            dishes, update_conflicts=True, unique_fields=["id"], update_fields=_fields(Dish)
        )
        DishEater.objects.filter(dish__in=kept).delete()
        DishEater.objects.bulk_create(
            DishEater(dish=dish, member_id=member_id) for dish in dishes for member_id in dish.only_for or ()
        )


@built_once
def _dishes_at(slot_ids: tuple[int, ...]) -> QuerySet[Any]:
    """Unsorted, since Django takes longer to write an ORDER BY than Python does to sort them."""
    return _DISHES.filter(slot_id__in=slot_ids).order_by()


def _read_eaters(dishes: list[Dish]) -> None:
    if dishes:
        rows = list(DishEater.objects.filter(dish__in=dishes).values_list("dish", "member"))
        for dish in dishes:
            dish.only_for = frozenset(member_id for dish_id, member_id in rows if dish_id == dish.id)


def _read_pots(leftovers: list[Dish]) -> None:
    """Leftovers are what was cooked, so the gate reads them with their pot's swaps."""
    if leftovers:
        cooked = Dish.objects.filter(slot__in=[dish.cooked_at_id for dish in leftovers])
        rows = cooked.values_list("slot", "recipe", "id", "slot__plan", "slot__date", "swaps")
        pots = {(slot_id, recipe_id): facts for slot_id, recipe_id, *facts in rows}
        for dish in leftovers:
            if facts := pots.get((dish.cooked_at_id or 0, dish.recipe_id)):
                dish.pot_id, dish.pot_plan_id, dish.cooked_on, dish.swaps = facts


def _fields(model: type[Model], *but: str) -> list[str]:
    return [f.name for f in model._meta.concrete_fields if not f.primary_key and f.name not in but]
