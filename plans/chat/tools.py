"""The chat's tools: what their arguments are, and which editing function each one calls."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from mealplanner.households.inputs import PreferenceChange
from mealplanner.inputs import Allergen, Day, Diet, MealType, parse
from mealplanner.llm.shapes import Answer, Tool
from plans.chat import avoiding, references
from plans.editing import meals, replanning, swaps
from plans.editing.editor import Editor
from plans.editing.undo import undo
from plans.inputs import FEWEST_SERVINGS, MOST_ALTERNATIVES, MOST_SERVINGS
from plans.models import Slot
from recipes.library.cards import Card


def _word(value: Any) -> Any:
    return (
        value.strip().lower().replace(" ", "_").replace("-", "_") or None if isinstance(value, str) else value
    )


WORD = BeforeValidator(_word)
Words = Annotated[str, Field(max_length=200)]
OptionalMeal = Annotated[MealType | None, WORD]
IsoDate = Annotated[dt.date | None, BeforeValidator(lambda value: value or None)]
Person = Annotated[Annotated[str, Field(max_length=100)] | None, Field(description="A member's name.")]


class When(Answer):
    day: Annotated[Day, WORD]
    meal_type: OptionalMeal = Field(None, description="Null unless the person said which meal.")
    date: IsoDate = Field(None, description="Only when the plan has this weekday more than once.")


class Swap(When):
    criteria: Words | None = Field(
        None, description='Plain words: "quicker", "vegetarian", "different protein", "no rice", or a dish.'
    )


class Alternatives(Swap):
    count: Annotated[int, Field(ge=1, le=100)] | None = None


class Skip(When):
    reason: Words | None = None


class Move(When):
    to_day: Annotated[Day, WORD]
    to_meal_type: OptionalMeal = None
    to_date: IsoDate = None


class Lock(When):
    locked: bool | None = True


class Servings(When):
    servings: float = Field(ge=FEWEST_SERVINGS, le=MOST_SERVINGS)


class Taste(Answer):
    type: Literal["avoid", "prefer"]
    value: str = Field(min_length=1, max_length=100, description="One food, dish or cuisine.")
    member: Person = None


class Allergy(Answer):
    allergen: Annotated[Allergen, WORD]
    member: Person = None


class NewDiet(Answer):
    diet: Annotated[Diet, WORD]
    member: Person = None


@dataclass
class Kitchen:
    """What the tools of one message share."""

    editor: Editor
    written: Mapping[tuple[dt.date, int], Card]  # New recipes from the model, by the `when` of their slot.
    medical: bool  # The message speaks of an allergy, so undo will not lift the rules that it adds.
    unmet: list[tuple[Slot, str]] = field(default_factory=list)  # Swaps that the library could not meet.

    def meal(self, when: When) -> Slot:
        return references.one_meal(self.editor, when.day, when.meal_type, when.date)

    def meals(self, when: When) -> list[Slot]:
        return references.meals_of(self.editor, when.day, when.meal_type, when.date)


def _swap(kitchen: Kitchen, asked: Swap) -> None:
    slot, criteria = kitchen.meal(asked), asked.criteria or ""
    if not swaps.swap_meal(kitchen.editor, slot, criteria, written=kitchen.written.get(slot.when)):
        kitchen.unmet.append((slot, criteria))


def _alternatives(kitchen: Kitchen, asked: Alternatives) -> None:
    count = min(asked.count or 3, MOST_ALTERNATIVES)
    swaps.get_alternatives(kitchen.editor, kitchen.meal(asked), count=count, criteria=asked.criteria or "")


def _skip(kitchen: Kitchen, asked: Skip) -> None:
    for slot in kitchen.meals(asked):
        meals.skip_meal(slot, reason=asked.reason or "")


def _enable(kitchen: Kitchen, asked: When) -> None:
    for slot in kitchen.meals(asked):
        meals.enable_meal(kitchen.editor, slot)


def _move(kitchen: Kitchen, asked: Move) -> None:
    editor = kitchen.editor
    slot = references.one_meal(editor, asked.day, asked.meal_type, asked.date, likely=asked.to_meal_type)
    target = references.one_meal(editor, asked.to_day, asked.to_meal_type or slot.meal_type, asked.to_date)
    meals.move_meal(editor, slot, target)


def _lock(kitchen: Kitchen, asked: Lock) -> None:
    for slot in kitchen.meals(asked):
        meals.lock_meal(slot, locked=asked.locked is not False)


def _servings(kitchen: Kitchen, asked: Servings) -> None:
    meals.set_servings(kitchen.meal(asked), asked.servings)


def _taste(kitchen: Kitchen, asked: Taste) -> None:
    member = references.member(kitchen.editor, asked.member) if asked.member else None
    preference = parse(PreferenceChange, {"type": asked.type, "value": asked.value})
    if preference.type == "avoid":
        avoiding.add_avoid(kitchen.editor, preference.value, member=member, medical=kitchen.medical)
    else:
        replanning.add_preference(kitchen.editor, preference)


def _allergy(kitchen: Kitchen, asked: Allergy) -> None:
    replanning.add_allergy(kitchen.editor, references.member(kitchen.editor, asked.member), asked.allergen)


def _diet(kitchen: Kitchen, asked: NewDiet) -> None:
    member = references.member(kitchen.editor, asked.member)
    replanning.add_diet(kitchen.editor, member, asked.diet, medical=kitchen.medical)


_TOOLS: list[tuple[Tool, Callable[[Kitchen, Any], None]]] = [
    (Tool("swap_meal", "Replaces one meal with another dish.", Swap), _swap),
    (
        Tool("get_alternatives", "Shows other dishes for one meal, changing nothing.", Alternatives),
        _alternatives,
    ),
    (Tool("disable_day", "Skips a day, or one meal of it.", Skip), _skip),
    (Tool("enable_day", "Plans a skipped day or meal after all.", When), _enable),
    (Tool("move_meal", "Moves a meal to another day. The two meals change places.", Move), _move),
    (
        Tool(
            "lock_meal", "Keeps a day's meal from being planned again, or with locked false frees it.", Lock
        ),
        _lock,
    ),
    (Tool("set_servings", "Sets how many servings one meal makes.", Servings), _servings),
    (Tool("add_preference", "Saves a lasting like or dislike. Not for allergies.", Taste), _taste),
    (Tool("add_allergy", "Saves a member's allergy or intolerance.", Allergy), _allergy),
    (Tool("add_diet", "Saves a member's lasting diet.", NewDiet), _diet),
    (
        Tool("replan", "Plans every unlocked meal again."),
        lambda kitchen, _: replanning.replan(kitchen.editor),
    ),
    (Tool("undo", "Takes back the latest change."), lambda kitchen, _: undo(kitchen.editor)),
]
TOOLS = {tool.name: tool for tool, _ in _TOOLS}
RUN = {tool.name: run for tool, run in _TOOLS}
