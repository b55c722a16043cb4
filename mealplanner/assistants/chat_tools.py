"""Every tool of the chat, with the arguments that take the place of the page that a message is sent from."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from django.db import transaction
from pydantic import Field, create_model

from mealplanner.assistants.plates import picking_a_dish, seating_people
from mealplanner.assistants.safeguards import keeping_rules
from mealplanner.assistants.tool import AssistantTool
from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.inputs import Date, Id, Options
from mealplanner.llm.shapes import Tool
from plans.chat import tools as chat
from plans.chat.conversation import beyond_these_meals
from plans.chat.history import RULE_TOOLS
from plans.editing.actions import record
from plans.editing.outcome import Outcome
from plans.language import Call
from plans.meals.scope import Scope
from plans.models import day_of
from plans.pages.addresses import start_showing
from plans.planning.long_searches import with_searches_unlocked

READ_ONLY = ("answer", "get_alternatives")
_MORE_SAFEGUARDS: dict[str, Callable[[Scope], AbstractContextManager[object]]] = {
    "add_dish": picking_a_dish,
    "set_eaters": seating_people,
    "undo": seating_people,
}
# Each date that a tool may take, with the weekday that goes with it.
_DAY_OF_DATE = {"date": "day", "to_date": "to_day"}


class Where(Options):
    plan_id: Id | None = Field(None, description="A plan to work on. Without it, the calendar.")
    start_date: Date | None = Field(
        None, description="The first of the calendar's seven days. By default those of `date`, or of today."
    )


class WhereAndWhy(Where):
    medical: bool = Field(False, description="It is for someone's health, so that no undo may lift it.")


def reply_to(scope: Scope, outcome: Outcome, calls: Sequence[Call] = ()) -> dict[str, Any]:
    """Notes a change in the household's chat, and answers the assistant in the same words."""
    outcome.sentences = [outcome.text, *beyond_these_meals(scope, calls)]
    noted = replace(outcome, sentences=["An assistant asked:", outcome.text])
    record(scope, noted, tool_calls=[asdict(call) for call in calls])
    return _answer(outcome)


def _answer(outcome: Outcome) -> dict[str, Any]:
    offers = [{"recipe_id": each.recipe_id, "title": each.title, "why": each.why} for each in outcome.offers]
    return {"response": outcome.text, "changed": outcome.changed, "offers": offers}


def _read(name: str, household: Household, asked: Where) -> dict[str, Any]:
    with transaction.atomic():
        outcome = chat.run_calls(_scope(household, asked), [_call(name, asked)]).editor.outcome
        # Naming an empty day opens a slot there.
        transaction.set_rollback(True)
    return _answer(outcome)


def _change(name: str, household: Household, asked: Where) -> dict[str, Any]:
    scope, call = _scope(household, asked), _call(name, asked)
    medical = isinstance(asked, WhereAndWhy) and asked.medical

    def attempt() -> dict[str, Any]:
        with keeping_rules(household), _MORE_SAFEGUARDS.get(name, nullcontext)(scope):
            kitchen = chat.run_calls(scope, [call], medical=medical, keep_rules=True)
            return reply_to(scope, kitchen.editor.outcome, [call])

    return with_searches_unlocked(attempt)


def _scope(household: Household, asked: Where) -> Scope:
    if asked.plan_id:
        return Scope.of_plan_id(household, asked.plan_id)
    date = getattr(asked, "date", None) or household.today
    return Scope.of_week(household, asked.start_date or start_showing(household, date))


def _call(name: str, asked: Where) -> Call:
    for date_field, day_field in _DAY_OF_DATE.items():
        date, day = getattr(asked, date_field, None), getattr(asked, day_field, None)
        if date and day and day != day_of(date):
            raise Invalid(
                **{date_field: f"{date} is a {day_of(date).capitalize()}, not a {day.capitalize()}."}
            )
    return Call(
        name, asked.model_dump(mode="json", exclude_unset=True, exclude=set(WhereAndWhy.model_fields))
    )


def _offered(tool: Tool) -> AssistantTool:
    """Unlike the chat's, it refuses unknown arguments: a misspelt `plan_id` must not mean the calendar."""
    dates: dict[str, Any] = {
        name: (Date | None, None) for name in _DAY_OF_DATE if name in tool.arguments.model_fields
    }
    where = WhereAndWhy if tool.name in RULE_TOOLS else Where
    arguments = create_model(tool.name, __base__=(where, tool.arguments), **dates)
    read_only = tool.name in READ_ONLY
    run = partial(_read if read_only else _change, tool.name)
    return AssistantTool(tool.name, tool.description, arguments, run, read_only=read_only)


TOOLS = [_offered(tool) for tool in chat.TOOLS.values()]
