"""Keeps a dish that no longer fits, by changing what it is cooked with."""

from plans.editing.editor import Editor
from plans.models import Dish, Slot


def mend_with_swaps(editor: Editor, slot: Slot, dish: Dish) -> None:
    """A pot and its leftovers are one cooking, so all of them get the same swaps or none changes."""
    table = editor.table
    if table.admits(slot, dish):
        return
    cooking = _still_to_cook(editor, slot, dish)
    eaten = [(meal, its_dish) for meal, its_dish in cooking if meal.enabled or meal is slot]
    if not eaten:
        return
    # From the recipe as it is written, since the swaps that it has may be what no longer fits.
    card = table.fitted_to_all(eaten, table.original(dish))
    if all(table.verdict(meal, card.profile, its_dish).fits for meal, its_dish in eaten):
        for _, its_dish in cooking:
            its_dish.swaps = [swap.to_json() for swap in card.swaps]


def _still_to_cook(editor: Editor, slot: Slot, dish: Dish) -> list[tuple[Slot, Dish]]:
    """Each meal that eats from this dish's pot. None, once it is too late to change what goes into that."""
    pot_id = dish.cooked_at_id or slot.id
    pot = next((each for each in editor.loaded if each.id == pot_id), None)
    if dish.frozen_id or pot is None or pot.cooked:
        return []
    if pot is not slot and (pot.is_over(editor.household.today) or pot.plan.job.under_way):
        return []
    return [
        (meal, each)
        for meal in editor.loaded
        for each in meal.dishes
        if each.recipe_id == dish.recipe_id and (each.cooked_at_id or meal.id) == pot_id
    ]
