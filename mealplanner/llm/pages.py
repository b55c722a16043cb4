from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from mealplanner.households.scope import household_of
from mealplanner.llm import allowance, has_model, price_warning
from mealplanner.llm.spending import spending_by_month
from mealplanner.llm.trial import try_model
from mealplanner.repeats.attempts import commit_before_waiting


def model(request: HttpRequest) -> HttpResponse:
    household, trial = household_of(request), None
    if request.method == "POST":
        allowance.count_request(household)
        commit_before_waiting()
        trial = try_model(household=household)
    context = {
        "name": settings.MODEL if has_model() else "",
        "trial": trial,
        "spent": allowance.spent_this_month(household),
        "budget": allowance.monthly_budget(household),
        "price_warning": price_warning(),
        "months": spending_by_month(household),
    }
    return render(request, "llm/model.html", context)
