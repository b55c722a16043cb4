"""The button that replaces every accepted meal that no longer fits."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of
from mealplanner.web.navigation import go_back
from plans.calendar.conflicts import replace_all_conflicts


@require_POST
def replace(request: HttpRequest) -> HttpResponse:
    messages.info(request, replace_all_conflicts(household=household_of(request)).content)
    return go_back(request, otherwise="week")
