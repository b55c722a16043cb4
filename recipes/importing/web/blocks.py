"""A page as the row of headings, list items and paragraphs that a reader sees."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml.html import HtmlElement

from recipes.importing.card_buttons import without_buttons
from recipes.importing.values import one_line
from recipes.importing.web.markup import text_of

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
NUMBER = re.compile(r"[\d¼-¾⅐-⅞]")
INGREDIENTS = re.compile(
    r"(?:the |recipe )?(?:ingr[eé]di[eë]nt\w*|zutaten|(?:what |things )?you(?:.ll| will)? need)\W*", re.I
)
METHOD = re.compile(
    r"(?:the )?(?:method|instructions|directions|steps|procedure|pr[eé]para\w+|zubereitung"
    r"|how to make\b.{0,60})\W*",
    re.I,
)
NOTES = re.compile(
    r"\W*(?:(?:recipe|top|expert|pro|helpful|quick|cooking|baking|kitchen|test|my"
    r"|(?:\w+['’]s|cooks|chefs)) ){0,2}"
    r"(?:notes?|tips?)\b\W*",
    re.I,
)
ASIDE = re.compile(rf"{NOTES.pattern}|nutrition|(?:special |kitchen )?(?:equipment|tools|utensils)", re.I)
# A line or a heading that has only a class to show what it is.
_HEADING_CLASS = re.compile(r"group[-_]+(?:name|title)(?:\s|$)", re.I)
_LINE_CLASS = re.compile(rf"ingredient(?:[-_]+(?:item|row|line))?(?:\s|$)|{_HEADING_CLASS.pattern}", re.I)


class Block(NamedTuple):
    kind: str
    text: str
    element: HtmlElement


def blocks_of(page: HtmlElement) -> list[Block]:
    tags = ("li", "p", "div", "tr", *HEADINGS)
    # What a block holds is read with it.
    passed = {inner for part in page.iter("nav", "footer") for inner in part.iter(*tags)}
    blocks: list[Block] = []
    for element in page.iter(*tags):
        if element not in passed and _is_a_block(element):
            passed.update(element.iter(*tags))
            blocks += _blocks_in(element)
    return blocks


def _is_a_block(element: HtmlElement) -> bool:
    if element.tag in ("div", "tr"):
        return _is_a_line(element) and not any(
            map(_is_a_line, element.iterdescendants("li", "div", *HEADINGS))
        )
    return element.tag != "li" or next(element.iterdescendants("li"), None) is None


def _is_a_line(element: HtmlElement) -> bool:
    return element.tag not in ("div", "tr") or bool(_LINE_CLASS.search(element.get("class", "")))


def _blocks_in(element: HtmlElement) -> Iterator[Block]:
    rows = [row.lstrip("▢☐•*– ").removeprefix("- ") for row in text_of(element).split("\n")]
    is_item = element.tag in ("li", "div", "tr")
    if not is_item and len(rows) > 2 and sum(bool(NUMBER.match(row)) for row in rows) > 1:
        # A list made of line breaks.
        for row in filter(None, rows):
            yield Block("heading" if row.endswith(":") else "item", one_line(row), element)
        return
    text = without_buttons(one_line(" ".join(rows)))
    if not text:
        return
    if is_item:
        is_heading = _HEADING_CLASS.search(element.get("class", "")) or _heads_the_next_items(element, text)
        yield Block("heading" if is_heading else "item", text, element)
    elif element.tag in HEADINGS or text == _bold(element) or (text.endswith(":") and len(text) < 60):
        yield Block("heading", text, element)
    else:
        yield Block("paragraph", text, element)


def _bold(element: HtmlElement) -> str:
    return " ".join("".join(part.text_content() for part in element.iterchildren("strong", "b")).split())


def _heads_the_next_items(item: HtmlElement, text: str) -> bool:
    """A bold item with no amount, above an amount in plain type."""
    below = item.getnext()
    if below is None or below.tag != "li" or NUMBER.search(text) or text != _bold(item):
        return False
    return not _bold(below) and bool(NUMBER.match(below.text_content().strip()))
