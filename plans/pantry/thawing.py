"""What to take out of the freezer for the next meals."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass

from plans.meals.week import Meal
from plans.pantry.lot_text import plain_text
from plans.pantry.reserving import Reservations, is_worth_keeping

# Food thaws overnight in the fridge.
AHEAD = dt.timedelta(days=1)


@dataclass(frozen=True)
class Thawing:
    date: dt.date  # Of the meals.
    food: str
    text: str


def to_thaw(stock: Reservations) -> list[Thawing]:
    """The frozen food that is reserved for today's and tomorrow's meals."""
    frozen = {id: item for id, item in stock.items.items() if item.frozen and not item.session_id}
    if not frozen:
        return []
    grams: dict[tuple[dt.date, int], float] = defaultdict(float)
    for want, draws in stock.walk.draws.items():
        for lot_id in frozen.keys() & draws.keys() if want.date <= stock.today + AHEAD else ():
            grams[want.date, lot_id] += draws[lot_id]
    return [
        Thawing(date, frozen[lot_id].food, plain_text(frozen[lot_id], weight, stock.catalogue))
        for (date, lot_id), weight in sorted(grams.items())
        if is_worth_keeping(weight, stock.catalogue.foods.get(frozen[lot_id].food))
    ]


def portions_to_thaw(meals: list[Meal], today: dt.date) -> list[Thawing]:
    """The cooked dishes that today's and tomorrow's meals have from the freezer."""
    return [
        Thawing(meal.slot.date, "", f"{served.recipe.title}, {_servings(served.servings)}")
        for meal in meals
        for served in meal.dishes
        if served.from_freezer and meal.slot.cooked is None and today <= meal.slot.date <= today + AHEAD
    ]


def _servings(count: float) -> str:
    return f"{count:g} serving{'s' if count > 1 else ''}"
