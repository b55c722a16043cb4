"""Tokens, cost and time of each call, kept on its row and summed on its job."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.db.models import F

from mealplanner.database import release_connection
from mealplanner.jobs.holding import holding
from mealplanner.jobs.lease import LeaseLost
from mealplanner.jobs.models import Job
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.models import ModelCall

log = logging.getLogger(__name__)


def cost_of(model: str, *, input_tokens: int, cached_tokens: int, output_tokens: int) -> Decimal | None:
    """None for a model with no price: an unknown cost is not zero."""
    prices = settings.MODEL_PRICES.get(model)
    if prices is None:
        return None
    counts = (input_tokens - cached_tokens, cached_tokens, output_tokens)
    return sum((Decimal(str(price)) * n for price, n in zip(prices, counts, strict=True)), Decimal()) / 10**6


def note_usage(call: ModelCall, usage: Any) -> None:
    """Local servers leave some of these fields out."""
    call.input_tokens = _count(usage, "input_tokens") or _count(usage, "prompt_tokens")
    call.cached_tokens = min(_count(usage, "input_tokens_details", "cached_tokens"), call.input_tokens)
    call.output_tokens = _count(usage, "output_tokens")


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
    tokens = {name: getattr(call, name) for name in ("input_tokens", "cached_tokens", "output_tokens")}
    cost = cost_of(call.model, **tokens)
    Job.objects.filter(id=call.job_id or 0).update(
        calls=F("calls") + 1,
        input_tokens=F("input_tokens") + call.input_tokens,
        output_tokens=F("output_tokens") + call.output_tokens,
        cost_usd=None if cost is None else F("cost_usd") + cost,
    )
    ModelCall.objects.filter(id=call.id).update(
        outcome=call.outcome, detail=call.detail, seconds=call.seconds, cost_usd=cost, **tokens
    )


def _count(value: Any, *path: str) -> int:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value if isinstance(value, int) and 0 <= value < 10**9 else 0
