"""Adding, recounting and removing frozen portions."""

import datetime as dt
from dataclasses import dataclass

from django.db import transaction
from django.db.models import QuerySet

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from plans.inputs import NewPortions, PortionsChange
from plans.models import FrozenPortions
from plans.pantry.frozen_stock import FrozenStock
from plans.pantry.frozen_taking import forget_empty
from plans.pantry.taking import take_eaten_food
from recipes.models import Recipe

MOST_ROWS = 200


@dataclass(frozen=True)
class FreezerRow:
    portions: FrozenPortions
    title: str
    reserved: float
    meal_dates: list[dt.date]


def portions_of(household: Household) -> QuerySet[FrozenPortions]:
    """What is there now that eaten meals have taken theirs."""
    take_eaten_food(household)
    return household.frozen_portions.filter(servings__gt=0)


def freezer_rows(household: Household, portions: list[FrozenPortions]) -> list[FreezerRow]:
    if not portions:
        return []
    stock = FrozenStock(household.id)
    titles = dict(
        Recipe.objects.filter(id__in=[each.recipe_id for each in portions]).values_list("id", "title")
    )
    return [
        FreezerRow(each, titles[each.recipe_id], stock.reserved(each), stock.meal_dates[each.id])
        for each in portions
        if each.id in stock.portions
    ]


@transaction.atomic
def add_portions(*, household: Household, asked: NewPortions) -> FrozenPortions:
    household.lock()
    if not Recipe.objects.readable_by(household).filter(id=asked.recipe_id, archived=False).exists():
        raise Invalid(recipe_id=f"There is no recipe {asked.recipe_id}.")
    if portions_of(household).count() >= MOST_ROWS:
        raise Conflict(f"The freezer holds at most {MOST_ROWS} dishes. Remove some first.")
    frozen_on = _no_later_than_today(household, asked.frozen_on or household.today)
    return household.frozen_portions.create(
        recipe_id=asked.recipe_id, servings=asked.servings, frozen_on=frozen_on
    )


@transaction.atomic
def change_portions(*, household: Household, portions_id: int, change: PortionsChange) -> FrozenPortions:
    household.lock()
    portions, given = one(portions_of(household), id=portions_id), change.given()
    if change.frozen_on:
        portions.frozen_on = _no_later_than_today(household, change.frozen_on)
    if "servings" in given:
        _recount(portions, change.servings)
    portions.save()
    return portions


@transaction.atomic
def remove_portions(*, household: Household, portions_id: int) -> None:
    """Meals that counted on them are cooked instead."""
    household.lock()
    portions = one(portions_of(household), id=portions_id)
    _recount(portions, 0)
    portions.save()
    forget_empty(household)


def _recount(portions: FrozenPortions, servings: float) -> None:
    """A person's count is what is there, whatever is later said of the meals that took some."""
    if servings != portions.servings:
        portions.servings = servings
        portions.taken.update(servings=None)


def _no_later_than_today(household: Household, date: dt.date) -> dt.date:
    if date > household.today:
        raise Invalid(frozen_on="That day is still to come.")
    return date
