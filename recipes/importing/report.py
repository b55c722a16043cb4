"""What an import did, for its page."""

from dataclasses import dataclass

from django.db.models import QuerySet

from mealplanner.households.models import Household
from mealplanner.jobs.models import Job
from recipes.foods import is_unlisted
from recipes.importing.formats.entry import Failure
from recipes.models import Recipe

MOST_LISTED = 200


@dataclass(frozen=True)
class UnplacedText:
    """Something in a recipe's source that the import could not place."""

    recipe_id: int
    name: str
    text: str


@dataclass(frozen=True)
class Report:
    added: list[Recipe]
    more: int  # Added, but not listed.
    unconfirmed: list[Recipe]
    unverified: int
    unplanned: int
    known: list[Recipe]
    failed: list[Failure]
    doubts: list[UnplacedText]


def report_on(job: Job, *, household: Household) -> Report:
    result = job.result or {}
    recipes = Recipe.objects.readable_by(household).only(
        "title", "meal_types", "role", "unrecognized", "listed", "unconfirmed"
    )
    added = recipes.filter(id__in=result.get("recipe_ids", [])).order_by("title")
    known = recipes.filter(id__in=result.get("skipped_ids", [])).order_by("title")
    failed = [Failure(**failure) for failure in result.get("failed", [])]
    return Report(
        added=list(added[:MOST_LISTED]),
        more=max(0, added.count() - MOST_LISTED),
        unconfirmed=list(added.filter(unconfirmed=True).order_by("id")[:MOST_LISTED]),
        unverified=added.filter(unconfirmed=False).exclude(unrecognized=[], listed__0__isnull=False).count(),
        unplanned=added.filter(meal_types=[]).exclude(role=Recipe.Role.SIDE).count(),
        known=list(known[:MOST_LISTED]),
        # The only failure of an import that stopped is the job's own message.
        failed=[] if job.stopped and len(failed) == 1 else failed,
        # As they stand now, so that one that has been settled is no longer shown.
        doubts=doubts_in(added)[:MOST_LISTED],
    )


def doubts_in(recipes: QuerySet[Recipe]) -> list[UnplacedText]:
    unverified = recipes.exclude(unrecognized=[]).order_by("title", "id")
    return [
        UnplacedText(recipe_id, title, line)
        for recipe_id, title, lines in unverified.values_list("id", "title", "unrecognized")
        for line in lines
        if is_unlisted(line)
    ]
