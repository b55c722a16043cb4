"""The site-by-site readers of the recipe-scrapers library."""

import logging
import threading
import warnings
from inspect import unwrap
from typing import Any

from recipes.importing.found import Found, FoundStep
from recipes.importing.joined_steps import separated
from recipes.importing.schema_org import heading, words_in
from recipes.importing.values import minutes, one_line, plain_text, servings, stated_nutrition

log = logging.getLogger(__name__)
warnings.filterwarnings("ignore", module=r"recipe_scrapers\.")  # They ask for reports of missing fields.
# A scraper's class wraps its own methods when it is first used, which two threads must not do at once.
_building = threading.Lock()


def scraped(html: str, url: str) -> Found | None:
    """What the site's own scraper reads, if it has one. Any field may be empty."""
    # The library loads some 700 modules, which a process that reads no page need not pay for.
    from recipe_scrapers import AbstractScraper, scrape_html, scraper_exists_for

    try:
        if not scraper_exists_for(url):
            return None
        with _building:
            scraper = scrape_html(html, url, online=False)
    except Exception:
        log.debug("The scraper for %s failed.", url, exc_info=True)
        return None

    def read(field: str) -> Any:
        try:
            return getattr(scraper, field)()
        except Exception:  # A site that has changed makes its scraper fail in any way at all.
            return None

    lines = _lines(read("ingredients"))
    if any(line.startswith("{'") for line in lines):
        return None  # The library has printed an object, which our own reader can read.
    grouped: list[str] = []
    # The library's general search for groups is a third of its time, and `shown_list` finds the same.
    has_own_groups = unwrap(type(scraper).ingredient_groups) is not unwrap(AbstractScraper.ingredient_groups)
    for group in (has_own_groups and read("ingredient_groups")) or ():
        name = one_line(group.purpose)
        grouped += [heading(name)] if name and group.ingredients else []
        grouped += _lines(group.ingredients)
    # Groups are matched to lines by likeness, which can put one line in place of another.
    faithful = sorted(line for line in grouped if line in lines) == sorted(lines)
    return Found(
        title=one_line(read("title")),
        ingredients=tuple(grouped if faithful else lines),
        steps=separated(map(FoundStep, plain_text(read("instructions")).split("\n"))),
        description=plain_text(read("description")),
        servings=servings(read("yields")),
        prep_minutes=minutes(read("prep_time")),
        cook_minutes=minutes(read("cook_time")),
        total_minutes=minutes(read("total_time")),
        cuisine=", ".join(words_in(read("cuisine"))),
        categories=words_in(read("category")),
        tags=words_in(read("keywords")),
        nutrition=stated_nutrition(read("nutrients")),
        photo_url=one_line(read("image")),
    )


def _lines(value: Any) -> list[str]:
    return list(filter(None, map(one_line, value))) if isinstance(value, list) else []
