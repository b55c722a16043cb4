"""Paprika: one gzipped JSON object a recipe, nearly all of it free text."""

import re

from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row
from recipes.importing.found import Found
from recipes.importing.values import minutes, one_line, plain_text, servings, stated_nutrition

_LINK = re.compile(r"\[recipe:([^\]]{0,200})\]", re.I)


def is_paprika(row: Row) -> bool:
    lines = row.get("ingredients")
    own = row.keys() & {"directions", "photo_data", "nutritional_info"}
    # Paprika has no ingredients in parts, which the reader of schema.org knows how to put together.
    if isinstance(lines, list) and any(isinstance(line, dict) for line in lines):
        return False
    return bool(own) or ("@type" not in row and isinstance(lines, str))


def read_paprika(row: Row) -> Found:
    lines = []
    for line in _text(row.get("ingredients")).split("\n"):
        lines += [fields.unbulleted(_LINK.sub(r"\1", line)), *map(fields.missing_link, _LINK.findall(line))]
    method = _text(row.get("directions") or row.get("instructions"))
    lines += [line for line in map(fields.missing_link, _LINK.findall(method)) if line not in lines]
    return Found(
        title=fields.title_of(row),
        ingredients=tuple(filter(None, lines)),
        steps=tuple(fields.steps_in(_LINK.sub(r"\1", method))),
        description=fields.paragraphs(row.get("description")),
        notes=fields.texts(row.get("notes")),
        servings=servings(row.get("servings")),
        prep_minutes=minutes(row.get("prep_time")),
        cook_minutes=minutes(row.get("cook_time")),
        total_minutes=minutes(row.get("total_time")),
        categories=fields.names_in(row.get("categories")),
        nutrition=stated_nutrition(row.get("nutritional_info")),
        source_url=one_line(row.get("source_url")),
        photo=fields.picture_in(row.get("photo_data")),
        rating=fields.stars(row.get("rating")),
    )


def _text(value: object) -> str:
    return "\n".join(map(fields.name_in, value)) if isinstance(value, list) else plain_text(value)
