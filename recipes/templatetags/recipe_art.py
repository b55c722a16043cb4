"""A card's picture when there is no photo: an emblem for the kind of dish, on a tint of its own."""

import re
import zlib

from django import template

from recipes.models import Recipe

register = template.Library()

TINTS = 6
BY_WORD = {
    "soup": "soup|broth|chowder|ramen|pho|porridge|congee|laksa",
    "noodles": "pasta|spaghetti|noodles?|linguine|penne|tagliatelle|macaroni|lasagne|soba|udon",
    "pot": "curry|stew|chilli|dal|tagine|casserole|risotto|pilaf|goulash",
    "leaf": "salad|slaw",
    "bread": "sandwich(es)?|toast|wraps?|bread|burgers?|pitta|tacos|pizza|quesadillas?",
    "cup": "smoothie|lassi|cocoa|latte",
}
BY_PROTEIN = {"fish": "fish", "shellfish": "fish", "egg": "egg", "chicken": "drumstick", "pulses": "pot"}
BY_MEAL = {"dessert": "cake", "breakfast": "sun", "snack": "apple", "late_snack": "moon"}


@register.filter
def emblem(recipe: Recipe) -> str:
    meal_type = next(iter(recipe.meal_types), "")
    if meal_type == "dessert":
        return BY_MEAL[meal_type]
    for name, words in BY_WORD.items():
        if re.search(rf"\b({words})\b", recipe.title, re.IGNORECASE):
            return name
    return BY_MEAL.get(meal_type) or BY_PROTEIN.get(recipe.main_protein, "pan")


@register.filter
def tint(recipe: Recipe) -> str:
    return f"tint-{zlib.crc32(recipe.title.encode()) % TINTS}"
