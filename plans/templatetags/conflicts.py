"""The notice of accepted meals that no longer fit, for any page."""

from typing import Any

from django import template
from django.http import HttpRequest

from mealplanner.households.scope import household_of
from plans.calendar.conflicts import conflicts_of
from plans.meals.week import Meal

SHOWN = 3

register = template.Library()


@register.inclusion_tag("plans/_conflicts.html", takes_context=True)
def conflicts_notice(context: template.Context, meals: list[Meal] | None = None) -> dict[str, Any]:
    """The answer to an action names the first meals. A standing warning of several folds them away."""
    request = context["request"]
    if meals is None:
        meals = conflicts_of(household_of(request))
    shown = SHOWN if context.get("messages") or len(meals) == 1 else 0
    return {"count": len(meals), "first": meals[:shown], "rest": meals[shown:], "back": _page_of(request)}


def _page_of(request: HttpRequest) -> str:
    """The address in the browser's bar, if it can be opened again."""
    if htmx := getattr(request, "htmx", None):
        return htmx.current_url_abs_path or ""
    return request.get_full_path() if request.method == "GET" else ""
