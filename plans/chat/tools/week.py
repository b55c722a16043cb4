"""Tools that change all the meals in view."""

from mealplanner.llm.shapes import Answer, Tool
from plans.chat.tools.kitchen import Handlers, Kitchen
from plans.editing import replanning
from plans.editing.undo import undo


def _replan(kitchen: Kitchen, asked: Answer) -> None:
    replanning.replan(kitchen.editor)


def _undo(kitchen: Kitchen, asked: Answer) -> None:
    undo(kitchen.editor, keep_rules=kitchen.keep_rules)


HANDLERS: Handlers = {
    Tool("replan", "Plans every unlocked meal again."): _replan,
    Tool("undo", "Takes back the latest change."): _undo,
}
