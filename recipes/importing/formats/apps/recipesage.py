"""RecipeSage's JSON-LD: schema.org, in which the rating and the one comment are the owner's own."""

from dataclasses import replace

from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row, rows
from recipes.importing.found import Found


def with_recipesage_fields(found: Found, row: Row) -> Found:
    """Any other recipe is left as it is, since its rating is a site's average."""
    has_its_notes = any(comment.get("name") == "Author Notes" for comment in rows(row.get("comment")))
    if not has_its_notes and not {"creditText", "isBasedOn"} <= row.keys():
        return found
    rating = next(iter(rows(row.get("aggregateRating"))), {})
    found = replace(found, rating=fields.stars(rating.get("ratingValue")))
    return fields.with_details(found, fields.stated("Source", row.get("creditText")))
