"""How much a household wants a dish, whatever else the week holds. Lower is better."""

import datetime as dt
import random

from plans.optimiser.problem import Dish, Problem
from plans.optimiser.weights import Weights

# A dish has been forgotten after this many days. Those that a household chose or loves come round sooner.
MEMORY_DAYS, OUR_MEMORY_DAYS = 140, 56
MIDDLING_PRICE = 1.5


class Appeal:
    def __init__(self, problem: Problem, weights: Weights) -> None:
        self._problem, self._tastes, self._weights = problem, problem.tastes, weights
        self._whims = random.Random(problem.seed)

    def cost_of(self, dish: Dish) -> float:
        """Ask once for each dish, since some of it is chance."""
        tastes, weights = self._tastes, self._weights
        stars, leaning = tastes.ratings.get(dish.id, 3), tastes.leanings.get(dish.id, 0.0)
        dislike = max(0.0, -leaning) if stars < 4 else 0.0
        return (
            # A poor rating puts a dish off more than a good one brings it on.
            weights.rating * (3 - stars) * (3 if stars < 3 else 1)
            + weights.disliked_kind * dislike
            - weights.liked_kind * max(0.0, leaning)
            - weights.preferred * (dish.id in tastes.preferred)
            - weights.own_recipe * (self._is_ours(dish) and stars >= 3) * (1 - dislike)
            - weights.season * self._season(dish)
            + weights.dear * max(0.0, dish.facts.price - MIDDLING_PRICE) ** 2
            + weights.swap * dish.swaps
            + weights.shunned * (dish.id in self._problem.shunned) * (2 if self._is_ours(dish) else 1)
            + weights.whim * self._whims.random()
        )

    def staleness(self, dish: Dish, date: dt.date) -> float:
        eaten = self._tastes.last_eaten.get(dish.id)
        if eaten is None:
            return 0.0
        is_loved = self._tastes.ratings.get(dish.id, 3) >= 4
        memory = OUR_MEMORY_DAYS if is_loved or self._is_ours(dish) else MEMORY_DAYS
        weight = self._weights.ours_eaten_lately if self._is_ours(dish) else self._weights.eaten_lately
        return weight * max(0.0, 1 - abs((date - eaten).days) / memory) ** 2

    def _is_ours(self, dish: Dish) -> bool:
        return self._tastes.own_first and dish.id in self._tastes.own

    def _season(self, dish: Dish) -> float:
        month = self._problem.month
        return dish.facts.season[month - 1] if month and dish.facts.season else 0.0
