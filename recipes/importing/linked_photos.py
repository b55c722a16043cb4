"""The job that fetches the photos which imported files only link to. A household's go one at a time."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic, sleep

from django.conf import settings
from django.db.models import QuerySet

from mealplanner.database import release_connection
from mealplanner.errors import Refusal
from mealplanner.households.models import Household
from mealplanner.jobs.lease import Lease
from mealplanner.jobs.queue import enqueue_unless_queued
from mealplanner.outbound.guard import Barred, Unreachable, is_allowed, read_address
from recipes.importing.found import storable
from recipes.importing.web.fetch import request_photo
from recipes.library.photos import LARGE, Prints, develop, keep_prints, longer_side, prints_of
from recipes.models import Recipe, WantedPhoto

KIND = "photos"
# Between two requests to one host. It doubles each time that the host refuses or does not answer.
PAUSE_SECONDS = 1.0
MOST_FAILURES = 5  # In a row. Then the host's other photos are given up.


def want_photos(links: Iterable[tuple[Recipe, str]], *, household: Household, user_agent: str) -> None:
    wanted = []
    for recipe, url in links:
        with suppress(Barred):
            address = read_address(storable(url))
            if is_allowed(address.host) or not settings.OFFLINE:
                wanted.append(
                    WantedPhoto(recipe=recipe, url=address.url, host=address.host, user_agent=user_agent)
                )
    if wanted:
        WantedPhoto.objects.bulk_create(wanted)
        enqueue_unless_queued(KIND, household=household)


@dataclass
class _Host:
    free_at: float = 0
    failures: int = 0


def fetch_linked_photos(lease: Lease) -> None:
    if lease.has_elder():
        lease.postpone(5)
        return
    waiting = WantedPhoto.objects.filter(recipe__household=lease.job.household_id)
    hosts: dict[str, _Host] = {}
    tried = kept = 0
    while names := set(waiting.values_list("host", flat=True).distinct()):
        name = min(names, key=lambda name: hosts.setdefault(name, _Host()).free_at)
        kept += _try_next(lease, waiting.filter(host=name), hosts[name])
        tried += 1
        lease.progress("Fetching photos", done=tried)
    lease.finish(f"Fetched {kept} of {tried} photos")


def _try_next(lease: Lease, waiting: QuerySet[WantedPhoto], host: _Host) -> bool:
    """Whether a recipe got a better photo."""
    wanted = waiting.select_related("recipe").order_by("pk").first()
    if wanted is None:
        return False
    present = prints_of(wanted.recipe)
    side = longer_side(present) if present else 0
    fetched = _fetch(wanted, host) if side < LARGE else None
    with lease.fenced():
        # A person's change takes this lock too, and deletes the row.
        recipe = Recipe.objects.select_for_update(no_key=True).filter(id=wanted.pk).first()
        is_still_wanted, _ = waiting.filter(pk=wanted.pk).delete()
        if host.failures >= MOST_FAILURES:
            waiting.delete()
        if recipe and is_still_wanted and fetched and longer_side(fetched) > side:
            keep_prints(recipe, fetched)
            return True
    return False


def _fetch(wanted: WantedPhoto, host: _Host) -> Prints | None:
    release_connection()
    sleep(max(0, host.free_at - monotonic()))
    try:
        prints = develop(request_photo(wanted.url, user_agent=wanted.user_agent))
    except Refusal as refusal:
        prints, has_failed = None, isinstance(refusal, Unreachable)
    else:
        has_failed = False
    host.failures = host.failures + 1 if has_failed else 0
    host.free_at = monotonic() + PAUSE_SECONDS * 2**host.failures
    return prints
