"""Text as people's editors save it."""

import codecs
import io
import re
import unicodedata
from typing import IO


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("as_windows", _as_windows)


def encoding_of(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[0:200:2], start[1:200:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and not low.count(0):
            return encoding
    return "utf-8-sig"


def decode(data: bytes) -> str:
    """Unicode of any width; failing that, the charset that a page declares, or Windows-1252."""
    encoding = encoding_of(data[:200])
    try:
        text = data.decode(encoding, "strict" if encoding == "utf-8-sig" else "replace")
    except UnicodeDecodeError:
        text = _as_declared(data) or data.decode(encoding, "as_windows")
    return tidy(text)


def tidy(text: str) -> str:
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # Colours, in text that was copied from a terminal.
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)
    return unicodedata.normalize("NFC", re.sub("[\x00\x1a\u200b\ufeff]", "", text).replace("\xa0", " "))


def text_stream(file: IO[bytes]) -> io.TextIOWrapper:
    """Detach it after use, or it closes the file."""
    file.seek(0)
    encoding = encoding_of(file.read(200))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "as_windows" if encoding == "utf-8-sig" else "replace")


def _as_declared(data: bytes) -> str:
    declared = re.search(rb"<meta[^<>]{0,200}charset=[\"']?([\w-]{3,20})", data[:4096], re.I)
    # Browsers take Latin-1 to mean Windows-1252, and a page that says UTF was saved again as something else.
    if not declared or re.match(rb"utf|iso-8859-1$|latin-?1|(us-)?ascii", declared[1], re.I):
        return ""
    try:
        return data.decode(declared[1].decode(), "replace")
    except (LookupError, UnicodeError):
        return ""
