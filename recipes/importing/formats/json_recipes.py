"""Recipes in a JSON file. Each record's own keys say which app wrote it; otherwise it is schema.org."""

import posixpath
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from recipes.importing.formats import fields
from recipes.importing.formats.apps import crouton, mealie, mealplanner, mela, my_recipe_box, paprika, tandoor
from recipes.importing.formats.apps.mealie_backup import MealieBackup, opened_backup, picture_stem
from recipes.importing.formats.apps.nextcloud import with_cookbook_marks
from recipes.importing.formats.apps.recipesage import with_recipesage_fields
from recipes.importing.formats.entry import FAULTS, FileEntry
from recipes.importing.formats.facts import is_titled_record, read_record
from recipes.importing.formats.fields import Row
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.formats.json_records import JsonRecords
from recipes.importing.found import Found
from recipes.importing.limits import MB
from recipes.importing.schema_org import read_recipe, recipes_in
from recipes.importing.unread_fields import with_the_rest
from recipes.importing.values import one_line

_COLLECTIONS = {"items", "@graph", "itemListElement"}
_BACKUP_TABLES = {"alembic_version", "recipes_ingredients", "recipe_instructions", "recipe_nutrition"}
# Where Nextcloud Cookbook, Tandoor and Mealie put a recipe's picture.
_PICTURES = ("full", "image", "images/original", "original", "thumb")
# Text may start with a bracket too: "[ ] 2 eggs", "[[Soups]]".
JSON_START = re.compile(r'\{\s*["}]|(?:\[\s*+)++(?:[{"]|null|[\]\s]*$)')
_APPS: list[tuple[Callable[[Row], bool], Callable[[Row], Found]]] = [
    (mealplanner.is_ours, mealplanner.read_ours),
    (crouton.is_crouton, crouton.read_crouton),
    (my_recipe_box.is_my_recipe_box, my_recipe_box.read_my_recipe_box),
    (mela.is_mela, mela.read_mela),
    (mealie.is_mealie, mealie.read_mealie),
    (tandoor.is_tandoor, tandoor.read_tandoor),
    (is_titled_record, read_record),
    (paprika.is_paprika, paprika.read_paprika),
]
_READ_EVERY_KEY = (mealplanner.read_ours, my_recipe_box.read_my_recipe_box, mela.read_mela, read_record)


def is_json(file: IncomingFile) -> bool:
    return bool(JSON_START.match(file.start))


def json_entries(incoming: IncomingFile) -> Iterator[FileEntry]:
    file, key, is_object = incoming.stream, incoming.key, incoming.start.startswith("{")
    keys = {name for name, _ in JsonRecords(file).members()} if is_object else set()
    folder = posixpath.dirname(key)
    if "recipes" in keys and (keys & _BACKUP_TABLES or "name" not in keys):
        with opened_backup(file) as backup:
            for row in backup.recipes():
                read = partial(_from_backup, backup, row)
                yield _entry(row, read, incoming, [posixpath.join(folder, picture_stem(row))])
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
            named = [posixpath.join(folder, stem) for stem in my_recipe_box.picture_stems(row)]
            yield _entry(row, partial(_read, row), incoming, (stems if is_object else []) + named)


def _read(row: Row) -> Found:
    read = _reader(row)
    if read is None:
        return _schema_org(row)
    return read(row) if read in _READ_EVERY_KEY else with_the_rest(read(row), row)


def _reader(row: Row) -> Callable[[Row], Found] | None:
    return next((read for matches, read in _APPS if matches(row)), None)


def _records(value: Any) -> list[Row]:
    if isinstance(value, dict) and (_reader(value) or {"name", "ingredients"} <= value.keys()):
        return [value]
    return recipes_in(value)


def _schema_org(row: Row) -> Found:
    return with_recipesage_fields(with_cookbook_marks(read_recipe(row)), row)


def _from_backup(backup: MealieBackup, row: Row) -> Found:
    read = _reader(row) or (
        _schema_org if row.keys() & {"@type", "recipeIngredient", "ingredients"} else None
    )
    if read and read is not mealie.read_mealie:
        return _read(row)  # Not a backup after all, but a list that is also called "recipes".
    joined = backup.joined(row)
    return with_the_rest(mealie.read_mealie(joined, look_up=backup.recipe), joined)


def _entry(row: Row, read: Callable[[], Found], file: IncomingFile, stems: list[str]) -> FileEntry:
    def completed() -> Found:
        found = read()
        if file.archive and stems and mealplanner.is_ours(row):
            found = replace(found, scans=mealplanner.scans_in(file.archive, posixpath.dirname(file.key)))
        if mealie.is_mealie(row) and one_line(row.get("slug")) in _mealie_favourites(file):
            found = replace(found, favourite=True)
        photo = file.archive.picture(*stems) if file.archive and not found.photo else None
        return replace(found, photo=photo, photo_url="") if photo else file.with_picture(found)

    return FileEntry(one_line(row.get("title")) or fields.name_in(row.get("name")), completed)


def _mealie_favourites(file: IncomingFile) -> set[str]:
    users = posixpath.normpath(posixpath.join(file.key, "../../../users/users.json"))
    with suppress(*FAULTS):  # They are no reason to lose a recipe.
        return mealie.favourites_in((file.archive and file.archive.read(users, most=MB)) or b"[]")
    return set()
