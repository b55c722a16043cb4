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
        for call in _in_order(calls):
            tool = TOOLS[call.name]
            _HANDLERS[tool](kitchen, parse(tool.arguments, call.arguments))
    return kitchen


def _in_order(calls: Sequence[Call]) -> list[Call]:
    """ "Plan again but keep Saturday" locks first. A question is answered as the rest leaves things."""
    changes_all = any(call.name in ("replan", "copy_week") for call in calls)
    swapped = [call.arguments.get("day") for call in calls if call.name == "swap_meal"]

    def keeps_a_meal(call: Call) -> bool:
        return changes_all and call.name == "lock_meal" and call.arguments.get("day") not in swapped

    return sorted(calls, key=lambda call: (call.name == "answer", not keeps_a_meal(call)))
