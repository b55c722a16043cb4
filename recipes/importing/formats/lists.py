"""Ingredients, steps and notes as a field holds them: lines of Markdown, or lists that may be grouped."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from recipes.foods import foods_named, load_catalogue
from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row
from recipes.importing.formats.labels import fields_of
from recipes.importing.formats.text_parts import bare
from recipes.importing.found import FoundStep, unlisted
from recipes.importing.recipe_words import any_of
from recipes.importing.sub_recipes import is_only_a_part
from recipes.importing.values import AMOUNT, one_line, plain_text

_HEADING = re.compile(r"#+ (.*)|\*\*([^*.]+)\*\*:?")
# Obsidian's, Mela's, and one to a file beside this one.
_RECIPE_LINK = re.compile(
    r"(?<!!)\[\[([^\]]{1,300})\]\]|\[([^\]]{1,300})\]\((?:mela:[^)]{1,500}|[^):]{1,300}\.(?:md|cook))\)"
)
_DEEPEST = 6


def lines_and_steps(ingredients: Any, method: Any) -> tuple[tuple[str, ...], tuple[FoundStep, ...]]:
    listed, told = list(_rows(ingredients, _ingredient)), list(_rows(method, _sentence))
    lines = [line for row in _with_parts_marked(listed) for line in _lines(row)]
    lines += dict.fromkeys(
        fields.missing_link(a or b) for a, b in _RECIPE_LINK.findall("\n".join(listed + told))
    )
    # A number alone is from a column that counts the steps.
    return tuple(lines), steps_of([row for row in told if not row.isdigit()])


def steps_of(rows: list[str]) -> tuple[FoundStep, ...]:
    marked = [row if _HEADING.fullmatch(row) else bare(row) for row in rows]
    if not "".join(rows).isupper():
        marked = [f"# {row}" if _is_a_bare_heading(row) else row for row in marked]
    return tuple(fields.steps_in("\n".join(marked)))


def notes_in(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return list(filter(None, (unmarked("\n".join(_rows(item, _sentence))) for item in items)))


def unmarked(text: Any) -> str:
    return "\n".join(filter(None, map(bare, plain_text(text).split("\n"))))


def _is_a_bare_heading(row: str) -> bool:
    """People also head a part of the method with capitals, or with "For the sauce" alone."""
    if len(row.split()) > 5 or re.search(r"[\d.,!#*:]", row):
        return False
    is_an_order = any_of("adding", "cooking").match(row) and len(row.split()) > 1
    return (row.isupper() and not is_an_order) or row.lower().startswith("for the ")


def _with_parts_marked(rows: list[str]) -> list[str]:
    """One "Dough" in a list may be bought. At its top, with "Filling" further down, it is a heading."""
    parts = [at for at, row in enumerate(rows[:-1]) if is_only_a_part(row) and row.isalpha()]
    headings = [
        at for at in parts if AMOUNT.match(rows[at + 1]) and not foods_named(rows[at], load_catalogue())
    ]
    if len(headings) < 2 or headings[0] != 0:
        return rows
    return [f"# {row}" if at in headings else row for at, row in enumerate(rows)]


def _lines(row: str) -> list[str]:
    heading = _HEADING.fullmatch(row)
    words = fields.unbulleted(bare(fields.unbulleted(row)))
    # Marks do not make a heading of "**2 eggs**" or "# To serve: peanuts".
    if heading and not AMOUNT.match(words) and ":" not in words.rstrip(":"):
        return [f"# {words.rstrip(': ')}"]
    return [re.sub(r"^\d{1,2}[.)] ", "", words)] if words else []


def _rows(value: Any, read: Callable[[Row], str], depth: int = 0) -> Iterator[str]:
    """A row of text for each item, and "# Name" above each group."""
    if depth > _DEEPEST:
        yield unlisted("a list that is nested too deeply")
    elif isinstance(value, list):
        for item in value:
            yield from _rows(item, read, depth + 1)
    elif isinstance(value, dict):
        groups = {key: inner for key, inner in value.items() if isinstance(inner, list | dict)}
        words = read({key: inner for key, inner in value.items() if key not in groups})
        yield from filter(None, [f"# {words}" if words and groups else words])
        for (key, inner), field in zip(groups.items(), fields_of(groups), strict=True):
            yield from [] if field in ("ingredients", "method") or key == "list" else [f"# {key}"]
            yield from _rows(inner, read, depth + 1)
    else:
        yield from filter(None, plain_text(value).split("\n"))


def _ingredient(item: Row) -> str:
    parts = _parts(item)
    first = ("amount", "unit", "title", "ingredients", "section")
    line = " ".join(text for wanted in first for field, text in parts if field == wanted)
    return ", ".join(filter(None, [line, *(text for field, text in parts if field not in first)]))


def _sentence(item: Row) -> str:
    return ": ".join(text for field, text in _parts(item) if field != "photo" and not text.isdigit())


def _parts(item: Row) -> list[tuple[str, str]]:
    """A key that is not known is kept, since YAML makes one of "Sauce" in "- Sauce: 2 tbsp tahini"."""
    parts = []
    for (key, value), field in zip(item.items(), fields_of(item), strict=True):
        text = one_line(value)
        is_known = key == "text" or (field and key.islower())
        words = text if is_known else f"{key}: {text}".strip()
        parts += [(field if is_known else "", words)] if words and field != "ignored" else []
    return parts
