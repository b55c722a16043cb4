"""Puts a recipe that was found into a household's library, once."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils import timezone

from mealplanner.database import take_turns
from mealplanner.errors import Invalid, Refusal
from mealplanner.households.models import Household
from mealplanner.inputs import parse
from mealplanner.vocabulary import MEAL_TYPES
from recipes.foods import Catalogue, in_sections
from recipes.importing import fingerprints
from recipes.importing.found import Found, Unreadable, storable
from recipes.importing.meal_types import infer_meal_types
from recipes.importing.tidying import tidied
from recipes.importing.unplaced_text import accounted_for
from recipes.inputs import LONGEST_NOTES, MAX_LINES, RecipeChange, StatedNutrition
from recipes.library import editing
from recipes.library.photos import set_photo
from recipes.library.scans import keep_scans, redrawn
from recipes.models import Rating, Recipe

LONGEST_STEP = 10_000


@transaction.atomic
def keep_found(
    *, household: Household, found: Found, catalogue: Catalogue | None = None, embed: bool = True
) -> tuple[Recipe, bool]:
    """The recipe, and whether it is new. Raises Unreadable if it cannot be kept whole."""
    as_read, found = found, accounted_for(found)
    recipe = Recipe(household=household, origin=Recipe.Origin.IMPORTED)
    editing.apply_change(recipe, content_of(found))
    recipe.absent, recipe.unconfirmed = list(found.absent), found.unconfirmed
    arrival = fingerprints.Arrival(household, recipe, as_read=as_read, settled=found)
    # Two imports at once take turns, so that the second sees what the first added.
    take_turns(f"import:{household.id}")
    if earlier := arrival.earlier():
        return earlier, False
    editing.store(recipe, catalogue=catalogue, embed=embed)
    arrival.remember_as(recipe)
    keep_scans(recipe, found.scans if found.has_own_scans else redrawn(found.scans))
    opinion = {"stars": found.rating, "favourite": found.favourite, "never_again": found.never_again}
    if any(opinion.values()):
        Rating.objects.create(household=household, recipe=recipe, rated_at=timezone.now(), **opinion)
    if found.photo:
        # A damaged picture is no reason to lose the recipe.
        with suppress(Refusal):
            set_photo(recipe, found.photo)
    return recipe, True


def content_of(found: Found) -> RecipeChange:
    """Trims what only describes a recipe. An ingredient is never cut: the cut part could be an allergen."""
    lines = list(filter(None, map(_clean, found.ingredients)))
    if len(lines) > 2 * MAX_LINES or len(in_sections(lines)) > MAX_LINES:
        raise Unreadable(f"It has {len(lines)} ingredient lines, and a recipe can have {MAX_LINES}.")
    meal_types = found.meal_types
    if meal_types is None:
        meal_types = tuple(infer_meal_types(found)) if lines else ()
    tagged = {tag.casefold() for tag in found.tags}
    tags = [*found.tags, *(name for name in found.categories if name.casefold() not in tagged)]
    times = {"prep": found.prep_minutes, "cook": found.cook_minutes, "total": found.total_minutes}
    content: dict[str, Any] = {
        "title": _clean(found.title, 300) or "Untitled recipe",
        "description": _clean(found.description, 10_000),
        "notes": _clean("\n".join(found.notes), LONGEST_NOTES),
        "servings": found.servings if found.servings and 0.1 <= found.servings <= 1000 else 4,
        "meal_types": [meal for meal in meal_types if meal in MEAL_TYPES],
        "role": found.role if found.role in Recipe.Role.values else None,
        "cuisine": _clean(found.cuisine, 200),
        "tags": [tag for text in tags if (tag := _clean(text, 100))][:100],
        "instructions": [
            {"instruction": text[start : start + LONGEST_STEP], "section": _clean(step.section, 300)}
            for step in found.steps
            for text in [_clean(step.instruction)]
            for start in range(0, len(text), LONGEST_STEP)
        ],
    }
    content |= {f"{n}_time_minutes": m for n, m in times.items() if m is not None and 0 <= m <= 100_000}
    if lines:
        content["ingredients"] = lines if found.is_as_typed else list(map(tidied, lines))
    with suppress(Invalid):
        content["source_url"] = parse(RecipeChange, {"source_url": _clean(found.source_url)}).source_url
    with suppress(Invalid):
        content["nutrition"] = parse(StatedNutrition, found.nutrition or None)
    try:
        return parse(RecipeChange, content)
    except Invalid as fault:
        raise Unreadable(fault.message[0].upper() + fault.message[1:]) from None


def _clean(text: str | None, most: int | None = None) -> str:
    return storable(text or "").strip()[:most].strip()
