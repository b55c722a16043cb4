"""Mealie's recipe JSON, from its exports (snake_case) and its API (camelCase)."""

import json
from collections.abc import Callable, Iterator

from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row, rows, snake_case
from recipes.importing.found import Found, FoundStep
from recipes.importing.values import minutes, one_line, servings, stated_nutrition

Lookup = Callable[[str], Row | None]


def is_mealie(row: Row) -> bool:
    parted = any(
        item.keys() & {"note", "food"} and "name" not in item for item in rows(row.get("recipeIngredient"))
    )
    own = row.keys() & {"recipe_ingredient", "recipe_instructions", "recipe_yield", "org_url", "orgURL"}
    return parted or bool(own) or ("slug" in row and "@type" not in row and "recipeIngredient" in row)


def read_mealie(row: Row, *, look_up: Lookup = lambda _: None) -> Found:
    row = snake_case(row)
    links: dict[str, Row] = {}
    lines = tuple(_lines(row, look_up, scale=1, links=links))
    linked_steps = [FoundStep(step.instruction, name) for name in links for step in _steps(links[name])]
    return Found(
        title=fields.title_of(row),
        ingredients=lines,
        steps=(*linked_steps, *_steps(row)),
        description=fields.paragraphs(row.get("description")),
        notes=tuple(note for recipe in (row, *links.values()) for note in _notes(recipe)),
        servings=_servings(row),
        prep_minutes=minutes(row.get("prep_time")),
        cook_minutes=minutes(row.get("perform_time")) or minutes(row.get("cook_time")),
        total_minutes=minutes(row.get("total_time")),
        cuisine=one_line(row.get("recipe_cuisine")),
        categories=fields.names_in(row.get("recipe_category") or row.get("categories")),
        tags=fields.names_in(row.get("tags")),
        nutrition=stated_nutrition(row.get("nutrition")),
        source_url=one_line(row.get("org_url")),
        rating=fields.stars(row.get("rating")),
        favourite=bool(row.get("is_favorite")),
    )


def favourites_in(users: bytes) -> set[str]:
    """The slugs that anyone marked, from the `users.json` of an export from before v1."""
    people = map(snake_case, rows(json.loads(users)))
    return {one_line(slug.get("text")) for user in people for slug in rows(user.get("favorite_recipes"))}


def _notes(row: Row) -> Iterator[str]:
    for note in rows(row.get("notes")):
        title, text = one_line(note.get("title")), fields.paragraphs(note.get("text"))
        # The title of a note of several lines may head a list.
        yield (":\n" if "\n" in text else ": ").join(filter(None, [title, text]))


def _servings(row: Row) -> float | None:
    return (
        fields.number(row.get("recipe_servings"))
        or servings(row.get("recipe_yield"))
        or fields.number(row.get("recipe_yield_quantity"))
        or None
    )


def _lines(row: Row, look_up: Lookup, *, scale: float, links: dict[str, Row]) -> Iterator[str]:
    linked: list[str] = []  # Last, or the recipe's own lines would stand under their heading.
    for item in map(snake_case, rows(row.get("recipe_ingredient"))):
        yield from fields.heading(item.get("title"))
        if item.get("referenced_recipe") or item.get("referenced_recipe_id"):
            linked += _linked(item, look_up, scale=scale, links=links)
        elif line := _line(item, scale):
            yield line
    yield from linked


def _line(item: Row, scale: float) -> str:
    note, amount = one_line(item.get("note")), fields.number(item.get("quantity"))
    written = one_line(item.get("original_text") or item.get("text") or item.get("display"))
    if not fields.name_in(item.get("food")):
        if not note:
            return written
        # Mealie parses a line even where it has no such food, and keeps only the rest: "1 cup", "chopped".
        if note in (original := one_line(item.get("original_text"))):
            return original
        # An unparsed line is all in its note, and its quantity is a meaningless 1.
        if not fields.name_in(item.get("unit")) and (amount in (0, 1) or not note[0].isalpha()):
            return note
    return fields.line_of(amount=amount * scale, unit=item.get("unit"), food=item.get("food"), note=note)


def _linked(item: Row, look_up: Lookup, *, scale: float, links: dict[str, Row]) -> Iterator[str]:
    given = item.get("referenced_recipe")
    other = snake_case(given if isinstance(given, dict) else look_up(str(item["referenced_recipe_id"])) or {})
    name = fields.name_in(other) or one_line(item.get("note"))
    # Each recipe is followed once, which also ends a ring of links.
    if not other.get("recipe_ingredient") or name in links or len(links) >= fields.MOST_LINKS:
        yield fields.missing_link(name)
        return
    links[name] = other
    yield from fields.heading(name)
    yield from _lines(other, look_up, scale=scale * (fields.number(item.get("quantity")) or 1), links=links)


def _steps(row: Row) -> Iterator[FoundStep]:
    section = ""
    for item in rows(row.get("recipe_instructions")):
        section = one_line(item.get("title")) or section
        if text := fields.paragraphs(item.get("text")) or one_line(item.get("summary")):
            yield FoundStep(text, section)
