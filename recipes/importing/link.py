"""A recipe from a link or from text, by the surest reader that can find it. Runs in a job."""

import hashlib
from dataclasses import replace

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease
from mealplanner.llm import has_model
from mealplanner.outbound.guard import read_address
from recipes.importing.formats.detection import entries_pasted
from recipes.importing.formats.entry import FileEntry
from recipes.importing.found import Found, Unreadable
from recipes.importing.model_reading import read_with_model
from recipes.importing.web.fetch import Page, fetch_page, fetch_photo
from recipes.importing.web.page import ManyRecipes, read_page, web_address
from recipes.importing.web.user_agent import user_agent_for


def recipe_at(lease: Lease, url: str, *, html: str | None = None) -> Found:
    """Fetches the page unless `html` is given. Any failure is a Refusal with a sentence to show."""
    if url or html is None:
        read_address(url)
    release_connection()
    user_agent = user_agent_for(lease.job)
    page = fetch_page(url, user_agent=user_agent) if html is None else Page(url, html)
    try:
        found = read_page(page.html, page.url)
    except Unreadable as fault:
        if isinstance(fault, ManyRecipes) or not has_model():
            raise
        found = _from_its_text(lease, page)
    return _with_photo(found, user_agent)


def _with_photo(found: Found, user_agent: str) -> Found:
    """When Mealplanner is offline, the guard lets no request for a public host out."""
    if found.photo or not found.photo_url:
        return found
    release_connection()
    return replace(found, photo=fetch_photo(found.photo_url, user_agent=user_agent), photo_url="")


def recipes_in_text(lease: Lease, text: str) -> list[FileEntry]:
    """Pasted text, in any format that a file may have. The model reads what code cannot."""
    return entries_pasted(text) or [FileEntry.of(_by_the_model(lease, text))]


def recipe_in_text(lease: Lease, text: str) -> Found:
    return recipes_in_text(lease, text)[0].read()


def _by_the_model(lease: Lease, text: str) -> Found:
    rows = [row.strip() for row in text.splitlines() if row.strip()]
    if not rows or not has_model():
        raise Unreadable("No recipe was found in the text. Put “Ingredients” and “Method” above those parts.")
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()
    return read_with_model(lease, "\n".join(rows), subject=digest)


def _from_its_text(lease: Lease, page: Page) -> Found:
    from recipes.importing.web import markup

    document = markup.parsed(page.html)
    if not (text := markup.text_of(document)):
        raise Unreadable("The page has no text until a browser runs it. Use the bookmarklet, or paste it.")
    return replace(
        read_with_model(lease, text, title=markup.headline(document), subject=page.url, is_page=True),
        source_url=page.url,
        photo_url=web_address(markup.meta(document, "og:image"), base=page.url),
    )
