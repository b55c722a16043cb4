"""The household's routines, for its page."""

from typing import Any

from django import template

from mealplanner.households.scope import household_of
from plans.models import Routine
from plans.routines.days import days_in_words
from plans.routines.describing import what_of, when_of
from plans.routines.keeping import overruled_days, routines_of

register = template.Library()


@register.inclusion_tag("plans/_routines.html", takes_context=True)
def routines_section(context: template.Context) -> dict[str, Any]:
    routines = list(routines_of(household_of(context["request"])))
    return {"rows": [(each.id, what_of(each), when_of(each), _caveat(each, routines)) for each in routines]}


def _caveat(routine: Routine, routines: list[Routine]) -> str:
    if routine.recipe and routine.recipe.archived:
        return "This recipe is no longer in your library."
    days = overruled_days(routine, routines)
    return f"A newer routine takes its place {days_in_words(days)}." if days else ""
