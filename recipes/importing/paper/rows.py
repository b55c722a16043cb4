"""A page's lines in reading order, each with what its place on the page says about it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from recipes.importing.paper.boxes import Box, Page, line_height
from recipes.importing.paper.columns import columns_of
from recipes.importing.paper.margins import without_margins
from recipes.importing.paper.misreadings import mended, plain
from recipes.importing.paper.pieces import whole_lines
from recipes.importing.paper.signs import BULLET, is_measured_food
from recipes.importing.paper.titles import titles_among

_APART = 1.25


@dataclass(frozen=True)
class Row:
    text: str  # Without its bullet.
    box: Box
    page: int
    is_title: bool
    is_bulleted: bool
    starts_column: bool
    drop: float  # How far it is below the row above, where 1 is the column's usual distance.
    column_edge: float
    block_edge: float  # The right edge of the rows that it is set close with.

    @property
    def stands_apart(self) -> bool:
        return self.drop > _APART


def rows_of(pages: Sequence[Page]) -> list[Row]:
    tidied = [[box for box in _rewritten(page.boxes, plain) if box.text] for page in pages]
    rows = []
    for number, boxes in enumerate(without_margins(tidied)):
        boxes = _rewritten(boxes, mended) if pages[number].by_ocr else boxes
        large = titles_among(boxes)
        titles = whole_lines(large)
        columns = columns_of([*titles, *whole_lines([box for box in boxes if box not in large])], titles)
        rows += _with_title_first(
            [row for column in columns for row in _rows(column, columns, titles, number)]
        )
    return rows


def _rewritten(boxes: list[Box], rewrite: Callable[[str], str]) -> list[Box]:
    return [replace(box, text=rewrite(box.text)) for box in boxes]


def _distances(column: list[Box]) -> list[float]:
    return [lower.middle - upper.middle for upper, lower in pairwise(column)]


def _leading(columns: list[list[Box]], height: float) -> float:
    close = sorted(
        each for column in columns for each in _distances(column) if height / 2 < each < 2.2 * height
    )
    return close[len(close) // 5] if close else height


def _rows(column: list[Box], columns: list[list[Box]], titles: list[Box], page: int) -> Iterator[Row]:
    height, distances = line_height(column), _distances(column)
    # In a column of one-line steps, every distance is a gap.
    usual = min(_leading([column], height), 1.08 * _leading(columns, height))
    # Lines that are side by side have nothing to do with each other.
    drops = [1.0, *(each / usual if each > height / 2 else 2.0 for each in distances)]
    starts = [at for at, drop in enumerate(drops) if not at or drop > _APART]
    edge = max(box.right for box in column)
    for start, end in pairwise([*starts, len(column)]):
        block_edge = max(box.right for box in column[start:end])
        for at, box in enumerate(column[start:end], start):
            bullet = BULLET.match(box.text)
            if text := box.text[bullet.end() :] if bullet else box.text:
                yield Row(text, box, page, box in titles, bool(bullet), not at, drops[at], edge, block_edge)


def _with_title_first(rows: list[Row]) -> list[Row]:
    """A list in a side bar comes before the title, which is over the method."""
    first = next((at for at, row in enumerate(rows) if row.is_title), 0)
    before, after = (sum(is_measured_food(row.text) for row in part) for part in (rows[:first], rows[first:]))
    if (
        before <= 2 * after
        or rows[first].box.top > min(row.box.bottom for row in rows) + 3 * rows[first].box.height
    ):
        return rows
    return sorted(rows, key=lambda row: not row.is_title)
