"""Saying who is at a meal, and leaving the food to follow."""

from collections.abc import Collection

from plans.editing import dishes, meals
from plans.editing.editor import Editor
from plans.editing.replanning import give_everyone_a_main, replace_misfits
from plans.meals.seating import diners_at
from plans.models import Slot
from plans.routines.attendance import EVERYONE_IS_AWAY


def present_at(editor: Editor, slot: Slot) -> set[int]:
    if not slot.enabled and slot.reasoning == EVERYONE_IS_AWAY:
        return set()
    return {diner.id for diner in diners_at(slot, editor.table.members)}


def set_eaters(editor: Editor, slot: Slot, eater_ids: Collection[int]) -> None:
    """With nobody left, the meal is skipped. A dish that a newcomer may not eat is mended or replaced."""
    newcomers = set(eater_ids) - present_at(editor, slot)
    if not eater_ids:
        meals.skip_meal(slot, reason=EVERYONE_IS_AWAY)
    elif slot.is_over(editor.household.today):
        with dishes.checking_new_eaters(editor, slot, confirm_unverified=False):
            dishes.seat(editor, slot, list(eater_ids))
    else:
        dishes.seat(editor, slot, list(eater_ids))
        dishes.drop_uneaten(editor, slot)
        if newcomers:
            meals.enable_meal(editor, slot)
            replace_misfits(editor, [slot])
            give_everyone_a_main(editor, [slot])
