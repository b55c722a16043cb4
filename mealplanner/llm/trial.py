"""Does the language model work? One small real request, of the kind that plans make."""

import time
import tomllib
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from pydantic import Field

from mealplanner.households.models import Household
from mealplanner.llm import has_model, ledger
from mealplanner.llm.allowance import check_budget
from mealplanner.llm.calls import Question, ask_outside_a_job
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.models import ModelCall
from mealplanner.llm.shapes import Answer
from mealplanner.logs import without_secrets


class Dish(Answer):
    title: str = Field(max_length=80)


QUESTION = Question("trial", "Name one dish that uses the ingredient.", Dish, max_output_tokens=1024)
REMEDIES = tomllib.loads(Path(__file__).with_name("remedies.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Trial:
    works: bool
    answered: bool  # Perhaps with something of no use.
    message: str
    remedy: str = ""
    detail: str = ""  # Technical, and often the server's own words.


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
        detail = " ".join(without_secrets(failure.detail).split())[:200]
        remedy = REMEDIES[failure.fault.name.lower()]
        return Trial(False, failure.answered, f"{settings.MODEL} {failure.fault}.", remedy, detail)
    return Trial(True, True, f"{settings.MODEL} answered in {time.monotonic() - started:.1f} s.")
