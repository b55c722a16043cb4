"""A recipe that was read from paper: the pictures of its pages, and a person's word that it matches them."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction

from mealplanner.errors import Invalid
from mealplanner.households.models import Household
from mealplanner.households.scope import one
from recipes.library.editing import store
from recipes.library.photos import develop
from recipes.models import Recipe, Scan

# Small print needs more pixels than a dish does.
LONGER_SIDE = 2000


def keep_scans(recipe: Recipe, jpegs: Sequence[bytes]) -> None:
    """For a recipe that was just stored."""
    if jpegs:
        Scan.objects.bulk_create(Scan(recipe=recipe, page=n, jpeg=jpeg) for n, jpeg in enumerate(jpegs, 1))
        recipe.scan_count = len(jpegs)
        recipe.save(update_fields=["scan_count", "updated_at"])


def redrawn(pictures: Sequence[bytes]) -> list[bytes]:
    """Pictures from a file, as JPEGs of our own. A damaged one is no reason to lose the recipe."""
    jpegs = []
    for picture in pictures:
        with suppress(Invalid):
            jpegs.append(develop(picture, side=LONGER_SIDE).large)
    return jpegs


@transaction.atomic
def confirm(*, household: Household, recipe_id: int) -> Recipe:
    """Confirming a recipe that needs none, or needs none any more, changes nothing."""
    recipe = one(Recipe.objects.readable_by(household).select_for_update(no_key=True), id=recipe_id)
    if recipe.unconfirmed:
        recipe.unconfirmed = False
        store(recipe)
    return recipe
