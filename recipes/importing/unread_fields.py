"""The text in a recipe's record that its reader did not take, such as that of a key it does not know."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from recipes.importing.found import Found
from recipes.importing.recipe_words import words, words_of
from recipes.importing.values import plain_text, unnumbered

_DEEPEST = 30
_NOTES = {"note", "notes", "recipenotes", "tip", "tips", "variations", "servingsuggestions"}


def with_the_rest(found: Found, record: Mapping[str, Any]) -> Found:
    """Notes become notes. Anything else that is not about the recipe's author or readers is set aside."""
    steps = [text for step in found.steps for text in (step.section, step.instruction)]
    taken = _plain(" ".join([found.title, *found.ingredients, *steps, *found.notes]))
    notes, rest = [], []
    for key, value in record.items():
        texts = [text for text in _texts({key: value}, set()) if _plain(unnumbered(text)) not in taken]
        if _name(key) in _NOTES:
            notes += ["\n".join(texts)] if texts else []
        elif _name(key) not in ("name", "title", "description", "introduction"):
            rest += texts
    return replace(found, notes=(*found.notes, *notes), set_aside=(*found.set_aside, *rest))


def _texts(value: Any, seen: set[int], depth: int = 0) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        # YAML's aliases can repeat one list without end.
        if id(value) in seen:
            return
        seen.add(id(value))
    if isinstance(value, str) and not re.match(r"https?://|data:|\S{200}", value):
        yield from filter(None, plain_text(value).split("\n"))
    elif isinstance(value, Mapping) and depth < _DEEPEST:
        for key, inner in value.items():
            if key == "food" and isinstance(inner, Mapping):
                yield from _texts(inner.get("name"), seen)  # The rest is what the app knows of that food.
            elif _name(key) not in words("about_the_recipe"):
                yield from _texts(inner, seen, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        for inner in value:
            yield from _texts(inner, seen, depth + 1)


def _name(key: object) -> str:
    return re.sub(r"[^a-z]", "", re.split(r"[/:#]", str(key))[-1].lower())


def _plain(text: str) -> str:
    return f" {' '.join(words_of(text))} ".replace("  ", " ")
