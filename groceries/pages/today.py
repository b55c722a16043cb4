from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from groceries.today import today_for
from mealplanner.households.scope import household_of


def today(request: HttpRequest) -> HttpResponse:
    return render(request, "groceries/today.html", {"today": today_for(household_of(request))})
