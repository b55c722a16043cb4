"""The chat's tools. Each finds the meals and people that it names, and calls one service."""

import datetime as dt
from collections.abc import Mapping, Sequence

from mealplanner.inputs import parse
from plans.chat.history import RULE_TOOLS
from plans.chat.tools import eaten, household, meals, questions, stores, week
from plans.chat.tools.kitchen import Kitchen
from plans.editing.editor import editing
from plans.language import Call
from plans.meals.scope import Scope
from recipes.library.cards import Card
from recipes.library.editing import store
from recipes.models import Recipe

__all__ = ["TOOLS", "Kitchen", "NewRecipes", "run_calls"]

# By the `when` of their slot, since a slot for an empty day has another id after a rehearsal.
NewRecipes = Mapping[tuple[dt.date, int], Recipe]

_HANDLERS = (
    meals.HANDLERS
    | week.HANDLERS
    | eaten.HANDLERS
    | household.HANDLERS
    | stores.HANDLERS
    | questions.HANDLERS
)
TOOLS = {tool.name: tool for tool in _HANDLERS}


def run_calls(
    scope: Scope,
    calls: Sequence[Call],
    *,
    written: NewRecipes | None = None,
    medical: bool = False,
    keep_rules: bool = False,
    said: str = "",
) -> Kitchen:
    """All the calls as one change, or else a `Refusal` and no change. The reply is `editor.outcome`."""
    with editing(scope, only_rules=all(call.name in RULE_TOOLS for call in calls)) as editor:
        stored = {when: Card.of(store(recipe)) for when, recipe in (written or {}).items()}
        kitchen = Kitchen(editor, stored, medical, keep_rules, said)
        # A question is answered as the rest of its message leaves things.
        for call in sorted(calls, key=lambda call: call.name == "answer"):
            tool = TOOLS[call.name]
            _HANDLERS[tool](kitchen, parse(tool.arguments, call.arguments))
    return kitchen
