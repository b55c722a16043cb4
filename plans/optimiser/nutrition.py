"""Daily targets: how well a day's dishes suit a diner, and the portions that come closest."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

from mealplanner.vocabulary import HIGH_PROTEIN, KCAL_PER_GRAM, LOW_CARB
from plans.optimiser.problem import Diner, Dish
from plans.optimiser.weights import Weights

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
        cost += weights.macros * max(0.0, 1 - intake.protein_g * portion / (diner.protein_g * intake.share))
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
            error = abs(sum(portion * (dish.calories or 0) for portion, dish in eaten) / calories - 1)
            cost += error + 10 * max(0.0, error - 0.8 * TOLERANCE)
        if protein:
            cost += 2 * max(
                0.0, 1 - sum(portion * (dish.protein_g or 0) for portion, dish in eaten) / protein
            )
        return cost

    around = sorted({math.floor(even / STEP) * STEP, math.ceil(even / STEP) * STEP})
    best = min(product(around, repeat=len(counted)), key=miss)
    while miss(nudged := min(_nudges(best), key=miss)) < miss(best):
        best = nudged
    chosen = iter(best)
    return [next(chosen) if dish.calories else diner.portion for _, dish in plates]


def _nudges(portions: tuple[float, ...]) -> Iterable[tuple[float, ...]]:
    for place, portion in enumerate(portions):
        for changed in (portion - STEP, portion + STEP):
            if SMALLEST <= changed <= LARGEST:
                yield (*portions[:place], changed, *portions[place + 1 :])
