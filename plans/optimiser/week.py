"""A plan being built, with its score. Lower is better."""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from plans.optimiser import weights as tiers
from plans.optimiser.bookings import Bookings
from plans.optimiser.cookings import MAINS, Cooking, cookings_of
from plans.optimiser.menus import Menus
from plans.optimiser.nutrition import day_cost, has_target, intake_of, plate_of, with_usual_sides
from plans.optimiser.problem import Diner, Dish, Problem
from plans.optimiser.repeats import REPEAT_DAYS
from plans.optimiser.variety import Character, character_of, likeness, same_protein, similar
from plans.optimiser.waste import Basket, Draw
from plans.optimiser.weights import Weights

# When a pool of recipes cannot fill the plan, it goes to dinners first, and to early days.
_POOL_COST = {"dinner": 0.0, "lunch": 10.0}
_POOL_COST_OTHER, _POOL_COST_A_DAY = 20.0, 0.3
DEAR = 2.5
# Such dishes are cheap and share most of their foods, so they would fill the week of people who eat meat.
MEATLESS = frozenset({"", "pulses", "tofu", "seitan", "cheese", "egg"})

# A meal type, its cooking, and for a fixed meal the whole plate.
Seat = tuple[str, int, Dish | None]
# Things that cost a little for every other meal of the week that has them too, each with its price.
Themes = tuple[tuple[object, float], ...]


@dataclass(slots=True)
class Placing:
    """One dish at one cooking: all that does not depend on the other meals."""

    own_cost: float
    draw: Draw
    themes: Themes


@dataclass(frozen=True, slots=True)
class DinerGroup:
    """Diners with targets who eat the same meals on one day."""

    seats: tuple[Seat, ...]
    diners: tuple[Diner, ...]


class Arrangement:
    """The dish at each cooking. `score` follows every `put` and `take`, in whatever order they come."""

    def __init__(self, problem: Problem, leftovers: Mapping[int, int], weights: Weights) -> None:
        self.problem, self.leftovers, self.weights = problem, leftovers, weights
        self.dishes = {dish.id: dish for dish in problem.dishes}
        self.cookings = cookings_of(_without_stale_leftovers(problem, leftovers), leftovers)
        self.free = [cooking for cooking in self.cookings if cooking.meal.fixed is None]
        self.basket = Basket(problem, weights)
        self._menus = Menus(problem, self.basket, weights)
        self.menus = [self._menus.of(cooking) for cooking in self.cookings]
        self._partners = _partners(self.cookings)
        self.neighbours = [
            [other for other in near if other not in partners]
            for near, partners in zip(_neighbours(self.cookings), self._partners, strict=True)
        ]
        self.bookings = Bookings(problem, weights)
        self.chosen: list[int | None] = [None] * len(self.cookings)
        self.score = 0.0
        self._tables = _tables(problem, self.cookings, self.dishes)
        self._tables_at = [
            [
                n
                for n, table in enumerate(self._tables)
                if any(at == cooking.index for _, at, _ in table.seats)
            ]
            for cooking in self.cookings
        ]
        self._table_costs: list[dict[tuple[int | None, ...], float]] = [{} for _ in self._tables]
        self._placings: list[dict[int, Placing]] = [{} for _ in self.cookings]
        self._plates: dict[int, Dish] = {}
        self._characters: dict[int, Character] = {}
        self._pair_costs: dict[tuple[int, int, bool], float] = {}
        self._dish_themes: dict[tuple[int, str, int, bool], Themes] = {}
        self._theme_counts: dict[object, int] = defaultdict(int)
        for cooking in self.cookings:
            if (fixed := cooking.meal.fixed) is not None:
                # An archived recipe stays in its slot though the library no longer offers it.
                self.dishes.setdefault(fixed, Dish(fixed, ""))
                self.put(cooking, fixed)

    def put(self, cooking: Cooking, dish_id: int, cost: float | None = None) -> None:
        """Serve a dish at an empty cooking. `cost` saves asking `cost_of` twice."""
        self.score += self.cost_of(cooking, dish_id) if cost is None else cost
        placing = self.placing(cooking, dish_id)
        self.chosen[cooking.index] = dish_id
        self.basket.add(placing.draw)
        self.bookings.add(dish_id, cooking)
        for theme, _ in placing.themes:
            self._theme_counts[theme] += 1

    def take(self, cooking: Cooking) -> float:
        """Empty a cooking, and return what its dish cost."""
        dish_id = self.chosen[cooking.index]
        if dish_id is None:
            return 0.0
        placing = self.placing(cooking, dish_id)
        self.chosen[cooking.index] = None
        self.basket.remove(placing.draw)
        self.bookings.remove(dish_id, cooking)
        for theme, _ in placing.themes:
            self._theme_counts[theme] -= 1
        cost = self.cost_of(cooking, dish_id)
        self.score -= cost
        return cost

    def lay_out(self, chosen: Sequence[int | None]) -> None:
        changed = [cooking for cooking in self.free if self.chosen[cooking.index] != chosen[cooking.index]]
        for cooking in changed:
            self.take(cooking)
        for cooking in changed:
            if (dish_id := chosen[cooking.index]) is not None:
                self.put(cooking, dish_id)

    def may_serve(self, cooking: Cooking, dish_id: int) -> bool:
        """Whether the hard rules let an empty cooking have this dish."""
        return dish_id in self.menus[cooking.index].costs and not self.bookings.forbids(dish_id, cooking)

    def stands_alone(self, cooking: Cooking) -> bool:
        """It shares no work with another main, and counts towards nobody's daily target."""
        return not (self._partners[cooking.index] or self._tables_at[cooking.index])

    def cost_of(self, cooking: Cooking, dish_id: int, *, limit: float = math.inf) -> float:
        """What serving this dish at an empty cooking would add to the score.

        A cost that reaches `limit` may be left unfinished: the slowest parts come last, and can only add.
        """
        index, chosen, counts = cooking.index, self.chosen, self._theme_counts
        placing = self.placing(cooking, dish_id)
        cost = placing.own_cost + self.basket.cost_of(placing.draw) + self.bookings.cost_of(dish_id, cooking)
        for theme, price in placing.themes:
            cost += price * counts[theme]
        for partner in self._partners[index]:
            if (other := chosen[partner]) is not None:
                cost -= self.weights.shared_work * likeness(self.character(dish_id), self.character(other))
        for table in self._tables_at[index]:
            cost -= self._table_cost(table)
        main = cooking.meals[0].meal_type in MAINS
        for neighbour in self.neighbours[index]:
            if cost >= limit:
                return cost
            if (other := chosen[neighbour]) is not None:
                cost += self._pair_cost(dish_id, other, main)
        for table in self._tables_at[index]:
            if cost >= limit:
                return cost
            chosen[index] = dish_id
            cost += self._table_cost(table)
            chosen[index] = None
        return cost

    def character(self, dish_id: int) -> Character:
        if dish_id not in self._characters:
            self._characters[dish_id] = character_of(self.dishes[dish_id])
        return self._characters[dish_id]

    def placing(self, cooking: Cooking, dish_id: int) -> Placing:
        placing = self._placings[cooking.index].get(dish_id)
        if placing is None:
            dish = self.dishes[dish_id]
            placing = self._placings[cooking.index][dish_id] = Placing(
                self._own_cost(cooking, dish), self.basket.draw(dish, cooking), self._themes(cooking, dish)
            )
        return placing

    def _own_cost(self, cooking: Cooking, dish: Dish) -> float:
        meal = cooking.meal
        cost = self.menus[cooking.index].costs[dish.id]
        cost += self._menus.dated_cost(dish, meal, weekday=meal.date.weekday() < 5)
        if not self.problem.repeats:
            cost += _POOL_COST.get(meal.meal_type, _POOL_COST_OTHER)
            cost += _POOL_COST_A_DAY * (cooking.day - self.cookings[0].day)
        for date, other in self.problem.tastes.nearby if meal.meal_type in MAINS else ():
            beside = abs(date.toordinal() - cooking.day) <= 1 and other in self.dishes
            if beside and not self.dishes[other].meal_types.isdisjoint(MAINS):
                cost += self._pair_cost(dish.id, other, True)
        return cost

    def _themes(self, cooking: Cooking, dish: Dish) -> Themes:
        week = (cooking.day - self.cookings[0].day) // REPEAT_DAYS
        key = (dish.id, cooking.meal.meal_type, week, cooking.may_repeat)
        if key not in self._dish_themes:
            self._dish_themes[key] = self._find_themes(cooking, dish, week)
        return self._dish_themes[key]

    def _find_themes(self, cooking: Cooking, dish: Dish, week: int) -> Themes:
        meal_type, price = cooking.meal.meal_type, self.weights.same_theme
        scope = f"{course(meal_type)} {week}"
        styles = sorted(self.character(dish.id).styles)
        themes = [(f"{scope} style {style}", 1.5 * price) for style in styles]
        if dish.protein:
            themes.append((f"{scope} protein {dish.protein}", price))
        if dish.protein in MEATLESS and meal_type in MAINS:
            themes.append((f"{scope} meatless", self.weights.meatless_again))
        if dish.cuisine and meal_type in MAINS:
            themes.append((f"{scope} cuisine {dish.cuisine}", 2 * price))
        if meal_type in MAINS and self.problem.tastes.own_first and dish.id in self.problem.tastes.own:
            themes.append((f"{scope} own {meal_type}", self.weights.own_already))
        if dish.facts.price >= DEAR:
            themes.append((f"{scope} dear", self.weights.dear_again))
        if dish.title and not cooking.may_repeat:
            # Two recipes with one title read as a repeat.
            themes.append((f"{scope} title {dish.title.casefold()}", tiers.LATE_REPEAT))
        return tuple(themes)

    def _pair_cost(self, one: int, other: int, mains: bool) -> float:
        cost = self._pair_costs.get((one, other, mains))
        if cost is None:
            a, b = self.character(one), self.character(other)
            cost = self.weights.similar_dish * similar(a, b) + self.weights.same_protein * same_protein(a, b)
            cost *= 1 if mains else 0.5
            self._pair_costs[one, other, mains] = self._pair_costs[other, one, mains] = cost
        return cost

    def _table_cost(self, number: int) -> float:
        table, chosen = self._tables[number], self.chosen
        served = tuple([chosen[at] for _, at, _ in table.seats])
        cost = self._table_costs[number].get(served)
        if cost is None:
            eaten = [(kind, chosen[at], fixed) for kind, at, fixed in table.seats]
            intake = intake_of([(kind, fixed or self._plate(d)) for kind, d, fixed in eaten if d is not None])
            cost = sum([day_cost(intake, diner, self.weights) for diner in table.diners])
            self._table_costs[number][served] = cost
        return cost

    def _plate(self, dish_id: int) -> Dish:
        if dish_id not in self._plates:
            self._plates[dish_id] = with_usual_sides(self.dishes[dish_id])
        return self._plates[dish_id]


def course(meal_type: str) -> str:
    """Meals of one course are compared for variety."""
    return "main" if meal_type in MAINS else meal_type


def _without_stale_leftovers(problem: Problem, leftovers: Mapping[int, int]) -> Problem:
    """A meal whose source is in the plan but no longer feeds it has to be cooked itself."""
    keys = {meal.key for meal in problem.meals}
    meals = tuple(
        replace(meal, leftovers_of=None) if meal.leftovers_of in keys and meal.key not in leftovers else meal
        for meal in problem.meals
    )
    return replace(problem, meals=meals)


def _neighbours(cookings: Sequence[Cooking]) -> list[list[int]]:
    """For each cooking, the others of its course that are eaten on the same day or the next."""
    eaten: dict[tuple[str, int], list[int]] = defaultdict(list)
    for cooking in cookings:
        for meal in cooking.meals:
            eaten[course(cooking.meal.meal_type), meal.date.toordinal()].append(cooking.index)
    return [
        sorted(
            {
                other
                for meal in cooking.meals
                for step in (-1, 0, 1)
                for other in eaten[course(cooking.meal.meal_type), meal.date.toordinal() + step]
                if other != cooking.index
            }
        )
        for cooking in cookings
    ]


def _partners(cookings: Sequence[Cooking]) -> list[list[int]]:
    """For each cooking, the other mains that are cooked for the same meal."""
    meals = [cooking.meal.key if cooking.meal.beside is None else cooking.meal.beside for cooking in cookings]
    return [
        [n for n, other in enumerate(meals) if other == meal and n != own] for own, meal in enumerate(meals)
    ]


def _tables(problem: Problem, cookings: Sequence[Cooking], dishes: Mapping[int, Dish]) -> list[DinerGroup]:
    company: dict[tuple[dt.date, tuple[Seat, ...]], list[Diner]] = defaultdict(list)
    for diner in filter(has_target, problem.diners):
        days: dict[dt.date, list[Seat]] = defaultdict(list)
        for cooking in cookings:
            for meal in cooking.meals:
                if diner.id in meal.diners:
                    main = None if meal.fixed is None else dishes.get(meal.fixed)
                    plate = main and plate_of(meal, main, diner.id, dishes)
                    days[meal.date].append((meal.meal_type, cooking.index, plate))
        for date, seats in days.items():
            company[date, tuple(seats)].append(diner)
    return [DinerGroup(seats, tuple(diners)) for (_, seats), diners in company.items()]
