"""A recipe's notes on its page, which structured data leaves out. The post and its comments are not notes."""

import re
from copy import deepcopy
from itertools import dropwhile, takewhile

from lxml.html import HtmlElement

from recipes.importing.card_buttons import without_buttons
from recipes.importing.recipe_words import any_of, ends_the_recipe
from recipes.importing.values import STEP_NUMBER, one_line
from recipes.importing.web.blocks import ASIDE, HEADINGS, INGREDIENTS, METHOD, NOTES, Block
from recipes.importing.web.markup import is_an_advert, text_of

# The classes of WP Recipe Maker, Tasty Recipes, Mediavine Create, EasyRecipe, Zip Recipes and their like.
_CARD = re.compile(r"(?<!\S)(?:wprm-recipe-container|tasty-recipes|mv-create-card|easyrecipe)(?!\S)")
_NOTES_BOX = re.compile(
    r"(?:recipes?|card|create|\bers|\bdr|zrdn-element)[-_]*(?:notes?|tips)(?:[-_]+(?:container|section))?(?!\S)",
    re.I,
)
_NOT_THE_COOKS = re.compile(r"comment|review|private|(?<![a-z])user", re.I)
_NOT_A_NOTE = re.compile(r"nutrition-label|newsletter|social|share-", re.I)
_NOTES_HEADING = re.compile(
    rf"{NOTES.pattern}"
    r"(?:(?:and|for) [\w ]{1,25}|tips|notes|tricks|variations|substitutions|suggestions)?\W*",
    re.I,
)
_ANY_TIPS = re.compile(rf"{_NOTES_HEADING.pattern}|(?:[\w-]+ ){{1,2}}(?:notes|tips)\W*", re.I)
_MOST_HEADINGS = 5


def notes_boxes(page: HtmlElement) -> list[HtmlElement]:
    marked = page.xpath("/descendant::*/@class[contains(., 'ote') or contains(., 'tips')]/..")
    return [box for box in marked if _NOTES_BOX.search(box.get("class")) and not _is_the_readers(box)]


def card_notes(boxes: list[HtmlElement], listed: HtmlElement | None) -> list[str]:
    """`listed` is a line of the recipe's list, which tells its card from any other."""
    card = _card_of(listed)
    for box in boxes[:20]:
        if card is None or card in box.iterancestors():
            beside = [other for other in boxes if other.getparent() is box.getparent()]
            if rows := _rows(beside):
                return rows
    return []


def headed_notes(blocks: list[Block], listed: HtmlElement | None) -> list[str]:
    """What stands under "Notes" or "Tips", on the recipe's card or else below its list."""
    card = _card_of(listed)
    start = next((at for at, block in enumerate(blocks) if block.element is listed), None)
    if card is not None:
        inside = set(card.iter())
        blocks = [block for block in blocks if block.element in inside]
    elif start is not None:
        blocks = list(takewhile(lambda b: b.kind != "heading" or not ends_the_recipe(b.text), blocks[start:]))
    # Above the list, "Beef Tips" may be the dish.
    below = set() if start is None else set(dropwhile(lambda block: block.element is not listed, blocks))
    named = [
        block.element
        for block in blocks
        if block.kind == "heading"
        and (_ANY_TIPS if block in below else _NOTES_HEADING).fullmatch(block.text)
        and not _is_the_readers(block.element)
    ]
    # With no list to go by, only the last is likely to be the recipe's.
    named = named[-1:] if start is None else named[:_MOST_HEADINGS]
    sections = [_rows(_under(heading)) for heading in named]
    rows = [row for section in sections if not any(map(_asks_readers, section)) for row in section]
    return list(dict.fromkeys(rows))


def _card_of(listed: HtmlElement | None) -> HtmlElement | None:
    around = () if listed is None else listed.iterancestors()
    return next((each for each in around if _CARD.search(each.get("class", ""))), None)


def _is_the_readers(element: HtmlElement) -> bool:
    around = takewhile(
        lambda each: each.tag not in ("body", "main", "article"), [element, *element.iterancestors()]
    )
    return any(_NOT_THE_COOKS.search(f"{each.get('class', '')} {each.get('id', '')}") for each in around)


def _asks_readers(row: str) -> bool:
    return len(row) < 80 and bool(any_of("readers_notes").search(row))


def _under(heading: HtmlElement) -> list[HtmlElement]:
    # A heading may have a wrapper of its own, with an icon or as the summary of a fold.
    top = heading
    while top.getparent() is not None and text_of(top.getparent()) == text_of(heading):
        top = top.getparent()
    below = (each for each in top.itersiblings() if isinstance(each.tag, str))
    return list(takewhile(lambda each: not _starts_another_part(each, heading), below))


def _starts_another_part(element: HtmlElement, heading: HtmlElement) -> bool:
    first = text_of(element).partition("\n")[0]
    if INGREDIENTS.fullmatch(first) or METHOD.fullmatch(first) or ends_the_recipe(first):
        return True
    if (
        ASIDE.fullmatch(first)
        or first.lower().startswith("nutrition")
        or element.tag in ("footer", "aside", "form")
    ):
        return True
    # "h2" sorts before "h3", and both before the "p" of a bold paragraph.
    return any(inner.tag <= heading.tag for inner in element.iter(*HEADINGS))


def _rows(elements: list[HtmlElement]) -> list[str]:
    texts = [text_of(_as_read(element)) for element in elements if not _is_no_note(element)]
    rows = [without_buttons(one_line(row)) for text in texts for row in text.split("\n")]
    return [row for row in rows if row and not _NOTES_HEADING.fullmatch(row)]


def _is_no_note(element: HtmlElement) -> bool:
    return (
        element.tag == "form" or is_an_advert(element) or bool(_NOT_A_NOTE.search(element.get("class", "")))
    )


def _as_read(element: HtmlElement) -> HtmlElement:
    """A copy without adverts, and with the numbers that a browser would draw."""
    copy = deepcopy(element)
    for inner in list(copy.iterdescendants("div", "aside", "ins", "form", "p", "span")):
        if _is_no_note(inner):
            inner.drop_tree()
        elif inner.tag == "span" and re.search(r"display: ?block", inner.get("style", "")):
            inner.tag = "div"
    for numbered in copy.iter("ol"):
        start = numbered.get("start", "")
        items = [item for item in numbered.iterchildren("li") if text_of(item)]
        for number, item in enumerate(items, int(start) if re.fullmatch(r"[0-9]{1,3}", start) else 1):
            _write_number(item, number)
    return copy


def _write_number(item: HtmlElement, number: int) -> None:
    if STEP_NUMBER.match(text_of(item)):
        return
    while not (item.text or "").strip() and len(item) and item[0].tag in ("p", "div"):
        item = item[0]
    item.text = f"{number}. {item.text or ''}"
