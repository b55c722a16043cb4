"""How much of an item comes from the shop, and how much of that is in the basket.

The basket is what has been ticked and not yet put away. The walk cannot see it, so it is counted here.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from groceries.models import Item
from groceries.models.lists import Need
from plans.ingredients.purchases import AmountNeeded, exact
from plans.ingredients.totals import Total, add_up, as_bought, less, sharing_wholes, shortfall, sum_of
from plans.pantry.storage import lasts_until
from recipes.foods import Food

# An item that stays unticked for this long is wanted again. Sooner, it was a slip of the thumb.
WANTED_AGAIN = dt.timedelta(hours=12)


def total_of(needs: Iterable[Need], food: Food | None) -> Total:
    """Yolks and whites share their eggs only within a meal, since that is how the stock gives them out."""
    meals = defaultdict(list)
    for need in needs:
        meals[need.date and (need.date, need.meal_type, need.recipe_id)].append(need.part)
    return _added_up(tuple(map(tuple, meals.values())), food)


@lru_cache(maxsize=500)
def _added_up(meals: tuple[tuple[AmountNeeded, ...], ...], food: Food | None) -> Total:
    return add_up((part for parts in meals for part in sharing_wholes(parts)), food)


def to_get(item: Item, needs: Sequence[Need], food: Food | None) -> Total:
    """What the stock lacks of these, in the units of their total. A typed line is wanted in full."""
    return lacking_of(total_of(needs, food), item, needs, food)


def lacking_of(total: Total, item: Item, needs: Sequence[Need], food: Food | None) -> Total:
    """As `to_get`, given the total of the needs."""
    if item.have is False or not any(need.covered for need in needs):
        return total
    short = total_of((_uncovered(need) for need in needs if need.covered < 1), food)
    weighed = less(Total(_weighed(total)), weight(total) - weight(short)).amounts
    return Total((*weighed, *(amount for amount in short.amounts if not amount.grams)), short.unmeasured)


def weight(total: Total) -> Fraction:
    """Of the amounts that have one."""
    return sum_of(amount.grams for amount in total.amounts)


def basket(item: Item) -> Total:
    return shortfall(Total(item.bought), Total(item.from_home))


def eaten_from_basket(item: Item, food: Food | None) -> Total:
    """Meals that were cooked before it was put away still used it."""
    return to_get(item, _eaten_since_tick(item), food)


def extra(item: Item, food: Food | None) -> Total:
    """What a ticked item still lacks."""
    # Half an onion was bought as a whole one, so growing to a whole one needs no second trip.
    held = shortfall(as_bought(basket(item)), eaten_from_basket(item, food))
    return shortfall(to_get(item, _still_to_shop_for(item, food), food), held)


def fill_basket(item: Item, food: Food | None) -> None:
    """Call this when it has just been ticked. What the pantry had by then was not bought."""
    needs = _still_to_shop_for(item, food) + _eaten_since_tick(item)
    if not (item.open_needs or item.typed or item.put_away):
        needs = item.spent or item.elsewhere  # Its line showed these.
    got = to_get(item, needs, food)
    item.from_home = shortfall(total_of(item.open_needs + item.spent + item.typed, food), got).amounts
    item.stocked = not (got.amounts or got.unmeasured)


def empty_basket(item: Item, food: Food | None) -> None:
    """Call this when it has gone into the stock, which answers for it from then on."""
    typed = total_of(item.typed, food)
    got = shortfall(typed, extra(item, food))
    item.typed_away = got.amounts or ((AmountNeeded(),) if typed.unmeasured else item.typed_away)
    item.from_home, item.put_away = item.bought, item.bought or (AmountNeeded(),)
    item.have = item.have or None


def forget_putting_away(item: Item) -> None:
    """The next tick is new shopping."""
    item.put_away, item.typed_away = (), ()


def _still_to_shop_for(item: Item, food: Food | None) -> list[Need]:
    """Its needs and typed lines, without those that an earlier putting away has settled."""
    if not item.put_away:
        return item.open_needs + item.typed
    typed = total_of(item.typed, food)
    parts = list(shortfall(typed, as_bought(Total(item.typed_away))).amounts)
    parts += [AmountNeeded()] if typed.unmeasured and not item.typed_away else []
    has_grown = shortfall(Total(item.total), as_bought(Total(item.put_away))).amounts
    needs = [need for need in item.open_needs if has_grown or _is_worth_a_second_trip(need, item, food)]
    return needs + [Need("", part) for part in parts]


def _is_worth_a_second_trip(need: Need, item: Item, food: Food | None) -> bool:
    """Not for a single recipe, which may have been cooked since, nor for a meal that it won't keep for."""
    last_day = lasts_until(food, item.grocery_list.household.today) if food else None
    return need.date is not None and (last_day is None or need.date <= last_day)


def _eaten_since_tick(item: Item) -> list[Need]:
    ticked = item.checked_at
    return [need for need in item.spent if ticked and need.eaten_at and need.eaten_at > ticked]


def _uncovered(need: Need) -> Need:
    return replace(need, part=need.part * (1 - exact(need.covered)))


def _weighed(total: Total) -> tuple[AmountNeeded, ...]:
    return tuple(amount for amount in total.amounts if amount.grams)
