"""The form that asks for a plan."""

import datetime as dt
import uuid
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from mealplanner.errors import UnknownFood
from mealplanner.households.models import Household
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.llm import has_model
from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS, MEAL_TYPES
from mealplanner.web.forms import Form, render_form
from plans.calendar.accepted import latest_accepted
from plans.inputs import PlanRequest
from plans.planning import drafts

FIELDS = ("start_date", "end_date", "notes", "source", "leftovers", "ingredient_session_id")
LIMITS = ("max_minutes", "max_prep_minutes", "max_cook_minutes")
WORDS = ("blocked_ingredients", "required_tags", "blocked_tags")
SOURCES = [("auto", "Library and new"), ("library", "Library only"), ("new", "All new recipes")]


def new_plan(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = _blank(household)
    form.values["ingredient_session_id"] = request.GET.get("session", "")
    _start_in_time(form, request.GET.get("start_by", ""), household.today)
    if request.method == "POST":
        lists = ("meal_types", "enabled_days", "allergens", "diets")
        form = Form.sent(request.POST, *FIELDS, *LIMITS, *WORDS, "key", lists=lists)
        with form.catching():
            asked = parse(PlanRequest, _request(form))
            try:
                plan = drafts.request_plan(household=household, asked=asked, idempotency_key=form.key)
            except UnknownFood as refusal:
                raise refusal.under("blocked_ingredients") from None
            return redirect(plan)
    first = DAYS.index(household.week_starts)
    return render_form(
        request,
        "plans/new.html",
        form,
        members=household.members.all(),
        meal_types=MEAL_TYPES,
        days=[(day, day[:3].capitalize()) for day in DAYS[first:] + DAYS[:first]],
        allergens=ALLERGENS,
        diets=DIETS,
        sources=SOURCES if has_model() else None,
    )


def _blank(household: Household) -> Form:
    """From today, or from the end of the last accepted plan, with that plan's meals."""
    last = latest_accepted(household)
    start = max(household.today, last.end_date + dt.timedelta(days=1)) if last else household.today
    meal_types = list(last.slots.values_list("meal_type", flat=True)) if last else ["dinner"]
    return Form(
        {
            "start_date": start.isoformat(),
            "meal_types": meal_types,
            "enabled_days": list(DAYS),
            "source": "auto",
            "key": uuid.uuid4().hex,
        }
    )


def _start_in_time(form: Form, start_by: str, today: dt.date) -> None:
    """A plan for food that is due must start before it goes off, even on days that are planned."""
    with suppress(ValueError):
        usual = dt.date.fromisoformat(form.values["start_date"])
        form.values["start_date"] = min(usual, max(today, dt.date.fromisoformat(start_by))).isoformat()


def _request(form: Form) -> dict[str, Any]:
    filled = form.filled()
    constraints = {name: filled[name] for name in (*LIMITS, "allergens", "diets") if name in filled}
    asked = {name: filled[name] for name in (*FIELDS, "meal_types", "enabled_days") if name in filled}
    return asked | {"constraints": constraints | {name: form.commas(name) for name in WORDS}}
