from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from mealplanner.web.forms import Form
from recipes import search
from recipes.eaters import everyone_in
from recipes.foods.gate import check
from recipes.foods.profile import Profile
from recipes.inputs import RecipeSearch
from recipes.knowledge import catalogue_for

PAGE_SIZE = 30


@vary_on_headers("HX-Request")
def library(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.GET, *RecipeSearch.model_fields)
    ids = search.search(household=household, wanted=parse(RecipeSearch, form.filled()))
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    eaters, catalogue = everyone_in(household), catalogue_for(household.id)
    recipes = [
        (recipe, check(Profile.from_json(recipe.profile), eaters, catalogue))
        for recipe in search.in_order(list(page))
    ]
    context = {"form": form, "page": page, "recipes": recipes, "meal_types": [("", "Any meal"), *MEAL_TYPES]}
    fragment = request.headers.get("HX-Target") == "results"
    return render(request, "recipes/_results.html" if fragment else "recipes/library.html", context)
