"""Reading a recipe from how a page is laid out, where its structured data is missing or incomplete."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lxml.html import HtmlElement

from recipes.importing.found import Found, Step
from recipes.importing.schema_org import heading
from recipes.importing.values import minutes, one_line, servings, unnumbered
from recipes.importing.web.markup import text_of

_INGREDIENTS = re.compile(
    r"(?:the |recipe )?(?:ingr[eé]di[eë]nt\w*|zutaten|(?:what |things )?you(?:.ll| will)? need)\W*", re.I
)
_METHOD = re.compile(
    r"(?:the )?(?:method|instructions|directions|steps|pr[eé]para\w+|zubereitung|how to make\b.{0,60})\W*",
    re.I,
)
_AFTERWORD = re.compile(r"notes?|tips?|nutrition|equipment|comments?|related|you m|more |share", re.I)
_AMOUNT = re.compile(r"[\d¼-¾⅐-⅞]")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def laid_out(page: HtmlElement) -> Found | None:
    """Lists under the headings "Ingredients" and "Method". Anything less plain is left to the model."""
    blocks = list(_blocks(page))
    starts = [at for at, (kind, text) in enumerate(blocks) if kind != "item" and _INGREDIENTS.fullmatch(text)]
    # A post often talks through its ingredients first, and gives the recipe last.
    for start in reversed(starts[:10]):
        rest = blocks[start + 1 :]
        end = _method_heading(rest)
        lines = _ingredients(rest[:end])
        if len(lines) > 1 and (steps := _steps(rest[end + 1 :])):
            facts = "\n".join(text for _, text in blocks[max(0, start - 25) : start + 4])
            return Found(
                "",
                tuple(lines),
                tuple(steps),
                servings=servings(_after(r"serves|servings|makes|yields?", facts)),
                prep_minutes=minutes(_after(r"prep(?:aration)?(?: time)?", facts)),
                cook_minutes=minutes(_after(r"cook(?:ing)?(?: time)?", facts)),
                total_minutes=minutes(_after(r"total(?: time)?|ready in", facts)),
            )
    return None


def _method_heading(blocks: list[tuple[str, str]]) -> int:
    """Where the method starts: at its usual name, or else at the first heading above a sentence."""
    for at, (kind, text) in enumerate(blocks):
        if kind != "item" and _METHOD.fullmatch(text):
            return at
    for at, ((kind, _), (_, below)) in enumerate(pairwise(blocks)):
        if kind == "heading" and len(below) > 50 and below.endswith(".") and not _AMOUNT.match(below):
            return at
    return 0


def with_headings(lines: tuple[str, ...], page: HtmlElement) -> tuple[str, ...]:
    """schema.org has no place for "For the sauce", so such headings are taken from the list on show."""
    if len(lines) > 200 or any(line.endswith(":") for line in lines):
        return lines
    blocks = list(_blocks(page))
    items = [(at, _letters(text)) for at, (kind, text) in enumerate(blocks) if kind == "item"]
    wanted = [_letters(line) for line in lines]
    for first in range(len(items) - len(lines) + 1):
        run = items[first : first + len(lines)]
        if all(shown == line for (_, shown), line in zip(run, wanted, strict=True)):
            names = [_group_name(*blocks[at - 1]) if at else "" for at, _ in run]
            if any(names[1:]):
                return tuple(part for pair in zip(names, lines, strict=True) for part in pair if part)
    return lines


def _group_name(kind: str, text: str) -> str:
    plain = kind == "heading" and len(text) < 60 and not _INGREDIENTS.fullmatch(text)
    return heading(text) if plain else ""


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())


def _blocks(page: HtmlElement) -> Iterator[tuple[str, str]]:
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
            yield from (("heading" if row.endswith(":") else "item", one_line(row)) for row in rows if row)
            continue
        text = one_line(" ".join(rows))
        bold = "".join(part.text_content() for part in element.iterchildren("strong", "b")).strip()
        if not text:
            continue
        if element.tag == "li":
            yield "item", text
        elif element.tag in _HEADINGS or text == bold or (text.endswith(":") and len(text) < 60):
            yield "heading", text
        else:
            yield "paragraph", text


def _is_group(element: HtmlElement) -> bool:
    return element.tag == "li" and next(element.iterdescendants("li"), None) is not None


def _ingredients(blocks: list[tuple[str, str]]) -> list[str]:
    lines: list[str] = []
    for at, (kind, text) in enumerate(blocks):
        if kind == "heading" and _AFTERWORD.match(text):
            break
        if kind == "paragraph" and _AMOUNT.match(text):
            return []  # An ingredient outside the list would be lost, and its allergens with it.
        if kind == "item":
            lines += filter(None, [_group_name(*blocks[at - 1]) if at else "", text])
    measured = sum(bool(_AMOUNT.search(line)) for line in lines)
    return lines if measured * 3 > len(lines) and max(map(len, lines)) < 300 else []


def _steps(blocks: list[tuple[str, str]]) -> list[Step]:
    steps: list[Step] = []
    section, listed = "", False
    for kind, text in blocks[:80]:
        if kind == "heading":
            if _AFTERWORD.match(text) or re.search(r"comment|reply|review|newsletter", text, re.I):
                break
            section = "" if re.fullmatch(r"step \d+\W*", text, re.I) else text.rstrip(": ")
        elif kind == "paragraph" and listed:
            break
        else:
            steps.append(Step(unnumbered(text), section))
            listed = kind == "item"
    return steps


def _after(label: str, text: str) -> str:
    amount = r"(?:[\d¼-¾][\d¼-¾/.–-]*\s?(?:hours?|hrs?|h\b|minutes?|mins?|dozen)? ?)+"
    match = re.search(rf"\b(?:{label})(?::| \|)?\s({amount})", text, re.I)
    return match[1] if match else ""
