"""A web page that a browser saved, as HTML or as a single MHTML file."""

import email
import re

from recipes.importing import limits
from recipes.importing.decoding import page_text
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.found import Found, Unreadable
from recipes.importing.web.page import read_page

_TAG = r"<(?:!doctype html|html|head|body|script|meta|article|h1|div)\b"


def is_page(file: IncomingFile) -> bool:
    start = "" if file.key.endswith(".md") else file.start_as_page
    return _is_single_file(start) or (start.startswith("<") and bool(re.search(_TAG, start, re.I)))


def saved_page_entries(file: IncomingFile) -> list[FileEntry]:
    # A single-file page holds its pictures too.
    data = file.whole(limits.LARGEST_TEXT if file.start_as_page.startswith("<") else limits.LARGEST_RECIPE)
    return [FileEntry(file.name, lambda: read_saved_page(data))]


def read_saved_page(data: bytes) -> Found:
    html, url = page_text(data), ""
    if _is_single_file(html[:4096]):
        parts = email.message_from_bytes(data).walk()
        page = next((part for part in parts if part.get_content_type() == "text/html"), None)
        body = page.get_payload(decode=True) if page else None
        if page is None or not isinstance(body, bytes):
            raise Unreadable("The saved file has no web page in it.")
        html, url = page_text(body, str(page.get("Content-Type", ""))), str(page.get("Content-Location", ""))
    elif noted := re.search(r"<!-- saved from url=\(\d+\)(\S+)", html[:4096]):
        url = noted[1]
    return read_page(html, url if url.startswith(("http://", "https://")) else "")


def _is_single_file(start: str) -> bool:
    return bool(re.search(r"^content-type: multipart/related", start, re.I | re.M))
