"""Visits search results side by side, to see which hold one real recipe. No thread here uses the database."""

import json
import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cache
from importlib import import_module
from typing import Any

from groceries.models.discovery import Hit
from mealplanner.errors import Refusal
from mealplanner.outbound.guard import Unreachable
from recipes.importing.found import Found, FoundStep, storable
from recipes.importing.saving import content_of
from recipes.importing.unplaced_text import accounted_for
from recipes.importing.web.fetch import fetch_page, fetch_photo
from recipes.importing.web.page import read_page
from recipes.library.photos import Prints, develop

log = logging.getLogger(__name__)

# With enough recipes in hand, a better-ranked page that is still loading gets this much longer.
GRACE_SECONDS = 1.5


@dataclass(frozen=True)
class Visit:
    """With neither a recipe nor a refusal, the link was dead or its page was no recipe."""

    hit: Hit
    found: Found | None = None
    prints: Prints | None = None
    refusal: str = ""


@cache
def load_readers() -> None:
    """The site scrapers take over a second to import, which can be spent while the search is out."""
    threading.Thread(target=import_module, args=["recipe_scrapers"], daemon=True).start()


def visit_all(hits: Sequence[Hit], *, wanted: int, known: Sequence[Found], user_agent: str) -> list[Visit]:
    """Those that ended, in the order of the hits. A recipe that is known, or came before, is left out."""
    pool = ThreadPoolExecutor(len(hits), thread_name_prefix="visit")
    futures = [pool.submit(visit, hit, user_agent) for hit in hits]
    pool.shutdown(wait=False)
    pending, deadline = set(futures), None
    while True:
        seconds = None if deadline is None else max(deadline - time.monotonic(), 0)
        ended, pending = wait(pending, seconds, FIRST_COMPLETED)
        visits = _distinct([future.result() for future in futures if future not in pending], known)
        recipes = [each for each in visits if each.found]
        if not (pending and ended):
            return visits
        if len(recipes) >= wanted:
            if pending.isdisjoint(futures[: hits.index(recipes[wanted - 1].hit)]):
                return visits
            deadline = deadline or time.monotonic() + GRACE_SECONDS


def visit(hit: Hit, user_agent: str) -> Visit:
    try:
        page = fetch_page(hit.url, user_agent=user_agent)
        found = accounted_for(read_page(page.html, page.url))
        content_of(found)  # What the library would refuse is no option.
        photo = fetch_photo(found.photo_url, user_agent=user_agent) if found.photo_url else None
        return Visit(hit, found, prints_from(photo))
    except Unreachable as refusal:
        return Visit(hit, refusal=refusal.message)
    except Refusal:
        return Visit(hit)
    except Exception:
        # One stranger's page must not cost the others.
        log.exception("A search result could not be read.")
        return Visit(hit)


def prints_from(photo: bytes | None) -> Prints | None:
    with suppress(Refusal):
        return develop(photo) if photo else None
    return None


def frozen(found: Found) -> dict[str, Any]:
    """As JSON that Postgres can store."""

    def cleaned(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: cleaned(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [cleaned(inner) for inner in value]
        return storable(value) if isinstance(value, str) else value

    return cleaned(json.loads(json.dumps(asdict(replace(found, photo=None)))))


def thawed(data: Any) -> Found:
    fields: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in data.items()}
    return Found(**fields | {"steps": tuple(FoundStep(**step) for step in data["steps"])})


def _distinct(visits: Sequence[Visit], known: Sequence[Found]) -> list[Visit]:
    """A print view or a syndicated copy is the same recipe at another address."""
    seen, kept = {(found.title.casefold(), found.ingredients) for found in known}, []
    for each in visits:
        if each.found:
            if (key := (each.found.title.casefold(), each.found.ingredients)) in seen:
                continue
            seen.add(key)
        kept.append(each)
    return kept
