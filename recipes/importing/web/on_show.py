"""What a page shows of its recipe, which may be more than its data says."""

from dataclasses import replace
from itertools import groupby

from lxml.html import HtmlElement

from recipes.importing.found import Found, FoundStep
from recipes.importing.values import unnumbered
from recipes.importing.web.blocks import Block, blocks_of
from recipes.importing.web.comparing import filled_in, fuller_method, is_same_method, squashed, together
from recipes.importing.web.layout import laid_out
from recipes.importing.web.notes import card_notes, headed_notes, notes_boxes
from recipes.importing.web.shown_list import rows_of, shown_list


def with_what_is_shown(found: Found, page: HtmlElement) -> Found:
    boxes = notes_boxes(page)
    blocks = _with_notes_headed(blocks_of(page), boxes)
    by_layout = laid_out(blocks) or Found("")
    shown = shown_list(found.ingredients or by_layout.ingredients, blocks)
    if found.ingredients:
        found = together(found, Found("", tuple(rows_of(shown))))
    # The layout's list is whatever stands between two headings, so it adds no line to a list that is known.
    found = filled_in(found, by_layout, found.ingredients or by_layout.ingredients, _method(found, by_layout))
    listed = next((block.element for block in shown if block.kind != "heading"), None)
    return _with_notes(found, boxes, blocks, listed)


def _with_notes_headed(blocks: list[Block], boxes: list[HtmlElement]) -> list[Block]:
    """A box of notes ends the method, even if it has no heading."""
    inside = {inner for box in boxes for inner in box.iter()}
    headed = []
    for is_notes, run in groupby(blocks, key=lambda block: block.element in inside):
        first, *rest = run
        headed += [Block("heading", "Notes", first.element)] if is_notes else []
        headed += [first, *rest]
    return headed


def _method(found: Found, by_layout: Found) -> tuple[FoundStep, ...]:
    has_sections, shows_sections = (any(step.section for step in each.steps) for each in (found, by_layout))
    if shows_sections and not has_sections and is_same_method(found, by_layout):
        return by_layout.steps
    return fuller_method(found.steps, by_layout.steps)


def _with_notes(
    found: Found, boxes: list[HtmlElement], blocks: list[Block], listed: HtmlElement | None
) -> Found:
    if on_the_card := card_notes(boxes, listed):
        return together(Found("", notes=("\n".join(on_the_card),)), found)
    # A method may go on after a note.
    steps = {step.instruction for step in found.steps}
    headed = "\n".join(row for row in headed_notes(blocks, listed) if unnumbered(row) not in steps)
    said = squashed(headed)
    others = ["\n".join(row for row in note.split("\n") if squashed(row) not in said) for note in found.notes]
    return replace(found, notes=tuple(filter(None, [headed, *others])))
