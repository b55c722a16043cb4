"""Tools that change one meal, or one day."""

import datetime as dt

from mealplanner.errors import Conflict
from mealplanner.llm.shapes import Tool
from mealplanner.vocabulary import DAYS
from plans.chat import references
from plans.chat.tools.arguments import (
    Alternatives,
    Eaters,
    Extra,
    ExtraDish,
    Leftovers,
    Lock,
    Move,
    Servings,
    Skip,
    Swap,
    UnwantedSide,
    When,
)
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import attendance, extra_dishes, freezing, leaving_out, meals, reheating, swaps
from plans.inputs import MOST_ALTERNATIVES


def _swap(kitchen: Kitchen, asked: Swap) -> None:
    slot, criteria = kitchen.meal(asked), asked.criteria or ""
    if leaving_out.do_without(kitchen.editor, slot, criteria, said=kitchen.said):
        return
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


def _add_dish(kitchen: Kitchen, asked: ExtraDish) -> None:
    editor, slot = kitchen.editor, kitchen.meal(asked)
    eater_ids = references.member_ids(editor, asked.eaters)
    extra_dishes.add_described_dish(editor, slot, asked.dish or "", asked.role or "side", eater_ids)


def _remove_side(kitchen: Kitchen, asked: UnwantedSide) -> None:
    leaving_out.remove_sides(kitchen.editor, kitchen.meal(asked), asked.dish or "")


def _set_eaters(kitchen: Kitchen, asked: Eaters) -> None:
    editor = kitchen.editor
    away, back, named = (
        set(references.member_ids(editor, names)) for names in (asked.away, asked.back, asked.eaters)
    )
    if not (away or back or named):
        away = {references.member(editor, None).id}
    slots = [slot for slot in kitchen.meals(asked) if not slot.is_unused]
    if not slots:
        raise Conflict(f"Nothing is planned on {asked.day.capitalize()}.")
    # Of a whole day, a meal that is skipped for some other reason stays so.
    wanted = [slot for slot in slots if slot.enabled or not attendance.present_at(editor, slot)]
    for slot in wanted or slots:
        attendance.set_eaters(editor, slot, ((named or attendance.present_at(editor, slot)) | back) - away)


def _cook_extra(kitchen: Kitchen, asked: Extra) -> None:
    freezing.cook_extra(kitchen.editor, kitchen.meal(asked), asked.servings)


def _use_leftovers(kitchen: Kitchen, asked: Leftovers) -> None:
    editor, slot, source = kitchen.editor, kitchen.meal(asked), None
    if asked.from_day:
        date = slot.date - dt.timedelta(days=(slot.date.weekday() - DAYS.index(asked.from_day)) % 7)
        source = reheating.main_meal_on(editor, date, before=slot)
    reheating.use_leftovers(editor, slot, source)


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
    Tool("add_dish", "Adds a side, or a second main, to one meal.", ExtraDish): _add_dish,
    Tool("remove_side", "Takes a side off one meal.", UnwantedSide): _remove_side,
    Tool("set_eaters", "Says who is away or back, for a day or one meal of it.", Eaters): _set_eaters,
    Tool("cook_extra", "Cooks extra servings of one meal, for the freezer.", Extra): _cook_extra,
    Tool("use_leftovers", "Makes one meal the leftovers of an earlier one.", Leftovers): _use_leftovers,
}
