"""The records of a JSON file, one at a time, so that memory does not grow with the file."""

import codecs
import re
from collections.abc import Iterator
from typing import IO, Any

import ijson

from recipes.importing import limits
from recipes.importing.decoding import COLOUR_CODE, decoded, head_of
from recipes.importing.found import Unreadable

_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_DEEPEST = 500
# Not `tidy`, which would also change the text of a recipe that Mealplanner exported.
_STRAY = re.compile(f"{COLOUR_CODE.pattern}|[\x00\x1a\ufeff]")


class JsonRecords:
    """One pass through a file. A list is never a record: each of its items is."""

    def __init__(self, file: IO[bytes]) -> None:
        self._line, self._record_size = 1, 0
        self._events = self._parsed(file)

    def documents(self) -> Iterator[Any]:
        """Each value in the file, as in JSON Lines."""
        for event, value in self._events:
            yield from self._records(event, value)

    def members(self) -> Iterator[tuple[str, Any]]:
        """The keys and values of the file's first object."""
        next(self._events)
        for event, key in self._events:
            if event != "map_key":
                return
            yield from ((key, record) for record in self._records(*next(self._events)))

    def _records(self, event: str, value: Any) -> Iterator[Any]:
        if event != "start_array":
            yield self._built(event, value)
            return
        for event, value in self._events:
            if event == "end_array":
                return
            yield self._built(event, value)

    def _built(self, event: str, value: Any) -> Any:
        builder, depth = ijson.ObjectBuilder(), 0
        while depth <= _DEEPEST:
            builder.event(event, value)
            depth += _NESTING.get(event, 0)
            if not depth:
                self._record_size = 0
                return builder.value
            event, value = next(self._events)
        raise self._invalid("nested too deeply")

    def _parsed(self, file: IO[bytes]) -> Iterator[tuple[str, Any]]:
        try:
            yield from ijson.basic_parse(
                ijson.from_iter(self._lines(file)), multiple_values=True, use_float=True
            )
        except (ijson.JSONError, UnicodeError) as error:
            fault = re.search(r"error: ([^.\n\\]+)", str(error).replace("premature EOF", "it is cut short"))
            raise self._invalid(fault[1] if fault else "a character is damaged") from None

    def _lines(self, file: IO[bytes]) -> Iterator[bytes]:
        """In UTF-8, which is all that ijson reads, and by the line, since its errors name none."""
        head = decoded(head_of(file, limits.MB))
        file.seek(0)
        blocks = iter(lambda: file.read(limits.MB), b"")
        # Damaged bytes are passed on, so that reading stops at them and not at the start of their block.
        for text in codecs.iterdecode(blocks, head.encoding if head else "utf_8", "surrogateescape"):
            block = _STRAY.sub("", text).replace("\t", " ").encode(errors="surrogateescape")
            for line in block.splitlines(keepends=True):
                if self._record_size > limits.LARGEST_RECIPE:
                    most = limits.megabytes(limits.LARGEST_RECIPE)
                    raise Unreadable(f"One record in this JSON is larger than {most}.")
                self._record_size += len(line)
                yield line
                self._line += line.endswith((b"\n", b"\r"))

    def _invalid(self, fault: str) -> Unreadable:
        return Unreadable(f"This is not valid JSON. Line {self._line}: {fault}.")
