"""The model-labelled messages in `messages/`, and the plans that they are about."""

import datetime as dt
import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from plans.chat.phrases import Call, Interpretation, PlannedMeal, Scene, interpret
from recipes.foods import load_catalogue

MONDAY = dt.date(2027, 3, 1)
_DINNERS = (
    "Spaghetti bolognese: italian, pasta, spaghetti, beef, tomato, onion",
    "Chicken tikka masala: indian, curry, chicken, rice, onion",
    "Baked salmon with new potatoes: british, fish, salmon, potato",
    "Mushroom risotto: italian, vegetarian, mushroom, rice, cheese, onion",
    "Black bean tacos: mexican, vegetarian, black bean, avocado",
    ":",
    "Roast chicken: british, chicken, potato, carrot",
)
_LUNCHES = (
    "Greek salad",
    "Tomato soup",
    "Falafel wraps",
    "Minestrone: soup",
    "Omelette",
    "Tuna melt",
    "Lentil soup",
    "Couscous bowl",
    "Egg fried rice",
    "Quesadillas",
)
_SUPPERS = (
    "Chilli con carne",
    "Pad thai",
    "Fish and chips",
    "Dal",
    "Moussaka",
    "Paella",
    "Cottage pie",
    "Ramen",
    "Shakshuka",
    "Lamb tagine",
)


def _meals(meal_type: str, dishes: Iterable[str]) -> list[PlannedMeal]:
    meals = []
    for day, dish in enumerate(dishes):
        title, _, words = dish.partition(":")
        named = frozenset(word.strip() for word in words.split(",") if word)
        meals.append(PlannedMeal(MONDAY + dt.timedelta(day), meal_type, title, named, enabled=bool(title)))
    return meals


SCENES = {
    "dinners": Scene(MONDAY + dt.timedelta(1), tuple(_meals("dinner", _DINNERS)), ("Sam", "Priya", "Tom")),
    "ten_days": Scene(MONDAY, (*_meals("lunch", _LUNCHES), *_meals("dinner", _SUPPERS)), ("Alex",)),
}


@dataclass(frozen=True)
class Case:
    scene: str
    message: str
    calls: tuple[Call, ...]
    pending: str = ""

    def read(self) -> Interpretation:
        return interpret(self.message, SCENES[self.scene], load_catalogue(), pending=self.pending)

    def met_by(self, reading: Interpretation) -> bool:
        """The same calls with the same arguments, in order. Only a skipped meal's reason is free."""
        return self.calls == tuple(
            Call(call.name, {name: value for name, value in call.arguments.items() if name != "reason"})
            for call in reading.calls
        )


def read_cases(path: Path) -> list[Case]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Case(**{**row, "calls": tuple(Call(**call) for call in row["calls"])}) for row in rows]
