"""Looking foods up in the built-in catalogue."""

from mealplanner.vocabulary import label
from recipes.foods.catalogue import load_catalogue
from recipes.foods.food import Food


def foods_matching(words: str) -> list[Food]:
    """Those with all the words among their names and allergens. The food that the words name comes first."""
    catalogue = load_catalogue()
    wanted, named = words.casefold().split(), catalogue.find(words)

    def has_them(food: Food) -> bool:
        allergens = map(label, food.allergens | food.may_contain)
        text = " ".join([food.name, food.plural, food.us, *food.aliases, *allergens]).casefold()
        return all(word in text for word in wanted)

    found = (food for food in catalogue.foods.values() if food is named or has_them(food))
    return sorted(found, key=lambda food: (food is not named, food.name.casefold()))
