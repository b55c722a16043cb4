"""Recipes to pick from by hand, each with the gate's word on it."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, replace

from plans.editing.editor import Editor
from plans.editing.side_suggestions import sides_to_suggest
from plans.editing.swaps import criteria_for, options_for
from plans.models import Dish, Slot
from recipes.foods import Verdict, swaps_in_brief
from recipes.inputs import RecipeSearch
from recipes.library.cards import cards_at
from recipes.library.mercury import mercury_caution
from recipes.library.search import in_order, search
from recipes.models import Recipe

SUGGESTED = 4
MOST_FOUND = 12
MOST_CHECKED = 60
# The best matches are shown even when they are ruled out, so that a person learns why.
ALWAYS_SHOWN = 3


@dataclass(frozen=True)
class Pick:
    recipe: Recipe
    verdict: Verdict
    why: str = ""
    swaps: str = ""  # In brief. With any, the verdict is on the recipe as it is cooked with them.
    caution: str = ""


def search_for_slot(
    editor: Editor, slot: Slot, wanted: RecipeSearch, *, dish: Dish | None = None, count: int = SUGGESTED
) -> list[Pick]:
    """What the words find, or with none some suggestions, to take the place of `dish`."""
    if wanted.q:
        found = _checked(editor, slot, dish, search(household=editor.household, wanted=wanted))
        possible = [pick for pick in found[ALWAYS_SHOWN:] if pick.verdict.status != "blocked"]
        return [*found[:ALWAYS_SHOWN], *possible][:MOST_FOUND]
    if dish and not dish.is_main:
        sides = sides_to_suggest(editor, slot, dish)
        return [pick for pick in _checked(editor, slot, dish, sides) if pick.verdict.fits][:MOST_FOUND]
    options = options_for(editor, slot, criteria_for(editor, slot, ""), count, dish)
    reasons = {option.card.id: option.why for option in options}
    picks = _checked(editor, slot, dish, list(reasons))
    return [replace(pick, why=reasons[pick.recipe.id]) for pick in picks]


def supposing(slot: Slot, dish: Dish, eater_ids: Collection[int]) -> tuple[Slot, Dish]:
    """Copies in which these members eat the dish, to ask the gate about. The dish may be a new one."""
    supposed_slot, supposed_dish = copy(slot), copy(dish)
    supposed_dish.only_for = frozenset(eater_ids)
    supposed_slot.away = [member_id for member_id in slot.away if member_id not in eater_ids]
    supposed_slot.dishes = [supposed_dish if each is dish else each for each in slot.dishes]
    return supposed_slot, supposed_dish


def _checked(editor: Editor, slot: Slot, dish: Dish | None, recipe_ids: list[int]) -> list[Pick]:
    table, recipes = editor.table, {recipe.id: recipe for recipe in in_order(recipe_ids[:MOST_CHECKED])}
    found = cards_at({id: recipe.updated_at for id, recipe in recipes.items()})
    return [
        Pick(
            recipes[card.id],
            table.verdict(slot, card.profile, dish),
            swaps=swaps_in_brief(card.swaps),
            caution=mercury_caution(card.planning, table.diners(slot, dish)),
        )
        for card in table.each_fitted([(slot, dish)], [found[id] for id in recipes if id in found])
    ]
