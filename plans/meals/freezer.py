"""Planning frozen portions, and batches that are worth cooking."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q

from plans.meals.table import Table
from plans.models import Dish, FrozenPortions, Slot
from plans.optimiser import REPEAT_DAYS
from plans.pantry.frozen_stock import FrozenStock
from plans.pantry.taking import take_eaten_food
from recipes.library.cards import Card, cards
from recipes.models import Recipe

MAIN_MEALS = ("lunch", "dinner")
# Two meals of one frozen dish are more than this many days apart.
DAYS_BETWEEN = 3
SMALLEST_SHARE = 0.25  # Of a recipe as it is written.
SMALLEST_BATCH = 2
REASON = "From the freezer"


@dataclass(frozen=True)
class _Serving:
    recipe_id: int
    date: dt.date
    is_cooked: bool


def sensible_spare(card: Card, servings: float) -> float:
    """The servings to cook beyond these, so that nobody measures out a silly fraction of a recipe."""
    least = card.servings * SMALLEST_SHARE
    if servings <= 0 or servings >= max(1, least):
        return 0
    return round(max(SMALLEST_BATCH, least) - servings, 2)


def serve_frozen(table: Table, slots: Sequence[Slot], *, most: int) -> list[Slot]:
    """Serves free portions, oldest first, to at most `most` of one plan's slots, which come best first.

    Returns the slots that were served. The caller saves them.
    """
    household = table.household
    slots = [slot for slot in slots if slot.meal_type in MAIN_MEALS]
    if not slots or most <= 0:
        return []
    take_eaten_food(household)
    stock = FrozenStock(household.id, draft_id=slots[0].plan_id, without=slots)
    free = [each for each in stock.portions.values() if stock.free[each.id]]
    offered = [(portions, card) for portions, card in cards_of(table, free) if _makes_a_meal(card)]
    around = _servings_around(slots, [card.id for _, card in offered]) if offered else []
    served: list[Slot] = []
    for slot in slots:
        servings = table.servings(slot)
        for portions, card in offered:
            is_on_hand = stock.has(portions.id, servings) and _has_rested(portions, slot, around)
            if is_on_hand and not table.objections_as_cooked(slot, card):
                serve_portions(table, slot, portions)
                stock.free[portions.id] -= servings
                around.append(_Serving(card.id, slot.date, is_cooked=False))
                served.append(slot)
                break
        if len(served) == most:
            break
    return served


def serve_portions(
    table: Table, slot: Slot, portions: FrozenPortions, *, confirm_unverified: bool = False
) -> Dish:
    """As the first main, if the gate admits them as they were cooked."""
    card = card_of(table, portions)
    dish = table.serve(slot, card, source=Dish.Source.FREEZER, confirm_unverified=confirm_unverified)
    dish.frozen_id, slot.reasoning = portions.id, REASON
    return dish


def card_of(table: Table, portions: FrozenPortions) -> Card:
    return table.card(Dish(recipe_id=portions.recipe_id, swaps=portions.swaps))


def cards_of(table: Table, stored: list[FrozenPortions]) -> list[tuple[FrozenPortions, Card]]:
    """Oldest first."""
    table.remember(cards(Recipe.objects.filter(id__in=[each.recipe_id for each in stored])))
    oldest_first = sorted(stored, key=lambda each: (each.frozen_on, each.id))
    return [(portions, card_of(table, portions)) for portions in oldest_first]


def _makes_a_meal(card: Card) -> bool:
    """Not so a frozen sauce, side or cake."""
    is_a_main = card.role in (Recipe.Role.MEAL, Recipe.Role.MAIN)
    return is_a_main and any(meal_type in MAIN_MEALS for meal_type in card.meal_types)


def _servings_around(slots: Sequence[Slot], recipe_ids: list[int]) -> list[_Serving]:
    """When else these recipes are eaten, on the calendar or in the slots' own plan."""
    reach, dates = dt.timedelta(days=REPEAT_DAYS), [slot.date for slot in slots]
    dishes = Dish.objects.filter(
        Q(slot__on_calendar=True) | Q(slot__plan=slots[0].plan_id),
        slot__household=slots[0].household_id,
        slot__enabled=True,
        slot__date__range=(min(dates) - reach, max(dates) + reach),
        recipe__in=recipe_ids,
    ).exclude(slot__cooked=False)
    times = {slot.when for slot in slots}
    return [
        _Serving(dish.recipe_id, dish.slot.date, is_cooked=not dish.is_cooked_already)
        for dish in dishes.select_related("slot")
        if dish.slot.when not in times
    ]


def _has_rested(portions: FrozenPortions, slot: Slot, around: list[_Serving]) -> bool:
    if (slot.date - portions.frozen_on).days < REPEAT_DAYS:
        return False
    for other in around:
        days = abs((other.date - slot.date).days)
        is_too_near = days < REPEAT_DAYS if other.is_cooked else days <= DAYS_BETWEEN
        if other.recipe_id == portions.recipe_id and is_too_near:
            return False
    return True
