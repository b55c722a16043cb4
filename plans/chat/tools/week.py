"""Tools that change all the meals in view."""

import datetime as dt

from mealplanner.llm.shapes import Answer, Tool
from plans.calendar.conflicts import replace_unfit
from plans.chat import references
from plans.chat.tools.arguments import Copy, Replan, Shift
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import replanning, shifting, whole_week
from plans.editing.undo import undo

# Longer ago than this, a weekday more likely means the coming one.
JUST_GONE = dt.timedelta(days=3)


def _replan(kitchen: Kitchen, asked: Replan) -> None:
    if asked.criteria:
        whole_week.replan_for(kitchen.editor, asked.criteria)
    else:
        replanning.replan(kitchen.editor)


def _copy(kitchen: Kitchen, asked: Copy) -> None:
    whole_week.copy_week(kitchen.editor, asked.weeks_ago or 1)


def _shift(kitchen: Kitchen, asked: Shift) -> None:
    shifting.shift_meals(
        kitchen.editor, asked.date or _first_day(kitchen, asked), asked.meal_type, asked.days
    )


def _first_day(kitchen: Kitchen, asked: Shift) -> dt.date | None:
    """A weekday that has just gone by with its meal not cooked, or else the one in view."""
    editor, today = kitchen.editor, kitchen.editor.household.today
    if asked.day is None:
        return None
    last = references.last_date(editor, asked.day)
    if asked.days > 0 and not editor.is_draft and editor.scope.start_date <= today:
        slots = references.accepted_on(editor, last, asked.meal_type)
        may_be_missed = today - last <= JUST_GONE and any(s.is_planned and not s.cooked for s in slots)
        if may_be_missed or any(slot.cooked is False for slot in slots):
            return last
    return references.meals_of(editor, asked.day, asked.meal_type, None)[0].date


def _replace_unsafe(kitchen: Kitchen, asked: Answer) -> None:
    if not replace_unfit(kitchen.editor):
        kitchen.editor.say("Every meal fits the people eating it, so none was replaced.")


def _undo(kitchen: Kitchen, asked: Answer) -> None:
    undo(kitchen.editor, keep_rules=kitchen.keep_rules)


HANDLERS: Handlers = {
    Tool(
        "replan", "Plans every unlocked meal again, or with criteria those that fall short.", Replan
    ): _replan,
    Tool("copy_week", "Gives the unlocked meals the dishes of an earlier week.", Copy): _copy,
    Tool(
        "shift_meals",
        "Moves the meals from a day on later or earlier, and marks a missed day as not cooked.",
        Shift,
    ): _shift,
    Tool("replace_unsafe", "Replaces the meals that no longer fit someone's rules."): _replace_unsafe,
    Tool("undo", "Takes back the latest change."): _undo,
}
