"""The dishes that each cooking may use, and what each is worth before the rest of the week is known."""

from collections import Counter
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from plans.optimiser import weights as tiers
from plans.optimiser.appeal import Appeal
from plans.optimiser.cookings import MAINS, Cooking, days_to_keep, keeps, overrun, suits, total_minutes
from plans.optimiser.nutrition import balance_missed, day_share, has_target, protein_missed, with_usual_sides
from plans.optimiser.problem import Dish, MealToFill, Problem
from plans.optimiser.waste import Basket
from plans.optimiser.weights import Weights

EASY_MINUTES = 40
# People tire of a breakfast, snack or pudding this much less.
LIGHT_MEALS_STALE = 0.4
SHORTLIST = 130
SHORTLIST_PER_DUE_ITEM = 4
_KEEPS_WELL = frozenset({"freezes", "make-ahead", "soup", "curry", "stew"})
_KEEPS_BADLY = frozenset({"salad", "no-cook", "fish", "shellfish", "egg"})


class MenuOption(NamedTuple):
    """A dish with just enough beside it for the search to guess its cost in one line."""

    dish_id: int
    guess: float
    food_bits: int
    due_bits: int


@dataclass(frozen=True, slots=True)
class Menu:
    """`options` is every dish that may be cooked, the most promising first."""

    options: list[MenuOption]
    shortlist: list[MenuOption]
    costs: dict[int, float]
    without_fault: list[int]


class Menus:
    """Cookings with the same eaters, meal type and limits share one menu."""

    def __init__(self, problem: Problem, basket: Basket, weights: Weights) -> None:
        self._problem, self._basket, self._weights = problem, basket, weights
        self._menus: dict[object, Menu] = {}
        self._outlines: dict[int, tuple[list[int], int, int, int, float]] = {}
        self._appeal = Appeal(problem, weights)
        self._dishes = sorted(problem.dishes, key=lambda dish: dish.id)

    def of(self, cooking: Cooking) -> Menu:
        meal = cooking.meal
        if meal.fixed is not None:
            return Menu([], [], {meal.fixed: 0.0}, [])
        key = (
            tuple((fed.allowed, fed.meal_type, fed.diners) for fed in cooking.meals),
            (meal.max_minutes, meal.max_prep_minutes, meal.max_cook_minutes),
            (
                bool(meal.wish),
                (cooking.meals[-1].date - meal.date).days,
                days_to_keep(cooking, self._problem),
            ),
        )
        if key not in self._menus:
            self._menus[key] = self._write(cooking)
        return self._menus[key]

    def _outline(self, dish: Dish) -> tuple[list[int], int, int, int, float]:
        """Foods to buy, the same as bits, due pantry items as bits, the recipe's length, and its appeal."""
        if dish.id not in self._outlines:
            foods, due = self._basket.outline(dish)
            bits = sum(1 << food for food in set(foods))
            length = len(self._basket.shopping(dish))
            self._outlines[dish.id] = foods, bits, due, length, self._appeal.cost_of(dish)
        return self._outlines[dish.id]

    def _write(self, cooking: Cooking) -> Menu:
        problem, weights, meal = self._problem, self._weights, cooking.meal
        dishes = self._dishes
        for fed in cooking.meals:
            dishes = [dish for dish in dishes if suits(dish, fed, problem)]
        dishes = [dish for dish in dishes if keeps(dish, (cooking.meals[-1].date - meal.date).days)]
        if not dishes:
            return Menu([], [], {}, [])
        outlines = [self._outline(dish) for dish in dishes]
        usual_length = median(outline[3] for outline in outlines)
        # The chance that no other meal buys a food, which is what it costs to need it.
        others = len(problem.meals) / 2
        uses = Counter(food for outline in outlines for food in outline[0])
        rarity = {food: (1 - count / (len(dishes) + 1)) ** others for food, count in uses.items()}
        watchers = [d for d in problem.diners if d.id in meal.diners and has_target(d)]
        share = day_share([meal.meal_type])

        has_a_child = any(diner.child and diner.id in meal.diners for diner in problem.diners)
        keeping_days = days_to_keep(cooking, problem)

        ranked, costs, faulty = [], {}, set()
        for dish, (foods, bits, due, length, taste) in zip(dishes, outlines, strict=True):
            if fault := _fault(dish, cooking):
                faulty.add(dish.id)
            # A short recipe is charged for the foods that it lacks, so that it cannot win by that alone.
            cost = fault + taste + weights.short_recipe * max(0, usual_length - length)
            cost += self._batch_cost(dish, cooking, keeping_days)
            cost -= weights.family_dish * (has_a_child and dish.facts.family_dish)
            if watchers and not dish.calories:
                cost += weights.unknown_calories
            costs[dish.id] = cost
            guess = cost + self.dated_cost(dish, meal, weekday=False)
            for diner in watchers if dish.calories else ():
                plate = with_usual_sides(dish)
                missed = balance_missed(dish.calories or 1, dish.protein_g or 0, dish.carbs_g or 0, diner)
                guess += share * (weights.macros * missed + weights.protein * protein_missed(plate, diner))
            promise = guess + sum(map(rarity.__getitem__, foods))
            ranked.append((promise, MenuOption(dish.id, guess, bits, due)))
        options = [option for _, option in sorted(ranked)]
        without_fault = [option.dish_id for option in options if option.dish_id not in faulty]
        return Menu(options, _shortlist(options, SHORTLIST + len(problem.meals)), costs, without_fault)

    def _batch_cost(self, dish: Dish, cooking: Cooking, keeping_days: int) -> float:
        """For cooking much less than half the recipe, and for keeping what does not keep well."""
        weights = self._weights
        halves = dish.servings / 2 / (cooking.servings or dish.servings or 1)
        cost = weights.small_fraction * min(5, max(0.0, halves - 1))
        if keeping_days:
            spoils = not keeps(dish, keeping_days)
            cost += weights.keeps_badly * (keeping_days * _keeping_cost(dish) + 10 * spoils)
            cost += weights.batch_wants_side * bool(self._problem.cook_days and dish.facts.wants)
        return cost

    def dated_cost(self, dish: Dish, meal: MealToFill, *, weekday: bool) -> float:
        """The part of a dish's own cost that depends on the date."""
        cost = self._appeal.staleness(dish, meal.date) * (1 if meal.meal_type in MAINS else LIGHT_MEALS_STALE)
        if weekday:
            cost += self._weights.weekday_hour * min(
                2, max(0, (total_minutes(dish) or 0) - EASY_MINUTES) / 60
            )
        return cost


def _fault(dish: Dish, cooking: Cooking) -> float:
    cost = 0.0 if cooking.meal.wish or cooking.meal.meal_type in dish.meal_types else tiers.WRONG_MEAL_TYPE
    if over := overrun(dish, cooking.meal):
        if over.minutes is None:
            return cost + tiers.UNKNOWN_TIME
        return cost + tiers.OVER_TIME + min(100, (over.minutes - over.limit) / 2)
    return cost


def _keeping_cost(dish: Dish) -> float:
    if dish.protein in _KEEPS_BADLY or not dish.tags.isdisjoint(_KEEPS_BADLY):
        return 1.5
    if dish.facts.freezes:
        return 0.0
    return 0.75 if dish.tags.isdisjoint(_KEEPS_WELL) else 0.25


def _shortlist(options: list[MenuOption], size: int) -> list[MenuOption]:
    """The most promising dishes, and a few for each pantry item that is due."""
    chosen = []
    offered: Counter[int] = Counter()
    for place, option in enumerate(options):
        items = [bit for bit in range(option.due_bits.bit_length()) if option.due_bits >> bit & 1]
        if place < size or len(items) > 1 or any(offered[item] < SHORTLIST_PER_DUE_ITEM for item in items):
            chosen.append(option)
            offered.update(items)
    return chosen
