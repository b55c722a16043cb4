"""Where meals are shown. A request names the week that it came from by its first day, `start`."""

import datetime as dt

from django.http import HttpRequest
from django.urls import reverse

from mealplanner.inputs import Date, Options, parse
from plans.meals.scope import REST_OF_A_WEEK
from plans.models import Slot


class Shown(Options):
    start: Date | None = None


def shown_start(request: HttpRequest) -> dt.date | None:
    return parse(Shown, {"start": request.GET.get("start") or request.POST.get("start") or None}).start


def week_address(start: dt.date, fragment: str | None = None) -> str:
    return reverse("week", query={"start": start.isoformat()}, fragment=fragment)


def page_showing(slot: Slot, start: dt.date | None = None) -> str:
    """An accepted meal's week, from `start` if those seven days have it. For any other, its plan's page."""
    # On a phone, the meal may be several screens down.
    fragment = f"meal-{slot.id}"
    if not slot.on_calendar:
        return reverse("plan", args=[slot.plan_id], fragment=fragment)
    if start and start <= slot.date <= start + REST_OF_A_WEEK:
        return week_address(start, fragment)
    return week_address(slot.household.week_start_of(slot.date), fragment)
