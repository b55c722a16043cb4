"""Looking foods up in the catalogue, and taking back a name that was taught for everyone."""

from django.db import transaction

from mealplanner.vocabulary import label
from recipes.curation.offers import as_offered
from recipes.foods import Food, load_catalogue
from recipes.models import Recipe, Teaching
from recipes.teaching import UnknownPhrase, left_to_teach, spread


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


def phrases_to_teach() -> list[UnknownPhrase]:
    recipes = Recipe.objects.open_to_curators().filter(archived=False).exclude(unknown_phrases=[])
    whole = recipes.filter(offered=False).values_list("unknown_phrases", flat=True)
    offered = [as_offered(recipe).unknown_phrases for recipe in recipes.filter(offered=True)]
    return left_to_teach([*whole, *offered], household_id=None)


@transaction.atomic
def withdraw(teaching: Teaching) -> None:
    teaching.delete()
    spread(teaching)
