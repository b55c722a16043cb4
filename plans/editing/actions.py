"""One change asked for by a button or an API route, and noted in the plan's history."""

from collections.abc import Callable

from django.db import transaction

from mealplanner.households.models import Household
from plans.editing.editor import Editor, Outcome, editing
from plans.models import Message


@transaction.atomic
def act(*, household: Household, plan_id: int, change: Callable[[Editor], object]) -> Outcome:
    with editing(household=household, plan_id=plan_id) as editor:
        change(editor)
    record(plan_id, editor.outcome)
    return editor.outcome


def record(plan_id: int, outcome: Outcome, **fields: object) -> Message:
    return Message.objects.create(
        plan_id=plan_id,
        role=Message.Role.ASSISTANT,
        content=outcome.text,
        changed=outcome.changed,
        offers=outcome.offers,
        **fields,
    )
