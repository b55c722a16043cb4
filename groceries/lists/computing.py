"""Keeps a list in step with its meals.

Each reading takes a digest of what the list is made from, which is cheap, and computes the items
again only when that has changed. So a swap, a new portion size, an edited recipe or a filled pantry
shows at once, and none of them has to know about lists.
"""

import datetime as dt
import hashlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from groceries.lists.in_pantry import pantry_for, share_out
from groceries.lists.item_amounts import work_out
from groceries.lists.regrouping import regroup
from groceries.models import GroceryList, Item, ListedRecipe
from groceries.models.lists import Need
from mealplanner.vocabulary import label
from plans.calendar.accepted import active_meals
from plans.calendar.batches import batches_of
from plans.ingredients.purchases import Purchase, exact, needed_for
from plans.models import MealPlan
from recipes.foods import Catalogue
from recipes.library.knowledge import catalogue_for, edition
from recipes.models import Recipe

_ITEM_FIELDS = [field.attname for field in Item._meta.concrete_fields if not field.primary_key]


@dataclass(frozen=True)
class RecipeBatch:
    """So many servings of a recipe."""

    recipe_id: int
    recipe_changed: dt.datetime
    servings: float
    when: str = ""
    date: dt.date | None = None


class ListSources:
    """All that a list's items depend on, apart from what people did to them."""

    def __init__(self, shopping: GroceryList) -> None:
        self.system = shopping.household.units
        self.catalogue = catalogue_for(shopping.household_id)
        self.cookings = _meals(shopping) + [
            RecipeBatch(*row)
            for row in shopping.recipes.values_list("recipe", "recipe__updated_at", "servings")
        ]
        self.pantry = pantry_for(shopping) if self.cookings else []

    @property
    def digest(self) -> str:
        pantry = [(item.food, item.grams, item.use_by, item.staple) for item in self.pantry]
        brands = sorted((food, sorted(free)) for food, free in self.catalogue.teachings.free_of.items())
        facts = (self.system, edition(self.catalogue), brands, self.cookings, pantry)
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def keep_up(shopping: GroceryList) -> None:
    """Call this before reading a list's items."""
    if ListSources(shopping).digest != shopping.computed_from:
        with transaction.atomic():
            lock_and_keep_up(shopping)


def lock_and_keep_up(shopping: GroceryList) -> Catalogue:
    """Call this before changing a list's items, inside a transaction."""
    shopping.refresh_from_db(fields=["computed_from", "version"], from_queryset=_locked())
    makings = ListSources(shopping)
    if makings.digest != shopping.computed_from:
        _compute(shopping, makings)
        mark_changed(shopping, computed_from=makings.digest)
        shopping.computed_from = makings.digest
    return makings.catalogue


def outlive_plan(plan: MealPlan) -> None:
    """Its lists take its meals over as single recipes, so that deleting it costs no line, tick or edit."""
    for shopping in _locked().filter(plan=plan).order_by("id"):
        servings = defaultdict(float, shopping.recipes.values_list("recipe", "servings"))
        for meal in _meals(shopping):
            servings[meal.recipe_id] += meal.servings
        shopping.recipes.all().delete()
        ListedRecipe.objects.bulk_create(
            ListedRecipe(grocery_list=shopping, recipe_id=recipe_id, servings=count)
            for recipe_id, count in servings.items()
            if count
        )


def mark_changed(shopping: GroceryList, **fields: Any) -> None:
    GroceryList.objects.filter(id=shopping.id).update(version=F("version") + 1, **fields)
    shopping.version += 1


def _locked() -> QuerySet[GroceryList]:
    return GroceryList.objects.select_for_update(no_key=True)


def _meals(shopping: GroceryList) -> list[RecipeBatch]:
    """A dish that is cooked double is bought once, for the day that it is cooked."""
    if shopping.plan:
        slots = shopping.plan.slots.all()
    elif shopping.start_date:
        dates = (shopping.start_date, shopping.end_date)
        slots = active_meals(shopping.household_id).filter(date__range=dates)
    else:
        return []
    return [
        RecipeBatch(
            batch.recipe_id,
            batch.recipe_changed,
            batch.servings,
            f"{batch.date:%a} {label(batch.meal_type)}",
            batch.date,
        )
        for batch in batches_of(shopping.household_id, slots)
    ]


def _compute(shopping: GroceryList, makings: ListSources) -> None:
    regroup(shopping, makings.catalogue)
    # Rows that are no longer listed stay, so that an item keeps its id and its edits if its meal comes back.
    items = {item.key: item for item in shopping.items.all()}
    before = {key: _values(item) for key, item in items.items()}
    for item in items.values():
        item.needs = []
    for purchase, need in _needs(makings):
        if purchase.key not in items:
            items[purchase.key] = shopping.new_item(purchase)
        items[purchase.key].needs.append(need)
    share_out(makings.pantry, items.values(), makings.catalogue)
    for item in items.values():
        work_out(item, makings.catalogue, makings.system)
    changed = [item for key, item in items.items() if _values(item) != before.get(key)]
    for item in changed:
        item.id = None  # Known by its key, so old and new take one statement.
    Item.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["grocery_list", "key"], update_fields=_ITEM_FIELDS
    )


def _values(item: Item) -> list[Any]:
    return [getattr(item, name) for name in _ITEM_FIELDS]


def _needs(makings: ListSources) -> Iterator[tuple[Purchase, Need]]:
    ids = {cooking.recipe_id for cooking in makings.cookings}
    recipes = Recipe.objects.only("title", "servings", "listed").in_bulk(ids)
    for cooking in makings.cookings:
        recipe = recipes[cooking.recipe_id]
        factor = exact(cooking.servings) / exact(recipe.servings)
        meal = f"{cooking.when}: {recipe.title}" if cooking.when else recipe.title
        for purchase in (purchase for text in recipe.lines for purchase in _read(text, makings.catalogue)):
            yield purchase, Need(purchase.text, purchase.part * factor, recipe.id, meal, cooking.date)


@lru_cache(maxsize=2000)
def _read(text: str, catalogue: Catalogue) -> tuple[Purchase, ...]:
    """Reading is half the work of computing a list, and a swap leaves most of its lines as they were."""
    return tuple(needed_for(text, catalogue))
