"""Undoes the printer's line breaks, so that each ingredient and each step is one line again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Literal

from recipes.foods import load_catalogue, word_key
from recipes.importing.formats.text_parts import part_named
from recipes.importing.paper import signs
from recipes.importing.paper.rows import Row
from recipes.importing.recipe_words import any_of
from recipes.importing.values import STEP_NUMBER

Kind = Literal["title", "label", "prose", "item"]
_MOST_ROWS = 40
_FAR = 1.9


@dataclass(frozen=True)
class Paragraph:
    kind: Kind
    text: str
    first: Row
    last: Row


def paragraphs_of(rows: Sequence[Row]) -> Iterator[Paragraph]:
    at, is_in_method = 0, False
    while at < len(rows):
        kind, taken = _first_paragraph(rows[at : at + _MOST_ROWS], is_in_method=is_in_method)
        text = _text_of(taken)
        yield Paragraph(
            kind, signs.with_dotted_number(text) if kind == "prose" else text, taken[0], taken[-1]
        )
        part = part_named(text)
        if kind == "title" or part or signs.is_measured_food(text):
            is_in_method = bool(part and not part["ingredients"]) or (is_in_method and kind == "prose")
        at += len(taken)


def _first_paragraph(rows: Sequence[Row], *, is_in_method: bool) -> tuple[Kind, Sequence[Row]]:
    def rows_while(goes_on: Callable[[Sequence[Row], Row], bool]) -> Sequence[Row]:
        return rows[: next((at for at in range(1, len(rows)) if not goes_on(rows[:at], rows[at])), len(rows))]

    if rows[0].is_title:
        return "title", rows_while(_continues_title)
    if signs.is_label(rows[0].text):
        return "label", rows[:1]
    prose = rows_while(_continues_prose)
    if _is_prose(_text_of(prose), is_in_method=is_in_method):
        return "prose", prose
    return "item", rows_while(_continues_item)


def _is_prose(text: str, *, is_in_method: bool) -> bool:
    dotted = signs.with_dotted_number(text)
    if signs.has_amount(dotted):
        return False
    if is_in_method or STEP_NUMBER.match(text):
        return True
    words = dotted.partition(" ")[2] if dotted != text else text
    return (signs.ends_a_sentence(words) and len(words.split()) > 3) or signs.is_an_order(words)


def _continues_title(title: Sequence[Row], row: Row) -> bool:
    return (
        row.is_title
        and row.page == title[-1].page
        and abs(row.box.top - title[-1].box.bottom) < row.box.height
    )


def _continues_prose(prose: Sequence[Row], row: Row) -> bool:
    last = prose[-1]
    if row.is_title or row.is_bulleted or row.drop > _FAR:
        return False
    has_ended = signs.ends_a_sentence(last.text) or last.text.endswith(":")
    if signs.is_unfinished(last.text) or (row.text[0].islower() and not has_ended and _is_long(last)):
        return True
    if _starts_something(row.text) or row.stands_apart or not _is_full(last, row, last.column_edge):
        return False
    if signs.is_label(_text_of(prose)):
        return False  # "Cook time" above "40 mins", beside other such pairs.
    if not has_ended:
        return not (signs.is_an_order(row.text) or (row.starts_column and signs.is_measured_food(row.text)))
    if signs.has_amount(row.text):
        return False
    # In a numbered step, every row but the first may be indented.
    is_marked = prose[0].is_bulleted or _starts_something(prose[0].text)
    return is_marked or not (row.starts_column or _is_indented(row, last))


def _continues_item(item: Sequence[Row], row: Row) -> bool:
    last, text = item[-1], _text_of(item)
    if row.is_title or row.is_bulleted or row.drop > _FAR or text.endswith(":"):
        return False
    is_in_brackets = text.count("(") > text.count(")")
    is_full = _is_full(last, row, last.block_edge)
    if is_in_brackets and row.text.count(")") > row.text.count("("):
        return True
    if signs.is_unfinished(text) and (is_full or not signs.is_measured_food(row.text)):
        return True
    if row.starts_column and not row.text[0].islower():
        return False
    if row.stands_apart or _starts_something(row.text) or signs.is_measured_food(row.text):
        return False
    if text.endswith(",") or row.text.startswith("("):
        return True
    is_indented = not row.starts_column and _is_indented(row, item[0])
    # A deeper indent may be a food with nothing in the column of amounts.
    is_hanging = is_indented and row.box.left - item[0].box.left < 2 * row.box.height
    if is_full and (is_hanging or is_in_brackets):
        return True
    return (is_indented or is_full) and _is_one_ingredient(text, row.text)


def _is_one_ingredient(start: str, rest: str) -> bool:
    """ "2 tbsp olive" and "oil" are. "1 tsp cumin" and "salt" are not."""
    before, after = signs.foods_in(start), signs.foods_in(rest)
    if signs.has_amount(rest):
        return bool(re.match(r"\S+ ?(?:cm|mm|in(?:ch)?|min(?:ute)?s?|hours?)\b", rest))
    if rest[0].isupper() and before and not after:
        return False  # A heading.
    if any_of("unfinished").match(rest) and rest[0].islower() and not re.match("an? ", rest):
        return True
    if not before:
        return signs.has_amount(start) or rest[0].islower()
    return len(signs.foods_in(f"{start} {rest}")) < len({*before, *after}) or not after


def _starts_something(text: str) -> bool:
    is_label = text[0].isupper() and (signs.is_label(text) or bool(part_named(text)))
    return is_label or bool(STEP_NUMBER.match(signs.with_dotted_number(text)))


def _is_full(row: Row, below: Row, edge: float) -> bool:
    """Whether the first word below would not have fitted, give or take a letter or two."""
    return row.box.right + (len(below.text.split()[0]) + 3) * row.box.letter_width > edge


def _is_long(row: Row) -> bool:
    return row.box.width > 0.6 * (row.column_edge - row.box.left)


def _is_indented(row: Row, above: Row) -> bool:
    return row.box.left - above.box.left > 0.4 * row.box.height


def _text_of(rows: Sequence[Row]) -> str:
    return reduce(_run_on, (row.text for row in rows))


def _run_on(text: str, more: str) -> str:
    broken = re.search(r"([^\W\d_]+)-$", text)
    if not broken:
        return f"{text}{more}" if re.search(r"\d[-–/]$", text) else f"{text} {more}"
    # "Stir-fry" keeps its hyphen, and "toma-toes" does not.
    halves = (broken[1].lower(), *re.findall(r"^[a-z]+", more))
    known = load_catalogue().name_words
    is_compound = word_key("".join(halves)) not in known and word_key(halves[0]) in known
    return f"{text}{more}" if is_compound or not more[0].islower() else f"{text[:-1]}{more}"
