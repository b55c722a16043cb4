"""What a tool is, and what the tools of one message share."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from mealplanner.llm.shapes import Tool
from plans.chat import references
from plans.chat.tools.arguments import When
from plans.editing.editor import Editor
from plans.models import Slot
from recipes.library.cards import Card


@dataclass
class Kitchen:
    editor: Editor
    written: Mapping[tuple[dt.date, int], Card]  # New recipes from the model, by the `when` of their slot.
    medical: bool  # The message speaks of an allergy, so undo will not lift the rules that it adds.
    keep_rules: bool = False  # An assistant is asking, so undo lifts no rule at all.
    said: str = ""  # The message that the calls were read from, if there was one.
    unmet: list[tuple[Slot, str]] = field(default_factory=list)  # Swaps that the library could not meet.

    def meal(self, when: When) -> Slot:
        return references.one_meal(self.editor, when.day, when.meal_type, when.date)

    def meals(self, when: When) -> list[Slot]:
        return references.meals_of(self.editor, when.day, when.meal_type, when.date)


# Each tool, with the function that is called with its arguments.
Handlers = dict[Tool, Callable[[Kitchen, Any], None]]
