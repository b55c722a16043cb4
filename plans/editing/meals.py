"""Changes to single meals."""

from django.utils import timezone

from mealplanner.errors import Conflict
from plans.editing import dishes, freezing
from plans.editing.editor import Editor
from plans.editing.replanning import replace_misfits
from plans.editing.snapshots import TRAVELS, restore, snapshot
from plans.editing.switching import switch_on
from plans.inputs import MoveRequest, NewMeal, SlotChange
from plans.meals.one_cooking import share_cooking
from plans.models import Slot
from plans.optimiser import repeat_clash
from recipes.models import Recipe


def change_slot(editor: Editor, slot: Slot, change: SlotChange) -> None:
    """Several changes at once. The gate judges the recipe and the eaters as they end up."""
    given = change.given()
    with dishes.checking_new_eaters(
        editor, slot, confirm_unverified=change.confirm_unverified, use_swaps=change.use_swaps
    ):
        if "eaters" in given:
            dishes.seat(editor, slot, change.eaters)
            dishes.drop_uneaten(editor, slot)
        _change_food(editor, slot, change)
    if given.get("enabled"):
        enable_meal(editor, slot)
    elif "enabled" in given:
        skip_meal(slot)
    if "locked" in given:
        lock_meal(slot, locked=change.locked)
    if "servings" in given:
        set_servings(slot, change.servings)
    if "note" in given:
        slot.note = change.note
    if "cooked" in given:
        set_cooked(editor, slot, cooked=change.cooked)


def _change_food(editor: Editor, slot: Slot, change: SlotChange) -> None:
    given = change.given()
    if "recipe_id" in given:
        pick_recipe(
            editor,
            slot,
            change.recipe_id,
            confirm_unverified=change.confirm_unverified,
            use_swaps=change.use_swaps,
        )
    if "frozen_id" in given:
        pick_frozen(editor, slot, change.frozen_id, confirm_unverified=change.confirm_unverified)
    if "words" in given:
        set_words(editor, slot, change.words)
    if change.cook_afresh:
        freezing.cook_afresh(slot)


def add_meal(editor: Editor, asked: NewMeal) -> Slot:
    """Fills an empty, open or skipped time on the calendar. The same meal again changes nothing."""
    slot = editor.slot_at(asked.date, asked.meal_type)
    if not slot.is_planned:
        editor.table.clear(slot)
    elif (slot.recipe_id, slot.words) != (asked.recipe_id, asked.words):
        raise Conflict(f"{editor.name_of(slot)} is planned already. Change that meal instead.")
    if asked.eaters:
        dishes.seat(editor, slot, asked.eaters)
    if asked.recipe_id:
        pick_recipe(
            editor,
            slot,
            asked.recipe_id,
            confirm_unverified=asked.confirm_unverified,
            use_swaps=asked.use_swaps,
        )
    else:
        set_words(editor, slot, asked.words)
    return slot


def pick_recipe(
    editor: Editor,
    slot: Slot,
    recipe_id: int | None,
    *,
    confirm_unverified: bool = False,
    use_swaps: bool = False,
) -> None:
    """For the first main. None empties the slot."""
    if recipe_id is None:
        editor.table.clear(slot)
        return
    is_new = recipe_id != slot.recipe_id
    dishes.pick_for_dish(
        editor, slot, slot.main, recipe_id, confirm_unverified=confirm_unverified, use_swaps=use_swaps
    )
    bring_back(editor, slot)
    if is_new and slot.main:
        share_cooking(editor.table, slot, slot.main, editor.loaded)


def pick_frozen(editor: Editor, slot: Slot, portions_id: int, *, confirm_unverified: bool = False) -> None:
    freezing.pick_portions(editor, slot, portions_id, confirm_unverified=confirm_unverified)
    bring_back(editor, slot)


def set_words(editor: Editor, slot: Slot, words: str) -> None:
    """Words take the place of every dish."""
    if words and words != slot.words:
        editor.table.clear(slot)
        slot.assigned_at = timezone.now()
    slot.words = words
    if words:
        switch_on(editor, slot)


def set_cooked(editor: Editor, slot: Slot, *, cooked: bool | None) -> None:
    if cooked is not None and not (slot.on_calendar and slot.is_planned):
        why = "Accept its plan first." if slot.plan.is_draft else "It is not planned."
        raise Conflict(f"{editor.name_of(slot)} cannot be marked as cooked or not. {why}")
    slot.cooked = cooked


def refuse_if_changed(editor: Editor, recipe_id: int | None, *, shown: str) -> None:
    """What a person checked on a page vouches for the recipe as that page showed it."""
    recipe = Recipe.objects.readable_by(editor.household).filter(id=recipe_id or 0).first()
    if recipe and recipe.updated_at.isoformat() != shown:
        raise Conflict(f"{recipe.title} has changed since that page was opened. Check it again.")


def refuse_if_not_as_shown(editor: Editor, slot: Slot, menu_mark: str | None) -> None:
    if menu_mark not in (None, slot.menu_mark):
        raise Conflict(f"{editor.name_of(slot)} has changed since that page was opened. Look at it again.")


def skip_meal(slot: Slot, *, reason: str = "") -> None:
    """The dishes stay with the slot, in case it is wanted again."""
    if slot.enabled or reason:
        slot.enabled, slot.reasoning, slot.cooked = False, reason, None


def enable_meal(editor: Editor, slot: Slot) -> None:
    """Its old main comes back if that still fits and is not planned nearby; otherwise it gets a new one."""
    if slot.enabled and not slot.is_unused:
        return
    others = [other for other in editor.loaded if other.is_on and not other.leftovers_of_id]
    cooked = [(other.date, other.recipe_id) for other in others if other.recipe_id]
    repeats = slot.recipe_id and not slot.leftovers_of_id and repeat_clash(slot.recipe_id, slot.date, cooked)
    needs_a_main = repeats or not (slot.main or slot.words)
    bring_back(editor, slot)
    if needs_a_main:
        editor.refill([slot])


def bring_back(editor: Editor, slot: Slot) -> None:
    """Rules may have changed while a meal was skipped."""
    was_enabled = slot.enabled
    switch_on(editor, slot)
    if not was_enabled:
        replace_misfits(editor, [slot])


def lock_meal(slot: Slot, *, locked: bool) -> None:
    slot.locked = locked


def set_servings(slot: Slot, servings: float | None) -> None:
    """None goes back to the sum of the eaters' portions."""
    slot.fixed_servings = servings


def move_to(editor: Editor, slot: Slot, asked: MoveRequest) -> None:
    """Within its plan, or for an accepted meal to anywhere on the calendar."""
    if asked.to_date and not slot.on_calendar:
        raise Conflict("Only an accepted meal can move to any date. Name another meal of this plan.")
    if asked.to_date:
        target = editor.slot_at(asked.to_date, asked.to_meal_type or slot.meal_type)
    else:
        accepted = editor.reach([asked.to_slot or 0]) if slot.on_calendar else []
        target = accepted[0] if accepted and accepted[0].on_calendar else editor.slot(asked.to_slot or 0)
    move_meal(editor, slot, target)


def move_meal(editor: Editor, slot: Slot, target: Slot) -> None:
    """The two meals change places. Who is eating stays with each day, so the gate is asked for both."""
    if slot is target:
        return
    for each in (slot, target):
        refuse_if_locked(editor, each)
    if not slot.is_planned or slot.is_set_aside:
        raise Conflict(f"{editor.name_of(slot)} has no meal to move.")
    was_enabled = target.enabled
    switch_on(editor, target)
    _exchange(slot, target)
    slot.enabled = was_enabled
    places = {slot.id: target.id, target.id: slot.id}
    for dish in (dish for each in editor.loaded for dish in each.dishes):
        dish.cooked_at_id = places.get(dish.cooked_at_id or 0, dish.cooked_at_id)
    for each in (slot, target):
        dishes.drop_uneaten(editor, each)
        for dish in each.dishes if each.enabled else ():
            editor.table.admit(each, dish)


def refuse_if_locked(editor: Editor, slot: Slot) -> None:
    if slot.locked:
        raise Conflict(f"{editor.name_of(slot)} is locked. Unlock it first.")


def _exchange(slot: Slot, target: Slot) -> None:
    """That a meal was cooked goes with it. That nothing was cooked on a day stays with the day."""
    moving, displaced = snapshot(slot), snapshot(target)
    for place, meal in ((target, moving), (slot, displaced)):
        restore(place, meal, TRAVELS)
        for dish in place.dishes:
            dish.id = None  # A dish's row belongs to one slot, so that undo can put each back by itself.
    target.cooked = moving["cooked"] or None
    stays_uncooked = moving["cooked"] is False and bool(slot.dishes or slot.words)
    slot.cooked = displaced["cooked"] or (False if stays_uncooked else None)
