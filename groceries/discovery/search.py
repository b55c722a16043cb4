"""Web search, through the operator's SearXNG or else `ddgs`. Being blocked is never "no results"."""

import ipaddress
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import zip_longest
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from groceries.destinations.interface import one_line
from groceries.models.discovery import Hit
from mealplanner.errors import Refusal
from mealplanner.outbound import guard

SECONDS = 10
MOST_HITS = 20
# Those of ddgs that search the whole web. The rest are encyclopedias, or it has switched them off.
ENGINES = ("duckduckgo", "brave", "mojeek", "yahoo", "startpage")
_SEARXNG_ADVICE = {
    403: ". Its settings must allow the json format",
    429: ". Its limiter allows few JSON searches, so turn that off or put this server in its pass_ip list",
}
# Any engine that is answering has results for this.
_CONTROL = "soup recipe"


class SearchFailed(Refusal):
    code = "search_failed"


def site_of(url: str) -> str:
    return (urlsplit(url).hostname or "").removeprefix("www.")


def is_on(url: str, sites: Iterable[str]) -> bool:
    return any(f".{site_of(url)}".endswith(f".{site}") for site in sites)


def page_key(url: str) -> str:
    """The same for addresses that differ only in scheme, `www.`, a last slash or tracking."""
    parts = urlsplit(url)
    query = [pair for pair in parts.query.split("&") if not pair.startswith(("utm_", "fbclid", "gclid"))]
    return f"{parts.netloc.lower().removeprefix('www.')}{parts.path.rstrip('/')}?{'&'.join(query)}"


def find_recipes(wanted: Sequence[str], *, sites: Sequence[str]) -> tuple[list[Hit], str]:
    """Searches for all at once. The hits, preferred sites first, and what went wrong with any search."""
    queries = [words if "recipe" in words.lower() else f"{words} recipe" for words in wanted]
    if sites:
        on_sites = " OR ".join(f"site:{site}" for site in sites)
        queries = [f"{query} {on_sites}" for query in queries] + queries
    with ThreadPoolExecutor(len(queries)) as pool:
        searches = [pool.submit(search, query) for query in queries]
    answers, trouble = [], ""
    for each in searches:
        try:
            answers.append(each.result())
        except SearchFailed as failure:
            trouble = failure.message
    hits: dict[str, Hit] = {}
    for hit in filter(None, (hit for rank in zip_longest(*answers) for hit in rank)):
        hits.setdefault(page_key(hit.url), hit)
    # Engines take `site:` as a hint at best.
    return sorted(hits.values(), key=lambda hit: not is_on(hit.url, sites)), trouble


def search(query: str) -> list[Hit]:
    rows = _searxng(query) if settings.SEARXNG_URL else _engines(query)
    hits = []
    for url, title, snippet in rows:
        with suppress(guard.Barred):
            address = guard.read_address(one_line(str(url))).url
            hits.append(Hit(address, one_line(str(title or ""))[:200], one_line(str(snippet or ""))[:300]))
    return hits[:MOST_HITS]


def _searxng(query: str) -> list[tuple[Any, Any, Any]]:
    import httpx2

    try:
        _refuse_if_offline(urlsplit(settings.SEARXNG_URL).hostname or "")
        # The address is the operator's own, and so is trusted. Where it redirects to is not.
        answer = httpx2.get(
            f"{settings.SEARXNG_URL.removesuffix('/search')}/search",
            params={"q": query, "format": "json"},
            timeout=SECONDS,
            follow_redirects=False,
            trust_env=False,
        )
    except httpx2.TimeoutException:
        raise _failed(f"SearXNG did not answer within {SECONDS} seconds") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError):
        raise _failed("SearXNG could not be reached. Check MEALPLANNER_SEARXNG_URL") from None
    if answer.status_code != 200:
        hint = _SEARXNG_ADVICE.get(answer.status_code, "")
        raise _failed(f"SearXNG refused the search (HTTP {answer.status_code}){hint}")
    try:
        body = answer.json()
        rows = [row for row in body["results"] if isinstance(row, dict)]
    except (ValueError, KeyError, TypeError):
        raise _failed("SearXNG's answer was not a list of results") from None
    if not rows and body.get("unresponsive_engines"):
        raise _failed("the engines behind SearXNG are blocking it or not answering")
    return [(row.get("url"), row.get("title"), row.get("content")) for row in rows]


def _engines(query: str) -> list[tuple[Any, Any, Any]]:
    """Each engine is asked by itself, because `DDGS.text` raises one error for a block and for no results."""
    if settings.OFFLINE:
        raise _offline()
    from ddgs.engines import ENGINES as KNOWN
    from ddgs.exceptions import DDGSException
    from lxml.etree import LxmlError

    for name in (name for name in ENGINES if name in KNOWN["text"]):
        # lxml raises a ValueError for a page that declares its encoding as XML does.
        with suppress(DDGSException, LxmlError, ValueError):
            engine = KNOWN["text"][name](timeout=SECONDS)
            results = engine.search(query)
            # A challenge page can come as a 200, and then reads as no results.
            if results or (results is not None and engine.search(_CONTROL)):
                return [(result.href, result.title, result.body) for result in results]
    raise _failed("the search engines are blocking this server or cannot be reached")


def _refuse_if_offline(host: str) -> None:
    """A name is not looked up to see whether it is private."""
    if not settings.OFFLINE or host == "localhost" or guard.is_allowed(host):
        return
    with suppress(ValueError):
        if not guard.is_public(ipaddress.ip_address(host)):
            return
    raise _offline()


def _offline() -> SearchFailed:
    return SearchFailed(
        "Mealplanner is set to stay offline (MEALPLANNER_OFFLINE), so the web was not searched. "
        "A SearXNG on your own network can be listed in MEALPLANNER_ALLOW_PRIVATE_HOSTS."
    )


def _failed(cause: str) -> SearchFailed:
    return SearchFailed(f"Search is not working just now: {cause}. Try again later, or give a recipe's link.")
