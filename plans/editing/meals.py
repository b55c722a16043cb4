"""Changes to single meals."""

from collections.abc import Sequence

from mealplanner.errors import Conflict, Invalid
from plans.calendar.accepted import active_meals
from plans.editing.change_summary import name_of
from plans.editing.editor import Editor
from plans.editing.snapshots import DISH, restore, snapshot
from plans.inputs import SlotChange
from plans.models import MealPlan, Slot
from plans.optimiser import repeat_clash
from recipes.library.cards import cards
from recipes.models import Recipe


def change_slot(editor: Editor, slot: Slot, change: SlotChange) -> None:
    """Several changes at once. The gate judges the recipe and the eaters as they end up."""
    given = change.given()
    if "eaters" in given:
        _seat(editor, slot, change.eaters)
    if "recipe_id" in given:
        pick_recipe(editor, slot, change.recipe_id, confirm_unverified=change.confirm_unverified)
    elif "eaters" in given and slot.enabled and (card := editor.card(slot)):
        editor.table.admit(slot, card, confirm_unverified=change.confirm_unverified)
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
        slot.cooked = change.cooked


def pick_recipe(
    editor: Editor, slot: Slot, recipe_id: int | None, *, confirm_unverified: bool = False
) -> None:
    """A person's own choice may repeat a dish or ignore its meal types. It may not pass by the gate."""
    if recipe_id is None:
        editor.table.clear(slot)
        return
    recipes = Recipe.objects.readable_by(editor.plan.household).filter(id=recipe_id)
    # An archived recipe may stay where it is, but an old page must not bring it into another meal.
    found = cards(recipes if recipe_id == slot.recipe_id else recipes.filter(archived=False))
    if not found:
        raise Invalid(recipe_id=f"There is no recipe {recipe_id}.")
    if recipe_id == slot.recipe_id:
        editor.table.admit(slot, found[0], confirm_unverified=confirm_unverified)
    else:
        pass_over(slot)
        editor.table.serve(slot, found[0], source=Slot.Source.MANUAL, confirm_unverified=confirm_unverified)
    switch_on(editor, slot)


def refuse_if_changed(editor: Editor, recipe_id: int | None, *, shown: str) -> None:
    """What a person checked on a page vouches for the recipe as that page showed it."""
    recipe = Recipe.objects.readable_by(editor.plan.household).filter(id=recipe_id or 0).first()
    if recipe and recipe.updated_at.isoformat() != shown:
        raise Conflict(f"{recipe.title} has changed since that page was opened. Check it again.")


def pass_over(slot: Slot) -> None:
    """Counts a swap, and remembers the dish so that the next swap does not bring it straight back."""
    if slot.recipe_id:
        slot.swap_count += 1
        slot.passed_over = [*slot.passed_over, slot.recipe_id][-30:]


def skip_meal(slot: Slot, *, reason: str = "") -> None:
    """The recipe stays with the slot, in case it is wanted again."""
    if slot.enabled or reason:
        slot.enabled, slot.reasoning = False, reason


def enable_meal(editor: Editor, slot: Slot) -> None:
    """Its old recipe comes back if that still fits and is not planned nearby; otherwise it gets a new one."""
    if slot.enabled:
        return
    card = editor.card(slot)
    cooked = [
        (s.date, s.recipe_id) for s in editor.slots if s.enabled and s.recipe_id and not s.leftovers_of_id
    ]
    repeats = card and not slot.leftovers_of_id and repeat_clash(card.id, slot.date, cooked)
    switch_on(editor, slot)
    if card is None or repeats or not editor.table.admits(slot, card):
        editor.refill([slot])


def switch_on(editor: Editor, slot: Slot) -> None:
    """Two accepted plans never both have a meal at one time."""
    if not slot.enabled and editor.plan.status != MealPlan.Status.DRAFT:
        others = active_meals(editor.plan.household_id).exclude(plan=editor.plan)
        if others.filter(date=slot.date, meal_type=slot.meal_type).exists():
            raise Conflict(f"{name_of(slot, editor.table)} is already in another accepted plan.")
    slot.enabled, slot.replaced = True, False


def lock_meal(slot: Slot, *, locked: bool) -> None:
    slot.locked = locked


def set_servings(slot: Slot, servings: float | None) -> None:
    """None goes back to the sum of the eaters' portions."""
    slot.fixed_servings = servings


def move_meal(editor: Editor, slot: Slot, target: Slot) -> None:
    """The two meals change places. Who is eating stays with each day, so the gate is asked for both."""
    if slot is target:
        return
    for each in (slot, target):
        refuse_if_locked(editor, each)
    if not (slot.enabled and slot.recipe_id):
        raise Conflict(f"{name_of(slot, editor.table)} has no meal to move.")
    moving, displaced = snapshot(slot), snapshot(target)
    restore(target, moving, DISH)
    restore(slot, displaced, DISH)
    slot.enabled = displaced["enabled"]
    switch_on(editor, target)
    places = {slot.id: target.id, target.id: slot.id}
    for each in editor.slots:
        each.leftovers_of_id = places.get(each.leftovers_of_id or 0, each.leftovers_of_id)
    for each in (slot, target):
        if each.enabled and (card := editor.card(each)):
            editor.table.admit(each, card)


def refuse_if_locked(editor: Editor, slot: Slot) -> None:
    if slot.locked:
        raise Conflict(f"{name_of(slot, editor.table)} is locked. Unlock it first.")


def _seat(editor: Editor, slot: Slot, eater_ids: Sequence[int]) -> None:
    members = {member.id for member in editor.table.members}
    if strangers := set(eater_ids) - members:
        raise Invalid(eaters=f"{min(strangers)} is not one of your members.")
    slot.away = sorted(members - set(eater_ids))
