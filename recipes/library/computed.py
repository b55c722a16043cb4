"""Fills in what is computed from a recipe's lines and method."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

from recipes.foods import (
    Analysis,
    Catalogue,
    Line,
    analyse,
    cost_of,
    load_catalogue,
    normalise_names,
    place_on_plate,
    suitability_of,
)
from recipes.library.editions import is_outdated, stamp
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe

FIELDS = [
    "analysed_with",
    "profile",
    "ingredients",
    "nutrition",
    "needs",
    "main_protein",
    "role",
    "cost",
    "planning",
    "allergens",
    "may_contain",
    "diets",
    "unrecognized",
    "unknown_phrases",
    "title_words",
    "other_words",
]


def analysis_of(recipe: Recipe, catalogue: Catalogue, *, answered: bool = True) -> Analysis:
    return analyse(
        lines=recipe.lines,
        steps=recipe.instructions,
        servings=recipe.servings,
        catalogue=catalogue,
        title=recipe.title,
        headings=[
            *(line.section for line in recipe.sectioned_lines),
            *(step.get("section", "") for step in recipe.steps),
        ],
        notes=recipe.notes,
        absent=recipe.absent if answered else (),
        unconfirmed=recipe.unconfirmed,
    )


def title_doubts(recipe: Recipe) -> set[str]:
    """What its title and headings name and its lines lack, in lower case, answered or not."""
    return {
        doubt.text.lower() for doubt in analysis_of(recipe, load_catalogue(), answered=False).title_doubts
    }


def compute(recipe: Recipe, catalogue: Catalogue) -> Analysis:
    # The gate's profile holds built-in knowledge only. The gate adds what was taught each time it
    # is asked, so a teaching that is withdrawn stops counting at once.
    analysis = analysis_of(recipe, load_catalogue())
    recipe.profile = analysis.profile.to_json()
    if catalogue.taught_keys and (
        analysis.unrecognized or catalogue.has_taught_name(analysis.profile.all_words)
    ):
        analysis = analysis_of(recipe, catalogue.without_brands())
    recipe.analysed_with = stamp(recipe, catalogue)
    recipe.ingredients = [
        _ingredient(line, listed.section)
        for line, listed in zip(analysis.lines, recipe.sectioned_lines, strict=True)
    ]
    recipe.nutrition = _nutrition(analysis, recipe.stated_nutrition)
    recipe.needs = dict(analysis.needs)
    recipe.main_protein = analysis.main_protein
    placing = place_on_plate(
        analysis,
        catalogue,
        title=recipe.title,
        servings=recipe.servings,
        tags=recipe.tags,
        meal_types=recipe.meal_types,
        stated_role=recipe.stated_role,
    )
    recipe.role = placing.role
    facts = suitability_of(
        analysis, title=recipe.title, tags=recipe.tags, servings=recipe.servings, catalogue=catalogue
    )
    facts = replace(facts, gives=placing.gives, wants=placing.wants)
    recipe.planning, recipe.cost = facts.to_json(), cost_of(facts.price)
    recipe.allergens = list(analysis.allergens)
    recipe.may_contain = list(analysis.may_contain)
    recipe.diets = list(analysis.diets)
    recipe.unrecognized = list(analysis.unrecognized)
    recipe.unknown_phrases = sorted({phrase.lower() for phrase in analysis.unknown_phrases})
    recipe.title_words = f"{recipe.title} | {normalise_names(recipe.title, catalogue)}"
    # With their ancestors, so that a search for "fish" finds salmon.
    foods = sorted({kind for name in analysis.needs for kind in catalogue.kinds(name)})
    items = [line.item for line in analysis.lines]
    prose = filter(None, [recipe.description, recipe.notes])
    recipe.other_words = " | ".join([recipe.cuisine, *recipe.tags, *foods, *items, *prose])
    return analysis


def catch_up(recipes: Iterable[Recipe]) -> None:
    """Reads again, in memory, those that the job has not reached since an upgrade."""
    outdated = [recipe for recipe in recipes if is_outdated(recipe.analysed_with)]
    catalogues = {owner: catalogue_for(owner) for owner in {recipe.household_id for recipe in outdated}}
    for recipe in outdated:
        compute(recipe, catalogues[recipe.household_id])


def _ingredient(line: Line, section: str) -> dict[str, Any]:
    return {
        "text": line.text,
        "section": section,
        "item": line.item,
        "quantity": None if line.quantity is None else float(line.quantity),
        "unit": line.unit,
        "preparation": line.preparation,
        "foods": list(line.foods),
        "amount_doubt": line.amount_doubt,
    }


def _nutrition(analysis: Analysis, stated: dict[str, Any] | None) -> dict[str, Any]:
    figures = asdict(analysis.nutrition.per_serving)
    basis = analysis.nutrition.basis
    doubt = {"doubt": analysis.nutrition.doubt} if analysis.nutrition.doubt else {}
    if basis != "computed" and stated and stated.get("calories"):
        return {name: stated.get(name) for name in figures} | {"basis": "stated"} | doubt
    return {name: round(value, 1) for name, value in figures.items()} | {"basis": basis} | doubt
