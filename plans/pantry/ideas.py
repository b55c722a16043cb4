"""What can I make?"""

import datetime as dt
from dataclasses import dataclass
from functools import cache

from mealplanner.households.models import Household
from plans.models import PantryItem
from plans.pantry.stock import covering, on_hand, still_good
from recipes.foods import check
from recipes.library.cards import library_cards
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.library.ratings import never_again
from recipes.library.search import in_order
from recipes.models import Recipe

MOST_IDEAS = 15
# The rest of the score is the share of the recipe that is on hand.
WEIGHT_OF_USE = 0.7
SOON = dt.timedelta(days=3)


@dataclass(frozen=True)
class Idea:
    recipe: Recipe
    score: float
    uses: list[str]
    missing: list[str]


def what_can_i_make(*, household: Household, session_id: int | None = None) -> list[Idea]:
    """Recipes that pass the gate, by how much of what is on hand they use. What is due soon counts double."""
    catalogue, eaters, today = catalogue_for(household.id), everyone_in(household), household.today
    items = still_good(on_hand(household.id, session_id), today)
    weights = {item.food: _weight(item, today) for item in sorted(items, key=lambda i: _weight(i, today))}
    have = cache(lambda need: {item.food for item in covering(items, need, catalogue)})
    unwanted, scored = never_again(household.id), {}
    for card in library_cards(household):
        uses = {food for need in card.needs for food in have(need) if weights[food]}
        if not uses or card.id in unwanted or not check(card.profile, eaters, catalogue).fits:
            continue
        missing = [need for need in card.needs if not have(need) and not catalogue.foods[need].staple]
        used = sum(weights[food] for food in uses) / sum(weights.values())
        covered = len(uses) / (len(uses) + len(missing) + len(card.profile.unknown))
        score = round(WEIGHT_OF_USE * used + (1 - WEIGHT_OF_USE) * covered, 3)
        scored[card.id] = (score, sorted(uses), [*missing, *card.profile.unknown])
    best = sorted(scored, key=lambda id: -scored[id][0])[:MOST_IDEAS]
    return [Idea(recipe, *scored[recipe.id]) for recipe in in_order(best)]


def _weight(item: PantryItem, today: dt.date) -> int:
    if item.staple:
        return 0
    return 2 if item.use_by and item.use_by <= today + SOON else 1
