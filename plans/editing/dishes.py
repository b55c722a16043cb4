"""Adding, changing and removing the dishes of a meal, and saying who is at it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy

from mealplanner.errors import Conflict, Invalid, NotFound
from plans.editing.checked_swaps import mend_with_swaps
from plans.editing.editor import Editor
from plans.editing.freezing import set_spare
from plans.editing.switching import switch_on
from plans.inputs import DishChange, NewDish
from plans.meals.one_cooking import share_cooking
from plans.meals.seating import diners_at, without_a_main
from plans.meals.table import Refused, mains_first
from plans.models import Dish, Slot
from plans.planning.seats import drop_chosen_sides
from recipes.library.cards import Card, cards
from recipes.models import Recipe

MOST_DISHES = 12


def dish_in(slot: Slot, dish_id: int) -> Dish:
    found = next((dish for dish in slot.dishes if dish.id == dish_id), None)
    if found is None:
        raise NotFound("This meal has no such dish.")
    return found


def card_to_pick(editor: Editor, recipe_id: int, *, instead_of: Dish | None = None) -> Card:
    recipes = Recipe.objects.readable_by(editor.household).filter(id=recipe_id)
    # An archived recipe may stay where it is, but an old page must not bring it into another meal.
    stays = instead_of is not None and instead_of.recipe_id == recipe_id
    found = cards(recipes if stays else recipes.filter(archived=False))
    if not found:
        raise Invalid(recipe_id=f"There is no recipe {recipe_id}.")
    return found[0]


def add_dish(editor: Editor, slot: Slot, asked: NewDish) -> None:
    """Adding a dish that the meal has already only adds to its eaters."""
    dish = slot.dish_of(asked.recipe_id)
    card = card_to_pick(editor, asked.recipe_id, instead_of=dish)
    is_new = dish is None
    if dish and dish.role != asked.role:
        raise Conflict(f"{editor.name_of(slot)} has {card.title} already, as a {dish.role}.")
    with checking_new_eaters(
        editor, slot, confirm_unverified=asked.confirm_unverified, use_swaps=asked.use_swaps
    ):
        if dish is None:
            dish = _new_dish(editor, slot, card, asked)
        elif asked.eaters:
            present = [diner.id for diner in editor.table.diners(slot, dish)]
            _name_eaters(editor, slot, dish, [*present, *asked.eaters])
    switch_on(editor, slot)
    editor.table.admit(slot, dish, confirm_unverified=asked.confirm_unverified)
    if is_new:
        share_cooking(editor.table, slot, dish, editor.loaded)


def change_dish(editor: Editor, slot: Slot, dish: Dish, change: DishChange) -> None:
    given, confirm = change.given(), change.confirm_unverified
    recipe_before = dish.recipe_id
    with checking_new_eaters(editor, slot, confirm_unverified=confirm, use_swaps=change.use_swaps):
        if "role" in given:
            dish.role = change.role
            slot.dishes = mains_first(slot.dishes)
        if "eaters" in given:
            _name_eaters(editor, slot, dish, change.eaters)
        if "recipe_id" in given:
            pick_for_dish(
                editor, slot, dish, change.recipe_id, confirm_unverified=confirm, use_swaps=change.use_swaps
            )
        elif confirm:
            editor.table.admit(slot, dish, confirm_unverified=True)
    if "spare" in given:
        set_spare(editor, slot, dish, change.spare)
    elif dish.recipe_id != recipe_before:
        share_cooking(editor.table, slot, dish, editor.loaded)


def pick_for_dish(
    editor: Editor,
    slot: Slot,
    dish: Dish | None,
    recipe_id: int,
    *,
    confirm_unverified: bool = False,
    use_swaps: bool = False,
) -> None:
    """A person's own choice may repeat a dish or ignore its meal types. It may not pass by the gate."""
    card = card_to_pick(editor, recipe_id, instead_of=dish)
    if dish and dish.recipe_id == recipe_id:
        if use_swaps:
            mend_with_swaps(editor, slot, dish)
        editor.table.admit(slot, dish, confirm_unverified=confirm_unverified)
        return
    if dish is slot.main:
        pass_over(slot)
        drop_chosen_sides(editor.table, slot)
    if use_swaps:
        card = editor.table.fitted(slot, card, dish)
    editor.table.serve(slot, card, dish, source=Dish.Source.MANUAL, confirm_unverified=confirm_unverified)


def remove_dish(editor: Editor, slot: Slot, dish: Dish) -> None:
    """Its eaters go back to the meal's common main. Those who may not eat that are left without."""
    table = editor.table
    eating = [(main, table.diners(slot, main)) for main in slot.dishes if main.is_main and main is not dish]
    table.remove(slot, dish)
    for main, before in eating:
        if table.diners(slot, main) != before and not table.admits(slot, main):
            newcomers = [diner.id for diner in table.diners(slot, main) if diner not in before]
            main.only_for = frozenset(diner.id for diner in before).union(
                admitted(editor, slot, main, newcomers)
            )


def admitted(editor: Editor, slot: Slot, dish: Dish, member_ids: Sequence[int]) -> list[int]:
    """Those of these members who may each eat the dish, beside the rest of their plate."""
    named, welcome = dish.only_for, []
    for member_id in member_ids:
        dish.only_for = frozenset({member_id})
        if editor.table.admits(slot, dish):
            welcome.append(member_id)
    dish.only_for = named
    return welcome


def seat(editor: Editor, slot: Slot, eater_ids: Sequence[int]) -> None:
    """The caller is `checking_new_eaters`."""
    slot.away = sorted({member.id for member in editor.table.members} - _members(editor, eater_ids))


def pass_over(slot: Slot) -> None:
    """Counts a swap, and remembers the dish so that the next swap does not bring it straight back."""
    if slot.recipe_id:
        slot.swap_count += 1
        slot.passed_over = [*slot.passed_over, slot.recipe_id][-30:]


def drop_uneaten(editor: Editor, slot: Slot) -> None:
    for dish in slot.dishes:
        if not editor.table.diners(slot, dish):
            editor.table.remove(slot, dish)


@contextmanager
def checking_new_eaters(
    editor: Editor, slot: Slot, *, confirm_unverified: bool, use_swaps: bool = False
) -> Iterator[None]:
    """Afterwards, each dish that has gained an eater passes the gate. One that has lost them all goes."""
    table = editor.table
    before = {dish.recipe_id: set(table.diners(slot, dish)) for dish in slot.dishes}
    was_enabled = slot.enabled
    yield
    drop_uneaten(editor, slot)
    for dish in slot.dishes if use_swaps else ():
        mend_with_swaps(editor, slot, dish)
    for dish in slot.dishes if was_enabled else ():
        if set(table.diners(slot, dish)) - before.get(dish.recipe_id, set()):
            table.admit(slot, dish, confirm_unverified=confirm_unverified)


@contextmanager
def confirming_only(editor: Editor, slot: Slot, recipe_id: int) -> Iterator[None]:
    """A person who was shown one recipe's doubts has not vouched for the meal's other dishes."""
    before = {dish.recipe_id: dish.confirmation_id for dish in slot.dishes}
    yield
    for dish in slot.dishes:
        if dish.recipe_id != recipe_id and dish.confirmation_id != before.get(dish.recipe_id):
            card = editor.table.card(dish)
            raise Refused(card.title, editor.table.verdict(slot, card.profile, dish))


def _new_dish(editor: Editor, slot: Slot, card: Card, asked: NewDish) -> Dish:
    if not slot.enabled:
        # What a skipped meal kept was not checked against later rules, and nobody asked for it back.
        editor.table.clear(slot)
    if len(slot.dishes) >= MOST_DISHES:
        raise Conflict(f"A meal has at most {MOST_DISHES} dishes.")
    dish = Dish(role=asked.role)
    unfed = [diner.id for diner in without_a_main(slot, editor.table.members)]
    if eater_ids := asked.eaters or (unfed if dish.is_main else []):
        _name_eaters(editor, slot, dish, eater_ids)
    if asked.use_swaps:
        card = _fitted_beside_the_rest(editor, slot, card, dish)
    return editor.table.serve(
        slot, card, dish, source=Dish.Source.MANUAL, confirm_unverified=asked.confirm_unverified
    )


def _fitted_beside_the_rest(editor: Editor, slot: Slot, card: Card, dish: Dish) -> Card:
    """Who eats a new main depends on the meal's other mains, so it is asked of a copy that has them all."""
    supposed = copy(slot)
    supposed.dishes = mains_first([*slot.dishes, dish])
    return editor.table.fitted(supposed, card, dish)


def _name_eaters(editor: Editor, slot: Slot, dish: Dish, eater_ids: Sequence[int]) -> None:
    """Anyone named is at the meal. A dish for all who are there names nobody, so a new member gets it too."""
    named = _members(editor, eater_ids)
    slot.away = [member_id for member_id in slot.away if member_id not in named]
    everyone = diners_at(slot, editor.table.members)
    dish.only_for = None
    if named != {diner.id for diner in everyone} or editor.table.diners(slot, dish) != everyone:
        dish.only_for = frozenset(named)


def _members(editor: Editor, eater_ids: Sequence[int]) -> set[int]:
    if strangers := set(eater_ids) - {member.id for member in editor.table.members}:
        raise Invalid(eaters=f"{min(strangers)} is not one of your members.")
    return set(eater_ids)
