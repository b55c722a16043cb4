"""Finds the recipes in a file by what it holds. A name only settles what the content leaves open."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import IO

from mealplanner.errors import TooLarge
from recipes.importing import limits
from recipes.importing.decoding import file_text, head_of, page_text, tidy
from recipes.importing.formats.archives import PICTURES, Archive, gunzipped, key_of, name_of
from recipes.importing.formats.cooklang import is_cooklang, read_cooklang
from recipes.importing.formats.entry import FAULTS, FileEntry, reason_for
from recipes.importing.formats.json_recipes import json_entries
from recipes.importing.formats.meal_master import is_meal_master, meal_master_entries
from recipes.importing.formats.saved_page import is_page, read_saved_page
from recipes.importing.formats.text import read_text
from recipes.importing.formats.unsupported import NotRead, refuse_by_members, refuse_by_start
from recipes.importing.found import Found, Unreadable

NO_RECIPES = (
    "No recipe was found in this file. Mealplanner reads exports from Paprika, Mealie, Tandoor, Crouton, "
    "Meal-Master and Nextcloud Cookbook, and Cooklang, schema.org JSON, saved "
    "web pages, Markdown and plain text. Text must be in UTF-8, UTF-16, UTF-32 or Windows-1252."
)
# Text may start with a bracket too: "[ ] 2 eggs", "[[Soups]]".
_JSON = re.compile(r'\{\s*["}]|(?:\[\s*+)++(?:[{"]|null|[\]\s]*$)')
# In an archive, these are reported if they give no recipe. Other files are taken for the app's own.
_MEANT_AS_RECIPES = re.compile(
    r"(/|^)recipe\.json$|\.(paprikarecipes?|zip|cook|crumb|mmf|md|txt|pdf|docx?|rtf|odt)$"
)
_BESIDE_THE_POINT = re.compile(
    r"(/|^)(readme|licen[cs]e)[^/]*$|(/|^)recipes/[^/]+/(assets|images)/|\.(menu|css|js|conf|xml|ya?ml)$"
)


@dataclass(frozen=True)
class _Place:
    """Where a file is in an upload."""

    name: str
    allowance: limits.Allowance
    archive: Archive | None = None
    depth: int = 0
    gzipped: bool = False

    @property
    def title(self) -> str:
        return posixpath.splitext(posixpath.basename(self.name))[0]


def entries_in(file: IO[bytes], name: str) -> Iterator[FileEntry]:
    """Always in the same order. Open each entry before taking the next.

    Raises TooLarge past a limit, and Unreadable if the file as a whole is of no use.
    """
    place = _Place(name, limits.Allowance(file.seek(0, io.SEEK_END)))
    count = 0
    try:
        for count, entry in enumerate(_entries(file, place), 1):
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


def entries_pasted(text: str) -> list[FileEntry]:
    """Empty if the text is in no format that code can read."""
    text = tidy(text).strip()
    file = io.BytesIO(text.encode())
    try:
        # Each is read at once, since a backup's tables close when its entries run out.
        opened = [entry.open() for entry in entries_in(file, "Pasted recipe")]
    except Unreadable as fault:
        if isinstance(fault, NotRead) or _JSON.match(text):
            raise
        return []
    return [FileEntry.of(o) if isinstance(o, Found) else FileEntry.failed(o.name, o.reason) for o in opened]


def _entries(file: IO[bytes], place: _Place) -> Iterator[FileEntry]:
    head = head_of(file, 8192)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _archived(file, place)
    elif head.startswith(b"\x1f\x8b") and not place.gzipped:
        with gunzipped(file, place.allowance) as inner:
            yield from _entries(inner, replace(place, name=place.name.removesuffix(".gz"), gzipped=True))
    elif head[257:262] == b"ustar":
        raise Unreadable("This is a tar archive. Unpack it, and zip the recipes instead.")
    else:
        yield from _unpacked(file, head, place)


def _unpacked(file: IO[bytes], head: bytes, place: _Place) -> Iterator[FileEntry]:
    start, as_page = file_text(head).lstrip(), page_text(head).lstrip()
    refuse_by_start(start, place.name)
    if _JSON.match(start):
        yield from _json(file, start, place)
    elif is_page(as_page) and not place.name.lower().endswith(".md"):
        # A single-file page holds its pictures too.
        data = _whole(file, limits.LARGEST_TEXT if as_page.startswith("<") else limits.LARGEST_RECIPE)
        yield FileEntry(place.name, lambda: read_saved_page(data))
    elif _is_plain_text(start):
        yield from _written(file, start, place)
    elif place.name.lower().endswith(".json"):
        yield from _json(file, start, place)


def _is_plain_text(start: str) -> bool:
    controls = re.findall("[\x01-\x08\x0e-\x19]", start)
    return bool(start) and len(controls) < 3 and not start.startswith(("%PDF", "{\\rtf"))


def _whole(file: IO[bytes], most: int) -> bytes:
    file.seek(0)
    data = file.read(most + 1)
    if len(data) > most:
        raise Unreadable(limits.too_long(most))
    return data


def _json(file: IO[bytes], start: str, place: _Place) -> Iterator[FileEntry]:
    return json_entries(file, is_object=start[:1] == "{", archive=place.archive, key=key_of(place.name))


def _written(file: IO[bytes], start: str, place: _Place) -> Iterator[FileEntry]:
    text = file_text(_whole(file, limits.LARGEST_TEXT))
    if fenced := re.fullmatch(r"```\w*\n([^`]*)```", text.strip()):
        # As copied from a chat or a README.
        yield from _entries(io.BytesIO(fenced[1].encode()), place)
    elif is_meal_master(text):
        yield from meal_master_entries(text)
    elif place.name.lower().endswith(".cook") or is_cooklang(text):
        yield FileEntry(place.name, lambda: _cooklang(text, place))
    elif recipes := read_text(text, title=place.title):
        yield from map(FileEntry.of, recipes)
    elif place.name.lower().endswith(".json"):
        # Reading it as what it claims to be gives the line at fault.
        yield from _json(file, start, place)


def _archived(file: IO[bytes], place: _Place) -> Iterator[FileEntry]:
    if place.depth == limits.DEEPEST:
        raise TooLarge(f"Archives can be nested at most {limits.DEEPEST} deep. Unpack the outer ones first.")
    archive = Archive(file, place.allowance)
    refuse_by_members([key for key, _ in archive.contents])
    passed_over = _private_folders(archive)
    for key, info in archive.contents:
        if key.endswith(PICTURES) or key.startswith(passed_over) or _BESIDE_THE_POINT.search(key):
            continue
        name, empty = name_of(info), True
        label = f"{place.name}/{name}" if place.depth else name
        try:
            with archive.unpacked(info) as inner:
                for entry in _entries(inner, _Place(name, place.allowance, archive, place.depth + 1)):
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
    return tuple(folders)


def _cooklang(text: str, place: _Place) -> Found:
    archive, key = place.archive, key_of(place.name)
    if archive is None:
        return read_cooklang(text, title=place.title)

    def look_up(path: str) -> str | None:
        # A path starts at the collection's root, which may be any folder above this file.
        folders = key.split("/")[:-1]
        for depth in range(len(folders), -1, -1):
            other = key_of(posixpath.join(*folders[:depth], path.removesuffix(".cook") + ".cook"))
            if other != key and (data := archive.read(other, most=limits.LARGEST_TEXT)):
                return file_text(data)
        return None

    found = read_cooklang(text, title=place.title, look_up=look_up)
    return replace(found, photo=archive.picture(posixpath.splitext(key)[0]))
