"""Looking recipes over, and correcting, archiving and restoring shared ones."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from mealplanner.households.scope import one
from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.inputs import NewRecipe, RecipeChange
from recipes.library.editing import apply_change, store, written
from recipes.models import Recipe

AWAITING_REVIEW = Q(reviewed=False, archived=False) & (
    Q(origin__in=[Recipe.Origin.GENERATED, Recipe.Origin.IMPORTED]) | Q(offered=True)
)


def awaits_review(recipe: Recipe) -> bool:
    return Recipe.objects.filter(AWAITING_REVIEW, id=recipe.id).exists()


def next_to_review() -> Recipe | None:
    return Recipe.objects.open_to_curators().filter(AWAITING_REVIEW).order_by("-id").only("id").first()


def mark_reviewed(*, recipe_ids: Collection[int]) -> int:
    return Recipe.objects.open_to_curators().filter(id__in=recipe_ids, reviewed=False).update(reviewed=True)


def add_shared(*, content: NewRecipe) -> Recipe:
    return store(written(content, household=None, origin=Recipe.Origin.MANUAL))


@transaction.atomic
def correct(*, recipe_id: int, change: RecipeChange) -> Recipe:
    """Changes a shared recipe, and has it analysed and embedded again."""
    recipe = one(Recipe.objects.shared().select_for_update(no_key=True), id=recipe_id)
    apply_change(recipe, change)
    return store(recipe)


def archive(*, recipe_ids: Collection[int]) -> int:
    """Plans that have them keep them."""
    listed = Recipe.objects.shared().filter(id__in=recipe_ids, archived=False)
    return listed.update(archived=True, updated_at=timezone.now())


@transaction.atomic
def restore(*, recipe_ids: Collection[int]) -> int:
    """Meals that followed a merge stay with the recipe that was kept."""
    archived = Recipe.objects.shared().filter(id__in=recipe_ids, archived=True)
    count = archived.update(archived=False, merged_into=None, updated_at=timezone.now())
    # Archived recipes are not embedded, so one that was edited meanwhile has no vectors.
    enqueue_unless_queued("embed", household=None)
    return count
