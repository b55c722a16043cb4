"""Fetching a recipe's page and its photo, through the address guard."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass, field

import webencodings

from mealplanner.errors import Refusal
from mealplanner.outbound.guard import Unreachable, read_address
from mealplanner.outbound.session import Session
from recipes.importing.found import Unreadable

PAGE_SECONDS = 15
PHOTO_SECONDS = 8
LARGEST_PHOTO = 10 * 1024 * 1024
_WAY_ROUND = "Open the page in your browser, then use the bookmarklet or paste the recipe’s text."
_AGENT = {"user-agent": "Mozilla/5.0 (compatible; Mealplanner)"}
_MARKS = {codecs.BOM_UTF8: "utf-8-sig", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_CHARSET = r"""(?:charset|encoding)\s*=\s*["']?\s*([\w.:-]+)"""


class SiteRefused(Unreachable):
    """The site is up, but turns servers away. A browser may still get the page."""

    code = "site_refused"


@dataclass(frozen=True)
class Page:
    url: str  # After redirects.
    html: str = field(repr=False)


def fetch_page(url: str, *, seconds: float | None = None) -> Page:
    """Any failure is a Refusal that says what happened and what to try."""
    accept = {"accept": "text/html,application/xhtml+xml,*/*;q=0.5", "accept-language": "en,*;q=0.5"}
    try:
        with Session(seconds=seconds or PAGE_SECONDS) as session:
            answer = session.request("GET", url, headers=_AGENT | accept)
    except Unreachable as fault:
        raise Unreachable(f"{fault.message} If the page opens in your browser, paste its text.") from None
    host, status = read_address(answer.url).host, answer.status
    if status in (401, 402, 403, 406, 429, 451) or "cf-mitigated" in answer.headers:
        raise SiteRefused(f"{host} refused to send the page to Mealplanner (HTTP {status}). {_WAY_ROUND}")
    if status in (404, 410):
        raise Unreadable(f"{host} has no page at that address (HTTP {status}). Check the link.")
    if status not in (200, 203):
        raise Unreachable(f"{host} could not send the page (HTTP {status}). Try later, or paste its text.")
    content_type = answer.headers.get("content-type", "")
    html = decoded(answer.body, content_type)
    kind = content_type.partition(";")[0].strip().lower()
    if "html" not in kind and not re.match(
        r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|head|!--)", html, re.I
    ):
        named = f" ({kind[:60]})" if kind else ""
        raise Unreadable(
            f"That address gives a file{named}, not a web page. Paste the recipe’s text instead."
        )
    return Page(answer.url, html)


def fetch_photo(url: str) -> bytes | None:
    """None if it cannot be had, for any reason: a recipe is worth keeping without its photo."""
    headers = _AGENT | {"accept": "image/jpeg,image/webp,image/png,image/*;q=0.5"}
    with suppress(Refusal), Session(seconds=PHOTO_SECONDS) as session:
        answer = session.request("GET", url, headers=headers, most_bytes=LARGEST_PHOTO)
        if answer.status == 200 and answer.body:
            return answer.body
    return None


def decoded(body: bytes, content_type: str = "") -> str:
    """By its byte-order mark, else the header's charset, else the page's own, as a browser does."""
    for mark, name in _MARKS.items():
        if body.startswith(mark):
            return body.decode(name, "replace")
    head = re.sub(r"<!--.*?(-->|$)", "", body[:32_768].decode("latin-1"), flags=re.S)
    in_page = re.findall(rf"<(?:meta|\?xml)[^<>]*?{_CHARSET}", head, re.I)
    # A tag that could be read as ASCII is not in UTF-16, whatever it says.
    labels = re.findall(_CHARSET, content_type, re.I) + [name for name in in_page if "16" not in name]
    encoding = next(filter(None, map(webencodings.lookup, labels)), None)
    if encoding is None or encoding.name in ("utf-8", "windows-1252"):
        # Servers often give these two for each other. Valid UTF-8 is hardly ever anything else.
        text = body.decode("utf-8", "replace")
        damaged = text.count("\ufffd")
        sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
        return text if sound >= damaged else body.decode("cp1252", "replace")
    return str(encoding.codec_info.decode(body, "replace")[0])
