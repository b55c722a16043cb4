"""The order in which a household walks its shop."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, QuerySet

from groceries.models import AisleOrder
from mealplanner.database.queries import built_once
from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from recipes import foods

OTHER = "Other"
AISLES = (*(aisle.capitalize() for aisle in foods.AISLES if aisle != "none"), OTHER)
WAYS = {"first": -len(AISLES), "up": -1, "down": 1}


def aisle_of(catalogue_aisle: str) -> str:
    if not catalogue_aisle:
        return OTHER
    # Water is on a list only when someone typed it, and then they mean bottles.
    return "Drinks" if catalogue_aisle == "none" else catalogue_aisle.capitalize()


def aisle_order(household_id: int) -> list[str]:
    rows = _chosen_by(household_id)
    chosen = rows[0] if rows else []
    return [aisle for aisle in dict.fromkeys([*chosen, *AISLES]) if aisle in AISLES]


@built_once
def _chosen_by(household_id: int) -> QuerySet[AisleOrder, list[str]]:
    return AisleOrder.objects.filter(household_id=household_id).values_list("aisles", flat=True)


def set_aisle_order(*, household: Household, aisles: Sequence[str]) -> None:
    AisleOrder.objects.update_or_create(household=household, defaults={"aisles": list(aisles)})
    household.grocery_lists.update(version=F("version") + 1)


@transaction.atomic
def move_aisle(*, household: Household, aisle: str, way: str) -> None:
    if aisle not in AISLES:
        raise Invalid(aisle="There is no such aisle.")
    household.lock()
    order = aisle_order(household.id)
    place = max(0, order.index(aisle) + WAYS[way])
    order.remove(aisle)
    order.insert(place, aisle)
    set_aisle_order(household=household, aisles=order)
