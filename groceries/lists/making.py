"""Making lists, and reading them."""

import datetime as dt
from dataclasses import dataclass
from itertools import groupby

from django.db import transaction
from django.db.models import Q, QuerySet

from groceries.inputs import ListChange, NewList, RecipeForList, RecipeToList
from groceries.lists.aisles import aisle_order
from groceries.lists.computing import keep_up, lock_and_keep_up, mark_changed
from groceries.models import GroceryList, Item
from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.calendar.accepted import upcoming_plans
from plans.models import MealPlan
from recipes.models import Recipe

MOST_DAYS = 62
MOST_RECIPES = 200

_UNSHOWN = ("earlier", "bought", "put_away", "total", "typed", "needs", "dismissed")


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
        return any(item.checked and item.food and not (item.stocked or item.on_hand) for item in self.items)

    @property
    def by_aisle(self) -> list[tuple[str, list[Item]]]:
        return [(aisle, list(items)) for aisle, items in groupby(self.to_buy, lambda item: item.aisle)]


def lists_of(household: Household) -> QuerySet[GroceryList]:
    return GroceryList.objects.filter(household=household).select_related("household", "plan")


def list_of(household: Household, list_id: int) -> GroceryList:
    return one(lists_of(household), id=list_id)


def current_list(household: Household) -> GroceryList | None:
    """The newest list that is not for days gone by."""
    over = Q(end_date__lt=household.today) | Q(plan__end_date__lt=household.today)
    return lists_of(household).exclude(over).exclude(plan__status=MealPlan.Status.REPLACED).first()


def plans_without_a_list(household: Household) -> QuerySet[MealPlan]:
    """Those to come, accepted ones first."""
    return upcoming_plans(household).filter(grocery_lists=None).order_by("status", "start_date", "-id")


def contents_of(shopping: GroceryList) -> Contents:
    keep_up(shopping)
    place = {aisle: number for number, aisle in enumerate(aisle_order(shopping.household_id))}
    items = shopping.items.filter(listed=True).defer(*_UNSHOWN)
    return Contents(shopping, sorted(items, key=lambda item: (place[item.aisle], item.name.casefold())))


@transaction.atomic
def create_list(*, household: Household, asked: NewList) -> GroceryList:
    start, end = _dates(household, asked)
    if asked.plan_id and start:
        raise Invalid(plan_id="A list follows a plan or a range of dates, not both.")
    if asked.plan_id and not household.plans.filter(id=asked.plan_id).exists():
        raise Invalid(plan_id=f"There is no plan {asked.plan_id}.")
    return household.grocery_lists.create(
        name=asked.name, plan_id=asked.plan_id, start_date=start, end_date=end
    )


@transaction.atomic
def list_for_plan(*, household: Household, plan_id: int) -> GroceryList:
    """The plan's list, made the first time that it is asked for."""
    household.lock()
    plan = one(household.plans.all(), id=plan_id)
    asked = NewList(name=f"Week of {plan.start_date.day} {plan.start_date:%B}", plan_id=plan.id)
    return plan.grocery_lists.first() or create_list(household=household, asked=asked)


def rename_list(*, shopping: GroceryList, change: ListChange) -> None:
    shopping.name = change.name
    mark_changed(shopping, name=change.name)


@transaction.atomic
def add_recipe(*, shopping: GroceryList, asked: RecipeToList) -> None:
    """Adding a recipe that is on the list already changes its servings."""
    lock_and_keep_up(shopping)
    recipe = (
        Recipe.objects.readable_by(shopping.household).filter(id=asked.recipe_id).only("servings").first()
    )
    if recipe is None:
        raise Invalid(recipe_id=f"There is no recipe {asked.recipe_id}.")
    shopping.recipes.update_or_create(recipe=recipe, defaults={"servings": asked.servings or recipe.servings})
    if shopping.recipes.count() > MOST_RECIPES:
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


def remove_recipe(*, shopping: GroceryList, recipe_id: int) -> None:
    one(shopping.recipes.all(), recipe_id=recipe_id).delete()


def _dates(household: Household, asked: NewList) -> tuple[dt.date | None, dt.date | None]:
    start, end = asked.start_date, asked.end_date
    if asked.week:
        if start or end:
            raise Invalid(week="Give a week or dates, not both.")
        start = household.this_week_start + dt.timedelta(weeks=asked.week == "next")
    if start is None:
        if end:
            raise Invalid(start_date="Give the first day too.")
        return None, None
    end = end or start + dt.timedelta(days=6)
    if not 0 <= (end - start).days < MOST_DAYS:
        raise Invalid(
            end_date=f"The last day must be on or after the first, and within {MOST_DAYS} days of it."
        )
    return start, end
