"""The days on which each dish is cooked, for the rule on repeats."""

from collections import defaultdict

from plans.optimiser import weights as tiers
from plans.optimiser.cookings import Cooking
from plans.optimiser.problem import Problem
from plans.optimiser.repeats import REPEAT_DAYS
from plans.optimiser.weights import Weights


class Bookings:
    def __init__(self, problem: Problem, weights: Weights) -> None:
        self._easy_repeat = weights.easy_repeat
        self._protein_first = any(diner.protein_g for diner in problem.diners)
        self._once_only = not problem.repeats
        self.cookings: dict[int, list[Cooking]] = {}
        self.outside: dict[int, list[int]] = defaultdict(list)
        days = [meal.date.toordinal() for meal in problem.meals]
        # A pool was chosen by a person, who knows what was eaten last week.
        for date, dish_id in problem.tastes.nearby if problem.repeats else ():
            if min(days) - REPEAT_DAYS < date.toordinal() < max(days) + REPEAT_DAYS:
                self.outside[dish_id].append(date.toordinal())

    def add(self, dish_id: int, cooking: Cooking) -> None:
        if not cooking.cooked_earlier:
            self.cookings.setdefault(dish_id, []).append(cooking)

    def remove(self, dish_id: int, cooking: Cooking) -> None:
        if rest := [other for other in self.cookings.pop(dish_id, ()) if other is not cooking]:
            self.cookings[dish_id] = rest

    def too_close(self, one: Cooking, other: Cooking) -> bool:
        return self._once_only or abs(one.day - other.day) < REPEAT_DAYS

    def clashes_outside(self, dish_id: int, cooking: Cooking) -> bool:
        return any(abs(day - cooking.day) < REPEAT_DAYS for day in self.outside.get(dish_id, ()))

    def repeats_early(self, dish_id: int, cooking: Cooking) -> bool:
        others = self.cookings.get(dish_id, ())
        return any(self.too_close(cooking, o) for o in others) or self.clashes_outside(dish_id, cooking)

    def forbids(self, dish_id: int, cooking: Cooking) -> bool:
        """Whether this would be a repeat that is never allowed, however short the library."""
        if cooking.may_repeat:
            return False
        for other in self.cookings.get(dish_id, ()):
            if self.too_close(cooking, other) and not gives_way(other):
                return True
        return dish_id in self.outside and self.clashes_outside(dish_id, cooking)

    def cost_of(self, dish_id: int, cooking: Cooking) -> float:
        """Each gap between two cookings of a dish has a price, and a new cooking splits one."""
        if (dish_id not in self.cookings and dish_id not in self.outside) or cooking.cooked_earlier:
            return 0.0
        others = self.cookings.get(dish_id, ())
        mixed = sum(o.may_repeat != cooking.may_repeat and self.too_close(cooking, o) for o in others)
        if self.repeats_easily(cooking):
            return self._easy_repeat * sum(map(self.repeats_easily, others)) + tiers.REPEATS_A_MAIN * mixed
        days = [other.day for other in others if not self.repeats_easily(other)] + self.outside.get(
            dish_id, []
        )
        before = max((day for day in days if day <= cooking.day), default=None)
        after = min((day for day in days if day > cooking.day), default=None)
        cost = _gap_cost(before, cooking.day) + _gap_cost(cooking.day, after) - _gap_cost(before, after)
        return cost + tiers.REPEATS_A_MAIN * mixed

    def repeats_easily(self, cooking: Cooking) -> bool:
        """A routine's meal does. So does a breakfast or snack, where protein comes before variety."""
        return cooking.may_repeat and (self._protein_first or bool(cooking.meal.wish))


def gives_way(cooking: Cooking) -> bool:
    """A breakfast, snack or routine's meal still being planned can be the one that repeats."""
    return cooking.may_repeat and cooking.meal.fixed is None


def _gap_cost(earlier: int | None, later: int | None) -> float:
    if earlier is None or later is None:
        return 0.0
    gap = later - earlier
    # Both prices fall as the gap grows, which spaces repeats evenly.
    if gap < REPEAT_DAYS:
        return tiers.EARLY_REPEAT + 60 / (1 + gap)
    return tiers.LATE_REPEAT + 60 / gap
