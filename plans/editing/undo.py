"""Takes back the latest change. It passes the gate like any other."""

from mealplanner.errors import Conflict
from mealplanner.households import members
from mealplanner.households.inputs import MemberChange
from mealplanner.inputs import parse
from mealplanner.vocabulary import label
from plans.editing.change_summary import name_of
from plans.editing.editor import Editor
from plans.editing.meals import switch_on
from plans.editing.outcome import Withdrawal
from plans.editing.snapshots import SHAPES_THE_WEEK, Snapshot, differs, restore, snapshot
from plans.meals.leftovers import mend_leftovers
from plans.models import Slot
from recipes.inputs import RatingChange
from recipes.library.ratings import rate
from recipes.models import Recipe


def undo(editor: Editor, *, seen: str | None = None) -> None:
    """`seen` is the id of the change that was the latest on the person's page."""
    editor.settle()
    change = editor.plan.changes.order_by("id").last()
    if change is None:
        raise Conflict("There is nothing to undo.")
    if change.withdrawals and seen not in (None, str(change.id)):
        raise Conflict("Nothing was undone: a rule was saved after this page was opened. Reload it to see.")
    first_sentence = len(editor.outcome.sentences)
    withdrawals = [Withdrawal(**withdrawal) for withdrawal in change.withdrawals]
    for withdrawal in withdrawals:
        _withdraw(editor, withdrawal)
    editor.reread_household()
    restored = [_put_back(editor, editor.slot(int(id)), earlier) for id, earlier in change.before.items()]
    # Even when all went back: an earlier undo that was refused may have left another dish to cook.
    emptied = mend_leftovers(editor.table, editor.slots)
    if emptied or not all(restored):
        editor.refill(emptied)
        editor.chooser().explain()
    editor.save()
    whole = all(restored) and all(withdrawal.type != "lasting" for withdrawal in withdrawals)
    editor.outcome.sentences.insert(first_sentence, "Undone." if whole else "Not all of that can be undone.")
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


def _withdraw(editor: Editor, withdrawal: Withdrawal) -> None:
    household, value, member_id = editor.plan.household, withdrawal.value, withdrawal.member_id
    if withdrawal.type == "lasting":
        editor.say(f"Still saved: {value}. Only the Household page can change that.")
    elif withdrawal.type == "diet":
        for member in household.members.filter(id=member_id or 0):
            rest = {"id": member.id, "diets": [diet for diet in member.diets if diet != value]}
            members.save_member(household=household, change=parse(MemberChange, rest))
            editor.say(f"{member.name}’s diet is no longer {label(value)}.")
    elif withdrawal.type == "never_again":
        for recipe in Recipe.objects.filter(id=withdrawal.recipe_id or 0).only("title"):
            rate(household=household, recipe_id=recipe.id, change=RatingChange(never_again=False))
            editor.say(f"{recipe.title} may be planned again.")
    else:
        members.withdraw_preference(
            household=household, type=withdrawal.type, value=value, member_id=member_id
        )
        editor.say(f"“{withdrawal.type.capitalize()} {value}” is no longer saved.")
