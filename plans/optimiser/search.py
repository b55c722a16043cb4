"""Simulated annealing over a filled week. Work is counted in steps, so a seed always gives one plan."""

import math
import random
from collections.abc import Sequence

from plans.optimiser import weights as tiers
from plans.optimiser.cookings import Cooking
from plans.optimiser.menus import MenuOption
from plans.optimiser.week import Arrangement, course

STEPS, STEPS_PER_COOKING = 1500, 40
HOT, COLD = 1.0, 0.12
SWAP_SHARE = 0.3
# Each step guesses the cost of every nth dish, for an n that gives about this many or more,
# and works out the true cost of the best few.
GLANCED, WEIGHED = 30, 3
POLISH_ROUNDS, POLISH_WEIGHED = 6, 12
_NOISE = 1e-6


def anneal(week: Arrangement) -> None:
    rng = random.Random(week.problem.seed)
    pool = not week.problem.repeats
    cookings = [cooking for cooking in week.free if pool or week.chosen[cooking.index] is not None]
    if not cookings:
        return
    courses: dict[str, list[Cooking]] = {}
    for cooking in cookings:
        courses.setdefault(course(cooking.meal.meal_type), []).append(cooking)
    steps = min(STEPS + STEPS_PER_COOKING * len(cookings), 200 * len(cookings))
    best_score, best = week.score, list(week.chosen)
    for step in range(steps):
        heat = HOT * (COLD / HOT) ** (step / steps)
        cooking = cookings[step % len(cookings)]
        if rng.random() < SWAP_SHARE:
            partners = cookings if pool else courses[course(cooking.meal.meal_type)]
            _swap(week, cooking, rng.choice(partners), slack=-heat * math.log(1 - rng.random()))
        elif week.chosen[cooking.index] is not None:
            _change(week, cooking, heat, rng)
        if week.score < best_score - _NOISE:
            best_score, best = week.score, list(week.chosen)
    week.lay_out(best)


def polish(week: Arrangement) -> None:
    """Take plain improvements until there are none."""
    for _ in range(POLISH_ROUNDS):
        before = list(week.chosen)
        for cooking in week.free:
            _improve(week, cooking)
        for place, cooking in enumerate(week.free):
            for other in week.free[place + 1 : place + 22]:
                if week.problem.repeats and None in (week.chosen[cooking.index], week.chosen[other.index]):
                    continue
                _swap(week, cooking, other, slack=-_NOISE)
        if week.chosen == before:
            return


def likeliest(week: Arrangement, options: Sequence[MenuOption], count: int) -> list[int]:
    return [dish_id for _, dish_id in sorted(_guesses(week, options))[:count]]


def _guesses(week: Arrangement, options: Sequence[MenuOption]) -> list[tuple[float, int]]:
    """Each dish after its cost, going by new things to buy and due pantry items alone."""
    unbought, waiting = ~week.basket.bought_bits, week.basket.waiting_bits
    cooked, reward, repeat = week.bookings.cookings, week.weights.pantry_due, tiers.LATE_REPEAT
    return [
        (
            guess
            + (foods & unbought).bit_count()
            - (reward * (due & waiting).bit_count() if due else 0)
            + (repeat if dish_id in cooked else 0),
            dish_id,
        )
        for dish_id, guess, foods, due in options
    ]


def _change(week: Arrangement, cooking: Cooking, heat: float, rng: random.Random) -> None:
    """Draw one cooking's dish afresh, cheaper dishes being the likelier."""
    shortlist = week.menus[cooking.index].shortlist
    current = best = week.chosen[cooking.index]
    assert best is not None
    best_cost = week.take(cooking)
    lowest = best_cost + _luck(heat, rng)
    stride = rng.randint(2, 2 + len(shortlist) // GLANCED)
    # One dish is drawn from them all, since guesses know nothing of variety or calories.
    wild, *glanced = _guesses(week, [rng.choice(shortlist), *shortlist[rng.randrange(stride) :: stride]])
    glanced.sort()
    stands_alone = week.stands_alone(cooking)
    for guess, dish_id in dict.fromkeys([*glanced[:WEIGHED], wild]):
        # Such a meal's true cost is seldom under the guess, except for a repeat, which may be an easy one.
        if stands_alone and guess >= lowest and dish_id not in week.bookings.cookings:
            continue
        if dish_id != current and not week.bookings.forbids(dish_id, cooking):
            luck = _luck(heat, rng)
            limit = lowest - luck
            cost = week.cost_of(cooking, dish_id, limit=limit)
            if cost < limit:
                best, best_cost, lowest = dish_id, cost, cost + luck
    week.put(cooking, best, best_cost)


def _luck(heat: float, rng: random.Random) -> float:
    """Gumbel noise: the least of several noisy costs is a draw from their Boltzmann distribution."""
    return heat * math.log(rng.expovariate(1) or _NOISE)


def _swap(week: Arrangement, one: Cooking, other: Cooking, *, slack: float) -> None:
    """Exchange two cookings' dishes, unless that raises the score by `slack` or more."""
    first, second = week.chosen[one.index], week.chosen[other.index]
    moves = [(cooking, dish) for cooking, dish in ((one, second), (other, first)) if dish is not None]
    if first == second or any(dish not in week.menus[cooking.index].costs for cooking, dish in moves):
        return
    limit = week.score + slack
    first_cost, second_cost = week.take(one), week.take(other)
    if not any(week.bookings.forbids(dish, cooking) for cooking, dish in moves):
        *early, (last, last_dish) = moves
        for cooking, dish in early:
            week.put(cooking, dish)
        room = limit - week.score
        cost = week.cost_of(last, last_dish, limit=room)
        if cost < room:
            week.put(last, last_dish, cost)
            return
        for cooking, _ in early:
            week.take(cooking)
    if second is not None:
        week.put(other, second, second_cost)
    if first is not None:
        week.put(one, first, first_cost)


def _improve(week: Arrangement, cooking: Cooking) -> None:
    menu, best = week.menus[cooking.index], week.chosen[cooking.index]
    lowest = math.inf if best is None else week.take(cooking)
    # Whatever gave way here, look through the whole menu before accepting that it had to.
    if lowest > tiers.LATE_REPEAT / 2:
        dishes = [option.dish_id for option in menu.options]
    else:
        dishes = likeliest(week, menu.options, POLISH_WEIGHED)
    for dish_id in dishes:
        if menu.costs[dish_id] > lowest + tiers.LATE_REPEAT or week.bookings.forbids(dish_id, cooking):
            continue
        if (cost := week.cost_of(cooking, dish_id, limit=lowest)) < lowest - _NOISE:
            best, lowest = dish_id, cost
    if best is not None:
        week.put(cooking, best, lowest)
