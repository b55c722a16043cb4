from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from groceries.today import today_for
from mealplanner.households.scope import household_of
from plans.meals.scope import Scope
from plans.pages.chat import chat_context


@vary_on_headers("HX-Request")
def today(request: HttpRequest) -> HttpResponse:
    """The page, or for htmx the part of it that changes. Its chat is about the seven days from today."""
    household = household_of(request)
    context = chat_context(Scope.of_week(household, household.today), on_today=True)
    template = "groceries/_today_update.html" if request.headers.get("HX-Request") else "groceries/today.html"
    return render(request, template, context | {"today": today_for(household)})
