"""A household's own recipes as a zip of schema.org JSON, laid out as Nextcloud Cookbook lays out its own."""

import json
import zipfile
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Any

from django.db.models import QuerySet
from django.utils.text import slugify

from mealplanner.households.models import Household
from recipes.foods import with_headings
from recipes.importing.formats.apps.mealplanner import EXTRAS, NUTRIENTS, SCAN
from recipes.library.photos import prints_of
from recipes.models import Rating, Recipe


def export_recipes(*, household: Household) -> IO[bytes]:
    """A temporary file, which the caller closes."""
    file = TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        write_recipes(archive, household.recipes.filter(archived=False), household=household)
    return file


def write_recipes(
    archive: zipfile.ZipFile, recipes: QuerySet[Recipe], *, household: Household, under: str = ""
) -> None:
    """A folder for each, with its JSON and its pictures. `under` goes before each folder's name."""
    ratings = {rating.recipe_id: rating for rating in household.ratings.all()}
    for recipe in recipes.order_by("id").defer("profile", "ingredients", "words").iterator(chunk_size=100):
        folder = f"{under}{slugify(recipe.title)[:60] or 'recipe'}-{recipe.id}"
        node = _as_schema_org(recipe, ratings.get(recipe.id) or Rating())
        if prints := prints_of(recipe):
            node["image"] = "full.jpg"
            archive.writestr(f"{folder}/full.jpg", prints.large, zipfile.ZIP_STORED)
        for scan in recipe.scans.all() if recipe.scan_count else ():
            archive.writestr(f"{folder}/{SCAN}{scan.page}.jpg", bytes(scan.jpeg), zipfile.ZIP_STORED)
        archive.writestr(f"{folder}/recipe.json", json.dumps(node, ensure_ascii=False, indent=2))


def _as_schema_org(recipe: Recipe, rating: Rating) -> dict[str, Any]:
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
        "recipeIngredient": with_headings(recipe.sectioned_lines, mark="##"),
        "recipeInstructions": _instructions(recipe.steps),
        # schema.org has no term for notes. This is RecipeSage's way, which other apps read.
        "comment": recipe.notes and [{"@type": "Comment", "name": "Author Notes", "text": recipe.notes}],
        "nutrition": figures and {"@type": "NutritionInformation", **figures},
        EXTRAS: {
            "version": 1,
            "stars": rating.stars,
            "favourite": rating.favourite,
            "neverAgain": rating.never_again,
            "statedNutrition": recipe.stated_nutrition,
            "statedRole": recipe.stated_role,
            "absent": recipe.absent,
            "unconfirmed": recipe.unconfirmed,
        },
    }
    return {term: value for term, value in node.items() if value}


def _instructions(steps: list[dict[str, str]]) -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = []
    for section, members in groupby(steps, key=lambda step: step.get("section", "")):
        nodes = [{"@type": "HowToStep", "text": step["instruction"]} for step in members]
        listed += [{"@type": "HowToSection", "name": section, "itemListElement": nodes}] if section else nodes
    return listed
