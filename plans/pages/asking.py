"""The form that asks for a plan."""

import datetime as dt
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from mealplanner.errors import Invalid, UnknownFood
from mealplanner.households.models import Household
from mealplanner.households.scope import household_of
from mealplanner.inputs import Date, Options, parse
from mealplanner.llm import has_model
from mealplanner.vocabulary import ALLERGENS, DAYS, DIETS, MEAL_TYPES
from mealplanner.web.forms import Form, render_form
from plans.calendar.accepted import active_meals, latest_accepted
from plans.calendar.gaps import first_unplanned_day, unplanned_days
from plans.inputs import PlanRequest
from plans.meals.scope import Scope
from plans.models import day_of
from plans.planning import drafts
from plans.routines.describing import what_of, when_of
from plans.routines.keeping import overruled_days, routines_of

FIELDS = ("start_date", "end_date", "notes", "source", "leftovers", "ingredient_session_id")
CHOICES = ("meal_types", "enabled_days", "cook_days")
LIMITS = ("max_minutes", "max_prep_minutes", "max_cook_minutes", "max_cost")
WORDS = ("blocked_ingredients", "required_tags", "blocked_tags")
COST_LIMITS = [("", "Any"), ("2", "Nothing dear"), ("1", "Only cheap dishes")]
SOURCES = [("auto", "Library and new"), ("library", "Library only"), ("new", "All new recipes")]


class Suggested(Options):
    """What a link to the form may ask for."""

    days: list[Date] = []
    start_by: Date | None = None


def address_for_planning(dates: list[dt.date]) -> str:
    return reverse("plan-new", query={"days": [date.isoformat() for date in dates]})


def new_plan(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = _blank(household, _first_dates(request, household))
    form.values["ingredient_session_id"] = request.GET.get("session", "")
    if request.method == "POST":
        lists = (*CHOICES, "allergens", "diets")
        form = Form.sent(request.POST, *FIELDS, *LIMITS, *WORDS, lists=lists)
        with form.catching():
            asked = parse(PlanRequest, _request(form))
            try:
                plan = drafts.request_plan(household=household, asked=asked)
            except UnknownFood as refusal:
                raise refusal.under("blocked_ingredients") from None
            return redirect(plan)
    return render_form(
        request,
        "plans/new.html",
        form,
        members=household.members.all(),
        routines=_routines_in_words(household),
        has_accepted=active_meals(household.id).exists(),
        has_plans=household.plans.exists(),
        meal_types=MEAL_TYPES,
        days=[(day, day[:3].capitalize()) for day in household.week_days],
        allergens=ALLERGENS,
        diets=DIETS,
        cost_limits=COST_LIMITS,
        sources=SOURCES if has_model() else None,
    )


def _routines_in_words(household: Household) -> list[str]:
    """Without those that newer ones have wholly replaced."""
    routines = list(routines_of(household))
    in_force = [each for each in routines if set(each.days) - set(overruled_days(each, routines))]
    return [f"{what_of(each)}: {when_of(each)}" for each in in_force]


def _first_dates(request: HttpRequest, household: Household) -> list[dt.date]:
    """Those that the link names, or else the unplanned ones among seven days from the first."""
    try:
        suggested = parse(
            Suggested, {"days": request.GET.getlist("days"), "start_by": request.GET.get("start_by") or None}
        )
    except Invalid:
        suggested = Suggested()
    if suggested.days:
        return sorted(set(suggested.days))
    start = first_unplanned_day(household)
    # A plan for food that is due must start before it goes off, even on days that are planned.
    if suggested.start_by and suggested.start_by < start:
        return Scope.of_week(household, max(household.today, suggested.start_by)).dates
    return unplanned_days(Scope.of_week(household, start))


def _blank(household: Household, dates: list[dt.date]) -> Form:
    """With the household's settings. Days between the dates are left out, so their meals stay."""
    seven = Scope.of_week(household, dates[0]).dates
    left_out = {day_of(date) for date in seven if date < dates[-1] and date not in dates}
    return Form(
        {
            "start_date": dates[0].isoformat(),
            "end_date": "" if dates[-1] == seven[-1] else dates[-1].isoformat(),
            "meal_types": household.meal_types or _last_meal_types(household),
            "cook_days": household.cook_days,
            "leftovers": household.members.count() == 1,
            "enabled_days": [day for day in DAYS if day not in left_out],
            "source": "auto",
        }
    )


def _last_meal_types(household: Household) -> list[str]:
    last = latest_accepted(household)
    return list(last.slots.values_list("meal_type", flat=True)) if last else ["dinner"]


def _request(form: Form) -> dict[str, Any]:
    filled = form.filled()
    constraints = {name: filled[name] for name in (*LIMITS, "allergens", "diets") if name in filled}
    asked = {name: filled[name] for name in (*FIELDS, *CHOICES) if name in filled}
    return asked | {"constraints": constraints | {name: form.commas(name) for name in WORDS}}
