from plans.models.changes import Change, Message
from plans.models.drafts import Draft, DraftItem
from plans.models.habits import Absence, ForgottenTaste, Routine
from plans.models.meals import (
    CalendarFeed,
    Confirmation,
    ConfirmedDoubt,
    Dish,
    DishEater,
    MealPlan,
    Slot,
    day_of,
)
from plans.models.pantry import IngredientSession, PantryItem
from plans.models.stock import EatenMeal, FrozenPortions, StockStart, TakenFood, TakenPortions

__all__ = [
    "Absence",
    "CalendarFeed",
    "Change",
    "Confirmation",
    "ConfirmedDoubt",
    "Dish",
    "DishEater",
    "Draft",
    "DraftItem",
    "EatenMeal",
    "ForgottenTaste",
    "FrozenPortions",
    "IngredientSession",
    "MealPlan",
    "Message",
    "PantryItem",
    "Routine",
    "Slot",
    "StockStart",
    "TakenFood",
    "TakenPortions",
    "day_of",
]
