"""What the pantry has of a list's items."""

import datetime as dt
from collections.abc import Iterable, Sequence

from groceries.models import GroceryList, Item
from plans.ingredients.totals import add_up
from plans.models import PantryItem
from plans.pantry.stock import covering, on_hand, still_good
from recipes.foods import Catalogue


def pantry_for(shopping: GroceryList) -> list[PantryItem]:
    """The pantry, with what was listed as on hand for the list's plan. Nothing that is past its date."""
    stock = on_hand(shopping.household_id)
    if shopping.plan and shopping.plan.ingredient_session_id:
        listed = on_hand(shopping.household_id, shopping.plan.ingredient_session_id)
        # A session may be a snapshot of the pantry, whose food must not count twice.
        foods = {each.food for each in listed if each.session_id}
        stock = listed + [each for each in stock if not each.staple and each.food not in foods]
    return still_good(stock, shopping.household.today)


def share_out(pantry: Sequence[PantryItem], items: Iterable[Item], catalogue: Catalogue) -> None:
    """Notes on each item what is there for it. Cheddar will do for "cheese", but only what is left of it."""
    left = {each.id: each.grams or 0.0 for each in pantry}
    foods = {each.food for each in pantry}
    for item in sorted(items, key=lambda item: (item.food not in foods, item.key)):
        found = _usable(pantry, item, catalogue)
        if any(each.staple or each.grams is None for each in found):
            item.in_pantry, item.pantry_grams = True, None
            continue
        grams = sum(left[each.id] for each in found)
        item.in_pantry, item.pantry_grams = grams > 0, grams or None
        wanted = _grams_needed(item, catalogue) if found else 0.0
        for each in found:
            taken = min(wanted, left[each.id])
            left[each.id] -= taken
            wanted -= taken


def _usable(pantry: Sequence[PantryItem], item: Item, catalogue: Catalogue) -> list[PantryItem]:
    """What is still good when it is first cooked. Plain mayonnaise will not do for "egg-free mayonnaise"."""
    if not item.needs or item.name != item.food:
        return []
    first = min((need.date for need in item.needs if need.date), default=dt.date.min)
    return covering(still_good(pantry, first), item.food, catalogue)


def _grams_needed(item: Item, catalogue: Catalogue) -> float:
    total = add_up((need.part for need in item.open_needs), catalogue.foods[item.food])
    return float(sum(amount.grams or 0 for amount in total.amounts))
