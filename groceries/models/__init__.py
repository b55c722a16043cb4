from groceries.models.destinations import Copy, Destination, SentItem, SentTask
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
    "SentItem",
    "SentTask",
]
