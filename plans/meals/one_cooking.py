"""A recipe that people pick for several meals close together is cooked once."""

from collections.abc import Sequence

from plans.meals.freezer import MAIN_MEALS
from plans.meals.leftovers import hand_over_cooking
from plans.meals.shelf_life import fridge_days
from plans.meals.table import Table
from plans.models import Dish, Slot


def share_cooking(table: Table, slot: Slot, dish: Dish, slots: Sequence[Slot]) -> None:
    """A main that has just been picked joins an earlier pot, or else becomes the pot of later meals."""
    if not (dish.is_main and _is_to_come(table, slot)):
        return
    days = fridge_days(table.card(dish))
    pots = [
        (other, pot)
        for other in sorted(slots, key=lambda other: other.when)
        if other is not slot and _is_to_come(table, other) and _are_planned_together(slot, other)
        if (pot := _pot_like(dish, other))
    ]
    earlier = [other for other, _ in pots if _keeps(other, slot, days)]
    if earlier:
        dish.cooked_at_id = earlier[-1].id
        return
    for other, pot in pots:
        fed = _portions_of(other, pot, slots)
        if not other.locked and all(_keeps(slot, each, days) for each in (other, *fed)):
            hand_over_cooking(pot, to=dish, at=slot)
            for portion in fed.values():
                portion.cooked_at_id = slot.id


def _is_to_come(table: Table, slot: Slot) -> bool:
    return slot.meal_type in MAIN_MEALS and slot.is_on and not slot.is_over(table.household.today)


def _are_planned_together(slot: Slot, other: Slot) -> bool:
    return slot.plan_id == other.plan_id or (slot.on_calendar and other.on_calendar)


def _pot_like(dish: Dish, slot: Slot) -> Dish | None:
    same = slot.dish_of(dish.recipe_id)
    if same is None or same.is_cooked_already:
        return None
    return same if same.swaps == dish.swaps else None


def _portions_of(cooked: Slot, pot: Dish, slots: Sequence[Slot]) -> dict[Slot, Dish]:
    return {
        slot: dish
        for slot in slots
        for dish in slot.dishes
        if slot.is_on and (dish.cooked_at_id, dish.recipe_id) == (cooked.id, pot.recipe_id)
    }


def _keeps(cooked: Slot, eaten: Slot, days: int) -> bool:
    return cooked.when < eaten.when and (eaten.date - cooked.date).days <= days
