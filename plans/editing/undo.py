"""Takes back the latest change. It passes the gate like any other."""

from typing import Any

from mealplanner.errors import Conflict
from mealplanner.households import members
from plans.editing.account import name_of
from plans.editing.editor import Editor
from plans.editing.meals import switch_on
from plans.editing.snapshots import SHAPES_THE_WEEK, Snapshot, differs, restore, snapshot
from plans.leftovers import mend_leftovers
from plans.models import Slot
from recipes.inputs import RatingChange
from recipes.models import Recipe
from recipes.ratings import rate


def undo(editor: Editor) -> None:
    editor.settle()
    change = editor.plan.changes.order_by("id").last()
    if change is None:
        raise Conflict("There is nothing to undo.")
    editor.say("Undone.")
    for withdrawal in change.withdrawals:
        _withdraw(editor, withdrawal)
    editor.reread_household()
    restored = [_put_back(editor, editor.slot(int(id)), earlier) for id, earlier in change.before.items()]
    if not all(restored):
        editor.refill(mend_leftovers(editor.table, editor.slots))
        editor.chooser().explain()
    editor.save()
    change.delete()


def _put_back(editor: Editor, slot: Slot, earlier: Snapshot) -> bool:
    now, reshaped = snapshot(slot), differs(slot, earlier, SHAPES_THE_WEEK)
    try:
        if earlier["enabled"] and not now["enabled"]:
            switch_on(editor, slot)
        restore(slot, earlier)
        # A later plan may have taken this meal since, and undoing a note must not take it back.
        slot.enabled = slot.enabled and not slot.replaced
        card = editor.card(slot)
        if slot.recipe_id and card is None:
            raise Conflict("Its recipe has been deleted.")
        if card and slot.enabled and reshaped:
            editor.table.admit(slot, card)
    except Conflict as refusal:
        restore(slot, now)
        editor.say(f"{name_of(slot, editor.table)} was not put back. {refusal.message}")
        return False
    return True


def _withdraw(editor: Editor, withdrawal: dict[str, Any]) -> None:
    household, value = editor.plan.household, withdrawal["value"]
    if withdrawal["type"] == "never_again":
        if Recipe.objects.filter(id=value).exists():
            rate(household=household, recipe_id=value, change=RatingChange(never_again=False))
    else:
        members.withdraw_preference(household=household, **withdrawal)
        editor.say(f"“{withdrawal['type'].capitalize()} {value}” is no longer saved.")
