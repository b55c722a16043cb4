"""Takes back the latest change. It passes the gate like any other."""

import datetime as dt

from django.db.models import BooleanField, Exists, Func, OuterRef, Q, TextField
from django.db.models.functions import Cast

from mealplanner.errors import Conflict
from plans.calendar.accepted import calendar_of
from plans.editing.editor import Editor
from plans.editing.outcome import LONGER_DRAFT, Withdrawal
from plans.editing.snapshots import SET_BY_PEOPLE, Snapshot, differs, restore, snapshot
from plans.editing.switching import switch_on
from plans.editing.withdrawals import kept_if_a_rule, withdraw
from plans.meals.leftovers import cook_here, mend_leftovers
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.models import Change, Confirmation, Slot
from recipes.models import Recipe

_FOR_THE_GATE = ("dishes", "words", "enabled", "away")


def latest_change(scope: Scope) -> Change | None:
    """Of those that were made in the scope or touched its meals, wherever they were made."""
    slots = list(scope.slots.values_list("id", "plan").prefetch_related(None))
    touched_them = Q(before__has_any_keys=[str(slot_id) for slot_id, _ in slots])
    in_its_chat = Q(plan__in={plan_id for _, plan_id in slots}) | Q(**scope.where)
    if not scope.plan:
        # Yesterday's page is another scope, but its chat is shown on today's.
        in_its_chat |= Q(week_of__range=(scope.start_date - REST_OF_A_WEEK, scope.end_date))
    # Such as "we didn't cook on Monday", said on a page that starts on Tuesday.
    is_in_it = Func(
        OuterRef("before"), Cast("id", TextField()), function="jsonb_exists", output_field=BooleanField()
    )
    reached_out = Q(Exists(calendar_of(scope.household.id).filter(is_in_it)), **scope.where)
    changes = Change.objects.filter(household=scope.household)
    return changes.filter(touched_them | (in_its_chat & Q(before={})) | reached_out).order_by("id").last()


def undo(editor: Editor, *, seen: str | None = None, keep_rules: bool = False) -> None:
    """`seen` is the id of the change that was the latest on the person's page. `keep_rules` lifts none."""
    editor.settle()
    change = latest_change(editor.scope)
    if change is None:
        raise Conflict("There is nothing to undo.")
    if change.withdrawals and seen not in (None, str(change.id)):
        raise Conflict(
            "Nothing was undone: something was saved after this page was opened. Reload it to see."
        )
    first_sentence = len(editor.outcome.sentences)
    withdrawals = [Withdrawal(**withdrawal) for withdrawal in change.withdrawals]
    if keep_rules:
        withdrawals = [kept_if_a_rule(editor, withdrawal) for withdrawal in withdrawals]
    withdrawn = [withdraw(editor, each) for each in reversed(withdrawals) if each.type != LONGER_DRAFT]
    editor.reread_household()
    slots, since = editor.reach([int(slot_id) for slot_id in change.before]), _changed_since(change)
    restored = [_put_back(editor, slot, change, since.get(str(slot.id))) for slot in slots]
    # Even when all went back: an earlier undo that was refused may have left another dish to cook.
    stranded = mend_leftovers(editor.table, editor.loaded)
    editor.refill(stranded)
    plan_ids = {slot.plan_id for slot in slots}
    lost_meals = any(slot.is_set_aside for slot in editor.loaded if slot.plan_id in plan_ids)
    if stranded or since or lost_meals or not all(restored):
        editor.follow_through(slots)
    editor.save()
    for growth in (each for each in withdrawals if each.type == LONGER_DRAFT):
        _shorten_draft(editor, growth)
    whole = all(restored) and all(withdrawn)
    editor.outcome.sentences.insert(first_sentence, "Undone." if whole else "Not all of that can be undone.")
    change.delete()


def _shorten_draft(editor: Editor, growth: Withdrawal) -> None:
    """The days that it gained go again, unless it has been accepted or a meal is still on one."""
    end = dt.date.fromisoformat(growth.value)
    added = [slot for slot in editor.loaded if slot.plan_id == growth.row_id and slot.date > end]
    if not added or not added[0].plan.is_draft or any(slot.is_planned for slot in added):
        return
    plan = added[0].plan
    editor.loaded = [slot for slot in editor.loaded if slot not in added]
    plan.slots.filter(date__gt=end).delete()
    plan.end_date = end
    plan.save(update_fields=["end_date"])
    editor.say(f"The draft ends on {end:%A} {end.day} {end:%B} again.")


def _changed_since(change: Change) -> dict[str, Snapshot]:
    """How the change left those of its slots that a later one, made on another page, touched too."""
    later = Change.objects.filter(household=change.household_id, id__gt=change.id)
    left: dict[str, Snapshot] = {}
    for each in later.filter(before__has_any_keys=list(change.before)).order_by("-id"):
        left |= each.before
    return left


def _put_back(editor: Editor, slot: Slot, change: Change, left: Snapshot | None) -> bool:
    now, earlier = snapshot(slot), change.before[str(slot.id)]
    if left and not differs(left, earlier, SET_BY_PEOPLE):
        return True  # Only its reason changed then.
    try:
        if left and differs(now, left, SET_BY_PEOPLE):
            raise Conflict("It has been changed again since.")
        if _would_rewrite_the_past(editor, slot, change):
            raise Conflict("Its day has passed.")
        if earlier["enabled"] and not now["enabled"]:
            switch_on(editor, slot)
        restore(slot, earlier)
        # A later plan may have taken this meal since, and undoing a note must not take it back.
        slot.enabled = slot.enabled and not slot.replaced
        _forget_what_is_gone(editor, slot)
        for dish in slot.dishes if slot.enabled and differs(now, earlier, _FOR_THE_GATE) else ():
            editor.table.admit(slot, dish)
    except Conflict as refusal:
        restore(slot, now)
        editor.say(f"{editor.name_of(slot)} was not put back. {refusal.message}")
        return False
    return True


def _would_rewrite_the_past(editor: Editor, slot: Slot, change: Change) -> bool:
    """The meal was eaten as the change left it."""
    eaten_since = slot.on_calendar and slot.is_on and change.made_on <= slot.date < editor.household.today
    return (
        eaten_since
        and slot.is_planned
        and differs(snapshot(slot), change.before[str(slot.id)], _FOR_THE_GATE)
    )


def _forget_what_is_gone(editor: Editor, slot: Slot) -> None:
    """A snapshot may name rows that have been deleted since."""
    recipe_ids = {dish.recipe_id for dish in slot.dishes}
    if Recipe.objects.filter(id__in=recipe_ids).count() < len(recipe_ids):
        raise Conflict("Its recipe has been deleted.")
    for dish in slot.dishes:
        if dish.only_for:
            dish.only_for &= {member.id for member in editor.table.members}
        if dish.confirmation_id and not Confirmation.objects.filter(id=dish.confirmation_id).exists():
            dish.confirmation_id = None
        if dish.cooked_at_id and not editor.reach([dish.cooked_at_id]):
            cook_here(dish)
        if dish.frozen_id and not editor.household.frozen_portions.filter(id=dish.frozen_id).exists():
            cook_here(dish)
