"""Keeps leftovers true: the same dish as an earlier meal, within three days of its cooking."""

from collections.abc import Sequence

from plans.meals.table import Table
from plans.models import Slot
from plans.optimiser import LEFTOVER_DAYS
from recipes.library.cards import cards
from recipes.models import Recipe


def mend_leftovers(table: Table, slots: Sequence[Slot]) -> list[Slot]:
    """Follows a change to a cooked meal through to its leftovers. Returns the slots that need a new dish."""
    by_id = {slot.id: slot for slot in slots}
    emptied = []
    for slot in slots:
        cooked = by_id.get(slot.leftovers_of_id or 0)
        if cooked is None or not slot.enabled:
            continue
        if cooked.leftovers_of_id in by_id:
            # The first of its leftovers has become the meal that is cooked.
            cooked = by_id[cooked.leftovers_of_id]
            slot.leftovers_of_id = cooked.id
        same_dish = slot.recipe_id is not None and slot.recipe_id == cooked.recipe_id
        if same_dish and cooked.enabled and _keeps_until(cooked, slot):
            continue
        if same_dish and (not cooked.enabled or _keeps_until(slot, cooked)):
            _cook_here(slot)
            cooked.leftovers_of_id, cooked.source = slot.id, Slot.Source.LEFTOVERS
        elif slot.locked and slot.recipe_id:
            _cook_here(slot)
        elif same_dish or not _follow(table, slot, cooked):
            table.clear(slot)
            emptied.append(slot)
    return emptied


def _keeps_until(cooked: Slot, eaten: Slot) -> bool:
    return (cooked.date, cooked.id) < (eaten.date, eaten.id) and (
        eaten.date - cooked.date
    ).days <= LEFTOVER_DAYS


def _cook_here(slot: Slot) -> None:
    slot.leftovers_of_id, slot.source = None, Slot.Source.LIBRARY


def _follow(table: Table, slot: Slot, cooked: Slot) -> bool:
    if not (cooked.enabled and cooked.recipe_id and _keeps_until(cooked, slot)):
        return False
    (card,) = cards(Recipe.objects.filter(id=cooked.recipe_id))
    if table.objections(slot, card):
        return False
    table.serve(slot, card, source=Slot.Source.LEFTOVERS)
    slot.leftovers_of_id = cooked.id
    return True
