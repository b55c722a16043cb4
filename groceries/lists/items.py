"""What people do to a list's items. Changes take turns under the list's lock, so none is lost."""

import datetime as dt
from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils import timezone

from groceries.inputs import ItemChange
from groceries.lists.computing import lock_and_keep_up, mark_changed
from groceries.lists.dismissals import dismiss_needs
from groceries.lists.item_amounts import count_as_bought, over_at, total_at, work_out
from groceries.lists.to_get import WANTED_AGAIN, fill_basket, forget_putting_away
from groceries.merging.display import word
from groceries.merging.typed import typed
from groceries.merging.typed_display import with_times
from groceries.models import GroceryList, Item
from groceries.models.lists import Need
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.scope import one
from plans.ingredients.purchases import AmountNeeded, Purchase, exact
from plans.ingredients.totals import Total
from recipes.foods import Catalogue, format_amount, grams_of, load_wording

MOST_ITEMS = 2000


@transaction.atomic
def add_lines(
    *,
    shopping: GroceryList,
    lines: Sequence[str],
    seconds_ago: float = 0,
    checked: bool = False,
) -> list[Item]:
    """The items that the lines became or joined."""
    catalogue = lock_and_keep_up(shopping)
    moment = timezone.now() - dt.timedelta(seconds=seconds_ago)
    add = _add_as_bought if checked else _add
    items = [add(shopping, each, catalogue, moment) for line in lines for each in typed(line, catalogue)]
    if shopping.items.filter(listed=True).count() > MOST_ITEMS:
        raise Conflict(f"A list holds at most {MOST_ITEMS:,} items. Start another.")
    mark_changed(shopping)
    return items


@transaction.atomic
def change_item(*, shopping: GroceryList, item_id: int, change: ItemChange) -> Item:
    catalogue = lock_and_keep_up(shopping)
    given = change.given()
    item = one(shopping.items.all(), id=item_id)
    if "text" in given:
        item = _reword(shopping, item, change.text, catalogue)
    elif given.keys() & {"quantity", "unit"}:
        _set_amount(item, given.get("quantity", item.quantity), given.get("unit", item.unit), catalogue)
    if "on_hand" in given:
        item.have = change.on_hand
    work_out(item, catalogue, shopping.household.units)
    if "checked" in given:
        _tick(item, change.checked, timezone.now() - dt.timedelta(seconds=change.seconds_ago), catalogue)
    _save(shopping, item, catalogue)
    mark_changed(shopping)
    return item


@transaction.atomic
def remove_item(*, shopping: GroceryList, item_id: int) -> None:
    """It comes back only if another meal needs it, or someone types it."""
    catalogue = lock_and_keep_up(shopping)
    item = one(shopping.items.filter(listed=True), id=item_id)
    _take_off(item, timezone.now(), catalogue)
    _save(shopping, item, catalogue)
    mark_changed(shopping)


@transaction.atomic
def want_again(*, shopping: GroceryList, item_id: int) -> None:
    """What was bought is gone, so the meals to come ask for their amounts again."""
    catalogue = lock_and_keep_up(shopping)
    item = one(shopping.items.all(), id=item_id)
    item.typed, item.have = [], None
    forget_putting_away(item)
    _tick(item, False, timezone.now(), catalogue)
    _save(shopping, item, catalogue)
    mark_changed(shopping)


@transaction.atomic
def dismiss_recipe(*, shopping: GroceryList, recipe_id: int, keys: Collection[str]) -> None:
    """One of the list's single recipes stops asking for these items."""
    catalogue = lock_and_keep_up(shopping)
    for item in shopping.items.filter(key__in=keys):
        dismiss_needs(item, lambda need: need.single and need.recipe_id == recipe_id)
        _save(shopping, item, catalogue)
    mark_changed(shopping)


def _add(shopping: GroceryList, purchase: Purchase, catalogue: Catalogue, moment: dt.datetime) -> Item:
    item = shopping.items.filter(key=purchase.key).first() or shopping.new_item(purchase)
    if _was_all_bought_by(item, moment) and not purchase.part.quantity:
        # "Milk" again, after milk was bought, means more milk.
        _take_off(item, moment, catalogue)
    item.typed, item.have = [*item.typed, Need(purchase.text, purchase.part)], None
    _save(shopping, item, catalogue)
    return item


def _was_all_bought_by(item: Item, moment: dt.datetime) -> bool:
    return item.checked and not item.extra and (item.checked_at or moment) <= moment


def _add_as_bought(
    shopping: GroceryList, purchase: Purchase, catalogue: Catalogue, moment: dt.datetime
) -> Item:
    """Its tick covers its own amount, and none that others asked for while it waited to be sent."""
    item = _add(shopping, purchase, catalogue, moment)
    if purchase.part.quantity:
        count_as_bought(item, purchase.part, moment, catalogue)
    else:
        _tick(item, True, moment, catalogue)
    _save(shopping, item, catalogue)
    return item


def _reword(shopping: GroceryList, item: Item, text: str, catalogue: Catalogue) -> Item:
    """A line that names the same food keeps its tick. One that names another takes the item's place."""
    first, *others = typed(text, catalogue)
    if first.key == item.key:
        _replace_amounts(item, first.text, first.part)
        item.name = first.name
    else:
        _take_off(item, timezone.now(), catalogue)
        _save(shopping, item, catalogue)
        item = _add(shopping, first, catalogue, timezone.now())
    for purchase in others:
        if purchase.key != item.key:
            _add(shopping, purchase, catalogue, timezone.now())
    return item


def _set_amount(item: Item, quantity: float | None, unit: str | None, catalogue: Catalogue) -> None:
    known = load_wording().units
    if unit and unit not in known.values() and unit.lower() not in known:
        raise Invalid(unit=f"{unit!r} is not a unit. Use one such as g, ml, cup or can, or null for a count.")
    unit = known.get(unit.lower(), unit) if unit else None
    food = catalogue.foods.get(item.food)
    grams = grams_of(food, quantity, unit) if food and quantity else None
    part = AmountNeeded(exact(quantity) if quantity else None, unit, exact(grams) if grams else None)
    total, system = Total((part,) if quantity else ()), item.grocery_list.household.units
    name = word(total, name=item.name, food=food, system=system).name
    amount = with_times(format_amount(quantity, unit), name) if quantity else ""
    _replace_amounts(item, f"{amount} {name}".strip(), part)


def _replace_amounts(item: Item, text: str, part: AmountNeeded) -> None:
    dismiss_needs(item)
    item.typed, item.typed_away = [Need(text, part)], item.put_away


def _take_off(item: Item, moment: dt.datetime, catalogue: Catalogue) -> None:
    dismiss_needs(item)
    item.typed, item.have = [], None
    forget_putting_away(item)
    _tick(item, False, moment, catalogue)


def _tick(item: Item, checked: bool, moment: dt.datetime, catalogue: Catalogue) -> None:
    if item.checked_at and moment < item.checked_at:
        return
    if checked and not item.checked:
        item.over_at_tick = over_at(item, moment)
        if item.checked_at and moment - item.checked_at >= WANTED_AGAIN:
            forget_putting_away(item)
    item.checked, item.checked_at = checked, moment
    item.bought = total_at(item, moment) if checked else ()
    item.from_home, item.stocked = (), False
    if checked:
        fill_basket(item, catalogue.foods.get(item.food))


def _save(shopping: GroceryList, item: Item, catalogue: Catalogue) -> None:
    work_out(item, catalogue, shopping.household.units)
    item.save()
