"""Switching a slot on, which for an accepted plan means holding its time on the calendar."""

from mealplanner.errors import Conflict
from plans.editing.editor import Editor
from plans.models import Slot
from plans.routines.attendance import drop_skip_note


def switch_on(editor: Editor, slot: Slot) -> None:
    if slot.is_set_aside:
        holder = editor.holder(slot.date, slot.meal_type)
        if holder and holder.is_planned:
            raise Conflict(f"{editor.name_of(slot)} is already in another accepted plan.")
        editor.hand_over(leaving=[holder] if holder else [], coming=[slot])
    elif slot.plan.status == slot.plan.Status.REPLACED:
        editor.hand_over(leaving=[], coming=[slot])
    if not slot.enabled:
        drop_skip_note(slot)
    slot.enabled = True
