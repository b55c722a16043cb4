"""My Recipe Box, also called RecetteTek: a CSV file, or an `.rtk` zip of JSON and pictures."""

import posixpath
from collections.abc import Collection

from recipes.importing.formats.facts import read_cells, read_record
from recipes.importing.formats.fields import Row, rows
from recipes.importing.found import Found

_LABELS = {
    "quantity": "Yield",
    "preparationTime": "Prep time",
    "cookingTime": "Cook time",
    "totalTime": "Total time",
    "inactiveTime": "Inactive time (min)",
    "video": "Video",
    "originalPicture": "photo url",
}
_LAST_COLUMNS = ["categories", "tags", "video", "source", "originalPicture"]


def is_my_recipe_box(names: Collection[str]) -> bool:
    """By the keys of a record, or the names of the columns."""
    return "title" in names and "preparationTime" in names and len(_LABELS.keys() & names) > 2


def read_my_recipe_box(row: Row) -> Found:
    return read_record({_LABELS.get(key, key): value for key, value in row.items() if key != "pictures"})


def read_my_recipe_box_row(header: list[str], cells: list[str]) -> Found:
    named = list(filter(None, header))
    extra = max((at + 1 - len(named) for at, cell in enumerate(cells) if cell), default=0)
    if extra > 0 and header[: len(named)][-5:] == _LAST_COLUMNS:
        # A comma among its categories or tags is not quoted, and pushes the last three cells along.
        tags, video = len(named) - 4, len(named) - 3 + extra
        cells = [*cells[:tags], ";".join(cells[tags:video]), *cells[video:]]
    return read_cells((_LABELS.get(name, name), cell) for name, cell in zip(header, cells, strict=False))


def picture_stems(row: Row) -> list[str]:
    """An `.rtk` names each picture by its path on the phone, and holds it beside the JSON."""
    paths = (str(picture.get("text", "")) for picture in rows(row.get("pictures")))
    return [posixpath.splitext(posixpath.basename(path))[0].casefold() for path in paths]
