"""Recipes in a JSON file. Each record's own keys say which app wrote it; otherwise it is schema.org."""

import posixpath
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import IO, Any

from recipes.importing.formats import crouton, fields, mealie, mealplanner, paprika, tandoor, unsupported
from recipes.importing.formats.archives import Archive
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.fields import Row
from recipes.importing.formats.json_records import JsonRecords
from recipes.importing.formats.mealie_backup import MealieBackup, opened_backup, picture_stem
from recipes.importing.formats.nextcloud import with_cookbook_marks
from recipes.importing.found import Found
from recipes.importing.limits import MB
from recipes.importing.schema_org import read_recipe, recipes_in
from recipes.importing.unread_fields import with_the_rest
from recipes.importing.values import one_line

_COLLECTIONS = {"items", "@graph", "itemListElement"}
_BACKUP_TABLES = {"alembic_version", "recipes_ingredients", "recipe_instructions", "recipe_nutrition"}
# Where Nextcloud Cookbook, Tandoor and Mealie put a recipe's picture.
_PICTURES = ("full", "image", "images/original", "original", "thumb")


def json_entries(
    file: IO[bytes], *, is_object: bool, archive: Archive | None, key: str
) -> Iterator[FileEntry]:
    keys = {name for name, _ in JsonRecords(file).members()} if is_object else set()
    folder = posixpath.dirname(key)
    if "recipes" in keys and (keys & _BACKUP_TABLES or "name" not in keys):
        with opened_backup(file) as backup:
            for row in backup.recipes():
                read = partial(_from_backup, backup, row)
                yield _entry(row, read, archive, [posixpath.join(folder, picture_stem(row))])
        return
    values: Iterator[Any]
    # A small file is read whole, so that references between the nodes of a graph can be followed.
    if keys & _COLLECTIONS and ("items" in keys or file.seek(0, 2) > MB):
        values = (value for name, value in JsonRecords(file).members() if name in _COLLECTIONS)
    else:
        values = JsonRecords(file).documents()
    stems = [posixpath.splitext(key)[0], *(posixpath.join(folder, stem) for stem in _PICTURES)]
    for value in values:
        for row in _records(value):
            yield _entry(row, partial(_read, row), archive, stems if is_object else [])


def _read(row: Row) -> Found:
    read = _reader(row)
    if read is None:
        return _schema_org(row)
    return read(row) if mealplanner.is_ours(row) else with_the_rest(read(row), row)


def _reader(row: Row) -> Callable[[Row], Found] | None:
    formats: list[tuple[Callable[[Row], bool], Callable[[Row], Found]]] = [
        (mealplanner.is_ours, mealplanner.read_ours),
        (crouton.is_crouton, crouton.read_crouton),
        (unsupported.is_mela, unsupported.refuse_mela),
        (mealie.is_mealie, mealie.read_mealie),
        (tandoor.is_tandoor, tandoor.read_tandoor),
        (paprika.is_paprika, paprika.read_paprika),
    ]
    return next((read for matches, read in formats if matches(row)), None)


def _records(value: Any) -> list[Row]:
    if isinstance(value, dict) and (_reader(value) or {"name", "ingredients"} <= value.keys()):
        return [value]
    return recipes_in(value)


def _schema_org(row: Row) -> Found:
    found = with_cookbook_marks(read_recipe(row))
    embedded = found.photo_url.startswith("data:")
    return replace(found, photo=fields.picture_in(found.photo_url), photo_url="") if embedded else found


def _from_backup(backup: MealieBackup, row: Row) -> Found:
    read = _reader(row) or (
        _schema_org if row.keys() & {"@type", "recipeIngredient", "ingredients"} else None
    )
    if read and read is not mealie.read_mealie:
        return _read(row)  # Not a backup after all, but a list that is also called "recipes".
    joined = backup.joined(row)
    return with_the_rest(mealie.read_mealie(joined, look_up=backup.recipe), joined)


def _entry(row: Row, read: Callable[[], Found], archive: Archive | None, stems: list[str]) -> FileEntry:
    def with_picture() -> Found:
        found = read()
        return replace(found, photo=archive.picture(*stems)) if archive and not found.photo else found

    return FileEntry(one_line(row.get("title")) or fields.name_in(row), with_picture)
