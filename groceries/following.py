"""Keeps a list in step with its meals.

Each reading takes a digest of what the list is made from, which is cheap, and computes the items
again only when that has changed. So a swap, a new portion size, an edited recipe or a filled pantry
shows at once, and none of them has to know about lists.
"""

import datetime as dt
import hashlib
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from groceries.merging.purchases import Purchase, exact, needed_for
from groceries.models import GroceryList, Item
from groceries.tally import work_out
from mealplanner.statements import Blank, Statement
from mealplanner.vocabulary import label
from plans.choosing import active_meals
from plans.models import PantryItem, Slot
from plans.pantry.stock import covering, on_hand, still_good
from plans.table import MEMBERS, servings_of
from recipes.foods.catalogue import Catalogue
from recipes.knowledge import catalogue_for, edition
from recipes.models import Recipe


@dataclass(frozen=True)
class Cooking:
    """So many servings of a recipe."""

    recipe_id: int
    recipe_changed: dt.datetime
    servings: float
    when: str = ""
    date: dt.date | None = None


class Makings:
    """All that a list's items depend on, apart from what people did to them."""

    def __init__(self, shopping: GroceryList) -> None:
        self.system = shopping.household.units
        self.catalogue = catalogue_for(shopping.household_id)
        self.cookings = _meals(shopping) + [
            Cooking(*row) for row in shopping.recipes.values_list("recipe", "recipe__updated_at", "servings")
        ]
        session_id = shopping.plan.ingredient_session_id if shopping.plan else None
        self.pantry = on_hand(shopping.household_id, session_id) if self.cookings else []
        if session_id:
            self.pantry += [
                item for item in on_hand(shopping.household_id) if not item.staple and not self._has(item)
            ]

    @property
    def digest(self) -> str:
        pantry = [(item.food, item.grams, item.use_by, item.staple) for item in self.pantry]
        brands = sorted((food, sorted(free)) for food, free in self.catalogue.teachings.free_of.items())
        facts = (self.system, edition(self.catalogue), brands, self.cookings, pantry)
        return hashlib.sha256(repr(facts).encode()).hexdigest()

    def _has(self, item: PantryItem) -> bool:
        # A session may be a snapshot of the pantry, whose food must not count twice.
        return any(other.food == item.food and other.session_id for other in self.pantry)


def keep_up(shopping: GroceryList) -> None:
    """Call this before reading a list's items."""
    if Makings(shopping).digest != shopping.computed_from:
        with transaction.atomic():
            lock_and_keep_up(shopping)


def lock_and_keep_up(shopping: GroceryList) -> Catalogue:
    """Call this before changing a list's items, inside a transaction."""
    shopping.refresh_from_db(fields=["computed_from", "version"], from_queryset=_locked())
    makings = Makings(shopping)
    if makings.digest != shopping.computed_from:
        _compute(shopping, makings)
        mark_changed(shopping, computed_from=makings.digest)
        shopping.computed_from = makings.digest
    return makings.catalogue


def mark_changed(shopping: GroceryList, **fields: Any) -> None:
    GroceryList.objects.filter(id=shopping.id).update(version=F("version") + 1, **fields)
    shopping.version += 1


def _locked() -> Any:
    return GroceryList.objects.select_for_update(no_key=True)


def _dated(slots: QuerySet[Slot]) -> QuerySet[Any]:
    fields = ("date", "meal_type", "recipe", "away", "portions", "fixed_servings")
    return slots.only(*fields).annotate(changed=F("recipe__updated_at"))


_OF_PLAN = Statement(
    lambda: _dated(Slot.objects.filter(plan_id=Blank("plan"), enabled=True, recipe__isnull=False))
)


def _meals(shopping: GroceryList) -> list[Cooking]:
    """Leftovers count at their own servings, so a dish that is cooked double is bought once, doubled."""
    if shopping.plan_id:
        slots = _OF_PLAN.all(plan=shopping.plan_id)
    elif shopping.start_date:
        dates = (shopping.start_date, shopping.end_date)
        slots = list(_dated(active_meals(shopping.household_id).filter(date__range=dates)))
    else:
        return []
    members = MEMBERS.all(household=shopping.household_id)
    return [
        Cooking(
            slot.recipe_id or 0,
            slot.changed,
            servings_of(slot, members),
            f"{slot.date:%a} {label(slot.meal_type)}",
            slot.date,
        )
        for slot in slots
    ]


def _compute(shopping: GroceryList, makings: Makings) -> None:
    needs, things = _needs(makings)
    items = {item.key: item for item in shopping.items.all()}
    for key, thing in things.items():
        items.setdefault(key, Item(grocery_list=shopping, key=key, name=thing.name, food=thing.food))
    for key, item in items.items():
        item.needs = needs.get(key, [])
        item.stock = _stock(item, makings)
        work_out(item, makings.catalogue, makings.system)
    # Rows that are no longer listed stay, so that an item keeps its id and its edits if its meal comes back.
    fields = [field.name for field in Item._meta.concrete_fields if not field.primary_key]
    Item.objects.bulk_create(
        items.values(), update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def _needs(makings: Makings) -> tuple[dict[str, list[dict[str, Any]]], dict[str, Purchase]]:
    recipes = Recipe.objects.only("title", "servings", "lines").in_bulk(
        {c.recipe_id for c in makings.cookings}
    )
    read = cache(lambda text: needed_for(text, makings.catalogue))
    needs = defaultdict(list)
    things: dict[str, Purchase] = {}
    for cooking in makings.cookings:
        recipe = recipes[cooking.recipe_id]
        factor = Fraction(exact(cooking.servings), exact(recipe.servings))
        for purchase in (purchase for text in recipe.lines for purchase in read(text)):
            things.setdefault(purchase.key, purchase)
            needs[purchase.key].append(
                {
                    "id": str(recipe.id),
                    "label": ": ".join(filter(None, [cooking.when, recipe.title])),
                    "date": cooking.date and cooking.date.isoformat(),
                    "text": purchase.text,
                    "part": (purchase.part * factor).to_json(),
                }
            )
    return needs, things


def _stock(item: Item, makings: Makings) -> dict[str, float | None] | None:
    """How much of it the pantry will still have when it is first cooked. No grams: enough."""
    if not item.needs or item.name != item.food:
        return None
    dates = [dt.date.fromisoformat(need["date"]) for need in item.needs if need["date"]]
    found = covering(
        still_good(makings.pantry, min(dates, default=dt.date.min)), item.food, makings.catalogue
    )
    if not found:
        return None
    plenty = any(each.staple or each.grams is None for each in found)
    return {"grams": None if plenty else sum(each.grams or 0 for each in found)}
