"""Reading a recipe from how a page is laid out, where its structured data is missing or incomplete."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from lxml.html import HtmlElement

from recipes.foods import foods_named, load_catalogue
from recipes.importing.found import Found, FoundStep
from recipes.importing.recipe_words import any_of, ends_the_recipe
from recipes.importing.schema_org import heading
from recipes.importing.stray_lists import is_measured
from recipes.importing.sub_recipes import with_part
from recipes.importing.values import STEP_NUMBER, minutes, one_line, servings, unnumbered
from recipes.importing.web.markup import text_of

_INGREDIENTS = re.compile(
    r"(?:the |recipe )?(?:ingr[eé]di[eë]nt\w*|zutaten|(?:what |things )?you(?:.ll| will)? need)\W*", re.I
)
_METHOD = re.compile(
    r"(?:the )?(?:method|instructions|directions|steps|pr[eé]para\w+|zubereitung|how to make\b.{0,60})\W*",
    re.I,
)
_NOTES = re.compile(r"(?:recipe |cook.?s |chef.?s |top )?(?:notes?|tips?)\b\W*", re.I)
_ASIDE = re.compile(rf"{_NOTES.pattern}|nutrition|equipment", re.I)
# A note with no heading, or with one such as "Tip", is one paragraph long.
_SINGLE_NOTE = re.compile(r"(?:(?:\S+ )?(?:note|tip)\W*)?", re.I)
_MOST_STEPS = 80
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class _Block(NamedTuple):
    kind: str
    text: str
    element: HtmlElement


def laid_out(page: HtmlElement) -> Found | None:
    """Lists under the headings "Ingredients" and "Method". Anything less plain is left to the model."""
    blocks = list(_blocks(page))
    starts = [
        at for at, block in enumerate(blocks) if block.kind != "item" and _INGREDIENTS.fullmatch(block.text)
    ]
    found, end = None, len(blocks)
    for start in reversed(starts[:10]):
        recipe = _recipe(blocks[start:end])
        if recipe is None:
            # A post often talks through its ingredients first, and gives the recipe last.
            continue
        recipe = _with_facts(recipe, blocks[max(0, start - 25) : start + 4])
        above = blocks[start - 1]
        name = above.text if start and above.kind == "heading" else ""
        found = _joined(replace(recipe, title=name), found)
        end = start - bool(name)
    return found and replace(found, title="")


def card_notes(page: HtmlElement) -> tuple[str, ...]:
    """The notes on a recipe's card, which its structured data leaves out."""
    boxes = page.xpath("//*[contains(@class, 'recipe-notes') or contains(@class, 'recipes-notes')]")
    return _as_notes(boxes[:1])


def _as_notes(boxes: list[HtmlElement]) -> tuple[str, ...]:
    rows = [row for box in boxes for row in text_of(box).split("\n") if not _NOTES.fullmatch(row)]
    return ("\n".join(rows),) if any(rows) else ()


def headed_notes(page: HtmlElement) -> tuple[str, ...]:
    """What stands under the heading "Notes", on a page whose list and method cannot be told by layout."""
    headings = [each for each in page.iter(*_HEADINGS) if _NOTES.fullmatch(one_line(each.text_content()))]
    below = headings[-1].itersiblings("p", "ul", "ol", "div", *_HEADINGS) if headings else ()
    return _as_notes(list(takewhile(lambda each: each.tag not in _HEADINGS, below)))


def _recipe(blocks: list[_Block]) -> Found | None:
    """From the heading "Ingredients" on."""
    top, *rest = blocks
    end = _method_heading(rest)
    lines = _ingredients(rest[:end])
    steps, after = _steps(rest[end + 1 :])
    if len(lines) < 2 or not steps:
        return None
    # What lies outside the box that holds both the list and the method is the site's, not the recipe's.
    around = set(rest[end + 1].element.iterancestors())
    box = next(element for element in top.element.iterancestors() if element in around)
    more_steps, notes = _afterword(
        [block for block in after if box in block.element.iterancestors()], steps[-1].section
    )
    steps += more_steps
    return Found(
        "", tuple(lines), tuple(steps), notes=notes, set_aside=_all_rows(box, top.text, steps[-1].instruction)
    )


def _with_facts(found: Found, blocks: list[_Block]) -> Found:
    facts = "\n".join(block.text for block in blocks)
    return replace(
        found,
        servings=servings(_after(r"serves|servings|makes|yields?", facts)),
        prep_minutes=minutes(_after(r"prep(?:aration)?(?: time)?", facts)),
        cook_minutes=minutes(_after(r"cook(?:ing)?(?: time)?", facts)),
        total_minutes=minutes(_after(r"total(?: time)?|ready in", facts)),
    )


def _joined(first: Found, later: Found | None) -> Found:
    """Two lists on a page are one recipe told twice, or a dish and its sauce."""
    if later is None:
        return first
    early, late = (set(foods_named(", ".join(each.ingredients), load_catalogue())) for each in (first, later))
    if 2 * len(early & late) > len(late):
        return replace(later, set_aside=(*later.set_aside, *first.ingredients))
    return with_part(first, later)


def _all_rows(box: HtmlElement, first: str, last_step: str) -> tuple[str, ...]:
    """All that the recipe shows, also in tables and bare text, which are no blocks."""
    elsewhere = {row for part in box.iter("footer", "aside", "form") for row in text_of(part).split("\n")}
    rows = [row for row in text_of(box).split("\n") if row not in elsewhere]
    start = max((at for at, row in enumerate(rows) if row == first), default=0)
    ending = next((at for at in range(start, len(rows)) if last_step[-30:] in rows[at]), start)
    return (*rows[start:ending], *takewhile(lambda row: not ends_the_recipe(row), rows[ending:]))


def _method_heading(blocks: list[_Block]) -> int:
    """Where the method starts: at its usual name, or else at the first heading above a sentence."""
    for at, (kind, text, _) in enumerate(blocks):
        if kind != "item" and _METHOD.fullmatch(text):
            return at
    for at, ((kind, _, _), (_, below, _)) in enumerate(pairwise(blocks)):
        if kind == "heading" and len(below) > 50 and below.endswith(".") and not _AMOUNT.match(below):
            return at
    return 0


def with_headings(lines: tuple[str, ...], page: HtmlElement) -> tuple[str, ...]:
    """schema.org has no place for "For the sauce", so such headings are taken from the list on show."""
    if len(lines) > 200 or any(line.endswith(":") for line in lines):
        return lines
    blocks = list(_blocks(page))
    items = [(at, _letters(text)) for at, (kind, text, _) in enumerate(blocks) if kind == "item"]
    wanted = [_letters(line) for line in lines]
    for first in range(len(items) - len(lines) + 1):
        run = items[first : first + len(lines)]
        if all(shown == line for (_, shown), line in zip(run, wanted, strict=True)):
            names = [_group_name(blocks[at - 1]) if at else "" for at, _ in run]
            if any(names[1:]):
                return tuple(part for pair in zip(names, lines, strict=True) for part in pair if part)
    return lines


def _group_name(block: _Block) -> str:
    kind, text, _ = block
    plain = kind == "heading" and len(text) < 60 and not _INGREDIENTS.fullmatch(text)
    return heading(text) if plain else ""


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _blocks(page: HtmlElement) -> Iterator[_Block]:
    """The page's headings, list items and paragraphs, in order."""
    for element in page.iter("li", "p", *_HEADINGS):
        if element.xpath("ancestor::nav or ancestor::footer"):
            continue
        holder = next(element.iterancestors("li"), None)
        if _is_group(element) or (holder is not None and not _is_group(holder)):
            continue
        rows = [row.lstrip("▢☐•*– ").removeprefix("- ") for row in text_of(element).split("\n")]
        if element.tag != "li" and len(rows) > 2 and sum(bool(_AMOUNT.match(row)) for row in rows) > 1:
            # A list made of line breaks.
            yield from (
                _Block("heading" if row.endswith(":") else "item", one_line(row), element)
                for row in rows
                if row
            )
            continue
        text = one_line(" ".join(rows))
        bold = "".join(part.text_content() for part in element.iterchildren("strong", "b")).strip()
        if not text:
            continue
        if element.tag == "li":
            yield _Block("item", text, element)
        elif element.tag in _HEADINGS or text == bold or (text.endswith(":") and len(text) < 60):
            yield _Block("heading", text, element)
        else:
            yield _Block("paragraph", text, element)


def _is_group(element: HtmlElement) -> bool:
    return element.tag == "li" and next(element.iterdescendants("li"), None) is not None


def _ingredients(blocks: list[_Block]) -> list[str]:
    lines: list[str] = []
    is_aside = False
    for at, (kind, text, _) in enumerate(blocks):
        if kind == "heading":
            is_aside = bool(_ASIDE.match(text)) or ends_the_recipe(text)
        if is_aside:
            continue
        if kind == "paragraph" and _AMOUNT.match(text):
            return []  # The model can read a list that is not marked as one.
        if kind == "item":
            lines += filter(None, [_group_name(blocks[at - 1]) if at else "", text])
    measured = sum(bool(_AMOUNT.search(line)) for line in lines)
    return lines if measured * 3 > len(lines) and max(map(len, lines)) < 300 else []


def _steps(blocks: list[_Block]) -> tuple[list[FoundStep], list[_Block]]:
    """The method up to its first break, and the blocks after that."""
    steps: list[FoundStep] = []
    section, listed = "", False
    for at, (kind, text, _) in enumerate(blocks[:_MOST_STEPS]):
        if kind == "heading" and (_ASIDE.match(text) or ends_the_recipe(text)):
            return steps, blocks[at:]
        if kind == "heading":
            section = "" if re.fullmatch(r"step \d+\W*", text, re.I) else text.rstrip(": ")
        elif kind == "paragraph" and listed:
            return steps, blocks[at:]
        else:
            steps.append(FoundStep(unnumbered(text), section))
            listed = kind == "item"
    return steps, blocks[_MOST_STEPS:]


def _afterword(blocks: list[_Block], section: str) -> tuple[list[FoundStep], tuple[str, ...]]:
    """The steps that go on after a note, and the notes, among which may be the list of a sauce."""
    steps: list[FoundStep] = []
    groups: list[list[str]] = [[""]]
    for block in takewhile(lambda each: each.kind != "heading" or not ends_the_recipe(each.text), blocks):
        name, *rows = groups[-1]
        if block.kind == "heading" or (block.kind == "paragraph" and ends_the_recipe(block.text)):
            groups.append([block.text])
        elif _goes_on_counting(block) or (rows and _is_numbered(block) and _SINGLE_NOTE.fullmatch(name)):
            steps.append(FoundStep(unnumbered(block.text), section))
        else:
            groups[-1].append(block.text)
    notes = []
    for name, *rows in groups:
        if not name or _NOTES.match(name):
            notes.append("\n".join(rows))
        elif not _ASIDE.match(name) and (any_of("served").match(name) or any(map(is_measured, rows))):
            notes.append("\n".join([heading(name), *rows]))
    return steps, tuple(filter(None, notes))


def _goes_on_counting(block: _Block) -> bool:
    return bool(block.element.getparent().get("start", "1") != "1")


def _is_numbered(block: _Block) -> bool:
    return block.element.getparent().tag == "ol" or bool(STEP_NUMBER.match(block.text))


def _after(label: str, text: str) -> str:
    amount = r"(?:[\d¼-¾][\d¼-¾/.–-]*\s?(?:hours?|hrs?|h\b|minutes?|mins?|dozen)? ?)+"
    match = re.search(rf"\b(?:{label})(?::| \|)?\s({amount})", text, re.I)
    return match[1] if match else ""
