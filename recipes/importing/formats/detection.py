"""Finds the recipes in a file by what it holds. A name only settles what the content leaves open."""

import io
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO

from mealplanner.errors import TooLarge
from recipes.importing import limits
from recipes.importing.decoding import tidy
from recipes.importing.formats import markdown, saved_page, unsupported, yaml_recipes
from recipes.importing.formats.apps import cooklang, copy_me_that, meal_master, plan_to_eat, recipe_keeper
from recipes.importing.formats.apps.mealplanner import household_folders, not_recipes_of_household
from recipes.importing.formats.archives import PICTURES, Archive, gunzipped, name_of
from recipes.importing.formats.entry import FAULTS, FileEntry, reason_for
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.formats.json_recipes import JSON_START, is_json, json_entries
from recipes.importing.formats.sheets import csv_file, xlsx
from recipes.importing.formats.text import read_text
from recipes.importing.formats.unsupported import NotRead
from recipes.importing.found import Found, Unreadable

NO_RECIPES = (
    "No recipe was found in this file. Mealplanner reads exports from Paprika, Mealie and the other apps "
    "that the import page lists, spreadsheets, saved web pages, Markdown and plain text. "
    "Send photos of pages as they are, and not in a zip. "
    "Text must be in UTF-8, UTF-16, UTF-32 or Windows-1252."
)
# As copied from a chat or a README.
_FENCED = re.compile(r"\s*```\w*\n([^`]*)```\s*")
# In an archive, these are reported if they give no recipe. Other files are taken for the app's own.
_MEANT_AS_RECIPES = re.compile(
    r"(/|^)recipe\.json$|\.((paprika|mela)recipes?|zip|rtk|cook|crumb|mmf|md|markdown|txt|csv|xlsx|pdf)$"
)
_BESIDE_THE_POINT = re.compile(
    r"(/|^)(readme|licen[cs]e)[^/]*$|(/|^)recipes/[^/]+/(assets|images)/|\.(menu|css|js|conf|svg)$"
    # The workings of a site that was made from Markdown.
    r"|(/|^)(_?layouts|_includes|_site|archetypes|themes|node_modules)/|(/|^)(sitemap|feed|browserconfig)\.xml$"
)


def entries_in(file: IO[bytes], name: str) -> Iterator[FileEntry]:
    """Always in the same order. Open each entry before taking the next.

    Raises TooLarge past a limit, and Unreadable if the file as a whole is of no use.
    """
    incoming = IncomingFile(file, name, limits.Allowance(file.seek(0, io.SEEK_END)))
    count = 0
    try:
        for count, entry in enumerate(_entries(incoming), 1):
            if count > limits.MOST_ENTRIES:
                raise limits.too_many_entries()
            yield entry if entry.name else replace(entry, name=f"Recipe {count} in {name}")
    except (TooLarge, NotRead):
        raise
    except FAULTS as fault:
        if not count:
            raise Unreadable(reason_for(fault)) from None
        yield FileEntry.failed(f"The rest of {name}", reason_for(fault))
    if not count:
        raise Unreadable(NO_RECIPES)


def is_household_export(file: IO[bytes]) -> bool:
    incoming = IncomingFile(file, "", limits.Allowance(file.seek(0, io.SEEK_END)))
    with suppress(*FAULTS):
        return incoming.is_zip and bool(household_folders(incoming.as_archive))
    return False


def entries_pasted(text: str) -> list[FileEntry]:
    """Empty if the text is in no format that code can read."""
    text = tidy(text).strip()
    file = io.BytesIO(text.encode())
    try:
        # Each is read at once, since a backup's tables close when its entries run out.
        opened = [entry.open() for entry in entries_in(file, "Pasted recipe")]
    except Unreadable as fault:
        if isinstance(fault, NotRead) or JSON_START.match(text):
            raise
        return []
    return [FileEntry.of(o) if isinstance(o, Found) else FileEntry.failed(o.name, o.reason) for o in opened]


def _entries(file: IncomingFile) -> Iterator[FileEntry]:
    read = next((read for matches, read in _FORMATS if matches(file)), _plain_text)
    yield from read(file)


def _plain_text(file: IncomingFile) -> Iterable[FileEntry]:
    recipes = read_text(file.text, title=file.title)
    if not recipes and file.key.endswith(".json"):
        # Reading it as what it claims to be gives the line at fault.
        return json_entries(file)
    return map(FileEntry.of, recipes)


def _unfenced(file: IncomingFile) -> Iterator[FileEntry]:
    return _entries(replace(file, stream=io.BytesIO(_FENCED.sub(r"\1", file.text).encode())))


def _gunzipped(file: IncomingFile) -> Iterator[FileEntry]:
    with gunzipped(file.stream, file.allowance) as inner:
        yield from _entries(replace(file, stream=inner, name=file.name.removesuffix(".gz"), gzipped=True))


def _archived(file: IncomingFile) -> Iterator[FileEntry]:
    if file.depth == limits.DEEPEST:
        raise TooLarge(f"Archives can be nested at most {limits.DEEPEST} deep. Unpack the outer ones first.")
    archive = file.as_archive
    passed_over = _private_folders(archive)
    for key, info in archive.contents:
        if key.endswith(PICTURES) or key.startswith(passed_over) or _BESIDE_THE_POINT.search(key):
            continue
        name, empty = name_of(info), True
        label = f"{file.name}/{name}" if file.depth else name
        try:
            with archive.unpacked(info) as inner:
                for entry in _entries(IncomingFile(inner, name, file.allowance, archive, file.depth + 1)):
                    empty = False
                    yield entry if entry.name else replace(entry, name=label)
        except TooLarge:
            raise
        except FAULTS as fault:
            yield FileEntry.failed(label, reason_for(fault))
        else:
            if empty and _MEANT_AS_RECIPES.search(key):
                yield FileEntry.failed(label, "No recipe was found in this file.")


def _private_folders(archive: Archive) -> tuple[str, ...]:
    """Beside a Mealie backup's database lie its secrets, and beside a saved page its frames and scripts."""
    folders = []
    for key, _ in archive.contents:
        stem, ending = posixpath.splitext(key)
        if key.endswith("database.json"):
            folders.append(key.removesuffix("database.json") + "data/")
        elif ending in (".html", ".htm"):
            folders.append(f"{stem}_files/")
    for folder in household_folders(archive):
        folders += not_recipes_of_household(archive, folder)
    return tuple(folders)


# The first that matches reads the file. What none matches is plain text, or holds no recipe.
_FORMATS: list[tuple[Callable[[IncomingFile], object], Callable[[IncomingFile], Iterable[FileEntry]]]] = [
    (xlsx.is_xlsx, xlsx.xlsx_entries),
    (unsupported.is_unsupported, unsupported.refuse),
    (lambda file: file.is_zip, _archived),
    (lambda file: file.head.startswith(b"\x1f\x8b") and not file.gzipped, _gunzipped),
    (is_json, json_entries),
    (copy_me_that.is_copy_me_that, copy_me_that.copy_me_that_entries),
    (recipe_keeper.is_recipe_keeper, recipe_keeper.recipe_keeper_entries),
    (saved_page.is_page, saved_page.saved_page_entries),
    (lambda file: file.start.startswith("```") and _FENCED.fullmatch(file.text), _unfenced),
    (csv_file.is_csv, csv_file.csv_entries),
    (plan_to_eat.is_plan_to_eat_text, plan_to_eat.plan_to_eat_text_entries),
    # Those below look at the whole text, which has a lower limit.
    (meal_master.is_meal_master, meal_master.meal_master_entries),
    (cooklang.is_cooklang, cooklang.cooklang_entries),
    (yaml_recipes.is_yaml, yaml_recipes.yaml_entries),
    (copy_me_that.is_copy_me_that_text, copy_me_that.copy_me_that_text_entries),
    (markdown.is_markdown, markdown.markdown_entries),
]
