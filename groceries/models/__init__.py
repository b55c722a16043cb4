from groceries.models.destinations import Copy, Destination, SentItem, SentTask
from groceries.models.discovery import Discovery, MealOption
from groceries.models.lists import AisleOrder, Dismissal, GroceryList, Item, ListedRecipe, Receipt

__all__ = [
    "AisleOrder",
    "Copy",
    "Destination",
    "Discovery",
    "Dismissal",
    "GroceryList",
    "Item",
    "ListedRecipe",
    "MealOption",
    "Receipt",
    "SentItem",
    "SentTask",
]
