"""Moves each typed line to the item that it reads as now, with its tick.

How a line reads changes with the catalogue and with what a household teaches. An item stores the text of
each line that joined it, so "baby milk" can leave a line of milk.
"""

from collections.abc import Iterator

from groceries.lists.to_get import forget_putting_away
from groceries.merging.typed import typed
from groceries.models import GroceryList, Item
from groceries.models.lists import Need
from plans.ingredients.purchases import Purchase
from plans.ingredients.totals import Total, add_up, as_bought, shortfall
from recipes.foods import Catalogue


def regroup(shopping: GroceryList, items: list[Item], catalogue: Catalogue) -> bool:
    """Call this under the list's lock, before its items are worked out. Returns whether any moved."""
    # A text that named several foods is stored on each of their items, and must move only once.
    moved: set[str] = set()
    for item_id in [item.id for item in items if _is_misplaced(item, catalogue)]:
        item = shopping.items.get(id=item_id)
        texts = {need.text for need in item.typed}
        leaving = list(_part(item, catalogue))
        _cover_only_what_stays(item, catalogue)
        for purchase in leaving:
            if purchase.text not in moved:
                _join(shopping, purchase, item, catalogue)
        if not (item.typed or item.open_needs):
            item.checked, item.stocked, item.bought, item.from_home = False, False, (), ()
            forget_putting_away(item)
        item.save()
        moved |= texts
    return bool(moved)


def _is_misplaced(item: Item, catalogue: Catalogue) -> bool:
    return any([each.key for each in typed(need.text, catalogue)] != [item.key] for need in item.typed)


def _part(item: Item, catalogue: Catalogue) -> Iterator[Purchase]:
    """Leaves the item the lines that are its own, and yields the others."""
    lines, item.typed = item.typed, []
    for line in lines:
        purchases = typed(line.text, catalogue)
        own = [each for each in purchases if each.key == item.key]
        item.typed += [Need(each.text, line.part) for each in own[:1]]
        if not own:
            yield from purchases


def _cover_only_what_stays(item: Item, catalogue: Catalogue) -> None:
    """Or else putting the milk away would stock the baby milk with it."""
    rest = add_up((need.part for need in item.open_needs + item.typed), catalogue.foods.get(item.food))
    if item.checked and not shortfall(rest, as_bought(Total(item.bought))).amounts:
        item.bought = rest.amounts


def _join(shopping: GroceryList, purchase: Purchase, source: Item, catalogue: Catalogue) -> None:
    item = shopping.items.filter(key=purchase.key).first() or shopping.new_item(purchase)
    is_all_ticked = source.checked and (item.checked or not (item.typed or item.open_needs))
    item.typed = [*item.typed, Need(purchase.text, purchase.part)]
    if is_all_ticked:
        item.checked, item.checked_at, item.stocked = True, source.checked_at, source.stocked
        item.bought = add_up([*item.bought, purchase.part], catalogue.foods.get(item.food)).amounts
        item.put_away = item.typed_away = item.bought if source.stocked else ()
    if not item.id:
        item.have = source.have
    item.save()
