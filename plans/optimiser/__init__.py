"""Chooses and arranges library recipes. Pure Python and seeded: see docs/architecture.md."""

from plans.optimiser.appeal import MEMORY_DAYS
from plans.optimiser.nutrition import day_share
from plans.optimiser.planner import alternatives, optimise
from plans.optimiser.problem import (
    Diner,
    Dish,
    FoodNeed,
    MealChoice,
    MealToFill,
    Problem,
    Side,
    Stock,
    Tastes,
)
from plans.optimiser.repeats import LEFTOVER_DAYS, MAY_REPEAT, REPEAT_DAYS, repeat_clash

__all__ = [
    "LEFTOVER_DAYS",
    "MAY_REPEAT",
    "MEMORY_DAYS",
    "REPEAT_DAYS",
    "Diner",
    "Dish",
    "FoodNeed",
    "MealChoice",
    "MealToFill",
    "Problem",
    "Side",
    "Stock",
    "Tastes",
    "alternatives",
    "day_share",
    "optimise",
    "repeat_clash",
]
