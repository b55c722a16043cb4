"""Finding the one recipe in a web page. Nothing here reaches the network or the model."""

import re
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

from mealplanner.errors import TooLarge
from recipes.importing.found import Found, Unreadable
from recipes.importing.limits import LARGEST_TEXT, too_long
from recipes.importing.raised_text import levelled
from recipes.importing.schema_org import read_recipe, recipes_in, types_in, without_parts
from recipes.importing.sub_recipes import belongs_to, with_part
from recipes.importing.web.comparing import together
from recipes.importing.web.scrapers import scraped

if TYPE_CHECKING:
    from lxml.html import HtmlElement

_LISTINGS = {"collectionpage", "searchresultspage"}
# "25 Easy Weeknight Dinners", but not "15 Minute Noodles" or "3 Ingredient Cookies".
_ROUND_UP = re.compile(
    r"^(?:the |our |my )?(?:top |best )?\d{1,3}\+? (?!-|min|hour|ingredient|layer|bean|cheese|spice)"
    r".*\b(?:recipes|ideas|dinners|meals|dishes|ways|desserts|lunches|breakfasts)\b",
    re.I,
)
_ALIKE = 0.75


class ManyRecipes(Unreadable):
    """A round-up or a category page."""

    code = "many_recipes"

    def __init__(self) -> None:
        super().__init__("This page lists several recipes. Open the one you want and use its address.")


def read_page(html: str, url: str, *, site_scrapers: bool = True) -> Found:
    """`url` may be empty, as for a saved file. Raises Unreadable."""
    from recipes.importing.web import markup
    from recipes.importing.web.on_show import with_what_is_shown

    if len(html) > LARGEST_TEXT:
        raise TooLarge(too_long())
    html = levelled(html)
    page = markup.parsed(html)
    url = url or _own_address(page) or markup.meta(page, "og:url")
    headline, data = markup.headline(page), markup.json_ld(page)
    nodes = recipes_in(data) + without_parts(markup.microdata(page))
    stated = _described(nodes, headline)
    complete = [recipe for recipe in stated if recipe.ingredients]
    listing = bool(_ROUND_UP.match(headline) or types_in(data) & _LISTINGS)
    # On some sites the first heading is the site's name.
    if not listing and all(_likeness(recipe.title, headline) < _ALIKE for recipe in stated) and stated:
        headline = markup.tab_title(page) or headline
        listing = bool(_ROUND_UP.match(headline))
    described = _the_one(complete or stated, headline, url, listing=listing)
    by_site = scraped(html, url) if site_scrapers and url else None
    if by_site and described:
        by_site = _without_misreadings(by_site, described, nodes)
    found = with_what_is_shown(together(by_site, described), page)
    # Without a recipe of its own in its data, a listing's teasers can pass for ingredients.
    if not complete and (listing or (not found.ingredients and len(stated) > 1)):
        raise ManyRecipes
    if not found.ingredients:
        raise Unreadable("No recipe was found on this page. If it shows one, paste its text instead.")
    for other in complete:
        if other is not described and _is_on_this_page(other, url) and belongs_to(found, other):
            found = with_part(found, other)
    half = len(found.steps) // 2
    return replace(
        found,
        # Some pages hold the method twice, once for phones.
        steps=found.steps[:half] if half > 1 and found.steps[:half] == found.steps[half:] else found.steps,
        title=found.title or headline or "Untitled recipe",
        reads_description=False,
        source_url=web_address(url) or found.source_url,
        photo_url=web_address(found.photo_url or markup.meta(page, "og:image"), base=url),
    )


def web_address(link: str, *, base: str = "") -> str:
    """The link in full if it is an http(s) one, or else nothing."""
    with suppress(ValueError):
        parts = urlsplit(full := urljoin(base, link))
        if link and parts.scheme in ("http", "https") and parts.hostname:
            return full
    return ""


def _own_address(page: "HtmlElement") -> str:
    return web_address(page.xpath("string(//link[@rel='canonical']/@href)"))


def _described(nodes: list[dict[str, Any]], headline: str) -> list[Found]:
    """Each recipe once, though a page may describe it several times, a part in each."""
    by_title: dict[str, Found] = {}
    for node in nodes[:200]:
        with suppress(Unreadable):
            recipe = read_recipe(node if node.get("name") else {"headline": headline} | node)
            recipe = replace(recipe, ingredients=tuple(map(_tidied, recipe.ingredients)))
            key = next(
                (key for key, other in by_title.items() if other.ingredients == recipe.ingredients != ()),
                _key(recipe.title),
            )
            by_title[key] = together(by_title.get(key), recipe)
    return list(by_title.values())


def _the_one(recipes: list[Found], headline: str, url: str, *, listing: bool) -> Found | None:
    """The recipe that the page is about. Others may be its sauce, or teasers for other pages."""
    if not recipes:
        return None
    best = max(recipes, key=lambda recipe: _likeness(recipe.title, headline))
    if not best.ingredients:
        return best if len(recipes) == 1 else None
    likeness = _likeness(best.title, headline)
    if listing and (len(recipes) > 1 or likeness < _ALIKE):
        raise ManyRecipes
    if len(recipes) == 1 or likeness >= _ALIKE:
        return best
    here = [recipe for recipe in recipes if url and recipe.source_url.rstrip("/") == url.rstrip("/")]
    if len(here) != 1 and len(recipes) > 2:
        raise ManyRecipes
    return (here or recipes)[0]


def _without_misreadings(by_site: Found, described: Found, nodes: list[dict[str, Any]]) -> Found:
    """The scrapers' library reads "1 loaf (12 slices)" as one serving, and drops a raised fraction's tags."""
    if any(node.get("recipeYield") for node in nodes):
        by_site = replace(by_site, servings=None, description=described.description or by_site.description)
    if any(re.search(r"(?i)(?:<|lt;)sup\b", str(node.get("recipeIngredient"))) for node in nodes):
        by_site = replace(by_site, ingredients=described.ingredients or by_site.ingredients)
    return by_site


def _is_on_this_page(recipe: Found, url: str) -> bool:
    return recipe.source_url.partition("#")[0].rstrip("/") in ("", url.partition("#")[0].rstrip("/"))


def _key(title: str) -> str:
    return " ".join(re.findall(r"\w+", title[:200].lower()))


def _likeness(title: str, headline: str) -> float:
    title, headline = _key(title), _key(headline)
    within = title and headline.startswith(title) and len(title) * 3 > len(headline)
    return max(SequenceMatcher(None, title, headline).ratio(), _ALIKE if within else 0)


def _tidied(line: str) -> str:
    """Without a bullet, or the second pair of brackets that recipe plug-ins put around a note."""
    return re.sub(r"\((\([^()]*\))\)", r"\1", re.sub(r"^[-–•*▢] +", "", line))
