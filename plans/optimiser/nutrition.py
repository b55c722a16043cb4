"""Daily targets: how well a day's dishes suit a diner, and the portions that come closest."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from mealplanner.vocabulary import HIGH_PROTEIN, KCAL_PER_GRAM, LOW_CARB
from plans.optimiser.problem import Diner, Dish, MealToFill
from plans.optimiser.weights import Weights
from recipes.foods import STARCH, VEGETABLE

SHARES = {
    "breakfast": 0.25,
    "lunch": 0.35,
    "dinner": 0.40,
    "snack": 0.10,
    "dessert": 0.10,
    "late_snack": 0.05,
}
_WHOLE_DAY = frozenset({"breakfast", "lunch", "dinner"})

TOLERANCE = 0.10
# A day is on target from `TOLERANCE` under to this much over, with all but this much of its protein.
TOLERANCE_OVER = PROTEIN_TOLERANCE = 0.05
# Calories, protein and carbohydrate that a side is taken to add, until it has been chosen.
USUAL_SIDES = {STARCH: (200, 5, 40), VEGETABLE: (70, 3, 7)}
USUAL_CALORIES = 2200
SMALLEST, LARGEST, STEP = 0.5, 2.0, 0.25
# One serving of everything, as a share of the target, that portions can still bring to the target.
REACH = (0.53, 1.85)

# A meal type and what is served at it.
Plate = tuple[str, Dish]


def day_share(meal_types: Iterable[str]) -> float:
    """How much of a daily target these meals should supply."""
    eaten = set(meal_types)
    if eaten >= _WHOLE_DAY:
        return 1.0
    return min(1.0, sum(share for meal_type, share in SHARES.items() if meal_type in eaten))


def with_sides(main: Dish, sides: Iterable[tuple[float, float, float]]) -> Dish:
    calories, protein, carbs = main.calories or 0, main.protein_g or 0, main.carbs_g or 0
    for more_calories, more_protein, more_carbs in sides:
        calories, protein, carbs = calories + more_calories, protein + more_protein, carbs + more_carbs
    is_changed = main.calories and calories != main.calories
    return replace(main, calories=calories, protein_g=protein, carbs_g=carbs) if is_changed else main


def with_usual_sides(main: Dish) -> Dish:
    return with_sides(main, (USUAL_SIDES[part] for part in main.facts.wants if part in USUAL_SIDES))


def nutrients_of(dish: Dish) -> tuple[float, float, float]:
    return dish.calories or 0, dish.protein_g or 0, dish.carbs_g or 0


def plate_of(meal: MealToFill, main: Dish, diner_id: int, dishes: Mapping[int, Dish]) -> Dish:
    """A serving of all that one diner eats at a meal, as one dish."""
    if meal.fixed is None:
        return with_usual_sides(main)
    return with_sides(main, (nutrients_of(dishes[s.dish_id]) for s in meal.sides if diner_id in s.diners))


def protein_missed(plate: Dish, diner: Diner) -> float:
    """The share of their protein that a diner would lack, were all their calories like this plate's."""
    if not (diner.protein_g and plate.calories):
        return 0.0
    servings = (diner.calories or USUAL_CALORIES) / plate.calories
    return max(0.0, 1 - (plate.protein_g or 0) * servings / diner.protein_g)


def has_target(diner: Diner) -> bool:
    return bool(diner.calories or diner.protein_g or diner.low_carb or diner.high_protein)


@dataclass(slots=True)
class NutrientSums:
    """What the dishes with known calories add up to, and the share of the day that they stand for."""

    share: float
    calories: float
    protein_g: float
    carbs_g: float
    dishes: int


def intake_of(plates: Sequence[Plate], portions: Sequence[float] | None = None) -> NutrientSums:
    """One serving of each plate, unless `portions` says otherwise."""
    planned = known = calories = protein = carbs = 0.0
    dishes = 0
    for place, (meal_type, dish) in enumerate(plates):
        share = SHARES.get(meal_type, 0.1)
        planned += share
        if dish.calories:
            portion = portions[place] if portions else 1.0
            known += share
            dishes += 1
            calories += dish.calories * portion
            protein += (dish.protein_g or 0) * portion
            carbs += (dish.carbs_g or 0) * portion
    share = day_share([meal_type for meal_type, _ in plates]) * known / planned if known else 0.0
    return NutrientSums(share, calories, protein, carbs, dishes)


def day_cost(intake: NutrientSums, diner: Diner, weights: Weights) -> float:
    """The cost of a day's dishes before portions are chosen, from one serving of each."""
    if not intake.share:
        return 0.0
    cost, portion = 0.0, diner.portion
    if diner.calories:
        supplied = intake.calories / (diner.calories * intake.share)
        beyond = max(0.0, REACH[0] - supplied, supplied - REACH[1])
        portion = min(LARGEST, max(SMALLEST, 1 / supplied))
        if intake.dishes == 1 and not beyond:
            # With one dish there is no other portion to make up for rounding to a quarter.
            beyond = max(0.0, abs(round(portion / STEP) * STEP * supplied - 1) - TOLERANCE / 2)
        cost += weights.calories * intake.share * abs(supplied * diner.portion - 1)
        cost += weights.calories_out_of_reach * beyond
    if diner.protein_g:
        lacking = max(0.0, 1 - intake.protein_g * portion / (diner.protein_g * intake.share))
        # With no calorie target, larger portions can make it up.
        cost += (weights.protein if diner.calories else weights.macros) * lacking
    if diner.low_carb or diner.high_protein:
        missed = balance_missed(intake.calories, intake.protein_g, intake.carbs_g, diner)
        # A near miss is still a miss, or the search would settle just short of the threshold.
        cost += weights.macros * (missed + 0.15 * (missed > 0))
    return cost


def balance_missed(calories: float, protein_g: float, carbs_g: float, diner: Diner) -> float:
    """How far food is from a diner's low-carb and high-protein thresholds, as a share of them."""
    missed = 0.0
    if diner.low_carb:
        missed += max(0.0, KCAL_PER_GRAM * carbs_g / calories / LOW_CARB - 1)
    if diner.high_protein:
        missed += max(0.0, 1 - KCAL_PER_GRAM * protein_g / calories / HIGH_PROTEIN)
    return missed


def portions_for(diner: Diner, plates: Sequence[Plate]) -> list[float]:
    """A portion of each plate: close to the diner's targets, and as even as that allows."""
    one_each = intake_of(plates)
    if not one_each.share or not (diner.calories or diner.protein_g):
        return [diner.portion] * len(plates)
    calories = (diner.calories or 0) * one_each.share
    protein = (diner.protein_g or 0) * one_each.share
    if calories:
        even = calories / one_each.calories
    else:
        even = max(diner.portion, protein / one_each.protein_g if one_each.protein_g else 0)
    even = min(LARGEST, max(SMALLEST, even))
    counted = [dish for _, dish in plates if dish.calories]

    def miss(portions: Sequence[float]) -> float:
        eaten = list(zip(portions, counted, strict=True))
        cost = 0.05 * sum((portion - even) ** 2 for portion in portions)
        if calories:
            error = sum(portion * (dish.calories or 0) for portion, dish in eaten) / calories - 1
            cost += 2 * abs(error) + 30 * max(0.0, -error - 0.8 * TOLERANCE, error - 0.8 * TOLERANCE_OVER)
        if protein:
            lacking = 1 - sum(portion * (dish.protein_g or 0) for portion, dish in eaten) / protein
            cost += 1.5 * max(0.0, lacking) + 8 * max(0.0, lacking - 0.8 * PROTEIN_TOLERANCE)
        return cost

    around = sorted({math.floor(even / STEP) * STEP, math.ceil(even / STEP) * STEP})
    best = min(product(around, repeat=len(counted)), key=miss)
    while miss(nudged := min(_nudges(best), key=miss)) < miss(best):
        best = nudged
    chosen = iter(best)
    return [next(chosen) if dish.calories else diner.portion for _, dish in plates]


def targets_missed(diner: Diner, intake: NutrientSums) -> tuple[bool, bool]:
    """For calories, and for protein."""
    calories, protein = (diner.calories or 0) * intake.share, (diner.protein_g or 0) * intake.share
    is_off = bool(calories) and not 1 - TOLERANCE <= intake.calories / calories <= 1 + TOLERANCE_OVER
    return is_off, intake.protein_g < protein * (1 - PROTEIN_TOLERANCE)


def _nudges(portions: tuple[float, ...]) -> Iterable[tuple[float, ...]]:
    """A step more of one dish, a step less of one, or both."""
    for more, less in product(range(-1, len(portions)), repeat=2):
        nudged = tuple(each + STEP * ((n == more) - (n == less)) for n, each in enumerate(portions))
        if min(nudged) >= SMALLEST and max(nudged) <= LARGEST:
            yield nudged
