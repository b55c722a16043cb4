"""Tools that change one meal, or one day."""

from mealplanner.llm.shapes import Tool
from plans.chat import references
from plans.chat.tools.arguments import Alternatives, Lock, Move, Servings, Skip, Swap, When
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import meals, swaps
from plans.inputs import MOST_ALTERNATIVES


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


HANDLERS: Handlers = {
    Tool("swap_meal", "Replaces one meal with another dish.", Swap): _swap,
    Tool(
        "get_alternatives", "Shows other dishes for one meal, changing nothing.", Alternatives
    ): _alternatives,
    Tool("disable_day", "Skips a day, or one meal of it, for everyone.", Skip): _skip,
    Tool("enable_day", "Plans a skipped day or meal after all.", When): _enable,
    Tool("move_meal", "Moves a meal to another day. The two meals change places.", Move): _move,
    Tool(
        "lock_meal", "Keeps a day's meal from being planned again, or with locked false frees it.", Lock
    ): _lock,
    Tool("set_servings", "Sets how many servings one meal makes.", Servings): _servings,
}
