"""The buttons on Household that forget what has been learnt."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from plans.inputs import TasteToForget
from plans.tastes import learning


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    subject = parse(TasteToForget, {"subject": request.POST.get("subject", "")}).subject
    if learning.forget(household=household_of(request), subject=subject):
        messages.success(request, f"Forgot what was learnt about {subject}. Your ratings stay.")
    else:
        messages.info(request, "That was already forgotten.")
    return redirect("household")


@require_POST
def forget_everything(request: HttpRequest) -> HttpResponse:
    learning.forget_everything(household=household_of(request))
    messages.success(request, "Forgot all that was learnt. Your ratings stay.")
    return redirect("household")
