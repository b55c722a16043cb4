"""The order in which a person reads a page: down each column, and across where the text runs across."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from recipes.importing.paper.boxes import Box, in_rows, joined, line_height
from recipes.importing.paper.signs import is_measured_food

Band = list[Box]  # Boxes with a strip of blank paper above and below them, right across.
Gutter = tuple[float, float]
_DEEPEST = 12


@dataclass(frozen=True)
class _Split:
    """Some bands that are in two columns."""

    start: int
    end: int
    gutter: Gutter


def columns_of(boxes: list[Box], titles: Collection[Box], depth: int = 0) -> list[list[Box]]:
    """Each column's lines from the top down. Text that runs across the page is a column too."""
    if not boxes:
        return []
    bands = _bands(boxes)
    splits = _splits(bands, titles, line_height(boxes)) if depth < _DEEPEST else ()
    split = max(
        splits, key=lambda each: (each.end - each.start, each.gutter[1] - each.gutter[0]), default=None
    )
    if split is None:
        return [[line for row in in_rows(boxes) for line in _lines_in(row)]]
    above, below = list(chain(*bands[: split.start])), list(chain(*bands[split.end :]))
    parts = (above, *_sides(bands[split.start : split.end], split.gutter), below)
    return [column for part in parts for column in columns_of(part, titles, depth + 1)]


def _lines_in(row: list[Box]) -> list[Box]:
    """Justified text has wide spaces, and "Serves 4" is much further from "Prep time 10 min"."""
    lines = row[:1]
    for box in row[1:]:
        if box.left - lines[-1].right < 1.2 * box.height:
            lines[-1] = joined(lines[-1], box)
        else:
            lines.append(box)
    return lines


def _bands(boxes: list[Box]) -> list[Band]:
    """OCR's boxes overlap their neighbours, so only the middle half of each counts."""
    bands: list[Band] = []
    bottom = float("-inf")
    for box in sorted(boxes, key=lambda box: box.middle - box.height / 4):
        if box.middle - box.height / 4 > bottom:
            bands.append([])
        bands[-1].append(box)
        bottom = max(bottom, box.middle + box.height / 4)
    return bands


def _splits(bands: list[Band], titles: Collection[Box], height: float) -> Iterator[_Split]:
    grown: list[_Split] = []
    for at, band in enumerate(bands):
        for gap in _gaps(band, height / 2):
            if any(each.end > at and gap[0] <= each.gutter[0] and each.gutter[1] <= gap[1] for each in grown):
                continue
            start, gutter = _followed(bands, range(at - 1, -1, -1), gap, titles, height)
            last, gutter = _followed(bands, range(at + 1, len(bands)), gutter, titles, height)
            grown.append(_Split(start, last + 1, gutter))
            if min(map(len, _sides(bands[start : last + 1], gutter))) > 1:
                yield _Split(start, _end_of(grown[-1], bands), gutter)


def _gaps(band: Band, least: float) -> Iterator[Gutter]:
    first, *rest = sorted(band, key=lambda box: box.left)
    reached = first.right
    for box in rest:
        if box.left - reached >= least:
            yield reached, box.left
        reached = max(reached, box.right)


def _followed(
    bands: list[Band], way: range, gutter: Gutter, titles: Collection[Box], height: float
) -> tuple[int, Gutter]:
    """The last band that a gutter reaches, and what is left of it. A title on its own ends any columns."""
    reached = way.start - way.step
    for at in way:
        narrowed = _narrowed(gutter, bands[at])
        if narrowed[1] - narrowed[0] < height / 2 or (len(bands[at]) == 1 and bands[at][0] in titles):
            break
        reached, gutter = at, narrowed
    return reached, gutter


def _narrowed(gutter: Gutter, band: Band) -> Gutter:
    left, right = gutter
    for box in band:
        if box.right > left and box.left < right:
            left, right = (left, box.left) if box.left - left > right - box.right else (box.right, right)
    return left, right


def _sides(bands: list[Band], gutter: Gutter) -> tuple[list[Box], list[Box]]:
    boxes = list(chain(*bands))
    return [box for box in boxes if box.left < gutter[1]], [box for box in boxes if box.left >= gutter[1]]


def _end_of(split: _Split, bands: list[Band]) -> int:
    """Short lines under two lists, such as "Method", start what follows and are not part of the left list."""
    right = _sides(bands[split.start : split.end], split.gutter)[1]
    last_beside = max(at for at in range(split.start, split.end) if any(box in right for box in bands[at]))
    is_a_list = 2 * sum(is_measured_food(box.text) for box in right) >= len(right)
    if split.end == len(bands) and not is_a_list:
        return split.end
    middles = [[box.middle for box in band] for band in bands[last_beside : split.end + 1]]
    gaps = [min(lower) - max(upper) for upper, lower in pairwise(middles)]
    if not gaps or max(gaps) < 1.25 * line_height(right):
        return split.end
    # Among gaps much alike, the first is above the heading and the others are between steps.
    return last_beside + 1 + next(at for at, gap in enumerate(gaps) if gap > 0.85 * max(gaps))
