"""Makes two shared recipes one. Each higher layer names in `settings.MERGE_FOLLOWERS` what moves its rows.

A household's copy of the dropped recipe is left alone. If it stood in for the kept one, it would hide it.
"""

from dataclasses import dataclass

from django.conf import settings
from django.db import transaction
from django.utils.module_loading import import_string

from mealplanner.errors import Conflict
from mealplanner.households.scope import one
from recipes.curation.review import archive
from recipes.inputs import LONGEST_NOTES
from recipes.library.computed import catch_up
from recipes.library.editing import store
from recipes.library.photos import keep_prints, prints_of
from recipes.models import Fingerprint, Rating, Recipe


@dataclass(frozen=True)
class Followed:
    """How many rows of one kind went over to the kept recipe, and how many stayed with the dropped one."""

    what: str
    moved: int
    stayed: int = 0


def objection(*, keep: Recipe, drop: Recipe) -> str:
    """Why they cannot be merged this way round. Empty if they can."""
    if keep.id == drop.id:
        return "A recipe cannot be merged with itself."
    if keep.household_id or drop.household_id:
        return "Only shared recipes are merged. A household’s own stays as it is."
    if drop.merged_into_id:
        return f"{drop.title} has been merged already."
    if keep.archived:
        return f"{keep.title} is archived. Restore it first."
    return ""


def allergens_gained(*, keep: Recipe, drop: Recipe) -> list[str]:
    catch_up([keep, drop])
    return sorted({*keep.allergens, *keep.may_contain} - {*drop.allergens, *drop.may_contain})


@transaction.atomic
def merge(*, keep_id: int, drop_id: int) -> list[Followed]:
    """The dropped recipe is archived, so whatever cannot follow still has it."""
    rows = Recipe.objects.open_to_curators().select_for_update(no_key=True)
    # In order of id, so that two merges of one pair cannot wait for each other.
    locked = {id: one(rows, id=id) for id in sorted({keep_id, drop_id})}
    keep, drop = locked[keep_id], locked[drop_id]
    if reason := objection(keep=keep, drop=drop):
        raise Conflict(reason)
    # Before the meals, which are checked against the notes too.
    notes = _carry_notes(keep, drop)
    # Before the ratings, so that followers see what each household thought of each recipe.
    followed = [import_string(follower)(keep=keep, drop=drop) for follower in settings.MERGE_FOLLOWERS]
    followed += [_carry_ratings(keep, drop), *notes]
    Fingerprint.objects.filter(recipe=drop).update(recipe=keep)
    if drop.photo_digest and not keep.photo_digest:
        keep_prints(keep, prints_of(drop))
    archive(recipe_ids=[drop.id])
    Recipe.objects.filter(id=drop.id).update(merged_into=keep)
    return followed


def _carry_notes(keep: Recipe, drop: Recipe) -> list[Followed]:
    if drop.notes in keep.notes:
        return []
    joined = drop.notes if keep.notes in drop.notes else f"{keep.notes}\n\n{drop.notes}"
    if len(joined) > LONGEST_NOTES:
        return [Followed("Notes", moved=0, stayed=1)]
    keep.notes = joined
    store(keep)
    return [Followed("Notes", moved=1)]


def _carry_ratings(keep: Recipe, drop: Recipe) -> Followed:
    """What was said of the kept recipe wins. The old rows stay, in case the dropped one is restored."""
    opinions = ["stars", "never_again", "favourite", "rated_at"]
    kept = {rating.household_id: rating for rating in keep.ratings.select_for_update()}
    carried = []
    for old in drop.ratings.all():
        own = kept.get(old.household_id, old)
        said = {name: getattr(own, name) or getattr(old, name) for name in opinions}
        carried.append(Rating(household_id=old.household_id, recipe=keep, **said))
    Rating.objects.bulk_create(
        carried, update_conflicts=True, unique_fields=["household", "recipe"], update_fields=opinions
    )
    return Followed("Ratings", len(carried))
