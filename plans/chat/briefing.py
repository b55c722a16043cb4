"""What a model is told beside the meals in view, and how little of what it says is shown."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any

from mealplanner.households.models import Household
from mealplanner.vocabulary import DAYS, MEAL_TYPES, label
from plans.calendar.accepted import active_meals
from plans.models import Dish, Message, day_of

A_WEEK = dt.timedelta(days=7)

# "Wednesday is lasagne, anything else?" ends like a question, but opens with a claim.
_QUESTION = re.compile(
    r"(?:^|(?<=[.!?\n]))\s*((?:(?:for|on|to|from) )?(?:which|who|what|when|where|how|do|did you mean|would|"
    r"should|shall|can|could|is|are|will)\b[^.!?\n]*\?)",
    re.IGNORECASE,
)


def recent_meals(household: Household) -> list[dict[str, str]]:
    today = household.today
    past = active_meals(household.id).filter(date__gte=today - A_WEEK, date__lt=today)
    mains = Dish.objects.filter(slot__in=past, role=Dish.Role.MAIN).order_by("slot__date", "id")
    return [
        {"day": day_of(date), "date": str(date), "meal_type": meal_type, "title": title}
        for date, meal_type, title in mains.values_list("slot__date", "slot__meal_type", "recipe__title")
    ]


def open_request(history: Sequence[Message]) -> dict[str, Any]:
    """The earlier messages of a request that is still being asked about, oldest first."""
    request: list[str] = []
    for reply, said in zip(history[::-2], history[-2::-2], strict=False):
        if not (reply.is_question and said.role == Message.Role.USER):
            break
        request.insert(0, said.content)
    return {"request": request} if request else {}


def question_in(said: str) -> str:
    """Only a model's questions are shown. What it says it did, or knows, may not be so."""
    question = " ".join(_QUESTION.findall(said[:1000].replace("\x00", "")))
    return question.encode(errors="replace").decode()


def choices_in(question: str, names: Sequence[str]) -> tuple[str, ...]:
    """The people, meals or days between which it asks to choose."""
    for options in (
        names,
        [label(each).capitalize() for each in MEAL_TYPES],
        [day.capitalize() for day in DAYS],
    ):
        named = [each for each in options if re.search(rf"(?i)(?<!\w){re.escape(each)}(?!\w)", question)]
        if len(named) > 1:
            return (*named, "Both") if len(named) == 2 else tuple(named)
    return ()
