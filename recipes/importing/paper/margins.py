"""Takes running heads, page numbers and a browser's date and address off the pages."""

import re
from collections import Counter
from collections.abc import Sequence

from recipes.importing.paper.boxes import Box, in_rows, line_height
from recipes.importing.paper.signs import has_amount, is_amount_alone, is_label
from recipes.importing.paper.titles import titles_among
from recipes.importing.recipe_words import any_of, words_of

_PAGE_NUMBER = re.compile(r"\W*(?:page )?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?\W*", re.I)
_BESIDE_A_NUMBER = re.compile(r"\d{2,3}\W+(\D{3,60})|(\D{3,60})\W\d{1,3}")
_PRINTED_ON = re.compile(r"\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4},? \d{1,2}:\d\d")
_ADDRESS_AND_PAGE = re.compile(r"[a-z]+:\S+ \d{1,3}/\d{1,3}")


def without_margins(pages: Sequence[list[Box]]) -> list[list[Box]]:
    outer = [_outer_rows(boxes) for boxes in pages]
    repeats = Counter(wording for rows in outer for wording in set(map(_wording, rows)))
    kept = []
    for boxes, rows in zip(pages, outer, strict=True):
        titles = titles_among(boxes)
        margins = [row for row in rows if _is_margin(row, titles, is_repeated=repeats[_wording(row)] > 1)]
        kept.append([box for box in boxes if not any(box in row for row in margins)])
    return kept


def _outer_rows(boxes: list[Box]) -> list[list[Box]]:
    """The top and bottom rows, if they stand apart."""
    rows = in_rows(boxes)
    if len(rows) < 2:
        return []
    pairs = ((rows[0], rows[1]), (rows[-1], rows[-2]))
    return [row for row, inner in pairs if abs(row[0].middle - inner[0].middle) > 1.8 * line_height(boxes)]


def _wording(row: list[Box]) -> str:
    return " ".join(word for box in row for word in words_of(box.text))


def _is_margin(row: list[Box], titles: list[Box], *, is_repeated: bool) -> bool:
    texts = [box.text for box in row]
    whole = " ".join(texts)
    if _PRINTED_ON.match(whole) or _ADDRESS_AND_PAGE.fullmatch(whole):
        return True
    if any(box in titles for box in row) or is_label(whole) or whole.endswith("."):
        return False
    if _PAGE_NUMBER.fullmatch(whole) or _is_a_numbered_head(whole):
        return True
    if has_amount(whole) or any(is_amount_alone(text) and not text.isdigit() for text in texts):
        return False
    is_above_the_title = bool(titles) and row[0].bottom < titles[0].top and whole[0].isupper()
    is_near_the_title = is_above_the_title and titles[0].top - row[0].bottom < 6 * titles[0].height
    return len(whole.split()) <= 8 and (is_repeated or is_near_the_title)


def _is_a_numbered_head(text: str) -> bool:
    """ "142 Fish and Shellfish", but not "250 g flour" or "12 eggs"."""
    match = _BESIDE_A_NUMBER.fullmatch(text)
    name = (match[1] or match[2]).strip() if match else ""
    return name[:1].isupper() and len(name.split()) <= 6 and not any_of("printed_units").match(name)
