"""The backup file: a zip whose last 64 bytes are the SHA-256 of all the bytes before them."""

import datetime as dt
import hashlib
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from pydantic import BaseModel, ValidationError

from mealplanner.launcher.terminal import LaunchError

FORMAT = 1
# The first member's name, which therefore stands at a fixed place in the file. It holds the format.
MARK = "mealplanner-backup"
MANIFEST, SECRET_KEY = "manifest.json", "secret-key"
BLOCK = 2**20
_MARK_AT = 30
_DIGEST_LENGTH = 64


class SavedTable(BaseModel):
    name: str
    columns: list[str]
    rows: int = 0

    @property
    def member(self) -> str:
        return f"tables/{self.name}.tsv"


class Manifest(BaseModel):
    version: str
    created_at: dt.datetime
    migrations: list[tuple[str, str]]
    tables: list[SavedTable]
    sequences: dict[str, int]


@dataclass(frozen=True)
class Backup:
    archive: zipfile.ZipFile
    manifest: Manifest
    secret_key: str


@contextmanager
def writing(file: IO[bytes]) -> Iterator[zipfile.ZipFile]:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MARK, str(FORMAT))
        archive.comment = b"0" * _DIGEST_LENGTH
        yield archive
    file.write(_digest(file))


def read(file: IO[bytes], *, name: str) -> Backup:
    """Checks every byte. Raises LaunchError unless this is a whole backup in a format that we know."""
    if not is_marked(file):
        raise LaunchError(f"{name} is not a Mealplanner backup, or its start is damaged.")
    if not is_whole(file):
        raise LaunchError(f"{name} is damaged or cut short: its checksum does not match. Use another copy.")
    try:
        archive = zipfile.ZipFile(file)
        if int(archive.read(MARK)) > FORMAT:
            raise LaunchError(f"{name} was made by a newer Mealplanner; upgrade this one first.")
        manifest = Manifest.model_validate_json(archive.read(MANIFEST))
        for table in manifest.tables:
            archive.getinfo(table.member)
        return Backup(archive, manifest, archive.read(SECRET_KEY).decode())
    except (zipfile.BadZipFile, KeyError, ValueError, ValidationError):
        raise LaunchError(f"{name} lacks part of what a backup holds. Use another copy.") from None


def is_marked(file: IO[bytes]) -> bool:
    file.seek(_MARK_AT)
    return file.read(len(MARK)) == MARK.encode()


def is_whole(file: IO[bytes]) -> bool:
    return _digest(file) == file.read()


def _digest(file: IO[bytes]) -> bytes:
    """Leaves the file's position where the digest belongs."""
    left = file.seek(0, os.SEEK_END) - _DIGEST_LENGTH
    file.seek(0)
    digest = hashlib.sha256()
    while left > 0 and (block := file.read(min(left, BLOCK))):
        digest.update(block)
        left -= len(block)
    return digest.hexdigest().encode()
