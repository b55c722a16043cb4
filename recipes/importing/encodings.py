"""Text as people's editors save it and as web servers send it."""

import codecs
import io
import re
import unicodedata
from typing import IO

import webencodings

# In text that was copied from a terminal.
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_CHARSET = r"""(?:charset|encoding)\s*=\s*["']?\s*([\w.:-]+)"""


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("as_windows", _as_windows)


def _encoding_of(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = start[0:200:2], start[1:200:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) > len(high) / 2 and not low.count(0):
            return encoding
    return "utf-8-sig"


def decode(data: bytes, content_type: str = "") -> str:
    """Unicode of any width; failing that, the charset that the header or the page declares, or Windows-1252.

    Labels are often wrong, and valid UTF-8 is hardly ever anything else, so the bytes speak first.
    """
    encoding = _encoding_of(data[:200])
    try:
        text = data.decode(encoding, "strict" if encoding == "utf-8-sig" else "replace")
    except UnicodeDecodeError:
        text = _as_declared(data, content_type) or data.decode(encoding, "as_windows")
    return tidy(text)


def tidy(text: str) -> str:
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", COLOUR_CODE.sub("", text))
    return unicodedata.normalize("NFC", re.sub("[\x00\x1a\u200b\ufeff]", "", text).replace("\xa0", " "))


def text_stream(file: IO[bytes]) -> io.TextIOWrapper:
    """Detach it after use, or it closes the file."""
    file.seek(0)
    encoding = _encoding_of(file.read(200))
    file.seek(0)
    return io.TextIOWrapper(file, encoding, "as_windows" if encoding == "utf-8-sig" else "replace")


def _as_declared(data: bytes, content_type: str) -> str:
    head = re.sub(r"<!--.*?(-->|$)", "", data[:32_768].decode("latin-1"), flags=re.S)
    in_page = re.findall(rf"<(?:meta|\?xml)[^<>]*?{_CHARSET}", head, re.I)
    labels = re.findall(_CHARSET, content_type, re.I) + in_page
    declared = next(filter(None, map(webencodings.lookup, labels)), None)
    # The bytes have already shown that they are no kind of Unicode.
    if declared is None or declared.name.startswith(("utf", "windows-1252")):
        return ""
    return str(declared.codec_info.decode(data, "replace")[0])
