"""Puts a discovered recipe on one of the household's own lists."""

from collections import Counter

from groceries.discovery import basket
from groceries.inputs import RecipeToList
from groceries.lists import items, making
from groceries.lists.computing import lock_and_keep_up
from groceries.models import Discovery, GroceryList
from plans.ingredients.purchases import needed_for


def add_to_list(discovery: Discovery, shopping: GroceryList) -> list[str]:
    """It goes on as a recipe, so that planning it later buys nothing twice. Call it inside a transaction.

    What the review changed counts as an edit to the list. Returns the lines that are left to add as typed.
    """
    shown = [each for each in basket.ingredients(discovery) if each.keep]
    recipe = discovery.recipe
    if recipe is None:
        return [each.text for each in shown]
    asked = RecipeToList.model_construct(recipe_id=recipe.id, servings=discovery.servings)
    making.add_recipe(shopping=shopping, asked=asked)
    catalogue = lock_and_keep_up(shopping)

    def keys_of(text: str) -> set[str]:
        return {purchase.key for purchase in needed_for(text, catalogue)}

    as_written = {row.id: row.text for row in discovery.lines if row.keep and row.serves == recipe.servings}
    changed = Counter(recipe.lines) - Counter(as_written.values())
    replaced = {key for text in changed for key in keys_of(text)}
    items.dismiss_recipe(shopping=shopping, recipe_id=recipe.id, keys=replaced)
    followed = {
        id
        for id, text in as_written.items()
        if text in recipe.lines and keys_of(text) and replaced.isdisjoint(keys_of(text))
    }
    return [each.text for each in shown if each.id not in followed]
