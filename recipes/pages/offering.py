"""Offering a recipe to every household, and withdrawing it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from recipes.curation import offers
from recipes.inputs import NewOffer


@require_POST
def offer(request: HttpRequest, recipe_id: int) -> HttpResponse:
    asked = parse(NewOffer, {"extras": request.POST.getlist("extras")})
    recipe = offers.offer(household=household_of(request), recipe_id=recipe_id, asked=asked)
    messages.success(request, "Offered. A curator can now read it, and may publish a copy.")
    return redirect(recipe)


@require_POST
def withdraw(request: HttpRequest, recipe_id: int) -> HttpResponse:
    household = household_of(request)
    offers.withdraw_offer(household=household, recipe_id=recipe_id)
    recipe = one(household.recipes.all(), id=recipe_id)
    if recipe.copied_from and not recipe.copied_from.archived:
        messages.warning(request, "A copy has been published already. Ask a curator to archive it.")
    else:
        messages.success(request, "The offer is withdrawn.")
    return redirect(recipe)
