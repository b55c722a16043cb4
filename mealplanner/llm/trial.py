"""Does the language model work? One small real request, of the kind that plans make."""

import time
from contextlib import nullcontext
from dataclasses import dataclass

from django.conf import settings
from pydantic import Field

from mealplanner.households.models import Household
from mealplanner.llm import has_model, ledger
from mealplanner.llm.allowance import check_budget
from mealplanner.llm.calls import Question, ask_outside_a_job
from mealplanner.llm.failures import Fault, ModelFailure
from mealplanner.llm.models import ModelCall
from mealplanner.llm.shapes import Answer
from mealplanner.logs import without_secrets


class Dish(Answer):
    title: str = Field(max_length=80)


QUESTION = Question("trial", "Name one dish that uses the ingredient.", Dish, max_output_tokens=1024)
_WEAK = "Plans will lean on the library. Set MEALPLANNER_MODEL to a model with structured outputs."
_REMEDIES = {
    Fault.DOWN: "Check the network, that the server runs, and OPENAI_BASE_URL, which usually ends in /v1.",
    Fault.TIMEOUT: "For a slow model, raise MEALPLANNER_MODEL_TIMEOUT and set its concurrency to 1.",
    Fault.RATE_LIMITED: "Try again in a minute. If it keeps happening, lower MEALPLANNER_MODEL_CONCURRENCY.",
    Fault.OUT_OF_CREDIT: "Add credit to the account that OPENAI_API_KEY belongs to.",
    Fault.OVER_BUDGET: "Wait for next month, or have an admin raise the household's budget.",
    Fault.BAD_KEY: "Set OPENAI_API_KEY to a key that this server accepts.",
    Fault.BAD_REQUEST: "Check that the server has the model in MEALPLANNER_MODEL and offers /v1/responses.",
}


@dataclass(frozen=True)
class Trial:
    works: bool
    answered: bool  # Perhaps with something of no use.
    message: str
    remedy: str = ""


def try_model(*, household: Household | None = None, recorded: bool = True) -> Trial:
    """Waits up to the model's timeout, and names no secret. A page should call `count_request` first.

    The call is charged to `household`, if given. Without `recorded` it needs no database.
    """
    if not has_model():
        remedy = "To have recipes written, set OPENAI_API_KEY, or OPENAI_BASE_URL for a local model."
        return Trial(False, False, "None is set, so plans come from the library.", remedy)
    call = ModelCall(household=household, purpose=QUESTION.name, model=settings.MODEL)
    try:
        check_budget(household)
        if recorded:
            call.save()
        started = time.monotonic()
        with ledger.recording(call) if recorded else nullcontext():
            ask_outside_a_job(QUESTION, {"ingredient": "leeks"}, call=call)
    except ModelFailure as failure:
        detail = " ".join(without_secrets(failure.detail).split())[:200].rstrip(".")
        message = f"{settings.MODEL} {failure.fault}" + (f" ({detail})." if detail else ".")
        return Trial(False, failure.answered, message, _REMEDIES.get(failure.fault, _WEAK))
    return Trial(True, True, f"{settings.MODEL} answered in {time.monotonic() - started:.1f} s.")
