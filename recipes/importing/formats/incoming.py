"""A file that was sent, alone or in an archive, and the looks at it that tell its format."""

import posixpath
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import IO
from urllib.parse import unquote

from recipes.importing import limits
from recipes.importing.decoding import file_text, head_of, page_text
from recipes.importing.formats import fields
from recipes.importing.formats.archives import Archive, key_of
from recipes.importing.found import Found, Unreadable


@dataclass(frozen=True)
class IncomingFile:
    stream: IO[bytes]
    name: str
    allowance: limits.Allowance
    archive: Archive | None = None  # The one that it is in.
    depth: int = 0
    gzipped: bool = False

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def title(self) -> str:
        return posixpath.splitext(posixpath.basename(self.name))[0]

    @cached_property
    def head(self) -> bytes:
        return head_of(self.stream, 8192)

    @property
    def is_zip(self) -> bool:
        return self.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))

    @cached_property
    def start(self) -> str:
        """The head as text. A zip has none, though it may hold its files' text as it is."""
        return "" if self.is_zip else file_text(self.head).lstrip()

    @cached_property
    def start_as_page(self) -> str:
        return "" if self.is_zip else page_text(self.head).lstrip()

    @cached_property
    def is_text(self) -> bool:
        controls = re.findall("[\x01-\x08\x0e-\x19]", self.start)
        return bool(self.start) and len(controls) < 3

    @cached_property
    def text(self) -> str:
        return file_text(self.whole(limits.LARGEST_TEXT)) if self.is_text else ""

    @cached_property
    def as_archive(self) -> Archive:
        return Archive(self.stream, self.allowance)

    @property
    def members(self) -> list[str]:
        return [key for key, _ in self.as_archive.contents] if self.is_zip else []

    def whole(self, most: int) -> bytes:
        self.stream.seek(0)
        data = self.stream.read(most + 1)
        if len(data) > most:
            raise Unreadable(limits.too_long(most))
        return data

    def with_picture(self, found: Found) -> Found:
        """The recipe with the picture that it names, if that was sent too. A web address is left to fetch."""
        link = found.photo_url
        if not link or fields.is_web_address(link):
            return found
        if link.startswith("data:"):
            return replace(found, photo=fields.picture_in(link), photo_url="")
        path = key_of(posixpath.join(posixpath.dirname(self.key), unquote(link).replace("\\", "/")))
        photo = self.archive.picture_near(path) if self.archive else None
        return replace(found, photo=photo or found.photo, photo_url="")
