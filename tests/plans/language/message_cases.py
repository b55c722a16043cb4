"""The model-labelled messages in `messages/`, and the plans that they are about."""

import datetime as dt
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from mealplanner.vocabulary import DAYS
from plans.language import Call, Interpretation, PlannedMeal, Scene, interpret
from plans.language.vocabulary import ASKED_AS, CHAT_WORDS, key_of
from recipes.foods import load_catalogue, phrase_key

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
    pending: tuple[str, ...] = ()

    def read(self) -> Interpretation:
        return interpret(self.message, SCENES[self.scene], load_catalogue(), pending=self.pending)

    def met_by(self, reading: Interpretation) -> bool:
        return self._meanings(reading.calls) == self._meanings(self.calls)

    def met_by_a_button(self, reading: Interpretation) -> bool:
        pressed = (
            replace(self, message=each, pending=(*self.pending, self.message)) for each in reading.choices
        )
        return any(self.met_by(case.read()) for case in pressed)

    def wrong_changes(self, reading: Interpretation) -> list[Call]:
        right = self._meanings(self.calls)
        changes = [call for call in reading.calls if call.name not in ("answer", "get_alternatives")]
        return [call for call in changes if not {*self._meanings([call])} <= {*right}]

    def _meanings(self, calls: Iterable[Call]) -> list[str]:
        scene = SCENES[self.scene]
        return sorted(_meaning(each, scene) for call in calls for each in _meal_by_meal(call, scene))


def _meal_by_meal(call: Call, scene: Scene) -> list[Call]:
    """Skipping a day is skipping each of its meals."""
    if call.name not in ("disable_day", "enable_day", "lock_meal") or "meal_type" in call.arguments:
        return [call]
    meals = _meals_at(scene, call.arguments["day"], call.arguments.get("date"), None)
    return [Call(call.name, call.arguments | {"meal_type": meal.split()[1]}) for meal in meals] or [call]


def _meaning(call: Call, scene: Scene) -> str:
    """Calls mean the same if they reach the same meals, and their free text differs only in case, articles,
    plurals, the order of a list, "no" or "without", and the word for a quality. A skip's reason is free."""
    arguments = {name: value for name, value in call.arguments.items() if name not in ("reason", "note")}
    if call.name == "move_meal" and "meal_type" in arguments:
        arguments.setdefault("to_meal_type", arguments["meal_type"])
    for prefix in ("", "to_"):
        if f"{prefix}day" in arguments:
            when = [arguments.pop(prefix + name, None) for name in ("day", "date", "meal_type")]
            arguments[f"{prefix}meals"] = _meals_at(scene, *when)
    for name in arguments.keys() & {"criteria", "value", "dish", "theme", "subject", "items"}:
        parts = arguments[name] if name == "items" else arguments[name].split(",")
        arguments[name] = [_plain(part) for part in parts]
    in_order = {
        name: sorted(value) if isinstance(value, list) else value for name, value in arguments.items()
    }
    return json.dumps([call.name, in_order], sort_keys=True)


def _meals_at(scene: Scene, day: str, date: str | None, meal_type: str | None) -> list[str]:
    dates = sorted({meal.date for meal in scene.meals if DAYS[meal.date.weekday()] == day})
    meant = date or str(next((each for each in dates if each >= scene.today), dates[-1] if dates else day))
    meals = [meal.meal_type for meal in scene.meals if str(meal.date) == meant]
    return [f"{meant} {each}" for each in ([meal_type] if meal_type else meals)]


def _plain(text: str) -> str:
    kind, quality = CHAT_WORDS.get(key_of(text), ("", ""))
    text = quality if kind == "quality" else text.strip()
    text = ASKED_AS.get(text, text).replace("without ", "no ")
    return " ".join(word for word in phrase_key(text).split() if word not in ("a", "an", "the", "some"))


def read_cases(path: Path) -> list[Case]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [
        Case(
            row["scene"],
            row["message"],
            tuple(Call(**call) for call in row["calls"]),
            tuple(row.get("pending", ())),
        )
        for row in rows
    ]
