"""Mealie's `database.json`: a list of rows for each table. Only the recipe tables are kept while reading."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from statistics import mean
from typing import IO

from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row
from recipes.importing.formats.json_records import JsonRecords
from recipes.importing.found import unlisted

# Each table, and the column by which its rows are looked up.
TABLES = {
    "recipes": "id",
    "recipes_ingredients": "recipe_id",
    "recipe_instructions": "recipe_id",
    "recipe_nutrition": "recipe_id",
    "recipes_to_tags": "recipe_id",
    "recipes_to_categories": "recipe_id",
    "notes": "recipe_id",
    "users_to_recipes": "recipe_id",
    "users_to_favorites": "recipe_id",  # In older backups.
    "ingredient_foods": "id",
    "ingredient_units": "id",
    "tags": "id",
    "categories": "id",
}


class MealieBackup:
    def __init__(self, tables: sqlite3.Connection) -> None:
        self._tables = tables

    def recipes(self) -> Iterator[Row]:
        """Bare rows, for `joined` to fill in."""
        for (row,) in self._tables.execute("SELECT row FROM rows NOT INDEXED WHERE name = 'recipes'"):
            yield json.loads(row)

    def recipe(self, recipe_id: str) -> Row | None:
        return next(map(self.joined, self._rows("recipes", recipe_id)), None)

    def joined(self, row: Row) -> Row:
        """The recipe as Mealie would export it by itself."""
        own = row.get("id")
        opinions = self._rows("users_to_recipes", own)
        ratings = list(filter(None, (fields.number(opinion.get("rating")) for opinion in opinions)))
        parts = {
            "recipe_ingredient": [self._ingredient(item) for item in self._rows("recipes_ingredients", own)],
            "recipe_instructions": self._rows("recipe_instructions", own),
            "nutrition": self._rows("recipe_nutrition", own),
            "notes": self._rows("notes", own),
            "tags": self._through("tags", "tag_id", own),
            "recipe_category": self._through("categories", "category_id", own),
            "is_favorite": bool(self._rows("users_to_favorites", own))
            or any(opinion.get("is_favorite") for opinion in opinions),
            "rating": fields.number(row.get("rating")) or (mean(ratings) if ratings else None),
        }
        return row | {name: value for name, value in parts.items() if value}

    def _ingredient(self, item: Row) -> Row:
        food = self._rows("ingredient_foods", item.get("food_id"))
        unit = self._rows("ingredient_units", item.get("unit_id"))
        if item.get("food_id") and not food:
            # The note alone, such as "chopped", would pass for a line that has no food in it.
            return {"title": item.get("title"), "note": item.get("original_text") or unlisted()}
        return item | {"food": next(iter(food), None), "unit": next(iter(unit), None)}

    def _through(self, table: str, column: str, recipe_id: object) -> list[Row]:
        links = self._rows(f"recipes_to_{table}", recipe_id)
        return [row for link in links for row in self._rows(table, link.get(column))]

    def _rows(self, table: str, key: object) -> list[Row]:
        if key is None:
            return []
        query = "SELECT row FROM rows WHERE name = ? AND key = ? ORDER BY position, rowid LIMIT 1000"
        return [json.loads(row) for (row,) in self._tables.execute(query, [table, _key(key)])]


@contextmanager
def opened_backup(file: IO[bytes]) -> Iterator[MealieBackup]:
    # With no name, SQLite uses a temporary file, so the tables are joined without being held in memory.
    with closing(sqlite3.connect("", check_same_thread=False)) as tables:
        tables.execute("CREATE TABLE rows (name, key, position, row)")
        tables.executemany(
            "INSERT INTO rows VALUES (?, ?, ?, ?)",
            (
                (name, _key(row.get(TABLES[name])), fields.number(row.get("position")), json.dumps(row))
                for name, row in JsonRecords(file).members()
                if name in TABLES and isinstance(row, dict)
            ),
        )
        tables.execute("CREATE INDEX by_key ON rows (name, key)")
        yield MealieBackup(tables)


def picture_stem(row: Row) -> str:
    """Where a backup keeps the recipe's picture. The tables leave out an id's dashes; the folders do not."""
    key = _key(row.get("id"))
    return f"data/recipes/{key[:8]}-{key[8:12]}-{key[12:16]}-{key[16:20]}-{key[20:]}/images/original"


def _key(value: object) -> str:
    return ascii(str(value))[1:-1].replace("-", "").lower()
