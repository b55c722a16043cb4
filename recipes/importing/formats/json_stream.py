"""JSON read one record at a time, so that memory does not grow with the file."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

from recipes.importing.encodings import text_stream
from recipes.importing.found import Unreadable
from recipes.importing.limits import LARGEST_RECIPE, megabytes

_DECODER = json.JSONDecoder(strict=False)
_SOLID = re.compile(r"[^\s\ufeff\x00\x1a]")
_BLOCK = 64 * 1024


def documents(file: IO[bytes]) -> Iterator[Any]:
    """Each value in the file, as in JSON Lines, or each item where the value is a list."""
    reader = _Reader(file)
    while reader.peek():
        yield from reader.items()


def members(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """The keys and values of the file's first object. A list gives a pair for each of its items."""
    reader = _Reader(file)
    for _ in reader.between("{", "}"):
        key = str(reader.value())
        reader.take(":")
        for item in reader.items():
            yield key, item


class _Reader:
    def __init__(self, file: IO[bytes]) -> None:
        self._stream = text_stream(file)
        self._text, self._at, self._lines_passed = "", 0, 0

    def __del__(self) -> None:
        if hasattr(self, "_stream") and not self._stream.closed:
            self._stream.detach()

    def items(self) -> Iterator[Any]:
        if self.peek() == "[":
            for _ in self.between("[", "]"):
                yield self.value()
        else:
            yield self.value()

    def between(self, opening: str, closing: str) -> Iterator[None]:
        self.take(opening)
        while self.peek() != closing:
            yield
            if self.peek() != closing:
                self.take(",")
        self.take(closing)

    def peek(self) -> str:
        while not (solid := _SOLID.search(self._text, self._at)):
            self._at = len(self._text)
            if not self._read_more():
                return ""
        self._at = solid.start()
        return solid[0]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._broken(f"Expecting '{mark}'", self._at)
        self._at += 1

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                cut_short = error.msg.startswith("Unterminated") or error.pos > len(self._text) - 20
                if not (cut_short and self._read_more()):
                    raise self._broken(error.msg, error.pos) from None
            except (RecursionError, ValueError):
                raise self._broken("Nested too deeply, or a number too long", self._at) from None
            else:
                # A number at the end of the block may go on in the next.
                if end < len(self._text) - 3 or not self._read_more():
                    self._at = end
                    return value

    def _read_more(self) -> bool:
        unread = len(self._text) - self._at
        if unread > LARGEST_RECIPE:
            raise Unreadable(f"One record in this JSON is larger than {megabytes(LARGEST_RECIPE)}.")
        if more := self._stream.read(max(_BLOCK, min(unread, LARGEST_RECIPE + 1 - unread))):
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _broken(self, fault: str, place: int) -> Unreadable:
        line = self._lines_passed + self._text.count("\n", 0, place) + 1
        return Unreadable(f"This is not valid JSON. Line {line}: {fault.removesuffix(' at')}.")
