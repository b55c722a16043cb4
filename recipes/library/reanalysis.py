"""Brings stored analyses up to date with the catalogue and with what was taught."""

from collections import defaultdict
from collections.abc import Iterator

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from mealplanner.households.models import Household
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.queue import enqueue_unless_queued
from recipes.foods import Catalogue
from recipes.library import computed
from recipes.library.cards import on_offer
from recipes.library.editions import STAMP_FIELDS, is_outdated, outdated, reads_alike, stamp, stamp_prefix
from recipes.library.knowledge import catalogue_for
from recipes.models import Recipe, Teaching

BATCH = 50
PAUSE_SECONDS = 1


def reanalyse_recipes(lease: Lease) -> None:
    """The job. One with no household covers them all. Stamps say what is left, so it can stop anywhere."""
    count = lease.job.done
    for batch, catalogue in _stale_batches(lease.job.household_id):
        with lease.fenced():
            count += _bring_up_to_date(batch, catalogue)
            lease.progress("Reading recipes again", done=count)
        # A worker's threads share one processor, and someone is waiting for those jobs.
        if lease.others_are_running(besides=["reanalyse", "embed"]):
            lease.postpone(PAUSE_SECONDS)
            return
    lease.finish(f"Read {count} recipes again")


def queue_if_stale() -> bool:
    """Whether any recipe is left to the job."""
    is_needed = next(_stale_batches(None), None) is not None
    if is_needed:
        enqueue_unless_queued("reanalyse", household=None)
    return is_needed


def waiting_notice(household: Household) -> str:
    """Empty once all of its library has been read with this catalogue."""
    count = Recipe.objects.library_of(household).filter(outdated()).count()
    if not count:
        return ""
    return (
        f"After an update, your recipes are being checked again, with {count:,} to go. "
        "Until then some may not be suggested. Meals that you have planned are not affected."
    )


def is_partly_on_offer(household: Household) -> bool:
    library = Recipe.objects.library_of(household)
    return library.filter(outdated()).exists() and len(on_offer(library)) < library.count()


def _stale_batches(household_id: int | None) -> Iterator[tuple[QuerySet[Recipe], Catalogue]]:
    """Yields until nothing is stale, so the caller must stamp each batch."""
    for owner in [household_id] if household_id else _owners_in_doubt():
        while ids := _stale_ids(owner):
            for start in range(0, len(ids), BATCH):
                yield Recipe.objects.filter(id__in=ids[start : start + BATCH]), catalogue_for(owner)


def _stale_ids(owner: int | None) -> list[int]:
    current = Q(analysed_with__startswith=stamp_prefix(catalogue_for(owner)))
    stale = Recipe.objects.filter(household=owner).exclude(current)
    return list(stale.order_by("id").values_list("id", flat=True))


def _owners_in_doubt() -> list[int | None]:
    """A household that taught nothing has the shared catalogue, so one query clears nearly all of them."""
    taught = Teaching.objects.filter(household__isnull=False).values("household")
    doubtful = ~Q(analysed_with__startswith=stamp_prefix(catalogue_for(None))) | Q(household__in=taught)
    # Shared recipes are in every library, so they go first.
    recipes = Recipe.objects.filter(doubtful).order_by(F("household").asc(nulls_first=True))
    return list(recipes.values_list("household", flat=True).distinct())


def _bring_up_to_date(recipes: QuerySet[Recipe], catalogue: Catalogue) -> int:
    """Returns how many had to be read again. The others keep their `updated_at`, and so their cards."""
    affected: list[int] = []
    unaffected: dict[str, list[int]] = defaultdict(list)
    for recipe in recipes.only("analysed_with", *STAMP_FIELDS).select_for_update(no_key=True).order_by("id"):
        if is_outdated(recipe.analysed_with):
            affected.append(recipe.id)
            continue
        new = stamp(recipe, catalogue)
        (unaffected[new] if reads_alike(recipe.analysed_with, new) else affected).append(recipe.id)
    for new, ids in unaffected.items():
        Recipe.objects.filter(id__in=ids).update(analysed_with=new)
    return reanalyse(Recipe.objects.filter(id__in=affected), catalogue)


@transaction.atomic
def reanalyse(recipes: QuerySet[Recipe], catalogue: Catalogue) -> int:
    locked = list(recipes.select_for_update(no_key=True).order_by("id"))
    for recipe in locked:
        computed.compute(recipe, catalogue)
        recipe.updated_at = timezone.now()
        recipe.save(update_fields=[*computed.FIELDS, "updated_at"])
    return len(locked)
