"""A household's own recipes as a zip of schema.org JSON, laid out as Nextcloud Cookbook lays out its own."""

import json
import zipfile
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Any

from django.utils.text import slugify

from mealplanner.households.models import Household
from recipes.importing.formats.mealplanner import EXTRAS, NUTRIENTS
from recipes.models import Recipe
from recipes.photos import prints_of
from recipes.ratings import stars_given


def export_recipes(*, household: Household) -> IO[bytes]:
    """A temporary file, which the caller closes."""
    file = TemporaryFile()  # noqa: SIM115
    stars = stars_given(household.id)
    recipes = Recipe.objects.filter(household=household, archived=False).order_by("id")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for recipe in recipes.defer("profile", "ingredients", "words").iterator(chunk_size=100):
            folder = f"{slugify(recipe.title)[:60] or 'recipe'}-{recipe.id}"
            node = as_schema_org(recipe, stars=stars.get(recipe.id))
            if prints := prints_of(recipe):
                node["image"] = "full.jpg"
                archive.writestr(f"{folder}/full.jpg", prints.large, zipfile.ZIP_STORED)
            archive.writestr(f"{folder}/recipe.json", json.dumps(node, ensure_ascii=False, indent=2))
    return file


def as_schema_org(recipe: Recipe, *, stars: int | None) -> dict[str, Any]:
    times = {
        "prepTime": recipe.prep_time_minutes,
        "cookTime": recipe.cook_time_minutes,
        "totalTime": recipe.total_time_minutes,
    }
    figures = {
        term: f"{recipe.nutrition[name]:g} {unit}"
        for name, (term, unit) in NUTRIENTS.items()
        if recipe.nutrition.get(name) is not None and recipe.nutrition["basis"] != "partial"
    }
    node = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": recipe.title,
        "description": recipe.description,
        "url": recipe.source_url,
        "recipeYield": int(recipe.servings) if recipe.servings % 1 == 0 else recipe.servings,
        "recipeCategory": recipe.meal_types,
        "recipeCuisine": recipe.cuisine,
        "keywords": recipe.tags,
        **{term: f"PT{length // 60}H{length % 60}M" for term, length in times.items() if length is not None},
        "recipeIngredient": recipe.lines,
        "recipeInstructions": _instructions(recipe.steps),
        "nutrition": figures and {"@type": "NutritionInformation", **figures},
        EXTRAS: {"version": 1, "stars": stars, "statedNutrition": recipe.stated_nutrition},
    }
    return {term: value for term, value in node.items() if value}


def _instructions(steps: list[dict[str, str]]) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = []
    for section, members in groupby(steps, key=lambda step: step.get("section", "")):
        nodes = [{"@type": "HowToStep", "text": step["instruction"]} for step in members]
        listed += [{"@type": "HowToSection", "name": section, "itemListElement": nodes}] if section else nodes
    return listed
