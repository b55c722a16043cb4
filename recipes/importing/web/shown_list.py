"""The ingredient list that a page shows, found by the lines that its data gives."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from lxml.html import HtmlElement

from recipes.foods import foods_named, load_catalogue
from recipes.importing.formats.text_parts import is_an_order, is_step
from recipes.importing.recipe_words import any_of, ends_the_recipe, words_of
from recipes.importing.schema_org import heading
from recipes.importing.stray_lists import is_measured
from recipes.importing.web.blocks import ASIDE, INGREDIENTS, METHOD, Block
from recipes.importing.web.comparing import MOST_LINES, is_within

_LONGEST_LINE = 300
# Lines that are further apart than this many blocks are not in one list.
_WIDEST_GAP = 15


def shown_list(lines: Sequence[str], blocks: list[Block]) -> list[Block]:
    """With its headings, and with any lines that the data left out. Empty if the page does not show it."""
    anchors = _anchors(lines, blocks)
    if not anchors or anchors[-1] - anchors[0] > 2 * MOST_LINES:
        return []
    known = {blocks[at] for at in anchors}
    first, last = anchors[0], anchors[-1]
    before = _more(reversed(blocks[max(0, first - MOST_LINES) : first]), known)[::-1]
    between = [
        block
        for group in _groups(blocks[first : last + 1])
        if group[0].kind == "heading" or _belongs(group, known)
        for block in group
    ]
    return [*before, *between, *_more(blocks[last + 1 : last + MOST_LINES], known)]


def rows_of(shown: list[Block]) -> list[str]:
    """A heading above the whole list is only the recipe's title."""
    is_name = [block.kind == "heading" for block in shown]
    start = next((at for at in range(len(shown)) if not is_name[at]), 0)
    has_parts = any(is_name[at] and not is_name[at + 1] for at in range(start, len(shown) - 1))
    return [
        heading(block.text) if block.kind == "heading" else block.text
        for block in shown[0 if has_parts else start :]
        if block.kind != "heading" or (len(block.text) < 60 and not _ends_the_list(block.text))
    ]


def _anchors(lines: Sequence[str], blocks: list[Block]) -> list[int]:
    """The places of the lines, in the stretch of the page that has most of them."""
    wanted = [words_of(line) for line in lines[:MOST_LINES] if not line.endswith(":")]
    stretches: list[dict[int, set[int]]] = [{}]
    last = 0
    for at, (kind, text, _) in enumerate(blocks):
        is_a_break = kind == "heading" and (INGREDIENTS.fullmatch(text) or METHOD.fullmatch(text))
        if stretches[-1] and (is_a_break or at - last > _WIDEST_GAP):
            stretches.append({})
        if kind == "heading" or len(text) > _LONGEST_LINE:
            continue
        words = words_of(text)
        same = {number for number, line in enumerate(wanted) if is_within(line, words)}
        if same and (words in wanted or not is_an_order(text)):
            stretches[-1][at], last = same, at
    # Of two that are as good, the later is the recipe's card, and the earlier the post about it.
    best = max(reversed(stretches), key=_lines_in)
    return list(best) if 2 * _lines_in(best) > len(wanted) else []


def _lines_in(stretch: dict[int, set[int]]) -> int:
    return len(set().union(*stretch.values()))


def _more(blocks: Iterable[Block], known: set[Block]) -> list[Block]:
    """As far as the list goes on."""
    more: list[Block] = []
    for group in _groups(blocks):
        is_heading = group[0].kind == "heading"
        if _ends_the_list(group[0].text) if is_heading else not _belongs(group, known):
            break
        more += group
    return more


def _groups(blocks: Iterable[Block]) -> list[list[Block]]:
    """The items of one list together, and any other block alone."""
    return [list(group) for _, group in groupby(blocks, key=lambda b: _holder(b) if b.kind == "item" else b)]


def _holder(block: Block) -> HtmlElement:
    """In a list made of line breaks, the paragraph holds the lines."""
    return block.element if block.element.tag == "p" else block.element.getparent()


def _ends_the_list(name: str) -> bool:
    is_another_part = INGREDIENTS.fullmatch(name) or METHOD.fullmatch(name) or ASIDE.match(name)
    return bool(is_another_part or ends_the_recipe(name) or any_of("swapped", "variants").search(name))


def _belongs(group: list[Block], known: set[Block]) -> bool:
    first = group[0]
    if first in known or (first.kind == "item" and _holder(first) in map(_holder, known)):
        return True
    if _look(first) not in map(_look, known):
        return False
    return 2 * sum(_is_a_line(block.text) for block in group) > len(group)


def _look(block: Block) -> tuple[str, list[str], list[str]]:
    parent = block.element.getparent()
    return block.element.tag, block.element.get("class", "").split()[:1], parent.get("class", "").split()[:1]


def _is_a_line(text: str) -> bool:
    if len(text) > _LONGEST_LINE or is_step(text) or is_an_order(text):
        return False
    return is_measured(text) or bool(foods_named(text, load_catalogue()))
