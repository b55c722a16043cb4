"""Which meals are cooked in a batch, and which eat the rest of it."""

from collections.abc import Iterator, Mapping

from plans.optimiser.cookings import MAINS, keeps, suits, when
from plans.optimiser.problem import Dish, MealToFill, Problem
from plans.optimiser.repeats import LEFTOVER_DAYS, REPEAT_DAYS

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
        and not meal.wish
        and 0 < (meal.date - source.date).days <= LEFTOVER_DAYS
    )


def leftover_options(problem: Problem) -> Iterator[dict[int, int]]:
    """Layouts of the leftovers, the most welcome first: by cooking days, some, as many as can be, none."""
    kept = kept_leftovers(problem)
    mains = sorted((m for m in problem.meals if m.fixed is None and m.meal_type in MAINS), key=when)
    if problem.cook_days and problem.repeats:
        yield kept | _from_cooking_days(mains, problem, reach=REPEAT_DAYS)
        yield kept | _from_cooking_days(mains, problem, reach=LEFTOVER_DAYS)
    if problem.leftovers and problem.repeats:
        pairs = [(source, meal) for source in mains for meal in mains if could_feed(source, meal)]
        planned = sum(meal.meal_type in MAINS for meal in problem.meals)
        some = max(1, planned // MAINS_PER_LEFTOVER) - len(kept)
        if all(len(meal.diners) == 1 for meal in mains):
            # A recipe for four is not worth cooking for one plate.
            some = len(mains)
        yield kept | _pair_off(sorted(pairs, key=_welcome), some, problem)
        yield kept | _pair_off(pairs, len(mains), problem)
    yield kept


def _from_cooking_days(mains: list[MealToFill], problem: Problem, *, reach: int) -> dict[int, int]:
    """Each meal eats from the latest pot that can feed it. Where there is none, it is cooked, and is one."""
    leftovers: dict[int, int] = {}
    pots: list[tuple[MealToFill, list[Dish]]] = []
    for meal in mains:
        own_dishes = [dish for dish in problem.dishes if suits(dish, meal, problem)]
        is_cooked = meal.wish or meal.date.weekday() in problem.cook_days
        earlier = [] if is_cooked else [pot for pot in pots if 0 < (meal.date - pot[0].date).days <= reach]
        for source, dishes in sorted(earlier, key=lambda pot: _nearness(pot[0], meal)):
            gap = (meal.date - source.date).days
            if fitting := [dish for dish in dishes if suits(dish, meal, problem) and keeps(dish, gap)]:
                leftovers[meal.key], dishes[:] = source.key, fitting
                break
        else:
            if not meal.wish or meal.date.weekday() in problem.cook_days:
                pots.append((meal, own_dishes))
    return leftovers


def _nearness(source: MealToFill, meal: MealToFill) -> tuple[object, ...]:
    is_for_others = (source.beside is None) != (meal.beside is None)
    return meal.date - source.date, is_for_others, source.meal_type != meal.meal_type


def _can_be_eaten_again(dish: Dish, source: MealToFill, meal: MealToFill, problem: Problem) -> bool:
    return suits(dish, meal, problem) and keeps(dish, (meal.date - source.date).days)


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
        cookable = (dish for dish in problem.dishes if suits(dish, source, problem))
        if any(_can_be_eaten_again(dish, source, meal, problem) for dish in cookable):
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
    # A fixed meal is no pot: it may be cooked already, or lack the swaps that other eaters need.
    sources = [m for m in meals if m.key in served and m.key not in taken and m.fixed is None]
    for meal in meals:
        if meal.key in served:
            continue
        for source in sources:
            if could_feed(source, meal) and _can_be_eaten_again(served[source.key], source, meal, problem):
                found[meal.key] = source.key
                sources.remove(source)
                break
    return found
