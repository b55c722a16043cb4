"""One change asked for by a button or an API route, and noted in the plan's history."""

from collections.abc import Callable
from dataclasses import asdict

from django.db import transaction

from mealplanner.households.models import Household
from plans.editing.editor import Editor, editing
from plans.editing.outcome import Outcome
from plans.models import Message


@transaction.atomic
def act(*, household: Household, plan_id: int, change: Callable[[Editor], object]) -> Message:
    with editing(household=household, plan_id=plan_id) as editor:
        change(editor)
    return record(plan_id, editor.outcome)


def record(plan_id: int, outcome: Outcome, **fields: object) -> Message:
    return Message.objects.create(
        plan_id=plan_id,
        role=Message.Role.ASSISTANT,
        content=outcome.text,
        changed=outcome.changed,
        offers=[asdict(offer) for offer in outcome.offers],
        **fields,
    )
