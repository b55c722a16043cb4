"""Mela's `.melarecipe`: one JSON object a recipe, in Markdown. `.melarecipes` is a zip of them."""

from dataclasses import replace

from recipes.importing.formats import fields
from recipes.importing.formats.facts import read_record
from recipes.importing.formats.fields import Row
from recipes.importing.found import Found


def is_mela(row: Row) -> bool:
    own = row.keys() & {"text", "wantToCook", "link", "images"}
    return {"id", "title"} <= row.keys() and bool(own) and isinstance(row.get("ingredients") or "", str)


def read_mela(row: Row) -> Found:
    # Its id may be the page's address, and its pictures are no links.
    found = read_record(row | {"text": None, "description": row.get("text"), "id": None, "images": None})
    wanted = ("Want to cook",) if row.get("wantToCook") is True else ()
    return replace(found, photo=fields.first_picture(row.get("images")), tags=(*found.tags, *wanted))
