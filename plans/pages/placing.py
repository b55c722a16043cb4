"""A recipe's "Plan it"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from mealplanner.households.models import Household
from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from mealplanner.web.forms import Form, render_form
from plans.editing import places
from plans.editing.actions import act
from plans.inputs import MealTypeChoice, Placing
from plans.models import Slot
from plans.pages.addresses import page_showing
from recipes.models import Recipe


def place_recipe(request: HttpRequest, recipe_id: int) -> HttpResponse:
    household, form = household_of(request), Form()
    recipe = one(Recipe.objects.readable_by(household), id=recipe_id)
    chosen = parse(MealTypeChoice, Form.sent(request.GET, "meal_type").filled()).meal_type
    meal_type = chosen or places.usual_meal_type(recipe)
    if request.method == "POST":
        with form.catching():
            return _place(request, household, recipe, meal_type)
    return render_form(
        request,
        "plans/place_recipe.html",
        form,
        recipe=recipe,
        meal_type=meal_type,
        meal_types=MEAL_TYPES,
        choices=places.places_for(household, recipe, meal_type),
    )


def _place(request: HttpRequest, household: Household, recipe: Recipe, meal_type: str) -> HttpResponse:
    # A button has one value, so it says the rest in its address.
    sent = Form.sent(
        request.POST, "slot_id", "date", "confirm_unverified", "checked_at", "use_swaps"
    ).filled()
    sent |= {name: request.GET[name] for name in ("role", "shown", "date") if name in request.GET}
    asked = parse(Placing, sent | {"meal_type": meal_type})
    placed: list[Slot] = []
    scope = places.scope_of_place(household, asked)
    reply = act(scope, lambda editor: placed.append(places.place_recipe(editor, recipe, asked)))
    if reply.changed:
        messages.success(request, reply.content)
    return redirect(page_showing(placed[-1]))
