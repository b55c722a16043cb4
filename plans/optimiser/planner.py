"""The optimiser's two questions: what to serve all week, and what else one meal could be."""

from collections import Counter
from dataclasses import replace

from plans.optimiser import weights as tiers
from plans.optimiser.leftovers import kept_leftovers, leftover_options, leftovers_for_open_meals
from plans.optimiser.matching import fill
from plans.optimiser.problem import MealChoice, Problem
from plans.optimiser.reasons import Account
from plans.optimiser.search import anneal, likeliest, polish
from plans.optimiser.week import Arrangement
from plans.optimiser.weights import Weights

ALTERNATIVES_WEIGHED = 300


def optimise(problem: Problem) -> tuple[MealChoice, ...]:
    """A choice for each of the problem's meals, in their order."""
    if not problem.meals:
        return ()
    account = Account(best_week(problem, Weights()))
    return tuple(account.choice(meal.key) for meal in problem.meals)


def best_week(problem: Problem, weights: Weights) -> Arrangement:
    _check_keys(problem)
    week = _first_week(problem, weights)
    anneal(week)
    if None in week.chosen:
        fill(week)
    polish(week)
    return _with_more_leftovers(week) if None in week.chosen else week


def alternatives(problem: Problem, key: int, count: int) -> tuple[MealChoice, ...]:
    """The best dishes for one meal other than its `fixed` one, with every other fixed meal as it is.

    A breakfast or snack is offered a repeat only when there is nothing else.
    """
    _check_keys(problem)
    meal = next((meal for meal in problem.meals if meal.key == key), None)
    if meal is None:
        raise ValueError(f"The plan has no meal with the key {key}.")
    freed = replace(meal, fixed=None, leftovers_of=None, allowed=meal.allowed.difference([meal.fixed]))
    others = [
        m if m.fixed is not None else replace(m, allowed=frozenset()) for m in problem.meals if m is not meal
    ]
    problem = replace(problem, meals=(freed, *others))
    week = Arrangement(problem, kept_leftovers(problem), Weights())
    cooking = next(cooking for cooking in week.free if cooking.meal.key == key)
    options = [o for o in week.menus[cooking.index].options if week.may_serve(cooking, o.dish_id)]
    fresh = [o for o in options if not week.bookings.repeats_early(o.dish_id, cooking)]
    dishes = likeliest(week, fresh or options, max(count, ALTERNATIVES_WEIGHED))
    choices = []
    for dish_id in sorted(dishes, key=lambda dish_id: week.cost_of(cooking, dish_id))[: max(count, 0)]:
        week.put(cooking, dish_id)
        choices.append(Account(week).choice(key))
        week.take(cooking)
    return tuple(choices)


def _check_keys(problem: Problem) -> None:
    for key, count in Counter(meal.key for meal in problem.meals).items():
        if count > 1:
            raise ValueError(f"{count} meals have the key {key}; each needs its own.")


def _first_week(problem: Problem, weights: Weights) -> Arrangement:
    """Filled, with the first layout of leftovers under which nothing gives way, or else the least."""
    tried = []
    for leftovers in leftover_options(problem):
        week = Arrangement(problem, leftovers, weights)
        fill(week)
        if _shortfall(week) == (0, 0):
            return week
        tried.append(week)
    return min(tried, key=_shortfall)


def _shortfall(week: Arrangement) -> tuple[int, int]:
    """Meals left open, and cookings over their time. A cooking day would rather run over than be added to."""
    chosen = [(cooking, week.chosen[cooking.index]) for cooking in week.free]
    costs = [week.menus[cooking.index].costs[dish] for cooking, dish in chosen if dish is not None]
    return (
        sum(len(cooking.meals) for cooking, dish in chosen if dish is None),
        0 if week.problem.cook_days else sum(cost >= tiers.WRONG_MEAL_TYPE for cost in costs),
    )


def _with_more_leftovers(week: Arrangement) -> Arrangement:
    served = {
        meal.key: week.dishes[dish_id]
        for cooking in week.cookings
        if (dish_id := week.chosen[cooking.index]) is not None
        for meal in cooking.meals
    }
    leftovers = {key: source for key, source in week.leftovers.items() if key in served}
    more = leftovers_for_open_meals(week.problem, served, leftovers)
    if not more and leftovers == week.leftovers:
        return week
    fuller = Arrangement(week.problem, leftovers | more, week.weights)
    fuller.lay_out([served[c.meal.key].id if c.meal.key in served else None for c in fuller.cookings])
    # Two meals that had no dish in common may each have one of their own.
    fill(fuller)
    polish(fuller)
    return _with_more_leftovers(fuller)
