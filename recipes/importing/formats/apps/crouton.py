"""Crouton's `.crumb`: one JSON object a recipe, with ingredients in parts and sections among the steps."""

from collections.abc import Iterator

from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row, rows
from recipes.importing.found import Found, FoundStep, unlisted
from recipes.importing.values import minutes, one_line, plain_text, servings, stated_nutrition, unnumbered

# Its other units are plain words in capitals, such as BUNCH.
_UNITS = {
    "ITEM": "",
    "GRAMS": "g",
    "KGS": "kg",
    "MILLS": "ml",
    "LITRES": "l",
    "TEASPOON": "tsp",
    "TABLESPOON": "tbsp",
    "OUNCE": "oz",
    "FLUID_OUNCE": "fl oz",
    "POUND": "lb",
}


def is_crouton(row: Row) -> bool:
    nested = any(
        isinstance(item.get("ingredient"), dict) and "order" in item for item in rows(row.get("ingredients"))
    )
    own = row.keys() & {"cookingDuration", "folderIDs", "isPublicRecipe", "neutritionalInfo"}
    return nested or bool(own) or any("isSection" in step for step in rows(row.get("steps")))


def read_crouton(row: Row) -> Found:
    return Found(
        title=fields.title_of(row),
        ingredients=tuple(line for item in fields.in_order(row.get("ingredients")) for line in _lines(item)),
        steps=tuple(_steps(row)),
        description=fields.stated("Source", row.get("sourceName")),
        servings=servings(row.get("serves")),
        prep_minutes=minutes(row.get("duration")),
        cook_minutes=minutes(row.get("cookingDuration")),
        categories=fields.names_in(row.get("tags")),
        nutrition=stated_nutrition(row.get("neutritionalInfo")),
        source_url=one_line(row.get("webLink")),
        photo=fields.first_picture(row.get("images")),
        rating=fields.stars(row.get("rating")),
    )


def _lines(item: Row) -> list[str]:
    name = fields.name_in(item.get("ingredient")) or one_line(item.get("text"))
    quantity = next(iter(rows(item.get("quantity"))), {})
    kind = one_line(quantity.get("quantityType")).upper()
    if kind == "SECTION":
        return fields.heading(name)
    if kind == "RECIPE":
        return [fields.missing_link(name)]
    if not name:
        return [unlisted()]
    ends = (fields.figure_of(fields.number(quantity.get(end))) for end in ("amount", "secondaryAmount"))
    amount = "-".join(filter(None, ends))
    unit = _UNITS.get(kind, kind.lower().replace("_", " ")) if amount else ""
    return [" ".join(filter(None, [amount, unit, name]))]


def _steps(row: Row) -> Iterator[FoundStep]:
    section = ""
    for item in fields.in_order(row.get("steps")):
        text = plain_text(item.get("step") or item.get("text"))
        if item.get("isSection") is True:
            section = one_line(text).rstrip(": ")
        elif text:
            yield FoundStep(unnumbered(text), section)
