from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.vary import vary_on_headers

from mealplanner.households.scope import household_of
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from mealplanner.web.forms import Form
from recipes.foods import Profile, check
from recipes.inputs import RecipeSearch
from recipes.library import search
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.library.reanalysis import waiting_notice

PAGE_SIZE = 30
FILTERS = {
    "meal_types": [("", "Meal"), *MEAL_TYPES],
    "roles": [
        ("", "Kind"),
        ("meal", "Whole plates"),
        ("main", "Mains"),
        ("side", "Sides"),
        ("other", "Sauces, drinks"),
    ],
    "times": [("", "Time"), *((minutes, f"In {minutes} min") for minutes in (15, 30, 45, 60))],
    "stars": [("", "Rating"), (5, "5 stars"), (4, "4+ stars"), (3, "3+ stars")],
}


@vary_on_headers("HX-Request")
def library(request: HttpRequest) -> HttpResponse:
    household = household_of(request)
    form = Form.sent(request.GET, *RecipeSearch.model_fields)
    ids = search.search(household=household, wanted=parse(RecipeSearch, form.filled()))
    page = Paginator(ids, PAGE_SIZE).get_page(request.GET.get("page"))
    eaters, catalogue = everyone_in(household), catalogue_for(household.id)
    ratings = {rating.recipe_id: rating for rating in household.ratings.filter(recipe__in=list(page))}
    recipes = [
        (recipe, check(Profile.from_json(recipe.profile), eaters, catalogue), ratings.get(recipe.id))
        for recipe in search.in_order(list(page))
    ]
    context = {"form": form, "page": page, "recipes": recipes}
    if request.headers.get("HX-Target") == "results":
        return render(request, "recipes/_results.html", context)
    cuisines = [("", "Cuisine"), *((name, name[:24]) for name in search.cuisines_of(household))]
    waiting = waiting_notice(household)
    return render(
        request, "recipes/library.html", context | FILTERS | {"cuisines": cuisines, "waiting": waiting}
    )
