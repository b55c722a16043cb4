"""What a household used on its old server without owning it: shared recipes, and curators' teachings."""

import json
from collections.abc import Iterator
from typing import Any

from mealplanner.household_data.importing.export_file import Row, Tables
from mealplanner.household_data.importing.parts import TAKEN
from recipes.models import Recipe, Teaching

_LONGEST_WORDS = 200


def match_shared_recipes(tables: Tables) -> dict[int, int]:
    """The ids here of those that this server has. Any other that is used becomes the household's own."""
    here = list(_shared().values("id", "slug", "title", "listed", "steps"))
    by_slug = {recipe["slug"]: recipe["id"] for recipe in here if recipe["slug"]}
    by_words = {_words(recipe): recipe["id"] for recipe in here}
    used = {row[column] for name, row, column in _references(tables) if name != "recipes"}
    matches: dict[int, int] = {}
    for recipe in tables.pop("shared-recipes"):
        match = by_slug.get(recipe["slug"]) or by_words.get(_words(recipe))
        # Two of the old server's must not become one here: a meal or a rating would have it twice.
        if match and match not in matches.values():
            matches[recipe["id"]] = match
        elif recipe["id"] in used:
            tables["recipes"].append(recipe)
    return matches


def match_titles(tables: Tables) -> dict[int, int]:
    """The first release named shared recipes by title alone."""
    own = {recipe["id"] for recipe in tables["recipes"]}
    here = dict(_shared().values_list("title", "id"))
    titles = {row[column]: _title(row, column) for _, row, column in _references(tables)}
    return {id: here.pop(title) for id, title in titles.items() if id not in own and title in here}


def do_without_missing_recipes(tables: Tables, matches: dict[int, int]) -> list[str]:
    """A meal keeps the title as its words. Returns the titles of those that were used."""
    known = {*matches, *(recipe["id"] for recipe in tables["recipes"])}
    slots = {slot["id"]: slot for slot in tables["meals"]}
    missing = []
    for name, row, column in list(_references(tables)):
        if row[column] in known:
            continue
        if name == "recipes":
            row[column] = None  # It was a copy of that one, and now stands by itself.
            continue
        missing.append(_title(row, column)[:_LONGEST_WORDS])
        if name == "dishes":
            slots[row["slot_id"]]["words"] = missing[-1]
        row.clear()
    for name, rows in tables.items():
        tables[name] = [row for row in rows if row]
    return sorted(set(missing))


def adopt_shared_teachings(tables: Tables) -> None:
    """An avoid or a recipe may rest on what a curator taught, which this server may never have learnt."""
    relying = [tables[name] for name in ("members", "preferences", "plans", "recipes", "pantry")]
    words = json.dumps(relying, ensure_ascii=False).lower()
    here = dict(Teaching.objects.filter(household=None).values_list("subject", "values"))
    own = {row["subject"] for row in tables["taught-foods"] if row["kind"] == Teaching.Kind.NAME}
    for row in tables.pop("shared-taught-foods"):
        is_news = row["subject"] not in own and here.get(row["subject"]) != row["values"]
        # Less the letters that a plural changes.
        if is_news and row["subject"].rstrip("iesy") in words:
            tables["taught-foods"].append(row)


def _shared() -> Any:
    """The best match for a name comes last: one that is in use, and of those a starter."""
    return Recipe.objects.filter(household=None).order_by("-archived", "slug", "id")


def _references(tables: Tables) -> Iterator[tuple[str, Row, str]]:
    for part in TAKEN:
        for column in (column.attname for column in part.columns if column.related_model is Recipe):
            yield from ((part.name, row, column) for row in tables[part.name] if row.get(column))


def _title(row: Row, column: str) -> str:
    return str(row[f"{column.removesuffix('_id')}_title"])


def _words(recipe: Row) -> str:
    return json.dumps([recipe["title"], recipe["listed"], recipe["steps"]], sort_keys=True)
