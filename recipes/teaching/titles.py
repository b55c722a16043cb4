"""Answers about a food that a recipe's title or a heading names, and its ingredients lack."""

from django.db import transaction

from mealplanner.errors import Conflict, Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from mealplanner.inputs import parse
from recipes.inputs import RecipeChange, TitleAnswer
from recipes.library.computed import title_doubts
from recipes.library.editing import change_recipe, recipe_to_edit, store
from recipes.models import Recipe


@transaction.atomic
def answer_title(*, household: Household, recipe_id: int, said: TitleAnswer) -> Recipe:
    """An answer about a shared recipe goes into the household's own copy, which is returned."""
    recipes = Recipe.objects.readable_by(household).select_for_update(no_key=True)
    one(recipes, id=recipe_id)
    recipe = one(recipes, id=recipe_to_edit(household=household, recipe_id=recipe_id).id)
    word = said.subject.lower()
    if said.answer == "forget":
        absent = [other for other in recipe.absent if other != word]
        return recipe if absent == recipe.absent else _set_absent(household, recipe, absent)
    if word not in title_doubts(recipe):
        raise Conflict(f"“{said.subject}” is not in question in {recipe.title}. It may have been edited.")
    if said.answer == "none":
        return _set_absent(household, recipe, sorted({*recipe.absent, word}))
    change = parse(
        RecipeChange, {"ingredients": [*recipe.listed, {"text": said.line or word, "section": ""}]}
    )
    recipe = change_recipe(household=household, recipe_id=recipe.id, change=change)
    if word in title_doubts(recipe):
        raise Invalid(line=f"This line does not name {word}. Name it, or what it is made of.")
    return recipe


def _set_absent(household: Household, recipe: Recipe, absent: list[str]) -> Recipe:
    if recipe.household_id is None:
        recipe = change_recipe(household=household, recipe_id=recipe.id, change=RecipeChange())
    recipe.absent = absent
    return store(recipe)
