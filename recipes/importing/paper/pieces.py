"""Joins the boxes that make one line: words a space apart, a bullet and its text, an amount and its food."""

from dataclasses import replace

from recipes.importing.paper.boxes import Box, joined, line_height
from recipes.importing.paper.signs import has_amount, is_amount_alone, is_label, is_mark

# In lines' heights.
_SPACE, _TAB, _TABLE = 0.5, 7, 25


def whole_lines(boxes: list[Box]) -> list[Box]:
    if not boxes:
        return []
    height = line_height(boxes)
    boxes = _joined_rightwards(boxes, height, amounts=False)
    if _has_amounts_on_the_right(boxes, height):
        boxes = _with_amounts_first(boxes, height)
    return _joined_rightwards(boxes, height, amounts=True)


def _joined_rightwards(boxes: list[Box], height: float, *, amounts: bool) -> list[Box]:
    waiting, lines = sorted(boxes, key=lambda box: box.left), []
    while waiting:
        line = waiting.pop(0)
        while (after := _next_to(line, waiting)) and _belongs(line, after, height, amounts=amounts):
            waiting.remove(after)
            line = joined(line, after)
        lines.append(line)
    return lines


def _belongs(line: Box, after: Box, height: float, *, amounts: bool) -> bool:
    gap = (after.left - line.right) / height
    if gap < _SPACE:
        return True
    if is_mark(line.text):
        return gap < _TAB
    return amounts and gap < _TAB and is_amount_alone(line.text) and not is_label(after.text)


def _next_to(box: Box, others: list[Box]) -> Box | None:
    """A step's large number is beside two lines, and belongs to the upper."""
    beside = [other for other in others if other.left > box.left and other.is_level_with(box)]
    nearest = min((other.left for other in beside), default=0)
    return min(
        (each for each in beside if each.left < nearest + each.height), key=lambda b: b.top, default=None
    )


def _before(box: Box, others: list[Box]) -> Box | None:
    beside = [other for other in others if other.left < box.left and other.is_level_with(box)]
    return max(beside, key=lambda other: other.right, default=None)


def _is_a_name(box: Box | None, amount: Box, reach: float) -> bool:
    if box is None or max(box.left - amount.right, amount.left - box.right) > reach:
        return False
    return not has_amount(box.text) and len(box.text.split()) <= 6 and not box.text.endswith(".")


def _has_amounts_on_the_right(boxes: list[Box], height: float) -> bool:
    """As in a baker's table: "Flour    500 g". Bare numbers have no say, since they may count steps."""
    amounts = [box for box in boxes if is_amount_alone(box.text) and not box.text.isdigit()]
    named_before = sum(_is_a_name(_before(box, boxes), box, _TABLE * height) for box in amounts)
    named_after = sum(_is_a_name(_next_to(box, boxes), box, _TAB * height) for box in amounts)
    return named_before > max(1, named_after)


def _with_amounts_first(boxes: list[Box], height: float) -> list[Box]:
    lines = list(boxes)
    for amount in (box for box in boxes if is_amount_alone(box.text)):
        name = _before(amount, lines)
        if name and _is_a_name(name, amount, _TABLE * height):
            lines.remove(amount)
            lines[lines.index(name)] = joined(
                amount, replace(name, text=name.text.rstrip(" .…:") or name.text)
            )
    return lines
