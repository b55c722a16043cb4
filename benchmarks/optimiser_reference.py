"""The optimiser's waste and calorie terms as a CP-SAT model. Needs the `bench` extra."""

import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from typing import Any

from ortools.sat.python import cp_model

from plans.optimiser import Problem, day_share
from plans.optimiser.nutrition import REACH, day_cost, intake_of
from plans.optimiser.waste import PACK
from plans.optimiser.week import Arrangement
from plans.optimiser.weights import Weights

WASTE_AND_CALORIES = replace(Weights(), same_protein=0, similar_dish=0, same_theme=0, whim=0, weekday_hour=0)


def reference_score(problem: Problem, seconds: float) -> float | None:
    """The score of CP-SAT's best week, by the optimiser's own sums. None if it found no week.

    The problem is seven days at most, with everyone at every meal, no pantry, and known calories.
    """
    week = Arrangement(problem, {}, WASTE_AND_CALORIES)
    model: Any = cp_model.CpModel()
    serves = {
        (cooking.index, dish): model.new_bool_var("")
        for cooking in week.cookings
        for dish in week.menus[cooking.index].costs
    }
    for cooking in week.cookings:
        model.add_exactly_one(serves[cooking.index, dish] for dish in week.menus[cooking.index].costs)
    model.minimize(sum(_waste(model, week, serves)) + sum(_calories(model, week, serves)))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # One worker alone runs a single strategy. This takes turns among them all, local search included.
    solver.parameters.interleave_search = True
    if _solve(solver, model, seconds) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    week.lay_out([dish for (_, dish), served in serves.items() if solver.value(served)])
    if abs(week.score - solver.objective_value) > 0.01 * week.score:
        raise RuntimeError(f"The model scores its week {solver.objective_value}, the optimiser {week.score}.")
    return week.score


def _solve(solver: Any, model: Any, seconds: float) -> Any:
    """The limit is in CPU time, so that a busy machine does not weaken the reference."""
    stop_at = time.process_time() + seconds
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solver.solve, model)
        while not wait([solving], timeout=0.1).done:
            if time.process_time() > stop_at:
                solver.stop_search()
        return solving.result()


def _waste(model: Any, week: Arrangement, serves: dict[tuple[int, int], Any]) -> list[Any]:
    costs, places, needed_by, opened = [], defaultdict(list), defaultdict(set), defaultdict(list)
    for (index, dish), served in serves.items():
        placing = week.placing(week.cookings[index], dish)
        costs.append(placing.own_cost * served)
        places[dish].append(served)
        for food in placing.draw.foods:
            needed_by[food].add(dish)
        for pack, used, price in placing.draw.packs:
            opened[pack, price].append(used % PACK * served)
    cooked = {dish: model.new_bool_var("") for dish in places}
    for dish, options in places.items():
        model.add(sum(options) == cooked[dish])
    for dishes in needed_by.values():
        costs.append(bought := model.new_bool_var(""))
        model.add_max_equality(bought, [cooked[dish] for dish in sorted(dishes)])
    for (_, price), uses in opened.items():
        left = model.new_int_var(0, PACK - 1, "")
        model.add(sum(uses) + left == PACK * model.new_int_var(0, len(week.cookings), ""))
        costs.append(price * left)
    return costs


def _calories(model: Any, week: Arrangement, serves: dict[tuple[int, int], Any]) -> list[Any]:
    costs, weights = [], week.weights
    for day in sorted({cooking.day for cooking in week.cookings}):
        types = {cooking.index: cooking.meal.meal_type for cooking in week.cookings if cooking.day == day}
        plates = [
            ((types[at], week.dishes[dish]), served) for (at, dish), served in serves.items() if at in types
        ]
        calories = sum(round(dish.calories or 0) * served for (_, dish), served in plates)
        for diner in week.problem.diners:
            if len(types) == 1:
                costs += [day_cost(intake_of([plate]), diner, weights) * served for plate, served in plates]
            elif diner.calories:
                share = day_share(types.values())
                target = round(diner.calories * share)
                off, beyond = model.new_int_var(0, 50_000, ""), model.new_int_var(0, 50_000, "")
                model.add_abs_equality(off, calories - target)
                low, high = (round(limit * target) for limit in REACH)
                model.add_max_equality(beyond, [0, low - calories, calories - high])
                costs += [
                    weights.calories * share / target * off,
                    weights.calories_out_of_reach / target * beyond,
                ]
    return costs
