"""Keeps leftovers true: the same dish as an earlier meal, within three days of its cooking."""

from collections.abc import Mapping, Sequence

from plans.meals.table import Table
from plans.models import Dish, Slot
from plans.optimiser import LEFTOVER_DAYS


def mend_leftovers(table: Table, slots: Sequence[Slot]) -> list[Slot]:
    """Follows a change to a cooked meal through to its leftovers. Returns the slots that need a new main."""
    by_id = {slot.id: slot for slot in slots}
    stranded = []
    for slot in sorted(slots, key=lambda slot: slot.when):
        for dish in slot.dishes:
            if dish.cooked_at_id in by_id and slot.is_on and not _mend(table, slot, dish, by_id):
                _cook_here(dish)
                stranded.append(slot)
    return stranded


def serve_leftovers(table: Table, slot: Slot, cooked: Slot) -> bool:
    """Makes the slot's main the leftovers of another meal's, if they keep and suit its eaters."""
    if not (cooked.is_on and cooked.main and _keeps_until(cooked, slot)):
        return False
    card = table.card(cooked.main)
    if table.objections_as_cooked(slot, card):
        return False
    table.serve(slot, card, source=Dish.Source.LEFTOVERS).cooked_at_id = cooked.id
    return True


def _mend(table: Table, slot: Slot, dish: Dish, by_id: Mapping[int, Slot]) -> bool:
    cooked = by_id[dish.cooked_at_id or 0]
    link = cooked.dish_of(dish.recipe_id) or cooked.main
    if link and link.cooked_at_id in by_id:
        # The first of its leftovers has become the meal that is cooked.
        cooked = by_id[link.cooked_at_id or 0]
        dish.cooked_at_id = cooked.id
    pot = cooked.dish_of(dish.recipe_id)
    if cooked is slot or (pot is None and slot.when < cooked.when):
        # The meal that took over its cooking has something else now.
        _cook_here(dish)
        return True
    if pot and cooked.is_on and _keeps_until(cooked, slot):
        return True
    if pot and (not cooked.is_on or _keeps_until(slot, cooked)):
        _cook_here(dish)
        pot.cooked_at_id, pot.source = slot.id, Dish.Source.LEFTOVERS
        return True
    if slot.locked or slot.is_over(table.household.today) or dish is not slot.main:
        _cook_here(dish)
        return True
    return pot is None and serve_leftovers(table, slot, cooked)


def _keeps_until(cooked: Slot, eaten: Slot) -> bool:
    return cooked.when < eaten.when and (eaten.date - cooked.date).days <= LEFTOVER_DAYS


def _cook_here(dish: Dish) -> None:
    dish.cooked_at_id, dish.source = None, Dish.Source.LIBRARY
