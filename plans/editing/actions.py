"""One change asked for by a button or an API route, and noted in the chat."""

from collections.abc import Callable
from dataclasses import asdict

from django.db import transaction

from plans.editing.editor import Editor, editing
from plans.editing.outcome import Outcome
from plans.meals.scope import Scope
from plans.models import Message
from plans.planning.long_searches import with_searches_unlocked


def act(scope: Scope, change: Callable[[Editor], object]) -> Message:
    """`change` may be run again, after its first run has been rolled back."""

    @transaction.atomic
    def attempt() -> Message:
        with editing(scope) as editor:
            change(editor)
        return record(scope, editor.outcome)

    return with_searches_unlocked(attempt)


def record(scope: Scope, outcome: Outcome, **fields: object) -> Message:
    return Message.objects.create(
        **scope.where,
        role=Message.Role.ASSISTANT,
        content=outcome.text,
        changed=outcome.changed,
        offers=[asdict(offer) for offer in outcome.offers],
        choices=list(outcome.choices),
        saved=outcome.saved,
        **fields,
    )
