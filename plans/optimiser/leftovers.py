"""Which meals are cooked double, and which eat the second half."""

from collections.abc import Iterator, Mapping

from plans.optimiser.cookings import MAINS, suits, when
from plans.optimiser.problem import Dish, MealToFill, Problem
from plans.optimiser.repeats import LEFTOVER_DAYS

MAINS_PER_LEFTOVER = 3


def kept_leftovers(problem: Problem) -> dict[int, int]:
    """The fixed leftovers whose source is fixed too, to the same dish."""
    by_key = {meal.key: meal for meal in problem.meals}
    return {
        meal.key: source.key
        for meal in problem.meals
        if meal.fixed is not None
        and meal.leftovers_of is not None
        and (source := by_key.get(meal.leftovers_of)) is not None
        and source.fixed == meal.fixed
        and source.leftovers_of is None
    }


def could_feed(source: MealToFill, meal: MealToFill) -> bool:
    return (
        source.meal_type in MAINS
        and meal.meal_type in MAINS
        and 0 < (meal.date - source.date).days <= LEFTOVER_DAYS
    )


def leftover_options(problem: Problem) -> Iterator[dict[int, int]]:
    """Ways to lay out the leftovers, the most welcome first: some, as many as can be, none."""
    kept = kept_leftovers(problem)
    if problem.leftovers and problem.repeats:
        mains = sorted((m for m in problem.meals if m.fixed is None and m.meal_type in MAINS), key=when)
        pairs = [(source, meal) for source in mains for meal in mains if could_feed(source, meal)]
        planned = sum(meal.meal_type in MAINS for meal in problem.meals)
        some = max(1, planned // MAINS_PER_LEFTOVER) - len(kept)
        yield kept | _pair_off(sorted(pairs, key=_welcome), some, problem)
        yield kept | _pair_off(pairs, len(mains), problem)
    yield kept


def _welcome(pair: tuple[MealToFill, MealToFill]) -> tuple[float, ...]:
    """Cook on a free day for a busy one; dinner for tomorrow's lunch, or dinner after a day's rest."""
    source, meal = pair
    gap = (meal.date - source.date).days
    best_gap = 1 if meal.meal_type == "lunch" else 2
    return (
        min(_busyness(source) - _busyness(meal), 0),
        source.meal_type != "dinner",
        meal.meal_type != "lunch",
        abs(gap - best_gap),
        # Every other day of each week first, so that leftovers are spread through a long plan.
        source.date.weekday() % 2,
        source.date.weekday(),
    )


def _busyness(meal: MealToFill) -> float:
    limits = [n for n in (meal.max_minutes, meal.max_prep_minutes, meal.max_cook_minutes) if n is not None]
    return 1 / (1 + min(limits)) if limits else 0


def _pair_off(pairs: list[tuple[MealToFill, MealToFill]], most: int, problem: Problem) -> dict[int, int]:
    leftovers: dict[int, int] = {}
    taken: set[int] = set()
    for source, meal in pairs:
        if len(leftovers) >= most:
            break
        if source.key in taken or meal.key in taken:
            continue
        if any(suits(dish, source, problem) and suits(dish, meal, problem) for dish in problem.dishes):
            leftovers[meal.key] = source.key
            taken |= {source.key, meal.key}
    return leftovers


def leftovers_for_open_meals(
    problem: Problem, served: Mapping[int, Dish], leftovers: Mapping[int, int]
) -> dict[int, int]:
    """More leftovers, for meals that would otherwise stay open. `served` is by meal key."""
    found: dict[int, int] = {}
    if not (problem.leftovers and problem.repeats):
        return found
    meals = sorted(problem.meals, key=when)
    taken = {*leftovers, *leftovers.values()}
    sources = [m for m in meals if m.key in served and m.key not in taken and m.leftovers_of is None]
    for meal in meals:
        if meal.key in served:
            continue
        for source in sources:
            if could_feed(source, meal) and suits(served[source.key], meal, problem):
                found[meal.key] = source.key
                sources.remove(source)
                break
    return found
