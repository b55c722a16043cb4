"""Tokens, cost and time of each call, kept on its row and summed on its job."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, fields

from django.db.models import F

from mealplanner.database import release_connection
from mealplanner.jobs.holding import holding
from mealplanner.jobs.lease import LeaseLost
from mealplanner.jobs.models import Job
from mealplanner.llm.apis.exchange import Usage
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.models import ModelCall
from mealplanner.llm.prices import cost_of

log = logging.getLogger(__name__)


def note_usage(call: ModelCall, usage: Usage) -> None:
    for name, tokens in asdict(usage).items():
        setattr(call, name, tokens)


@contextmanager
def recording(call: ModelCall) -> Iterator[None]:
    """Times a saved call and closes its row. Not fenced: money that a replaced worker spent is spent."""
    release_connection()
    started = time.monotonic()
    try:
        yield
        call.outcome = ModelCall.USED
    except ModelFailure as failure:
        call.outcome, call.detail = failure.fault.name.lower(), failure.detail
        facts = {"job": call.job_id, "call": call.id, "purpose": call.purpose, "attempt": call.attempt}
        log.warning("%s", failure, extra={"facts": facts})
        raise
    except LeaseLost:
        call.outcome = ModelCall.CANCELLED
        raise
    finally:
        call.seconds = time.monotonic() - started
        with holding(call.job_id or 0):
            _close(call)


def _close(call: ModelCall) -> None:
    tokens = {field.name: getattr(call, field.name) for field in fields(Usage)}
    cost = cost_of(call.model, Usage(**tokens))
    Job.objects.filter(id=call.job_id or 0).update(
        calls=F("calls") + 1,
        input_tokens=F("input_tokens") + call.input_tokens,
        output_tokens=F("output_tokens") + call.output_tokens,
        cost_usd=None if cost is None else F("cost_usd") + cost,
    )
    ModelCall.objects.filter(id=call.id).update(
        outcome=call.outcome, detail=call.detail, seconds=call.seconds, cost_usd=cost, **tokens
    )
