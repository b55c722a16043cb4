"""Where meals are shown. A request names the week that it came from by its first day, `start`."""

import datetime as dt

from django.http import HttpRequest
from django.urls import reverse

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of
from mealplanner.inputs import Date, Options, parse
from plans.calendar.gaps import opening_day
from plans.meals.scope import REST_OF_A_WEEK, Scope
from plans.models import Slot


class Shown(Options):
    start: Date | None = None


def shown_start(request: HttpRequest) -> dt.date | None:
    return parse(Shown, {"start": request.GET.get("start") or request.POST.get("start") or None}).start


def shown_scope(request: HttpRequest, plan_id: int | None = None) -> Scope:
    """The plan, or with none the calendar's seven days."""
    household = household_of(request)
    if plan_id is not None:
        return Scope.of_plan_id(household, plan_id)
    return Scope.of_week(household, shown_start(request) or opening_day(household))


def address_of(scope: Scope, action: str = "") -> str:
    """Of the scope's page, or of one of the actions that plans and weeks both have, such as "undo"."""
    suffix = f"-{action}" if action else ""
    if scope.plan:
        return reverse(f"plan{suffix}", args=[scope.plan.id])
    return reverse(f"week{suffix}", query={"start": scope.start_date.isoformat()})


def start_showing(household: Household, date: dt.date, start: dt.date | None = None) -> dt.date:
    """`start` if its seven days have the date, else today if today's do, else the start of its week."""
    having_it = (
        first for first in (start, household.today) if first and first <= date <= first + REST_OF_A_WEEK
    )
    return next(having_it, household.week_start_of(date))


def week_address(start: dt.date, fragment: str | None = None) -> str:
    return reverse("week", query={"start": start.isoformat()}, fragment=fragment)


def meal_address(slot: Slot) -> str:
    return reverse("meal", args=[slot.plan_id, slot.id])


def page_showing(slot: Slot, start: dt.date | None = None) -> str:
    """An accepted meal's week, from `start` if those seven days have it. For any other, its plan's page."""
    # On a phone, the meal may be several screens down.
    fragment = f"meal-{slot.id}"
    if not slot.on_calendar:
        return reverse("plan", args=[slot.plan_id], fragment=fragment)
    return week_address(start_showing(slot.household, slot.date, start), fragment)
