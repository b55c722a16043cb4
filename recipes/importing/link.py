"""A recipe from a link or from text, by the surest reader that can find it. Runs in a job."""

import hashlib
import re
from dataclasses import replace

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease
from mealplanner.llm import has_model
from mealplanner.outbound.guard import read_address
from recipes.importing.fetch import Page, fetch_page, fetch_photo
from recipes.importing.found import Found, Unreadable
from recipes.importing.model_reading import read_with_model
from recipes.importing.page import ManyRecipes, read_page, web_address


def recipe_at(lease: Lease, url: str, *, html: str | None = None) -> Found:
    """Fetches the page unless `html` is given. Any failure is a Refusal with a sentence to show."""
    url = url.strip()
    if re.match(r"([\w-]+\.)+[a-z]{2,}(/|$)", url[:300], re.I):
        url = f"https://{url}"
    if url or html is None:
        read_address(url)
    release_connection()
    page = fetch_page(url) if html is None else Page(url, html)
    try:
        found = read_page(page.html, page.url)
    except Unreadable as fault:
        if isinstance(fault, ManyRecipes) or not has_model():
            raise
        found = _from_its_text(lease, page)
    return _with_photo(found)


def _with_photo(found: Found) -> Found:
    """When Mealplanner is offline, the guard lets no request for a public host out."""
    if found.photo or not found.photo_url:
        return found
    release_connection()
    return replace(found, photo=fetch_photo(found.photo_url))


def recipe_in_text(lease: Lease, text: str) -> Found:
    from recipes.importing.formats.text import read_text

    fault = Unreadable("No recipe was found in the text. Put “Ingredients” and “Method” above those parts.")
    try:
        if plain := [found for found in read_text(text) if found.ingredients]:
            return plain[0]
    except Unreadable as refusal:
        fault = refusal
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    if not rows or not has_model():
        raise fault
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return read_with_model(lease, "\n".join(rows), subject=digest)


def _from_its_text(lease: Lease, page: Page) -> Found:
    from recipes.importing import markup

    document = markup.parsed(page.html)
    if not (text := markup.text_of(document)):
        raise Unreadable("The page has no text until a browser runs it. Use the bookmarklet, or paste it.")
    return replace(
        read_with_model(lease, text, title=markup.headline(document), subject=page.url),
        source_url=page.url,
        photo_url=web_address(markup.meta(document, "og:image"), base=page.url),
    )
