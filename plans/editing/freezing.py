"""Cooking extra for the freezer, eating from it, and cooking a meal afresh instead."""

from django.template.defaultfilters import pluralize

from mealplanner.errors import Conflict, Invalid
from plans.editing.editor import Editor
from plans.meals.freezer import card_of, cards_of, serve_portions
from plans.meals.leftovers import cook_here
from plans.meals.shelf_life import fridge_days
from plans.meals.table import Table
from plans.models import Dish, FrozenPortions, Slot
from plans.pantry.frozen_stock import FrozenStock, from_the_freezer


def set_spare(editor: Editor, slot: Slot, dish: Dish, servings: float) -> None:
    if servings == dish.spare:
        return
    title = editor.table.card(dish).title
    is_frozen = dish.frozen_id and dish.id in from_the_freezer(slot.household_id, [slot])
    if dish.cooked_at_id or is_frozen:
        raise Conflict(f"{title} is not cooked at {editor.name_of(slot)}, so there can be no extra.")
    in_the_freezer = editor.household.frozen_portions.filter(cooked_at=slot, recipe=dish.recipe_id)
    if servings and in_the_freezer.exists():
        raise Conflict(f"The extra {title} is in the freezer already. Change it on the Pantry page.")
    if dish.frozen_id:
        cook_here(dish)
    dish.spare = servings


def cook_extra(editor: Editor, slot: Slot, servings: float | None) -> None:
    """So many more of the first main, or with none as many again of every main."""
    mains = [dish for dish in slot.dishes if dish.is_main] if slot.is_on else []
    if not mains:
        raise Conflict(f"Nothing is cooked at {editor.name_of(slot)}, so there can be no extra.")
    for dish in mains[:1] if servings else mains:
        set_spare(editor, slot, dish, servings or editor.table.servings(slot, dish))
        card = editor.table.card(dish)
        if not card.planning.freezes:
            days = fridge_days(card)
            editor.say(
                f"{card.title} does not freeze well. It keeps {days} day{pluralize(days)} in the fridge."
            )


def cook_afresh(slot: Slot) -> None:
    for dish in slot.dishes:
        if dish.is_cooked_already:
            cook_here(dish)


def pick_portions(editor: Editor, slot: Slot, portions_id: int, *, confirm_unverified: bool = False) -> None:
    """For the first main."""
    stock = _stock_for(slot)
    if portions_id not in stock.portions:
        raise Invalid(frozen_id=f"There are no frozen portions {portions_id}.")
    if slot.main and slot.main.frozen_id == portions_id:
        return
    portions, servings = stock.portions[portions_id], editor.table.servings(slot)
    if not stock.has(portions_id, servings):
        title = card_of(editor.table, portions).title
        raise Conflict(
            f"{editor.name_of(slot)} serves {servings:g}, and the freezer has "
            f"{stock.free[portions_id]:g} of {title} to spare."
        )
    serve_portions(editor.table, slot, portions, confirm_unverified=confirm_unverified)


def portions_for(table: Table, slot: Slot) -> list[tuple[FrozenPortions, str]]:
    """Those that there is enough of and that fit its eaters, each with its title."""
    stock, servings = _stock_for(slot), table.servings(slot)
    enough = [each for each in stock.portions.values() if stock.has(each.id, servings)]
    return [
        (portions, card.title)
        for portions, card in cards_of(table, enough)
        if not slot.dish_of(card.id) and table.verdict(slot, card.profile).fits
    ]


def _stock_for(slot: Slot) -> FrozenStock:
    return FrozenStock(slot.household_id, draft_id=None if slot.on_calendar else slot.plan_id, without=[slot])
