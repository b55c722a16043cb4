"""Bytes as text: a file as an editor saved it, and a page as a browser would read it."""

import re
import unicodedata
from typing import IO

from charset_normalizer import CharsetMatch, from_bytes
from w3lib.encoding import html_to_unicode

# In text that was copied from a terminal.
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_ENCODINGS = ("utf_8", "utf_16", "utf_32", "cp1252")


def decoded(data: bytes, encodings: tuple[str, ...] = _ENCODINGS) -> CharsetMatch | None:
    # A sample of one byte leaves the choice to the byte-order mark and to what decodes without error.
    # Given more, the library finds "™" and "⅛" untidy, and prefers Windows-1252's garbling of them.
    return from_bytes(
        data,
        cp_isolation=list(encodings),
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()


def file_text(data: bytes) -> str:
    """Empty if it is text in none of the encodings."""
    return tidy(str(decoded(data) or ""))


def page_text(data: bytes, content_type: str = "") -> str:
    return tidy(html_to_unicode(content_type, data)[1])


def tidy(text: str) -> str:
    # On a whole page, `replace` is many times quicker than a pattern.
    for invisible in "\x00\x1a\u200b\ufeff":
        text = text.replace(invisible, "")
    text = COLOUR_CODE.sub("", text)
    for line_end in ("\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


def head_of(file: IO[bytes], size: int) -> bytes:
    """At most `size` bytes, less any at the end that may be part of a character, which would not decode."""
    file.seek(0)
    data = file.read(size)
    ends = range(len(data) // 4 * 4, 0, -4)
    return data[: next((end for end in ends if data[end - 2 : end].isascii()), size)]
