"""What sort of thing a food is, where that decides how the words round it are read."""

from recipes.foods.catalogue.food import Food
from recipes.foods.catalogue.index import Catalogue
from recipes.foods.catalogue.tokens import phrase_key
from recipes.foods.catalogue.vocabulary import load_wording

PLANT_AISLES = ("produce", "spices")
FLESH_AISLES = ("meat", "fish")


def is_among(food: Food, kinds: frozenset[str], catalogue: Catalogue) -> bool:
    """`kinds` are keys of foods, and aisles written as "produce aisle"."""
    return f"{phrase_key(food.aisle)} aisle" in kinds or any(
        phrase_key(kind) in kinds for kind in catalogue.kinds(food.name)
    )


def is_plant(food: Food) -> bool:
    if food.aisle in PLANT_AISLES:
        return True
    is_unmixed = not food.made_from or food.aisle in ("tins", "frozen")
    return is_unmixed and not food.animal and food.aisle not in ("bakery", "alcohol")


def is_flesh(food: Food, catalogue: Catalogue) -> bool:
    return food.aisle in FLESH_AISLES or "fish" in catalogue.kinds(food.name)


def has_varieties(food: Food, catalogue: Catalogue) -> bool:
    """Whether every variety and brand of a food has the same labels: potatoes, but not chocolate."""
    if food.aisle in PLANT_AISLES:
        return not food.may_contain and not food.made_from
    return is_among(food, load_wording().has_varieties, catalogue)
