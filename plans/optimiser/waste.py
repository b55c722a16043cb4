"""The shopping that a plan causes: things to buy, packs left unfinished, and the pantry used."""

import datetime as dt
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from plans.optimiser.cookings import Cooking
from plans.optimiser.problem import Dish, FoodNeed, Problem, Stock
from plans.optimiser.weights import Weights

PERISHABLE_DAYS = 21
# Food that would not last this long after the plan's last meal is as urgent as food due within it.
DUE_MARGIN_DAYS = 2
# Packs are counted in whole hundredths, so that adding and removing a dish never drifts.
PACK = 100
UNWEIGHED = 10


@dataclass(slots=True)
class Draw:
    """What one cooking takes. Foods, opened packs and pantry items are numbered by the basket."""

    foods: tuple[int, ...]
    food_bits: int
    packs: tuple[tuple[int, int, float], ...]  # pack, hundredths used, cost of a hundredth left
    pantry: tuple[tuple[int, int], ...]  # item, grams


class ScaledNeed(NamedTuple):
    """One food of a dish, for so many servings, on any date."""

    food: str
    number: int
    grams: int
    pack: tuple[int, int, float] | None  # days that it is shared over, hundredths used, cost of one left


def perishable(need: FoodNeed) -> bool:
    return need.keeps_days is not None and need.keeps_days <= PERISHABLE_DAYS


class Basket:
    """Running totals, so that the cost of one more dish is a short loop."""

    def __init__(self, problem: Problem, weights: Weights) -> None:
        self._weights = weights
        self._first = min(meal.date for meal in problem.meals)
        self._last = max(meal.date for meal in problem.meals)
        self._days = (self._last - self._first).days + 1
        self._staples = {name for item in problem.stock if item.staple for name in item.names}
        self.stock = sorted(
            (i for i in problem.stock if not i.staple and i.grams != 0 and _use_by(i) >= self._first),
            key=lambda item: (_use_by(item), item.food),
        )
        self._items: dict[str, list[int]] = {}
        for number, item in enumerate(self.stock):
            for name in item.names:
                self._items.setdefault(name, []).append(number)
        self._reward = [self._reward_for(item) for item in self.stock]
        self._enough = [self._on_hand(number) for number in range(len(self.stock))]
        self._due = sum(
            1 << number for number, item in enumerate(self.stock) if item.wanted or self.is_due(item)
        )
        self._food_numbers: dict[str, int] = {}
        self._scaled_needs: dict[tuple[int, float], list[ScaledNeed]] = {}
        self._good_items: dict[tuple[str, dt.date], list[int]] = {}
        self._food_uses: list[int] = []
        self._pack_used: dict[int, int] = defaultdict(int)
        self._grams_taken = [0] * len(self.stock)
        self.bought_bits = 0
        self.waiting_bits = self._due

    def is_due(self, item: Stock) -> bool:
        return (_use_by(item) - self._last).days <= DUE_MARGIN_DAYS

    def _reward_for(self, item: Stock) -> float:
        if not self.is_due(item):
            return self._weights.pantry_wanted if item.wanted else self._weights.pantry
        return self._weights.pantry_due * (1 + 1 / (2 + (_use_by(item) - self._first).days))

    def _on_hand(self, number: int) -> float:
        """This item's grams, and those of the same food that keep longer."""
        later = (self.stock[n].grams for n in self._items[self.stock[number].food] if n >= number)
        return sum(math.inf if grams is None else grams for grams in later)

    def shopping(self, dish: Dish) -> list[FoodNeed]:
        """A dish's needs, staples aside."""
        return [need for need in dish.needs if not need.staple and need.food not in self._staples]

    def items_for(self, food: str, date: dt.date) -> list[int]:
        """The pantry items that will do for a food and are still good on a date, the soonest due first."""
        if (food, date) not in self._good_items:
            items = [(number, self.stock[number]) for number in self._items.get(food, ())]
            self._good_items[food, date] = [n for n, item in items if item.since <= date <= _use_by(item)]
        return self._good_items[food, date]

    def _share_out(self, grams: int, items: list[int], taken: dict[int, int]) -> None:
        """Each item is finished before the next is opened, and the last bears any shortage."""
        for item in items:
            held = self.stock[item].grams
            share = grams if held is None or item == items[-1] else min(grams, math.ceil(held))
            taken[item] = taken.get(item, 0) + share
            grams -= share
            if not grams:
                return

    def outline(self, dish: Dish) -> tuple[list[int], int]:
        """Whatever the date: the foods that a dish adds to the list, and bits for the due items it uses."""
        foods, due = [], 0
        for need in self.shopping(dish):
            if need.food in self._items:
                due |= 1 << self._items[need.food][0]
            else:
                foods.append(self._number_of(need.food))
        return foods, due & self._due

    def draw(self, dish: Dish, cooking: Cooking) -> Draw:
        if cooking.cooked_earlier:
            return Draw((), 0, (), ())
        date = cooking.meal.date
        day = (date - self._first).days
        foods, packs, bits = [], [], 0
        pantry: dict[int, int] = {}
        for food, number, grams, pack in self._needs_for(dish, cooking.servings):
            if food in self._items and (items := self.items_for(food, date)):
                self._share_out(grams, items, pantry)
                continue
            foods.append(number)
            bits |= 1 << number
            if pack:
                span, used, price = pack
                # Each run of days opens its own pack of the food.
                packs.append((number * self._days + day // span, used, price))
        return Draw(tuple(foods), bits, tuple(packs), tuple(pantry.items()))

    def _needs_for(self, dish: Dish, servings: float) -> list[ScaledNeed]:
        key = (dish.id, servings)
        if key not in self._scaled_needs:
            scale = servings / dish.servings if servings and dish.servings > 0 else 1.0
            self._scaled_needs[key] = [self._scaled(need, scale) for need in self.shopping(dish)]
        return self._scaled_needs[key]

    def _scaled(self, need: FoodNeed, scale: float) -> ScaledNeed:
        pack = None
        if need.pack_grams and need.keeps_days is not None and need.keeps_days <= PERISHABLE_DAYS:
            used = round(PACK * need.grams * scale / need.pack_grams) if need.grams else UNWEIGHED
            span, urgency = _shelf_life(need.keeps_days)
            pack = (span, max(1, used), urgency * self._weights.pack_left / PACK)
        grams = max(1, round((need.grams or 0) * scale))
        return ScaledNeed(need.food, self._number_of(need.food), grams, pack)

    def _number_of(self, food: str) -> int:
        if food not in self._food_numbers:
            self._food_numbers[food] = len(self._food_uses)
            self._food_uses.append(0)
        return self._food_numbers[food]

    def cost_of(self, draw: Draw) -> float:
        """What adding this to the basket would cost."""
        cost: float = (draw.food_bits & ~self.bought_bits).bit_count()
        pack_used = self._pack_used
        for pack, used, price in draw.packs:
            before = -pack_used[pack]
            cost += price * ((before - used) % PACK - before % PACK)
        for item, grams in draw.pantry:
            taken = self._grams_taken[item]
            cost += self._pantry_cost(item, taken + grams) - self._pantry_cost(item, taken)
        return cost

    def _pantry_cost(self, item: int, grams: int) -> float:
        if not grams:
            return 0.0
        held = self.stock[item].grams
        finished = grams / held if held and grams < held else 1.0
        return (grams > self._enough[item]) - self._reward[item] * (0.75 + 0.25 * finished)

    def add(self, draw: Draw) -> None:
        self.bought_bits |= draw.food_bits
        food_uses, pack_used = self._food_uses, self._pack_used
        for food in draw.foods:
            food_uses[food] += 1
        for pack, used, _ in draw.packs:
            pack_used[pack] += used
        for item, grams in draw.pantry:
            self._grams_taken[item] += grams
            self.waiting_bits &= ~(1 << item)

    def remove(self, draw: Draw) -> None:
        food_uses, pack_used = self._food_uses, self._pack_used
        for food in draw.foods:
            uses = food_uses[food] = food_uses[food] - 1
            if not uses:
                self.bought_bits ^= 1 << food
        for pack, used, _ in draw.packs:
            pack_used[pack] -= used
        for item, grams in draw.pantry:
            self._grams_taken[item] -= grams
            if not self._grams_taken[item]:
                self.waiting_bits |= (1 << item) & self._due


def _use_by(item: Stock) -> dt.date:
    return item.use_by or dt.date.max


def _shelf_life(keeps_days: int) -> tuple[int, float]:
    """The run of days whose meals can share a pack, and how much it matters if some is left."""
    if keeps_days < 6:
        return max(keeps_days, 0) + 1, 1.0
    return (7, 0.7) if keeps_days < 13 else (14, 0.3)
