"""A recipe's page."""

from fractions import Fraction
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from mealplanner.households.scope import household_of, one
from mealplanner.inputs import parse
from mealplanner.web.forms import Form
from mealplanner.web.navigation import go_back
from recipes.cooking.steps import follow
from recipes.curation import offers
from recipes.foods import Catalogue, PlanningFacts, Profile, Scaler, check, read_line
from recipes.inputs import RatingChange, Reading
from recipes.library.computed import analysis_of, catch_up
from recipes.library.eaters import everyone_in
from recipes.library.knowledge import catalogue_for
from recipes.library.mercury import mercury_caution
from recipes.library.ratings import rate, rating_of
from recipes.library.swapped import mended_recipe
from recipes.models import Recipe
from recipes.teaching.questions import brand_questions

NUTRIENTS = [
    ("protein_g", "Protein", "g"),
    ("carbs_g", "Carbs", "g"),
    ("fat_g", "Fat", "g"),
    ("fiber_g", "Fibre", "g"),
    ("sugar_g", "Sugar", "g"),
    ("sodium_mg", "Sodium", "mg"),
]


def recipe(request: HttpRequest, recipe_id: int, template: str = "recipes/recipe.html") -> HttpResponse:
    household = household_of(request)
    recipe = one(Recipe.objects.readable_by(household), id=recipe_id)
    catch_up([recipe])
    reading, catalogue = reading_asked(request, servings=recipe.servings), catalogue_for(household.id)
    eaters = everyone_in(household)
    with_swaps = mended_recipe(recipe, eaters, catalogue)
    if with_swaps and "use_swaps" in request.GET:
        recipe = with_swaps
    profile = Profile.from_json(recipe.profile)
    context = {
        "back": recipe.get_absolute_url() + ("?use_swaps=true" if recipe.swaps else ""),
        "with_swaps": with_swaps,
        "rating": rating_of(household, recipe),
        "can_be_offered": not offers.objection(recipe),
        "extras": offers.extras_in(recipe),
        "nutrients": NUTRIENTS,
        "restricted": any(eater.restricted for eater in eaters),
        "caution": mercury_caution(PlanningFacts.from_json(recipe.planning), household.members.all()),
        "verdict": check(profile, eaters, catalogue),
        "brand_questions": brand_questions(household, profile, eaters, catalogue),
    }
    return render(request, template, context | scaler(reading) | written_out(recipe, reading, catalogue))


def how_it_was_read(request: HttpRequest, recipe_id: int) -> HttpResponse:
    household = household_of(request)
    recipe = one(Recipe.objects.readable_by(household), id=recipe_id)
    analysis = analysis_of(recipe, catalogue_for(household.id))
    return render(request, "recipes/checked.html", {"recipe": recipe, "analysis": analysis})


@require_POST
def give_rating(request: HttpRequest, recipe_id: int) -> HttpResponse:
    sent = {name: request.POST[name] or None for name in RatingChange.model_fields if name in request.POST}
    rate(household=household_of(request), recipe_id=recipe_id, change=parse(RatingChange, sent))
    return go_back(request, otherwise="recipes")


def reading_asked(request: HttpRequest, *, servings: float) -> Reading:
    """So many servings, unless the reader has asked for another number or other units."""
    usual = {"servings": servings, "units": household_of(request).units}
    return parse(Reading, usual | Form.sent(request.GET, "servings", "units").filled())


def scaler(reading: Reading) -> dict[str, Any]:
    return {"form": Form(reading.model_dump()), "systems": [("metric", "Metric"), ("us", "US")]}


def written_out(recipe: Recipe, reading: Reading, catalogue: Catalogue) -> dict[str, Any]:
    """A recipe's lines and steps, at one scale."""
    lines = [read_line(text, catalogue) for text in recipe.lines]
    factor = Fraction(str(reading.servings)) / Fraction(str(recipe.servings))
    scale = Scaler(lines, serves=recipe.servings, factor=factor, system=reading.units, catalogue=catalogue)
    return {
        "recipe": recipe,
        "servings": reading.servings,
        "scaled": factor != 1,
        "lines": [
            {"section": listed.section, "line": line, "text": scale.line(line)}
            for listed, line in zip(recipe.sectioned_lines, lines, strict=True)
        ],
        "steps": follow(recipe.steps, lines, scale, catalogue),
        # Reading the method for allergens is most of the work, and cook mode does not show it.
        "analysis": SimpleLazyObject(lambda: analysis_of(recipe, catalogue)),
    }
