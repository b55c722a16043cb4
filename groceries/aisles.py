"""The order in which a household walks its shop."""

from collections.abc import Sequence

from groceries.models import AisleOrder
from mealplanner.households.models import Household
from recipes.foods import food as foods

OTHER = "Other"
AISLES = (*(aisle.capitalize() for aisle in foods.AISLES if aisle != "none"), OTHER)


def aisle_of(food: foods.Food | None) -> str:
    if food is None:
        return OTHER
    # Water is on a list only when someone typed it, and then they mean bottles.
    return "Drinks" if food.aisle == "none" else food.aisle.capitalize()


def aisle_order(household_id: int) -> list[str]:
    chosen = (
        AisleOrder.objects.filter(household_id=household_id).values_list("aisles", flat=True).first() or []
    )
    return [aisle for aisle in dict.fromkeys([*chosen, *AISLES]) if aisle in AISLES]


def set_aisle_order(*, household: Household, aisles: Sequence[str]) -> None:
    AisleOrder.objects.update_or_create(household=household, defaults={"aisles": list(aisles)})
