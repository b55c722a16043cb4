"""Opens an export, within limits. People unpack one and zip it again, so it may lie in a folder."""

import io
import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter

from mealplanner import __version__
from mealplanner.errors import Refusal, TooLarge
from recipes.importing.formats.apps.mealplanner import household_folders, scans_in
from recipes.importing.formats.archives import Archive
from recipes.importing.formats.entry import FAULTS, reason_for
from recipes.importing.limits import MB, Allowance, megabytes

LARGEST_DATA = 100 * MB
MOST_VALUES = 4_000_000  # A short value takes many times its length in memory.
MOST_ROWS = 200_000

Row = dict[str, Any]
Tables = dict[str, list[Row]]

_ROWS = TypeAdapter(list[Row])
_NOT_AN_EXPORT = (
    "This is not a household’s export. Choose the zip from “Download everything” in Settings. "
    "Recipes alone are imported on the Recipes page."
)


class _Maker(BaseModel):
    version: Annotated[str, Field(pattern=r"^\d[\w.+-]{0,30}$")]


class ExportFile:
    """Making one reads only the zip's listing and the version, and so is quick."""

    def __init__(self, file: IO[bytes]) -> None:
        file.seek(0)
        if file.read(2) != b"PK":
            raise Refusal(_NOT_AN_EXPORT)
        with reading("The file"):
            self._archive = Archive(file, Allowance(file.seek(0, io.SEEK_END)))
        folders = household_folders(self._archive)
        if len(folders) != 1:
            raise Refusal("This holds several households. Send one of them." if folders else _NOT_AN_EXPORT)
        self._root = folders[0]
        self._entries = dict(self._archive.contents)
        self._bytes = self._values = 0
        self.is_first_release = self._key("version") not in self._entries
        if not self.is_first_release:
            self._refuse_if_newer()
        self._recipe_folders = {
            posixpath.dirname(key).rpartition("-")[2]: posixpath.dirname(key)
            for key in self._entries
            if key.startswith(f"{self._root}recipes/")
        }

    def rows(self, name: str) -> list[Row]:
        entry = self._entries.get(self._key(name))
        if entry is None:
            raise Refusal(f"The export lacks data/{name}.json. Export the household again.")
        self._spend(size=entry.file_size)
        with reading(f"data/{name}.json"), self._archive.unpacked(entry) as unpacked:
            unpacked.seek(0)
            data = unpacked.read()
            self._spend(values=sum(data.count(mark) for mark in (b",", b"[", b"{")))
            return _ROWS.validate_python(json.loads(data))

    def photo(self, recipe_id: int) -> bytes | None:
        own = f"{self._recipe_folders.get(str(recipe_id))}/full"
        return self._archive.picture(own, f"{self._root}pictures/shared-recipes-{recipe_id}")

    def scans(self, recipe_id: int) -> tuple[bytes, ...]:
        folder = self._recipe_folders.get(str(recipe_id))
        return scans_in(self._archive, folder) if folder else ()

    def _key(self, name: str) -> str:
        return f"{self._root}data/{name}.json"

    def _spend(self, *, size: int = 0, values: int = 0) -> None:
        self._bytes += size
        self._values += values
        if self._bytes > LARGEST_DATA or self._values > MOST_VALUES:
            most = f"{megabytes(LARGEST_DATA)} and {MOST_VALUES:,} values"
            raise TooLarge(f"An export’s data can be at most {most}, not counting photos.")

    def _refuse_if_newer(self) -> None:
        with reading("data/version.json"):
            version = _Maker.model_validate(self.rows("version")[0]).version
        if _numbers(version) > _numbers(__version__):
            raise Refusal(
                f"This export is from Mealplanner {version}, and this server has {__version__}. "
                "Upgrade the server first."
            )


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Makes a refusal of whatever damage or a wrong shape raises."""
    try:
        yield
    except Refusal:
        raise
    except FAULTS as fault:
        raise Refusal(f"{what} cannot be read. {reason_for(fault)}") from None


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]
