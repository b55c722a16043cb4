"""Loads the starter library into the database."""

import hashlib
from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from mealplanner.database import take_turns
from mealplanner.inputs import parse
from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.inputs import NewRecipe
from recipes.library.editing import apply_change, store, written
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe
from recipes.starter import read_starter

_TEXT = ("title", "description", "meal_types", "cuisine", "tags", "lines", "instructions")
_NUMBERS = ("servings", "prep_time_minutes", "cook_time_minutes", "total_time_minutes")


@transaction.atomic
def load_starter_library() -> int:
    """Adds new recipes, archives dropped ones, and refreshes changed ones that no curator has edited."""
    take_turns("starter library")
    stored = {
        recipe.slug: recipe for recipe in Recipe.objects.exclude(slug="").only("slug", "starter_digest")
    }
    catalogue = catalogue_for(None)
    loaded = 0
    starters = read_starter()
    # Archived and not deleted, since plans may use them. Once only, so that a curator can restore one.
    dropped = Recipe.objects.filter(slug__in=stored.keys() - {s.slug for s in starters})
    dropped.exclude(starter_digest="").update(archived=True, starter_digest="", updated_at=timezone.now())
    for starter in starters:
        content = parse(NewRecipe, asdict(starter))
        recipe = written(content, household=None, origin=Recipe.Origin.STARTER)
        digest = _digest(recipe)
        if starter.slug in stored:
            if stored[starter.slug].starter_digest == digest:
                continue
            recipe = Recipe.objects.get(slug=starter.slug)
            if _digest(recipe) != recipe.starter_digest:
                continue
            apply_change(recipe, content)
        recipe.slug, recipe.starter_digest = starter.slug, digest
        store(recipe, catalogue=catalogue, embed=False)
        loaded += 1
    if loaded:
        enqueue_unless_queued("embed", household=None)
    return loaded


def _digest(recipe: Recipe) -> str:
    content = [getattr(recipe, name) for name in _TEXT] + [float(getattr(recipe, n) or 0) for n in _NUMBERS]
    content += [part["section"] for part in (*recipe.steps, *recipe.listed) if part["section"]]
    if recipe.stated_role:
        content.append(recipe.stated_role)
    return hashlib.sha256(repr(content).encode()).hexdigest()
