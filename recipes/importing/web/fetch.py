"""Fetching a recipe's page and its photo, through the address guard."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from mealplanner.errors import Refusal
from mealplanner.outbound.guard import Unreachable, read_address
from mealplanner.outbound.session import Session
from recipes.importing.decoding import page_text
from recipes.importing.found import Unreadable
from recipes.importing.limits import LARGEST_FETCHED_PHOTO
from recipes.importing.web.bot_walls import is_a_bot_wall
from recipes.importing.web.user_agent import OURS

PAGE_SECONDS = 15
PHOTO_SECONDS = 8
_WAY_ROUND = "Open the page in your browser, then use the bookmarklet or paste the recipe’s text."


class SiteRefused(Unreachable):
    """The site is up, but turns servers away. A browser may still get the page."""

    code = "site_refused"


@dataclass(frozen=True)
class Page:
    url: str  # After redirects.
    html: str = field(repr=False)


def fetch_page(url: str, *, user_agent: str = OURS, seconds: float | None = None) -> Page:
    """Any failure is a Refusal that says what happened and what to try."""
    accept = {"accept": "text/html,application/xhtml+xml,*/*;q=0.5", "accept-language": "en,*;q=0.5"}
    try:
        with Session(seconds=seconds or PAGE_SECONDS) as session:
            answer = session.request("GET", url, headers={"user-agent": user_agent} | accept)
    except Unreachable as fault:
        raise Unreachable(f"{fault.message} If the page opens in your browser, paste its text.") from None
    host, status = read_address(answer.url).host, answer.status
    content_type = answer.headers.get("content-type", "")
    html = page_text(answer.body, content_type)
    if status in (401, 402, 403, 406, 429, 451):
        raise SiteRefused(f"{host} refused to send the page to Mealplanner (HTTP {status}). {_WAY_ROUND}")
    if status in (404, 410):
        raise Unreadable(f"{host} has no page at that address (HTTP {status}). Check the link.")
    if is_a_bot_wall(answer.headers, html):
        raise SiteRefused(f"{host} refused to send the page to anything but a browser. {_WAY_ROUND}")
    if status not in (200, 203):
        raise Unreachable(f"{host} could not send the page (HTTP {status}). Try later. {_WAY_ROUND}")
    kind = content_type.partition(";")[0].strip().lower()
    if "html" not in kind and not re.match(
        r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|!--)", html, re.I
    ):
        named = f" ({kind[:60]})" if kind else ""
        raise Unreadable(
            f"That address gives a file{named}, not a web page. Paste the recipe’s text instead."
        )
    return Page(answer.url, html)


def fetch_photo(url: str, *, user_agent: str = OURS) -> bytes | None:
    """None if it cannot be had, for any reason: a recipe is worth keeping without its photo."""
    with suppress(Refusal):
        return request_photo(url, user_agent=user_agent)
    return None


def request_photo(url: str, *, user_agent: str) -> bytes:
    """Raises Unreachable where the fault lies with the site, and another Refusal where with this photo."""
    headers = {"user-agent": user_agent, "accept": "image/jpeg,image/webp,image/png,image/*;q=0.5"}
    with Session(seconds=PHOTO_SECONDS) as session:
        answer = session.request("GET", url, headers=headers, most_bytes=LARGEST_FETCHED_PHOTO)
    if answer.status == 429 or answer.status >= 500:
        raise Unreachable(f"The site could not send the photo (HTTP {answer.status}).")
    # Storage services answer 403 for a file that has gone.
    if answer.status != 200 or not answer.body:
        raise Unreadable(f"There is no photo at that address (HTTP {answer.status}).")
    return answer.body
