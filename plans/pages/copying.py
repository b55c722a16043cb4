"""Choosing an earlier week to have again."""

import datetime as dt
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES_BY_COUNT
from mealplanner.web.forms import Form, render_form
from plans.calendar.accepted import active_meals
from plans.calendar.gaps import first_unplanned_day
from plans.inputs import PlanRequest
from plans.meals.scope import REST_OF_A_WEEK
from plans.models import Dish
from plans.pages.addresses import shown_start
from plans.planning import drafts
from plans.routines.originals import A_WEEK

WEEKS_A_PAGE, DISHES_SHOWN = 8, 7


def copy_week(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    start = shown_start(request) or first_unplanned_day(household)
    form = Form({"start_date": start.isoformat()})
    if request.method == "POST":
        form = Form.sent(request.POST, "start_date")
        with form.catching():
            fields = {"start_date": form.values["start_date"], "copy_from": request.POST.get("copy_from", "")}
            asked = parse(PlanRequest, fields)
            return redirect(drafts.request_plan(household=household, asked=asked))
    dates = active_meals(household.id).filter(date__lt=start).dates("date", "day")
    firsts = sorted({_first_of_week(date, start) for date in dates}, reverse=True)
    page = Paginator(firsts, WEEKS_A_PAGE).get_page(request.GET.get("page"))
    weeks = _weeks(household, list(page), start)
    return render_form(request, "plans/copy_week.html", form, page=page, weeks=weeks)


def _first_of_week(date: dt.date, start: dt.date) -> dt.date:
    """Weeks are counted back from the new one, so that plans from Thursday to Wednesday are copied whole."""
    return date - (date - start) % A_WEEK


def _weeks(household: Household, firsts: list[dt.date], start: dt.date) -> list[dict[str, Any]]:
    if not firsts:
        return []
    meals = active_meals(household.id).filter(date__range=(firsts[-1], firsts[0] + REST_OF_A_WEEK))
    mains = Dish.objects.filter(slot__in=meals, role=Dish.Role.MAIN).order_by("slot__date", "position")
    rows = mains.values_list("slot__meal_type", "slot__date", "recipe__title")
    titles: dict[dt.date, list[str]] = {first: [] for first in firsts}
    for _, date, title in sorted(rows, key=lambda row: MEAL_TYPES_BY_COUNT.index(row[0])):
        titles.setdefault(_first_of_week(date, start), []).append(title)
    return [
        {
            "first": first,
            "last": first + REST_OF_A_WEEK,
            "is_last_week": first == start - A_WEEK,
            "titles": list(dict.fromkeys(titles[first]))[:DISHES_SHOWN],
        }
        for first in firsts
    ]
