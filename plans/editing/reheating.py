"""Making a meal the leftovers of an earlier one."""

import datetime as dt

from mealplanner.errors import Conflict
from mealplanner.vocabulary import MEAL_TYPES_BY_COUNT
from plans.editing.editor import Editor
from plans.editing.meals import refuse_if_locked
from plans.editing.switching import switch_on
from plans.meals.leftovers import can_feed, serve_leftovers
from plans.meals.shelf_life import fridge_days
from plans.models import Dish, Slot
from plans.planning.seats import MAIN_MEALS, drop_chosen_mains, drop_chosen_sides


def use_leftovers(editor: Editor, slot: Slot, source: Slot | None = None) -> None:
    """Of `source`, or else of the latest meal that keeps in the fridge until then and suits its eaters."""
    table, name = editor.table, editor.name_of(slot)
    if source and source.leftovers_of_id:
        source = editor.reach([source.leftovers_of_id])[0]
    if slot.enabled and slot.leftovers_of_id and (source is None or source.id == slot.leftovers_of_id):
        assert slot.main
        editor.say(f"{name} is already leftovers of {table.card(slot.main).title}.")
        return
    refuse_if_locked(editor, slot)
    if not slot.enabled:
        table.clear(slot)
    switch_on(editor, slot)
    drop_chosen_sides(table, slot)
    drop_chosen_mains(table, slot)
    for cooked in [source] if source else _fresh_pots(editor, slot):
        if serve_leftovers(table, slot, cooked):
            return
    why = _why_not(editor, slot, source) if source else "No earlier meal keeps until then and suits everyone."
    raise Conflict(f"{name} cannot be leftovers. {why}")


def main_meal_on(editor: Editor, date: dt.date, *, before: Slot) -> Slot:
    """That day's meal whose leftovers would be meant: its dinner, or the next best thing."""
    held = (editor.meal_at(date, meal_type) for meal_type in MEAL_TYPES_BY_COUNT)
    found = next(
        (slot for slot in held if slot and slot.main and slot.is_on and slot.when < before.when), None
    )
    if found is None:
        raise Conflict(
            f"Nothing is cooked on {date:%A} {date.day} {date:%B} before {editor.name_of(before)}."
        )
    return found


def _fresh_pots(editor: Editor, slot: Slot) -> list[Slot]:
    """Latest first."""
    kinds = MAIN_MEALS if slot.meal_type in MAIN_MEALS else (slot.meal_type,)
    earlier = [each for each in editor.loaded if each.when < slot.when and each.meal_type in kinds]
    return [
        each
        for each in reversed(earlier)
        if each.main and (slot.date - each.date).days <= fridge_days(editor.table.card(each.main))
    ]


def _why_not(editor: Editor, slot: Slot, source: Slot) -> str:
    table, pot = editor.table, source.main
    if pot is None or pot.is_cooked_already or not source.is_on:
        return f"Nothing is cooked at {editor.name_of(source)}."
    card = table.card(pot)
    if not can_feed(table, source, pot, slot):
        return f"{card.title} would not keep that long."
    return " ".join(table.objections_as_cooked(slot, card, slot.main or Dish())[:2])
