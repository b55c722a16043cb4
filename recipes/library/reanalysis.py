"""Brings stored analyses up to date with the catalogue."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from mealplanner.jobs.lease import Lease
from recipes.foods import Catalogue
from recipes.library import computed
from recipes.library.knowledge import catalogue_for, edition
from recipes.models import Recipe, Teaching

BATCH = 50


def reanalyse_recipes(lease: Lease) -> None:
    """The job. One with no household covers them all."""
    count = 0
    for stale, catalogue in stale_batches(lease.job.household_id):
        with lease.fenced():
            count += reanalyse(stale, catalogue)
            lease.progress("Reading recipes again", done=count)
    lease.finish(f"Read {count} recipes again")


def stale_batches(household_id: int | None) -> Iterator[tuple[QuerySet[Recipe], Catalogue]]:
    """Yields until nothing is stale, so the caller must reanalyse each batch."""
    for owner in [household_id] if household_id else _owners_in_doubt():
        while True:
            catalogue = catalogue_for(owner)
            stale = Recipe.objects.filter(household=owner).exclude(analysed_with=edition(catalogue))
            if not (ids := list(stale.values_list("id", flat=True)[:BATCH])):
                break
            yield Recipe.objects.filter(id__in=ids), catalogue


def _owners_in_doubt() -> list[int | None]:
    """A household that taught nothing has the shared catalogue, so one query clears nearly all of them."""
    taught = Teaching.objects.filter(household__isnull=False).values("household")
    doubtful = ~Q(analysed_with=edition(catalogue_for(None))) | Q(household__in=taught)
    return list(Recipe.objects.filter(doubtful).values_list("household", flat=True).distinct())


@transaction.atomic
def reanalyse(recipes: QuerySet[Recipe], catalogue: Catalogue) -> int:
    locked = list(recipes.select_for_update(no_key=True).order_by("id"))
    for recipe in locked:
        computed.compute(recipe, catalogue)
        recipe.updated_at = timezone.now()
        recipe.save(update_fields=[*computed.FIELDS, "updated_at"])
    return len(locked)
