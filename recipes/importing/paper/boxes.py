"""A page as boxes of text, which is all that the layout code knows of a photo or a PDF."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import median


@dataclass(frozen=True)
class Box:
    """Words on one line. The page is upright, and `top` is less than `bottom`."""

    text: str
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def letter_width(self) -> float:
        return self.width / len(self.text)

    def is_level_with(self, other: "Box") -> bool:
        return abs(self.middle - other.middle) < 0.4 * max(self.height, other.height)


@dataclass(frozen=True)
class Page:
    boxes: list[Box]
    by_ocr: bool = False
    jpeg: bytes = field(default=b"", repr=False)


def joined(*boxes: Box) -> Box:
    """Their words in this order, at the height of the widest: a bullet or a step's number may be any size."""
    widest = max(boxes, key=lambda box: box.width)
    text = " ".join(box.text for box in boxes)
    return Box(
        text, min(box.left for box in boxes), widest.top, max(box.right for box in boxes), widest.bottom
    )


def line_height(boxes: Iterable[Box]) -> float:
    return median(box.height for box in boxes)


def in_rows(boxes: Sequence[Box]) -> list[list[Box]]:
    """From the top down, and each row from the left."""
    rows: list[list[Box]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.is_level_with(rows[-1][0]):
            rows[-1].append(box)
        else:
            rows.append([box])
    return [sorted(row, key=lambda box: box.left) for row in rows]
