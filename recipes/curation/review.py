"""Looking recipes over, correcting them, and taking them out of the library or putting them back."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from mealplanner.households.scope import one
from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.inputs import NewRecipe, RecipeChange
from recipes.library.editing import apply_change, store, written
from recipes.models import Recipe

AWAITING_REVIEW = Q(
    origin__in=[Recipe.Origin.GENERATED, Recipe.Origin.IMPORTED], reviewed=False, archived=False
)


def awaits_review(recipe: Recipe) -> bool:
    return Recipe.objects.filter(AWAITING_REVIEW, id=recipe.id).exists()


def next_to_review() -> Recipe | None:
    return Recipe.objects.filter(AWAITING_REVIEW).order_by("-id").only("id").first()


def mark_reviewed(*, recipe_ids: Collection[int]) -> int:
    return Recipe.objects.filter(id__in=recipe_ids, reviewed=False).update(reviewed=True)


def add_shared(*, content: NewRecipe) -> Recipe:
    return store(written(content, household=None, origin=Recipe.Origin.MANUAL))


@transaction.atomic
def correct(*, recipe_id: int, change: RecipeChange) -> Recipe:
    """Changes the recipe itself, whoever owns it, and has it analysed and embedded again."""
    recipe = one(Recipe.objects.select_for_update(no_key=True), id=recipe_id)
    apply_change(recipe, change)
    return store(recipe)


def archive(*, recipe_ids: Collection[int]) -> int:
    """Plans that have them keep them."""
    listed = Recipe.objects.filter(id__in=recipe_ids, archived=False)
    return listed.update(archived=True, updated_at=timezone.now())


@transaction.atomic
def restore(*, recipe_ids: Collection[int]) -> int:
    """Meals that followed a merge stay with the recipe that was kept."""
    archived = Recipe.objects.filter(id__in=recipe_ids, archived=True)
    count = archived.update(archived=False, merged_into=None, updated_at=timezone.now())
    # Archived recipes are not embedded, so one that was edited meanwhile has no vectors.
    enqueue_unless_queued("embed", household=None)
    return count
