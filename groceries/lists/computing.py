"""Keeps a list in step with its meals.

Each reading takes a digest of what the list is made from, which is cheap, and computes the items
again only when that has changed. So a swap, a new portion size, an edited recipe or a filled pantry
shows at once, and none of them has to know about lists.
"""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from groceries.lists.dismissals import follow_meals
from groceries.lists.in_pantry import ListStock
from groceries.lists.item_amounts import work_out
from groceries.lists.meals import Cooking, Meals, meals_for
from groceries.lists.regrouping import regroup
from groceries.lists.reread_lines import follow_reread_lines
from groceries.lists.single_recipes import listings_around, with_single_recipes
from groceries.models import GroceryList, Item
from groceries.models.lists import Need
from mealplanner.database.rows import insert_rows, save_rows
from mealplanner.vocabulary import label
from plans.ingredients.purchases import Purchase
from plans.ingredients.recipe_needs import purchases_for
from plans.pantry.taking import take_eaten_food
from recipes.foods import Catalogue, swapped_lines
from recipes.library.knowledge import catalogue_for, edition
from recipes.models import Recipe

_ITEM_FIELDS = [field.attname for field in Item._meta.concrete_fields if not field.primary_key]


class ListSources:
    """All that a list's items depend on, apart from what people did to them."""

    def __init__(self, shopping: GroceryList) -> None:
        self.system = shopping.household.units
        self.catalogue = catalogue_for(shopping.household_id)
        stored = meals_for(shopping.household, [shopping])
        listings = listings_around(shopping, [slot.assigned_at for slot in stored.slots])
        meals = Meals(shopping, [each for each in listings if each.grocery_list_id == shopping.id], stored)
        self.cookings = with_single_recipes(shopping, meals.cookings, listings)
        self.planned_again = [listing.id for listing in meals.planned_again]
        today = shopping.household.today
        self.over = [cooking.is_over(today) for cooking in self.cookings]
        self.list_is_over = shopping.is_over
        self.stock = ListStock(shopping, self.catalogue, stored)

    @cached_property
    def digest(self) -> str:
        brands = sorted((food, sorted(free)) for food, free in self.catalogue.teachings.free_of.items())
        facts = (
            self.system,
            edition(self.catalogue),
            brands,
            self.cookings,
            self.over,
            self.list_is_over,
            self.stock.facts if self.cookings else None,
        )
        return hashlib.sha256(repr(facts).encode()).hexdigest()


def keep_up(shopping: GroceryList) -> None:
    """Call this before reading a list's items."""
    take_eaten_food(shopping.household)
    if not shopping.computed_from or ListSources(shopping).digest != shopping.computed_from:
        with transaction.atomic():
            _lock_and_compute(shopping)


def lock_and_keep_up(shopping: GroceryList) -> Catalogue:
    """Call this before changing a list's items, inside a transaction."""
    take_eaten_food(shopping.household)  # First, since the household's lock comes before a list's.
    return _lock_and_compute(shopping)


def _lock_and_compute(shopping: GroceryList) -> Catalogue:
    changing = ["computed_from", "version", "plan", "start_date", "end_date"]
    shopping.refresh_from_db(fields=changing, from_queryset=_locked())
    makings = ListSources(shopping)
    if makings.digest != shopping.computed_from:
        _compute(shopping, makings)
        mark_changed(shopping, computed_from=makings.digest)
        shopping.computed_from = makings.digest
    return makings.catalogue


def mark_changed(shopping: GroceryList, **fields: Any) -> None:
    GroceryList.objects.filter(id=shopping.id).update(version=F("version") + 1, **fields)
    shopping.version += 1


def _locked() -> QuerySet[GroceryList]:
    return GroceryList.objects.select_for_update(no_key=True)


def _compute(shopping: GroceryList, makings: ListSources) -> None:
    if makings.planned_again:
        shopping.recipes.filter(id__in=makings.planned_again).delete()
    rows = list(shopping.items.all())
    needs = list(_needs(makings, follow_meals(shopping, makings.cookings)))
    asked = [(purchase, need) for purchase, need, _ in needs]
    if follow_reread_lines(shopping, rows, asked, makings.catalogue):
        # Edits and removals have moved with their lines.
        needs = list(_needs(makings, follow_meals(shopping, makings.cookings)))
        rows = list(shopping.items.all())
    if regroup(shopping, rows, makings.catalogue):
        rows = list(shopping.items.all())
    # Rows that are no longer listed stay, so that an item keeps its id and its edits if its meal comes back.
    items = {item.key: item for item in rows}
    before = {key: _values(item) for key, item in items.items()}
    for item in items.values():
        item.needs, item.past = [], []
    for purchase, need, is_over in needs:
        if purchase.key not in items:
            items[purchase.key] = shopping.new_item(purchase)
        item = items[purchase.key]
        (item.past if is_over else item.needs).append(need)
    for item in items.values():
        work_out(item, makings.catalogue, makings.system)
    save_rows(Item, (items[key] for key, values in before.items() if _values(items[key]) != values))
    if new := [item for key, item in items.items() if key not in before]:
        insert_rows(Item, new)


def _values(item: Item) -> list[Any]:
    return [getattr(item, name) for name in _ITEM_FIELDS]


def _needs(
    makings: ListSources, dismissed: dict[str, list[Cooking]]
) -> Iterator[tuple[Purchase, Need, bool]]:
    """Each with whether its meal is over."""
    ids = {cooking.recipe_id for cooking in makings.cookings}
    recipes = Recipe.objects.only("title", "servings", "listed").in_bulk(ids)
    covers = makings.stock.covers(makings.cookings, recipes)
    for cooking, is_over in zip(makings.cookings, makings.over, strict=True):
        recipe, cover = recipes[cooking.recipe_id], covers[cooking]
        when = f"{cooking.date:%a} {label(cooking.meal_type)}: " if cooking.date else ""
        lines = swapped_lines(recipe.lines, cooking.swaps)
        purchases = purchases_for(
            lines, serves=recipe.servings, servings=cooking.servings, catalogue=makings.catalogue
        )
        for purchase in (each for each in purchases if cooking.asks_for(each.key)):
            need = Need(
                text=purchase.text,
                part=purchase.part,
                recipe_id=recipe.id,
                label=when + recipe.title,
                date=cooking.date,
                meal_type=cooking.meal_type,
                slot_id=cooking.slot_id,
                assigned_at=cooking.assigned_at,
                cooked=cooking.cooked,
                single=cooking.single,
                elsewhere=cooking.settled_on if purchase.key in cooking.settled else "",
                dismissed=cooking in dismissed.get(purchase.key, ()),
                covered=cover.shares.get(purchase.name, 0) if purchase.food else 0,
                eaten_at=cover.eaten_at,
            )
            yield purchase, need, is_over
