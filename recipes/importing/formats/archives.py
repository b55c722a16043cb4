"""Zip and gzip files, within limits. An entry's name is only ever a label: nothing is unpacked by name."""

import gzip
import posixpath
import re
import shutil
import struct
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from tempfile import SpooledTemporaryFile
from typing import IO, Any, cast

from recipes.importing import limits
from recipes.importing.decoding import decoded
from recipes.importing.formats.entry import FAULTS
from recipes.importing.found import Unreadable

PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".gif")
_CLUTTER = re.compile(r"(^|/)(__macosx/|\.(?!\.?/)|@eadir/|thumbs\.db$|desktop\.ini$)")
_LONGEST_LISTING = limits.MOST_ENTRIES * 400


class Archive:
    """Files are known by keys: their names in lower case, with forward slashes."""

    def __init__(self, file: IO[bytes], allowance: limits.Allowance) -> None:
        try:
            self._zip = zipfile.ZipFile(cast(IO[bytes], _Guarded(file)))
        except (ValueError, struct.error) as fault:
            raise zipfile.BadZipFile from fault
        listed = self._zip.infolist()
        allowance.spend(entries=len(listed), inflated=sum(info.file_size for info in listed))
        self._files: dict[str, zipfile.ZipInfo] = {}
        self.contents: list[tuple[str, zipfile.ZipInfo]] = []
        for info in listed:
            key = key_of(name_of(info))
            if not key.endswith("/") and not _CLUTTER.search(key):
                self._files.setdefault(key, info)
                # Names may repeat, as Paprika's do for two recipes of one title.
                self.contents.append((key, info))

    def read(self, key: str, *, most: int) -> bytes | None:
        info = self._files.get(key)
        if info is None or info.file_size > most:
            return None
        with self._opened(info) as entry:
            return entry.read(most)

    def picture(self, *stems: str) -> bytes | None:
        """The first picture that has one of these keys, less its ending."""
        for key in (stem + ending for stem in stems for ending in PICTURES):
            with suppress(*FAULTS):
                if data := self.read(key, most=limits.LARGEST_PHOTO):
                    return data
        return None

    def picture_near(self, path: str) -> bytes | None:
        """The picture at that path, or else the only one of its name: sites keep theirs in another folder."""
        namesakes = self._pictures.get(posixpath.basename(path), [])
        keys = [path] if path in namesakes else namesakes
        return self.picture(posixpath.splitext(keys[0])[0]) if len(keys) == 1 else None

    def checked_size(self) -> int:
        """What it all unpacks to, for a library that will unpack it without our checks."""
        for info in self._zip.infolist():
            self._opened(info).close()
        return sum(info.file_size for info in self._zip.infolist())

    @cached_property
    def _pictures(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for key in self._files:
            if key.endswith(PICTURES):
                by_name[posixpath.basename(key)].append(key)
        return by_name

    @contextmanager
    def unpacked(self, info: zipfile.ZipInfo) -> Iterator[IO[bytes]]:
        with SpooledTemporaryFile(limits.MB) as copy:
            with self._opened(info) as entry:
                shutil.copyfileobj(entry, copy)
            yield copy

    def _opened(self, info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & 1:
            raise Unreadable("It is locked with a password. Zip it again without one.")
        # The other methods cannot be stopped part-way through inflating a block.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unreadable("It is packed in an unusual way. Zip it again with ordinary compression.")
        return self._zip.open(info)


@contextmanager
def gunzipped(file: IO[bytes], allowance: limits.Allowance) -> Iterator[IO[bytes]]:
    file.seek(0)
    with SpooledTemporaryFile(limits.MB) as copy, gzip.GzipFile(fileobj=file, mode="rb") as packed:
        while block := packed.read(limits.MB):
            allowance.spend(inflated=len(block))
            copy.write(block)
        yield copy


def name_of(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & 0x800:
        # Unmarked names are UTF-8 from macOS and cp437 from Windows, so no one `metadata_encoding` fits.
        name = str(decoded(name.encode("cp437"), ("utf_8", "cp437")))
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def key_of(name: str) -> str:
    key = posixpath.normpath(name).lstrip("/").casefold()
    return f"{key}/" if name.endswith("/") else key


class _Guarded:
    """zipfile takes in a whole listing in one read before it counts anything. This refuses that read."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > max(_LONGEST_LISTING, limits.LARGEST_PHOTO):
            raise limits.too_many_entries()
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)
