from groceries.models.destinations import Copy, Destination, SentTask
from groceries.models.discovery import Discovery, MealOption
from groceries.models.lists import AisleOrder, GroceryList, Item, ListedRecipe, Receipt

__all__ = [
    "AisleOrder",
    "Copy",
    "Destination",
    "Discovery",
    "GroceryList",
    "Item",
    "ListedRecipe",
    "MealOption",
    "Receipt",
    "SentTask",
]
