"""Paprika: one gzipped JSON object a recipe, nearly all of it free text."""

import re

from recipes.importing.formats import fields, lists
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
    large = [
        photo for photo in fields.rows(row.get("photos")) if photo.get("filename") == row.get("photo_large")
    ]
    full_photo = next(filter(None, (fields.picture_in(photo.get("data")) for photo in large)), None)
    found = Found(
        title=fields.title_of(row),
        ingredients=tuple(filter(None, lines)),
        steps=lists.steps_of(_unlinked(method).split("\n")),
        description=lists.unmarked(_unlinked(row.get("description"))),
        notes=tuple(lists.notes_in(_unlinked(row.get("notes")))),
        servings=servings(row.get("servings")),
        prep_minutes=minutes(row.get("prep_time")),
        cook_minutes=minutes(row.get("cook_time")),
        total_minutes=minutes(row.get("total_time")),
        categories=fields.names_in(row.get("categories")),
        nutrition=stated_nutrition(row.get("nutritional_info")),
        source_url=one_line(row.get("source_url")),
        # `photo_data` is only a thumbnail, which does until the full picture has been fetched.
        photo=full_photo or fields.picture_in(row.get("photo_data")),
        photo_url="" if full_photo else one_line(row.get("image_url")),
        rating=fields.stars(row.get("rating")),
        favourite=row.get("on_favorites") in (True, "yes"),
    )
    details = (fields.stated("Source", row.get("source")), fields.stated("Difficulty", row.get("difficulty")))
    return fields.with_details(found, *details)


def _unlinked(value: object) -> str:
    return re.sub(r"\[photo:[^\]]{0,200}\]", "", _LINK.sub(r"\1", _text(value)))


def _text(value: object) -> str:
    return "\n".join(map(fields.name_in, value)) if isinstance(value, list) else plain_text(value)
