"""Measure the optimiser on the starter library and on published recipes.

    python -m benchmarks.optimiser DATA_FILE [--reference SECONDS]

DATA_FILE has one JSON recipe a line: title, category, cuisine, yields, total_time, ingredients.
"""

import argparse
import datetime as dt
import json
import random
import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from mealplanner.vocabulary import MEAL_TYPES
from plans.optimiser import Diner, Dish, MealToFill, Problem, Stock, optimise
from plans.optimiser.dishes import dish_from
from plans.optimiser.planner import best_week
from recipes.foods import analyse, load_catalogue
from recipes.starter import read_starter

MONDAY = dt.date(2027, 3, 1)
FAMILY = (Diner(1), Diner(2), Diner(3), Diner(4))
THREE_MEALS = ("breakfast", "lunch", "dinner")
SEEDS = range(100, 110)
_CATEGORIES = (
    (r"drink|cocktail|beverage|sauce|condiment|dressing|side", ()),
    (r"dessert|cake|cookie|sweet|baking|pudding", ("dessert", "snack")),
    (r"breakfast|brunch", ("breakfast",)),
    (r"snack|appeti[sz]er|starter|bread", ("snack",)),
)
_MAIN = r"main|dinner|lunch|entr[eé]e|supper|soup|pasta"


def _dish(number: int, lines: Sequence[str], servings: float, **facts: object) -> Dish:
    catalogue = load_catalogue()
    analysis = analyse(lines=lines, steps=(), servings=servings, catalogue=catalogue)
    each = analysis.nutrition.per_serving
    return dish_from(
        id=number,
        protein=analysis.main_protein,
        prep_minutes=None,
        cook_minutes=None,
        servings=servings,
        calories=each.calories or None,
        protein_g=each.protein_g,
        carbs_g=each.carbs_g,
        needs=analysis.needs,
        catalogue=catalogue,
        **facts,  # type: ignore[arg-type]
    )


def starter() -> list[Dish]:
    return [
        _dish(
            number,
            recipe.ingredients,
            recipe.servings,
            title=recipe.title,
            meal_types=recipe.meal_types,
            cuisine=recipe.cuisine,
            tags=recipe.tags,
            minutes=recipe.total_time_minutes,
        )
        for number, recipe in enumerate(read_starter())
        if recipe.role != "side"
    ]


def published(path: Path) -> Iterator[Dish]:
    """Meal types come from the publisher's category; with none, a main is a dish with a main protein."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines()):
        recipe = json.loads(line)
        category = str(recipe.get("category") or "").lower()
        servings = re.search(r"[1-9]\d*", str(recipe.get("yields") or ""))
        minutes = recipe.get("total_time")
        dish = _dish(
            number,
            recipe.get("ingredients") or (),
            int(servings[0]) if servings else 4,
            title=recipe.get("title") or "",
            meal_types=(),
            cuisine=str(recipe.get("cuisine") or "").split(",")[0],
            tags=(),
            minutes=minutes if isinstance(minutes, int) else None,
        )
        types = next((types for words, types in _CATEGORIES if re.search(words, category)), None)
        if re.search(_MAIN, category) or (types is None and dish.protein not in ("", "egg", "cheese")):
            types = ("lunch", "dinner")
        if types and len(dish.needs) >= 3:
            yield replace(dish, meal_types=frozenset(types))


def plan(
    dishes: Sequence[Dish], days: int, types: Sequence[str], seed: int, diners: tuple[Diner, ...] = FAMILY
) -> Problem:
    allowed, eaters = frozenset(dish.id for dish in dishes), tuple(diner.id for diner in diners)
    slots = [(MONDAY + dt.timedelta(days=day), meal_type) for day in range(days) for meal_type in types]
    meals = tuple(
        MealToFill(key, date, meal_type, eaters, allowed) for key, (date, meal_type) in enumerate(slots)
    )
    return Problem(tuple(dishes), meals, diners, seed=seed)


def chosen(problem: Problem) -> list[Dish]:
    by_id = {dish.id: dish for dish in problem.dishes}
    return [by_id[choice.dish_id] for choice in optimise(problem) if choice.dish_id is not None]


def foods(week: Sequence[Dish]) -> int:
    return len({need.food for dish in week for need in dish.needs})


def distinct_foods(dishes: Sequence[Dish]) -> None:
    rng = random.Random(0)
    dinners = [dish for dish in dishes if "dinner" in dish.meal_types]
    ours = [chosen(plan(dishes, 14, ["dinner"], seed)) for seed in SEEDS]
    by_chance = [rng.sample(dinners, 14) for _ in range(500)]

    def as_short(week: Sequence[Dish]) -> list[Dish]:
        spare = rng.sample(dinners, len(dinners))
        picks = []
        for dish in week:
            picks.append(min(spare, key=lambda other: abs(len(other.needs) - len(dish.needs))))
            spare.remove(picks[-1])
        return picks

    print(f"  14 dinners from {len(dinners)}:")
    matched = [as_short(week) for week in ours for _ in range(20)]
    for name, weeks in (("optimiser", ours), ("random", by_chance), ("random, recipes as short", matched)):
        length = mean(len(dish.needs) for week in weeks for dish in week)
        runs = mean(sum(bool(a.protein) and a.protein == b.protein for a, b in pairwise(w)) for w in weeks)
        cuisines = mean(len({dish.cuisine for dish in week} - {""}) for week in weeks)
        ratio = mean(map(foods, ours)) / mean(map(foods, weeks))
        print(
            f"    {name}: {mean(map(foods, weeks)):.1f} foods (optimiser {ratio:.2f}x), "
            f"{length:.1f} a recipe, {cuisines:.1f} cuisines, {runs:.1f} proteins on two days running"
        )


def calorie_days(dishes: Sequence[Dish]) -> None:
    by_id, hits = {dish.id: dish for dish in dishes}, []
    for seed in SEEDS:
        rng = random.Random(seed)
        diners = tuple(Diner(number, calories=rng.randrange(1400, 3201, 100)) for number in range(3))
        choices = optimise(plan(dishes, 7, (*THREE_MEALS, "snack"), seed, diners))
        for diner in diners:
            kcal = [
                0 if c.dish_id is None else (by_id[c.dish_id].calories or 0) * c.portions[diner.id]
                for c in choices
            ]
            hits += [abs(sum(kcal[at : at + 4]) / (diner.calories or 1) - 1) <= 0.1 for at in range(0, 28, 4)]
    print(f"  days within 10% of a calorie target: {mean(hits):.1%} of {len(hits)}")


def pantry_used(dishes: Sequence[Dish], types: Sequence[str]) -> None:
    """Five perishables that some fitting recipe uses, each due on one of the plan's days."""
    fitting = [dish for dish in dishes if not dish.meal_types.isdisjoint(types)]
    fresh = sorted({n.food for d in fitting for n in d.needs if not n.staple and (n.keeps_days or 99) <= 10})
    hits = []
    for seed in range(SEEDS.start, SEEDS.start + 20):
        rng = random.Random(seed)
        due = {food: MONDAY + dt.timedelta(days=rng.randrange(1, 7)) for food in rng.sample(fresh, 5)}
        problem = replace(
            plan(dishes, 7, types, seed), stock=tuple(Stock(f, 200, by) for f, by in due.items())
        )
        cooked = [
            (n.food, m.date) for m, d in zip(problem.meals, chosen(problem), strict=True) for n in d.needs
        ]
        hits += [any(name == food and date <= by for name, date in cooked) for food, by in due.items()]
    print(f"  pantry items used by their date, {7 * len(types)} meals: {mean(hits):.0%} of {len(hits)}")


def speed(dishes: Sequence[Dish]) -> None:
    diners = (Diner(1, calories=2400), Diner(2, calories=1900), Diner(3, portion=0.5))
    tenfold = [replace(d, id=10 * d.id + n, title=f"{d.title} {n}") for d in dishes for n in range(10)]
    for library, days, types in (
        (dishes, 7, THREE_MEALS),
        (tenfold, 7, THREE_MEALS),
        (dishes, 31, MEAL_TYPES),
    ):
        seconds = []
        for seed in SEEDS[:3]:
            problem = plan(library, days, types, seed, diners)
            start = time.process_time()
            optimise(problem)
            seconds.append(time.process_time() - start)
        print(f"  {days * len(types)} meals from {len(library)} recipes: {median(seconds):.2f} s of CPU")


def against_cp_sat(dishes: Sequence[Dish], seconds: float) -> None:
    from benchmarks.optimiser_reference import WASTE_AND_CALORIES, reference_score

    # The reference has no term for unknown calories, or for two recipes with one title.
    known = list({dish.title.casefold(): dish for dish in dishes if dish.calories}.values())
    diners = (Diner(1, calories=2400), Diner(2, calories=1900), Diner(3), Diner(4))
    for types in (("dinner",), ("lunch", "dinner")):
        problem = plan(known, 7, types, SEEDS.start, diners)
        weeks = [best_week(replace(problem, seed=seed), WASTE_AND_CALORIES) for seed in SEEDS]
        scores = [week.score for week in weeks]
        start = time.process_time()
        theirs = reference_score(problem, seconds)
        verdict = f"{theirs:.1f} (optimiser {mean(scores) / theirs - 1:+.1%})" if theirs else "found no week"
        spread = f"{min(scores):.1f} to {max(scores):.1f}"
        print(
            f"  {7 * len(types)} meals: optimiser {mean(scores):.1f} ({spread}), "
            f"CP-SAT {verdict} in {time.process_time() - start:.0f} s of CPU"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data_file", type=Path)
    parser.add_argument("--reference", type=float, metavar="SECONDS", help="compare with CP-SAT instead")
    arguments = parser.parse_args()
    if not arguments.data_file.is_file():
        parser.error(f"{arguments.data_file} is not a file")
    for name, dishes in (("Starter library", starter()), ("Published", list(published(arguments.data_file)))):
        print(f"{name}, {len(dishes)} recipes")
        if arguments.reference:
            against_cp_sat(dishes, arguments.reference)
            continue
        distinct_foods(dishes)
        calorie_days(dishes)
        pantry_used(dishes, ["dinner"])
        pantry_used(dishes, THREE_MEALS)
        speed(dishes)


if __name__ == "__main__":
    main()
