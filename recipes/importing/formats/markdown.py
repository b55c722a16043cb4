"""Markdown as Chowdown, Hugo and Obsidian keep it: the list may be in the front matter or in the text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import filterfalse, islice
from typing import Any

from recipes.importing.decoding import file_text
from recipes.importing.formats import fields, lists
from recipes.importing.formats.archives import Archive
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import has_field, read_record
from recipes.importing.formats.front_matter import split_front_matter
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.formats.text import read_text
from recipes.importing.formats.text_parts import bare, is_measured, is_step, sorted_into_parts
from recipes.importing.formats.text_pasted import rows_of
from recipes.importing.found import Found
from recipes.importing.recipe_words import words_of
from recipes.importing.sub_recipes import with_part
from recipes.importing.values import STEP_NUMBER

ENDINGS = (".md", ".markdown", ".mdx")
_PICTURE = re.compile(r"!\[\[([^\]|]{1,300})[^\]]{0,50}\]\]|!\[[^\]]{0,300}\]\(<?([^)\s>]{1,2000})")
_EMBEDDED_PICTURE = r"!\[\[[^\]]{1,300}\.(?:jpe?g|png|webp|avif|gif|heic)(?:\|[^\]]{0,50})?\]\]"
_CALLOUT = r"(?<=> )\[!\w+\][-+]? ?"
# One with quoted words stays, since they may be part of the recipe.
_TEMPLATE_TAG = r"\{\{[<%][^{}\"]{0,100}[>%]\}\}|\{%[^{}\"]{0,100}%\}|<!--more-->"
_MOST_COMPONENTS = 300
_LARGEST_COMPONENT = 50_000


def is_markdown(file: IncomingFile) -> bool:
    return file.is_text and (file.key.endswith(ENDINGS) or file.start.startswith(("---", "+++")))


def markdown_entries(file: IncomingFile) -> Iterator[FileEntry]:
    recipes = _recipes(file.text, file.title)
    shown = _PICTURE.search(file.text) if len(recipes) == 1 else None
    for found in recipes:
        pictured = replace(found, photo_url=found.photo_url or (shown[1] or shown[2] if shown else ""))
        yield FileEntry.of(file.with_picture(_with_components(pictured, file)))


def _recipes(text: str, title: str) -> list[Found]:
    facts, body = split_front_matter(text)
    top = text.removesuffix(body)
    body = re.sub(f"{_EMBEDDED_PICTURE}|{_CALLOUT}|{_TEMPLATE_TAG}", "", body, flags=re.I)
    body = re.sub(r"(?m)^([\w *-]{1,30}):: ", r"\1: ", body)  # Obsidian's "Servings:: 4"
    if has_field(facts, "ingredients") or facts.get("components"):
        return (
            [_listed_at_the_top(facts, body, title)]
            if _has_no_list(body)
            else read_text(top + body, title=title)
        )
    recipes = read_text(top + body, title=title)
    if recipes and not recipes[0].steps:
        recipes[0] = replace(recipes[0], steps=read_record(facts, title=recipes[0].title).steps)
    return recipes


def _has_no_list(body: str) -> bool:
    return not any(map(is_measured, sorted_into_parts(rows_of(body)).ingredients))


def _listed_at_the_top(facts: dict[str, Any], body: str, title: str) -> Found:
    parts = sorted_into_parts(rows_of(body))
    heading = next((line for line in parts.top if line.startswith("# ")), "")
    own = {key: value for key, value in facts.items() if key != "components"}
    found = read_record(parts.facts | own, title=bare(heading) or title)
    top, method = [line for line in parts.top if bare(line) not in ("", found.title)], parts.steps
    if not found.steps and not any(method):
        first = next((at for at, line in enumerate(top) if STEP_NUMBER.match(line)), 0)
        top, method = top[:first], top[first:]
    others = ([*filterfalse(is_step, top), *parts.ingredients], parts.notes, parts.nutrition)
    return replace(
        found,
        steps=(*found.steps, *lists.steps_of(method)),
        description=fields.paragraphs(found.description, *map(bare, filter(is_step, top))),
        notes=(*found.notes, *lists.notes_in(["\n".join(rows) for rows in others])),
        set_aside=(*found.set_aside, *parts.set_aside),
    )


def _with_components(found: Found, file: IncomingFile) -> Found:
    """Chowdown names a dish's parts by their titles, and keeps each in a file of its own."""
    names = fields.names_in(split_front_matter(file.text)[0].get("components") or [])
    texts = _components(file.archive) if names and file.archive else {}
    for name in names:
        text = texts.pop(tuple(words_of(name)), "")
        found = with_part(found, next(iter(_recipes(text, name)), Found(name)))
    return found


def _components(archive: Archive) -> dict[tuple[str, ...], str]:
    """Each one's text, by the words of its title."""
    keys = (key for key, _ in archive.contents if "components/" in key and key.endswith(ENDINGS))
    texts = {}
    for key in islice(keys, _MOST_COMPONENTS):
        text = file_text(archive.read(key, most=_LARGEST_COMPONENT) or b"")
        title = re.search(r"(?m)^title:(.*)", text)
        # One that has parts of its own would come without them.
        if title and not re.search(r"(?m)^components:", text):
            texts[tuple(words_of(title[1]))] = text
    return texts
