"""What can I make?"""

import datetime as dt
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass

from mealplanner.households.models import Household
from plans.models import PantryItem
from plans.pantry.free_food import FreeFood, products_of
from plans.pantry.lot_text import plain_text
from plans.pantry.storage import keeping_time
from plans.pantry.walk import Walk, Want
from recipes.foods import check
from recipes.library.cards import Card, library_cards
from recipes.library.eaters import everyone_in
from recipes.library.ratings import never_again
from recipes.library.search import in_order
from recipes.models import Recipe

MOST_IDEAS = 15
# The rest of the score is the share of the recipe that is on hand.
WEIGHT_OF_USE = 0.7
# The question is about a meal, so a side or a sauce must use far more to come first.
WEIGHT_OF_ROLE = {"side": 0.6, "other": 0.6}
SOON = dt.timedelta(days=3)
# A plan needs a few meals' room to use several foods that are due on one day.
HEAD_START = dt.timedelta(days=2)


@dataclass(frozen=True)
class Idea:
    recipe: Recipe
    score: float
    uses: list[str]
    missing: list[str]  # Each food of which there is none, or too little.
    short: dict[str, str]  # Of those with too little, what more it takes: {"egg": "5 eggs"}.

    @property
    def to_buy(self) -> list[str]:
        """What is short comes first, since the cook would not think to buy it."""
        return [*(f"another {more}" for more in self.short.values()), *self._absent]

    @property
    def _absent(self) -> list[str]:
        return [food for food in self.missing if food not in self.short]


def what_can_i_make(*, household: Household, free: FreeFood) -> list[Idea]:
    """Recipes that pass the gate, by how much of the free food they use at the household's servings."""
    eaters, unwanted = everyone_in(household), never_again(household.id)
    servings = sum(member.portion for member in household.members.all())
    weights = {item.id: _weight(item, free.today) for item in free.to_use_up()}
    walks, scores = {}, {}
    for card in library_cards(household):
        if card.id in unwanted or not any(map(free.has, card.needs)):
            continue
        walk = free.cook(_wants(card, servings or card.servings, free.today))
        score = _score(walk, card, weights, free)
        if score and check(card.profile, eaters, free.catalogue).fits:
            walks[card.id], scores[card.id] = (walk, card), score
    best = sorted(scores, key=lambda id: -scores[id])[:MOST_IDEAS]
    return [_idea(recipe, scores[recipe.id], *walks[recipe.id], free) for recipe in in_order(best)]


def last_day_to_start(free: FreeFood) -> dt.date | None:
    """For a plan that is to use the food in time. Fresh food with no date is taken as bought today."""
    dates = []
    for item in free.to_use_up():
        food = free.catalogue.foods.get(item.food)
        keeps = keeping_time(food) if food else None
        dates.append(item.use_by or (free.today + keeps if keeps else None))
    soonest = min(filter(None, dates), default=None)
    return soonest and max(free.today, soonest - HEAD_START)


def _wants(card: Card, servings: float, today: dt.date) -> Iterable[Want]:
    products, scale = products_of(card), servings / card.servings
    for food, grams in card.needs.items():
        yield Want(None, card.id, food, grams * scale if grams else None, today, products.get(food, ""))


def _weight(item: PantryItem, today: dt.date) -> int:
    return 2 if item.use_by and item.use_by <= today + SOON else 1


def _score(walk: Walk, card: Card, weights: dict[int, int], free: FreeFood) -> float:
    """A food counts by the share of its need that is there: one egg is a sixth of a six-egg omelette."""
    shares: dict[int, float] = {}
    on_hand = []
    for want, draws in walk.draws.items():
        share = walk.share(want)
        lots = draws.keys() & weights.keys()
        shares |= {lot: max(share, shares.get(lot, 0)) for lot in lots}
        if lots or _is_missing(want, walk, free):
            on_hand.append(share)
    if not shares:
        return 0
    used = sum(weights[lot] * share for lot, share in shares.items()) / sum(weights.values())
    covered = sum(on_hand) / (len(on_hand) + len(card.profile.unknown))
    score = WEIGHT_OF_USE * used + (1 - WEIGHT_OF_USE) * covered
    return round(score * WEIGHT_OF_ROLE.get(card.role, 1), 3)


def _is_missing(want: Want, walk: Walk, free: FreeFood) -> bool:
    """What nearly every kitchen has is taken to be there, unless the pantry says how little."""
    is_assumed = free.catalogue.foods[want.food].staple and not want.product and not walk.draws[want]
    return not walk.is_met(want) and not is_assumed


def _idea(recipe: Recipe, score: float, walk: Walk, card: Card, free: FreeFood) -> Idea:
    items = {item.id: item for item in free.items}
    drawn = (items[lot] for draws in walk.draws.values() for lot in draws)
    uses = sorted({item.product or item.food for item in drawn if not free.lasts(item)})
    missing, short = [], {}
    for want, draws in walk.draws.items():
        if _is_missing(want, walk, free):
            missing.append(want.name)
            if draws:
                more = copy(items[next(iter(draws))])
                more.food = want.food
                short[want.name] = plain_text(more, walk.lack(want), free.catalogue)
    return Idea(recipe, score, uses, [*missing, *card.profile.unknown], short)
