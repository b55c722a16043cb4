"""The times that someone cooks. A cooking feeds one meal, and any that eat its leftovers."""

from collections.abc import Mapping
from dataclasses import dataclass

from plans.optimiser.problem import Dish, MealToFill, Problem
from plans.optimiser.repeats import LEFTOVER_DAYS, MAY_REPEAT

MAINS = frozenset({"lunch", "dinner"})

_TIME_OF_DAY = {"breakfast": 0, "lunch": 1, "snack": 2, "dinner": 3, "dessert": 4, "late_snack": 5}


@dataclass(frozen=True, slots=True)
class Cooking:
    """`meals[0]` is where it is cooked, and `day` is that meal's date as an ordinal."""

    index: int
    meals: tuple[MealToFill, ...]
    day: int
    servings: float
    may_repeat: bool

    @property
    def meal(self) -> MealToFill:
        return self.meals[0]

    @property
    def cooked_earlier(self) -> bool:
        """Leftovers of a meal outside this plan: nothing to buy, and no repeat."""
        return self.meal.fixed is not None and self.meal.leftovers_of is not None


def when(meal: MealToFill) -> tuple[int, int, int]:
    """Sorts meals into the order in which they are eaten."""
    return meal.date.toordinal(), _TIME_OF_DAY.get(meal.meal_type, 2), meal.key


def cookings_of(problem: Problem, leftovers: Mapping[int, int]) -> list[Cooking]:
    """`leftovers` maps a meal's key to the key of the meal at which it is cooked."""
    portion = {diner.id: diner.portion for diner in problem.diners}
    meals = sorted(problem.meals, key=when)
    fed = {meal.key: [meal] for meal in meals if meal.key not in leftovers}
    for meal in meals:
        if meal.key in leftovers:
            fed[leftovers[meal.key]].append(meal)
    return [
        Cooking(
            index=index,
            meals=tuple(group),
            day=group[0].date.toordinal(),
            servings=sum(portion.get(diner, 1.0) for meal in group for diner in meal.diners),
            may_repeat=problem.repeats and (group[0].meal_type in MAY_REPEAT or bool(group[0].wish)),
        )
        for index, group in enumerate(fed.values())
    ]


def suits(dish: Dish, meal: MealToFill, problem: Problem) -> bool:
    """The gate and the meal type."""
    any_type = problem.any_meal_type or bool(meal.wish)
    return dish.id in meal.allowed and (any_type or meal.meal_type in dish.meal_types)


def keeps(dish: Dish, days: int) -> bool:
    return days <= dish.facts.keeps_days or dish.facts.freezes


def days_to_keep(cooking: Cooking, problem: Problem) -> int:
    """The plan's last cooking day may have to feed the first days of the next plan."""
    meal, days = cooking.meal, (cooking.meals[-1].date - cooking.meal.date).days
    weekday = meal.date.weekday()
    if meal.meal_type not in MAINS or meal.wish or weekday not in problem.cook_days:
        return days
    until_next = min((day - weekday - 1) % 7 for day in problem.cook_days)
    runs_over = (max(each.date for each in problem.meals) - meal.date).days < until_next
    return max(days, min(until_next, LEFTOVER_DAYS)) if runs_over else days


@dataclass(frozen=True, slots=True)
class Overrun:
    """A time limit that a dish breaks. `minutes` is None when the recipe gives no time."""

    stage: str
    minutes: int | None
    limit: int


def total_minutes(dish: Dish) -> int | None:
    if dish.minutes is not None or (dish.prep_minutes is None and dish.cook_minutes is None):
        return dish.minutes
    return (dish.prep_minutes or 0) + (dish.cook_minutes or 0)


def overrun(dish: Dish, meal: MealToFill) -> Overrun | None:
    total = total_minutes(dish)
    unknown = None
    for stage, minutes, limit in (
        ("", total, meal.max_minutes),
        ("prepare", dish.prep_minutes, meal.max_prep_minutes),
        ("cook", dish.cook_minutes, meal.max_cook_minutes),
    ):
        if limit is None:
            continue
        if minutes is not None and minutes > limit:
            return Overrun(stage, minutes, limit)
        # A stage cannot take longer than the whole recipe.
        if minutes is None and (total is None or total > limit):
            unknown = Overrun(stage, None, limit)
    return unknown
