"""Small libraries and plans for the optimiser's tests."""

import datetime as dt
import random

from plans.optimiser import Diner, Dish, FoodNeed, MealToFill, Problem

MONDAY = dt.date(2027, 3, 1)
PROTEINS = ("chicken", "beef", "fish", "pulses", "tofu", "pork")


def day(offset):
    return MONDAY + dt.timedelta(days=offset)


def dish(number, *foods, types=("dinner",), **facts):
    needs = tuple(food if isinstance(food, FoodNeed) else FoodNeed(food, 100) for food in foods)
    facts.setdefault("title", f"Dish{number}")
    return Dish(id=number, meal_types=frozenset(types), needs=needs, **facts)


def library(size, types=("breakfast", "lunch", "dinner"), seed=0):
    """Each dish is for one meal type, and a few foods are far commoner than the rest."""
    rng = random.Random(seed)
    foods = [FoodNeed(f"food{n}", 120, rng.choice((3, 7, 30, 365)), 300) for n in range(200)]
    odds = [1 / (n + 2) for n in range(len(foods))]
    return tuple(
        dish(
            number,
            *dict.fromkeys(rng.choices(foods, odds, k=rng.randint(6, 13))),
            types=(types[number % len(types)],),
            protein=rng.choice(PROTEINS),
            cuisine=rng.choice(("thai", "greek", "indian", "british", "mexican")),
            minutes=rng.randrange(10, 80, 5),
            calories=rng.randrange(250, 800),
            protein_g=rng.randrange(8, 50),
            carbs_g=rng.randrange(5, 70),
        )
        for number in range(size)
    )


def meals(dishes, days=7, types=("dinner",), **facts):
    facts = {"allowed": frozenset(d.id for d in dishes), "diners": (1,)} | facts
    slots = [(day(offset), meal_type) for offset in range(days) for meal_type in types]
    return tuple(MealToFill(key, date, meal_type, **facts) for key, (date, meal_type) in enumerate(slots))


def problem(dishes, days=7, types=("dinner",), **facts):
    facts = {"meals": meals(dishes, days, types), "diners": (Diner(1),)} | facts
    return Problem(dishes=tuple(dishes), **facts)
