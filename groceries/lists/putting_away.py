"""Puts what was bought into the stock: whole packs, dated from the tick, and frozen where they must be."""

import datetime as dt
from dataclasses import dataclass, field
from fractions import Fraction
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from groceries.lists.computing import lock_and_keep_up, mark_changed
from groceries.lists.freshness import beyond
from groceries.lists.to_get import basket, eaten_from_basket, empty_basket, to_get, weight
from groceries.merging.display import word
from groceries.merging.packs import pack_grams, packs_for
from groceries.models import GroceryList, Item
from mealplanner.database.rows import save_rows
from mealplanner.households.models import Household
from plans.ingredients.purchases import AmountNeeded, piece_grams
from plans.ingredients.totals import Total, as_bought
from plans.models import PantryItem
from plans.pantry.keeping import stock_up
from plans.pantry.reserving import is_worth_keeping, product_of
from plans.pantry.storage import IN_THE_FREEZER, freezes, keeping_time
from recipes.foods import Food, is_poured


@dataclass
class PutAway:
    count: int = 0
    to_freeze: list[str] = field(default_factory=list)
    too_old: list[str] = field(default_factory=list)  # Ticked longer ago than they keep.


@transaction.atomic
def put_ticked_in_pantry(*, shopping: GroceryList) -> PutAway:
    """Each tick is put away once."""
    household = shopping.household
    household.lock()
    catalogue = lock_and_keep_up(shopping)
    done, lots = PutAway(), []
    ticked = list(shopping.items.filter(checked=True, stocked=False).exclude(food="").exclude(have=True))
    for item in ticked:
        item.stocked, food = True, catalogue.foods.get(item.food)
        if food is None or food.aisle == "household":
            continue
        use_by = _use_by(item, food, household)
        if use_by and use_by < household.today:
            done.too_old.append(item.label)
        else:
            new = _lots(item, food, use_by, household)
            lots += new
            done.count += bool(new)
            done.to_freeze += [lot.text for lot in new if lot.frozen]
        empty_basket(item, food)
    save_rows(Item, ticked)
    stock_up(household=household, items=lots, bought=True)
    # Its lines must be worked out again, even if the stock has gained nothing.
    shopping.computed_from = ""
    mark_changed(shopping, computed_from="")
    return done


def _use_by(item: Item, food: Food, household: Household) -> dt.date | None:
    keeps = keeping_time(food)
    return timezone.localdate(item.checked_at, ZoneInfo(household.time_zone)) + keeps if keeps else None


def _lots(item: Item, food: Food, use_by: dt.date | None, household: Household) -> list[PantryItem]:
    got = _picked_up(basket(item), food)
    product = "" if item.is_kept_as_typed else product_of(item.name, food.name)
    if got.grams is None:
        shares = {bool(_to_freeze(item, food, use_by, Fraction(1))): Fraction(1)}
    else:
        left = got.grams - weight(eaten_from_basket(item, food))
        frozen = _to_freeze(item, food, use_by, left)
        shares = {False: (left - frozen) / got.grams, True: frozen / got.grams}
    lots = []
    for is_frozen, share in shares.items():
        part = got * share
        if part.grams is None or is_worth_keeping(part.grams, food):
            lots.append(
                PantryItem(
                    text=_in_words(part, item, food, household.units),
                    food=food.name,
                    product=product,
                    grams=float(part.grams) if part.grams else None,
                    use_by=household.today + IN_THE_FREEZER if is_frozen else use_by,
                    frozen=is_frozen,
                )
            )
    return lots


def _picked_up(wanted: Total, food: Food) -> AmountNeeded:
    """The packs that the line's hint asked for. With no amount, it was one pack, or one loose piece."""
    weighed = Total(tuple(amount for amount in wanted.amounts if amount.grams))
    if not weighed.amounts:
        one = piece_grams(food) if food.plural and food.aisle == "produce" else None
        if one:
            return AmountNeeded(Fraction(1), None, one)
        return _by_weight(pack_grams(food)) if food.pack else AmountNeeded()
    packs, first = packs_for(weighed, food), weighed.amounts[0]
    grams = packs.grams if packs and packs.grams else weight(as_bought(weighed))
    assert first.grams
    # A jar is not so many teaspoons.
    return _by_weight(grams) if first.unit == "ml" and not is_poured(food) else first * (grams / first.grams)


def _to_freeze(item: Item, food: Food, use_by: dt.date | None, grams: Fraction) -> Fraction:
    """Of so much, what later meals need. All of it, if nothing is needed while it is fresh."""
    late = beyond(item, use_by) if use_by and freezes(food) else []
    if not late:
        return Fraction()
    sooner = to_get(item, [need for need in item.open_needs + item.typed if need not in late], food)
    if not (sooner.amounts or sooner.unmeasured):
        return grams
    return max(Fraction(), min(weight(to_get(item, late, food)), grams - weight(sooner)))


def _by_weight(grams: Fraction) -> AmountNeeded:
    return AmountNeeded(grams, "g", grams)


def _in_words(amount: AmountNeeded, item: Item, food: Food, system: str) -> str:
    words = word(Total((amount,) if amount.quantity else ()), name=item.name, food=food, system=system)
    return f"{words.amount} {words.name}".strip()
