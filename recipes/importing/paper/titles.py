"""Which lines of a page are set as a recipe's title."""

from collections.abc import Sequence
from statistics import median

from recipes.importing.paper.boxes import Box
from recipes.importing.paper.signs import is_label
from recipes.importing.recipe_words import any_of


def titles_among(boxes: Sequence[Box]) -> list[Box]:
    """The page's largest type, if that is clearly larger than its text. From the top down."""
    worded = [box for box in boxes if sum(map(str.isalpha, box.text)) >= 3]
    if not worded:
        return []
    height, width = median(box.height for box in worded), median(box.letter_width for box in worded)
    large = [box for box in worded if _is_larger(box, height, width)]
    least = max(1.5 * height * width, 0.65 * max(map(_letter_area, large), default=0))
    titles = [box for box in large if _letter_area(box) > least and not _names_a_part(box.text)]
    return sorted(titles, key=lambda box: box.top)


def _is_larger(box: Box, height: float, width: float) -> bool:
    """A box is taller for a "g" and wider for capitals, so neither says much alone."""
    is_much_wider = box.letter_width > 1.4 * width and not box.text.isupper()
    return is_much_wider or (box.height > 1.08 * height and box.letter_width > 1.15 * width)


def _letter_area(box: Box) -> float:
    return box.height * box.letter_width


def _names_a_part(text: str) -> bool:
    return is_label(text) or text.endswith(":") or bool(any_of("served").match(text))
