"""Ranks the sides for a main, and the top-ups for a diner's day. The caller asks the gate, best first."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from plans.optimiser import nutrition
from plans.optimiser.appeal import Appeal
from plans.optimiser.cookings import days_to_keep, keeps, overrun, total_minutes
from plans.optimiser.cuisines import strangeness
from plans.optimiser.leftovers import kept_leftovers
from plans.optimiser.problem import Diner, Dish, MealToFill, Problem, Side
from plans.optimiser.week import Arrangement
from plans.optimiser.weights import Weights
from recipes.foods import STARCH

# In things to buy, as in `weights.py`.
FILLS_A_GAP, FILLS_THE_CHIEF_GAP = 7.0, 3.0
STRANGE, SECOND_STARCH, SAME_AS_THE_MAIN, AGAIN = 12.0, 25.0, 4.0, 4.0
OVER_TIME, A_MINUTE_LONGER, DOES_NOT_KEEP = 40.0, 0.08, 10.0
# A side matters less to people than a main does.
SHARE_OF_APPEAL = 0.35
# Snacks and breakfasts take a top-up best.
TOP_UP_AT = {"snack": 0.0, "late_snack": 0.0, "breakfast": 0.5, "dessert": 0.5, "lunch": 1.5, "dinner": 2.0}


class Sides:
    """For a problem whose meals are all fixed, and whose dishes include the sides on offer."""

    def __init__(self, problem: Problem) -> None:
        self._problem, self._weights = problem, Weights()
        self._week = Arrangement(problem, kept_leftovers(problem), self._weights)
        self._dishes = self._week.dishes
        self._meals = {meal.key: meal for meal in problem.meals}
        self._cookings = {meal.key: cooking for cooking in self._week.cookings for meal in cooking.meals}
        self._appeal = Appeal(problem, self._weights)
        self._appeals: dict[int, float] = {}
        self._served: Counter[int] = Counter()
        for meal in problem.meals:
            for side in meal.sides:
                self._count(meal, side)

    def add(self, keys: Sequence[int], dish: Dish, diners: tuple[int, ...], *, is_cooked: bool) -> None:
        """`keys` are the mains of one meal."""
        side = Side(self._dishes.setdefault(dish.id, dish).id, diners)
        for key in keys:
            self._meals[key] = replace(self._meals[key], sides=(*self._meals[key].sides, side))
        if is_cooked:
            self._count(self._meals[keys[0]], side)

    def missing(self, key: int) -> list[str]:
        """What the main wants, and no side for all its diners gives."""
        meal = self._meals[key]
        given = {part for side in self._sides_of(meal) for part in side.facts.gives}
        return [part for part in self._main(meal).facts.wants if part not in given]

    def ranked(self, key: int, offered: Collection[int]) -> list[int]:
        """Those that fill a gap. A main with no side takes any; a second side has to be worth it."""
        meal, missing = self._meals[key], self.missing(key)
        useful = [
            self._dishes[id] for id in sorted(offered) if set(missing) & set(self._dishes[id].facts.gives)
        ]
        costs = {side.id: self._cost(meal, side, missing) for side in useful}
        is_bare = not self._sides_of(meal)
        return sorted((id for id in costs if is_bare or costs[id] < 0), key=costs.__getitem__)

    def top_ups(self, date: dt.date, diner: Diner, offered: Collection[int]) -> Iterator[tuple[int, int]]:
        """Meal keys and dishes that bring a day nearer to targets that portions alone cannot meet."""
        meals = self._day(date, diner)
        plates = self._plates(meals, diner)
        portions = nutrition.portions_for(diner, plates)
        if not any(nutrition.targets_missed(diner, nutrition.intake_of(plates, portions))):
            return
        had = {side.dish_id for meal in meals for side in meal.sides}
        options = [
            (self._day_cost_of(meal, self._dishes[id], diner), meal, self._dishes[id])
            for id in sorted(set(offered) - had)
            for meal in meals
            if meal.meal_type in self._dishes[id].meal_types
        ]
        ranked = sorted(
            (
                gain + TOP_UP_AT[meal.meal_type] + self._shopping(meal, dish) + self._served[dish.id],
                meal.key,
                dish.id,
            )
            for gain, meal, dish in options
            if gain < -1
        )
        yield from ((key, dish_id) for _, key, dish_id in ranked)

    def _cost(self, meal: MealToFill, side: Dish, missing: Sequence[str]) -> float:
        main, gives = self._main(meal), set(side.facts.gives)
        if side.id not in self._appeals:
            self._appeals[side.id] = self._appeal.cost_of(side)
        has_a_starch = any(STARCH in dish.facts.gives for dish in (main, *self._sides_of(meal)))
        diners = [diner for diner in self._problem.diners if diner.id in meal.diners]
        return (
            self._shopping(meal, side)
            - FILLS_A_GAP * len(gives.intersection(missing))
            - FILLS_THE_CHIEF_GAP * (missing[0] in gives)
            + SHARE_OF_APPEAL * (self._appeals[side.id] + self._appeal.staleness(side, meal.date))
            + STRANGE * strangeness(side, main)
            + SECOND_STARCH * (has_a_starch and STARCH in gives)
            + SAME_AS_THE_MAIN
            * any(_chief_food(side) in _foods(dish) for dish in (main, *self._sides_of(meal)))
            + AGAIN * self._served[side.id]
            + DOES_NOT_KEEP * (not keeps(side, days_to_keep(self._cookings[meal.key], self._problem)))
            + _time_cost(side, main, meal)
            + sum(self._day_cost_of(meal, side, diner) for diner in diners if nutrition.has_target(diner))
        )

    def _shopping(self, meal: MealToFill, side: Dish) -> float:
        basket = self._week.basket
        return basket.cost_of(basket.draw(side, self._cookings[meal.key]))

    def _count(self, meal: MealToFill, side: Side) -> None:
        basket = self._week.basket
        basket.add(basket.draw(self._dishes[side.dish_id], self._cookings[meal.key]))
        self._served[side.dish_id] += 1

    def _day_cost_of(self, meal: MealToFill, side: Dish, diner: Diner) -> float:
        meals = self._day(meal.date, diner)
        with_it = replace(meal, sides=(*meal.sides, Side(side.id, (diner.id,))))
        before, after = (
            nutrition.day_cost(nutrition.intake_of(self._plates(day, diner)), diner, self._weights)
            for day in (meals, [with_it if each.key == meal.key else each for each in meals])
        )
        return after - before

    def _day(self, date: dt.date, diner: Diner) -> list[MealToFill]:
        return [meal for meal in self._meals.values() if meal.date == date and diner.id in meal.diners]

    def _plates(self, meals: Sequence[MealToFill], diner: Diner) -> list[nutrition.Plate]:
        return [(m.meal_type, nutrition.plate_of(m, self._main(m), diner.id, self._dishes)) for m in meals]

    def _main(self, meal: MealToFill) -> Dish:
        assert meal.fixed is not None
        return self._dishes[meal.fixed]

    def _sides_of(self, meal: MealToFill) -> list[Dish]:
        return [self._dishes[side.dish_id] for side in meal.sides if set(side.diners) >= set(meal.diners)]


def _time_cost(side: Dish, main: Dish, meal: MealToFill) -> float:
    """A side cooks while the main does, but one cook prepares them in turn."""
    minutes = total_minutes(side) or 0
    hands_on = (side.prep_minutes or 0) + (main.prep_minutes or 0)
    is_late = bool(overrun(side, meal)) or hands_on > (meal.max_prep_minutes or meal.max_minutes or hands_on)
    return OVER_TIME * is_late + A_MINUTE_LONGER * max(0, minutes - (total_minutes(main) or minutes))


def _foods(dish: Dish) -> set[str]:
    return {need.food for need in dish.needs}


def _chief_food(dish: Dish) -> str:
    return max(dish.needs, key=lambda need: need.grams or 0).food if dish.needs else ""
