"""Making lists, and reading them."""

import datetime as dt
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from groceries.inputs import ListChange, NewList, RecipeForList, RecipeToList
from groceries.lists.aisles import aisle_order
from groceries.lists.computing import keep_up, lock_and_keep_up, mark_changed
from groceries.lists.meals import listed_recipes
from groceries.lists.single_recipes import last_planned, pairs_for
from groceries.models import Dismissal, GroceryList, Item
from mealplanner.database.queries import built_once
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from recipes.library.eaters import everyone_in
from recipes.library.swapped import mended_recipe
from recipes.models import Recipe

MOST_DAYS = 62
MOST_RECIPES = 200

_UNSHOWN = (
    "earlier",
    "bought",
    "from_home",
    "put_away",
    "typed_away",
    "total",
    "typed",
    "needs",
    "past",
    "over_at_tick",
)
_IN_A_ROW = (
    *("id", "name", "quantity", "unit", "display", "free_of", "hint", "extra", "note", "aisle"),
    *("checked", "on_hand", "sources"),
)


@dataclass(frozen=True)
class Contents:
    """A list as it is now, in the order of the shop."""

    shopping: GroceryList
    items: list[Item]

    @property
    def to_buy(self) -> list[Item]:
        return [item for item in self.items if item.to_buy]

    @property
    def on_hand(self) -> list[Item]:
        return [item for item in self.items if item.on_hand and not item.checked]

    @property
    def ticked(self) -> list[Item]:
        return [item for item in self.items if item.checked and not item.to_buy]

    @property
    def can_put_away(self) -> bool:
        return any(item.checked and item.food and not (item.stocked or item.have) for item in self.items)

    @property
    def by_aisle(self) -> list[tuple[str, list[Item]]]:
        return [(aisle, list(items)) for aisle, items in groupby(self.to_buy, lambda item: item.aisle)]


@dataclass(frozen=True)
class ItemRows:
    """As `Contents`, with a few columns of each item. A hundred whole items take milliseconds to build."""

    shopping: GroceryList
    items: list[Any]


def lists_of(household: Household) -> QuerySet[GroceryList]:
    return GroceryList.objects.of(household)


def list_of(household: Household, list_id: int) -> GroceryList:
    shopping = one(_with_plan(household.id, list_id))
    shopping.household = household
    return shopping


@built_once
def _with_plan(household_id: int, list_id: int) -> QuerySet[GroceryList]:
    return GroceryList.objects.filter(household=household_id, id=list_id).select_related("plan")


def contents_of(shopping: GroceryList) -> Contents:
    return Contents(shopping, _in_shop_order(shopping, shopping.items.filter(listed=True).defer(*_UNSHOWN)))


def rows_of(shopping: GroceryList) -> ItemRows:
    return ItemRows(shopping, _in_shop_order(shopping, _rows(shopping.id)))


@built_once
def _rows(list_id: int) -> QuerySet[Any]:
    return Item.objects.filter(grocery_list=list_id, listed=True).values_list(*_IN_A_ROW, named=True)


def _in_shop_order(shopping: GroceryList, items: QuerySet[Any]) -> list[Any]:
    keep_up(shopping)
    place = {aisle: number for number, aisle in enumerate(aisle_order(shopping.household_id))}
    return sorted(items, key=lambda item: (place[item.aisle], item.name.casefold()))


@transaction.atomic
def create_list(*, household: Household, asked: NewList) -> GroceryList:
    start, end = dates_of(household, asked)
    if asked.plan_id and start:
        raise Invalid(plan_id="A list follows a plan or a range of dates, not both.")
    plan = household.plans.filter(id=asked.plan_id).first() if asked.plan_id else None
    if asked.plan_id and plan is None:
        raise Invalid(plan_id=f"There is no plan {asked.plan_id}.")
    shopping = GroceryList(household=household, name=asked.name, plan=plan, start_date=start, end_date=end)
    # A list that is made for days gone by is a record of them.
    shopping.first_day = None if shopping.is_over else household.today
    shopping.save()
    return shopping


def rename_list(*, shopping: GroceryList, change: ListChange) -> None:
    shopping.name = change.name
    mark_changed(shopping, name=change.name)


@transaction.atomic
def add_recipe(*, shopping: GroceryList, asked: RecipeToList) -> None:
    """Adding a recipe that is on the list already changes its servings."""
    catalogue = lock_and_keep_up(shopping)
    recipe = Recipe.objects.readable_by(shopping.household).filter(id=asked.recipe_id).first()
    if recipe is None:
        raise Invalid(recipe_id=f"There is no recipe {asked.recipe_id}.")
    listings, servings = shopping.recipes.filter(recipe=recipe), asked.servings or recipe.servings
    mended = mended_recipe(recipe, everyone_in(shopping.household), catalogue) if asked.use_swaps else None
    swaps = [swap.to_json() for swap in (mended or recipe).swaps]
    listings.exclude(date=None).delete()
    if _is_still_to_cook(shopping, recipe):
        listings.update(servings=servings, swaps=swaps)
    else:
        _take_off(shopping, recipe.id)
        shopping.recipes.create(
            recipe=recipe, servings=servings, swaps=swaps, besides=last_planned(shopping, recipe.id)
        )
    if shopping.recipes.filter(date=None).count() > MOST_RECIPES:
        raise Conflict(f"A list holds at most {MOST_RECIPES} single recipes.")


@transaction.atomic
def shop_for_recipe(*, household: Household, asked: RecipeForList) -> GroceryList:
    """Puts it on the chosen list, or on a new one."""
    if asked.list_id:
        shopping = list_of(household, asked.list_id)
    else:
        shopping = create_list(household=household, asked=NewList())
    add_recipe(shopping=shopping, asked=asked)
    return shopping


@transaction.atomic
def remove_recipe(*, shopping: GroceryList, recipe_id: int) -> None:
    lock_and_keep_up(shopping)
    one(shopping.recipes.all(), recipe_id=recipe_id)
    _take_off(shopping, recipe_id)


def _take_off(shopping: GroceryList, recipe_id: int) -> None:
    """If it is added again, that is another cooking, which earlier edits were not about."""
    shopping.recipes.filter(recipe=recipe_id).delete()
    edits = Dismissal.objects.filter(item__grocery_list=shopping, recipe=recipe_id)
    edits.filter(date=None, assigned_at=None).delete()


def _is_still_to_cook(shopping: GroceryList, recipe: Recipe) -> bool:
    """Whether it is on the list by itself, and has not become a meal that is over."""
    own = list(listed_recipes().filter(grocery_list=shopping, recipe=recipe, date=None))
    meals = [pair.meal for pair in pairs_for(shopping, [], own) if pair.listing in own]
    return bool(own) and not any(meal.is_over(shopping.household.today) for meal in meals)


def checked_dates(start: dt.date, end: dt.date) -> tuple[dt.date, dt.date]:
    if not 0 <= (end - start).days < MOST_DAYS:
        raise Invalid(
            end_date=f"The last day must be on or after the first, and within {MOST_DAYS} days of it."
        )
    return start, end


def dates_of(household: Household, asked: NewList) -> tuple[dt.date | None, dt.date | None]:
    start, end = asked.start_date, asked.end_date
    if asked.week:
        if start or end:
            raise Invalid(week="Give a week or dates, not both.")
        start = household.this_week_start + dt.timedelta(weeks=asked.week == "next")
    if start is None:
        if end:
            raise Invalid(start_date="Give the first day too.")
        return None, None
    return checked_dates(start, end or start + dt.timedelta(days=6))
