"""My Recipe Box, also called RecetteTek: a CSV file, or an `.rtk` zip of JSON and pictures."""

import posixpath
from collections.abc import Iterable
from itertools import zip_longest

from recipes.importing.formats.archives import PICTURES
from recipes.importing.formats.facts import read_record
from recipes.importing.formats.fields import Row, rows
from recipes.importing.formats.labels import name_of
from recipes.importing.found import Found

_LABELS = {
    "quantity": "Yield",
    "preparationtime": "Prep time",
    "cookingtime": "Cook time",
    "totaltime": "Total time",
    "inactivetime": "Inactive time (min)",
    "originalpicture": "Photo URL",
}
_LAST_COLUMNS = ["categories", "tags", "video", "source", "originalpicture"]


def is_my_recipe_box(labels: Iterable[str]) -> bool:
    """By the keys of a record, or the names of the columns."""
    names = set(map(name_of, labels))
    return {"title", "preparationtime"} <= names and not names.isdisjoint(["inactivetime", "originalpicture"])


def read_my_recipe_box(row: Row) -> Found:
    return read_record({_label(key): value for key, value in row.items() if key != "pictures"})


def labelled_cells(header: list[str], cells: list[str]) -> list[tuple[str, str]]:
    # A comma among its categories or tags is not quoted, and pushes the last three cells along.
    if len(cells) >= len(header) and list(map(name_of, header[-5:])) == _LAST_COLUMNS:
        is_a_picture = cells[-2] or any(ending in cells[-1].lower() for ending in PICTURES)
        cells = cells if is_a_picture else [*cells, ""]
        tags, video = len(header) - 4, len(cells) - 3
        cells = [*cells[:tags], ";".join(cells[tags:video]), *cells[video:]]
    return list(zip_longest(map(_label, header), cells, fillvalue=""))


def _label(name: str) -> str:
    return _LABELS.get(name_of(name), name)


def picture_stems(row: Row) -> list[str]:
    """An `.rtk` names each picture by its path on the phone, and holds it beside the JSON."""
    paths = (str(picture.get("text", "")) for picture in rows(row.get("pictures")))
    return [posixpath.splitext(posixpath.basename(path))[0].casefold() for path in paths]
