"""What Copy Me That's and Recipe Keeper's exports share: one page that holds every recipe."""

import html
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from recipes.importing import limits
from recipes.importing.decoding import file_text
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import read_record
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.found import Found, Unreadable
from recipes.importing.values import one_line

if TYPE_CHECKING:
    from lxml.html import HtmlElement

ReadFields = Callable[["HtmlElement"], dict[str, Any]]


def page_entries(file: IncomingFile, *, css_class: str, name: str, read: ReadFields) -> Iterator[FileEntry]:
    """A recipe for each div of that class. `name` is a pattern for an attribute of its title's tag.

    Each is parsed by itself, so that memory does not grow with the page, nor a stray tag harm the rest.
    """
    page = file_text(file.whole(limits.LARGEST_COLLECTION))
    starts = re.finditer(rf"""<div\s[^<>]{{0,200}}class\s*=\s*["']?{css_class}(?![\w-])""", page, re.I)
    for start, end in pairwise([*(match.start() for match in starts), len(page)]):
        part = page[start:end]
        title = re.search(rf"{name}[^<>]{{0,100}}>([^<]*)", part)
        yield FileEntry(one_line(title[1]) if title else "", partial(_recipe, part, read, file))


def text_of(element: "HtmlElement") -> str:
    """Its words, with a line for each paragraph or break."""
    from lxml.html import tostring

    markup = tostring(element, encoding="unicode", with_tail=False)
    # A line break in the source is only layout.
    marked = re.sub(r"(?i)<(?:br|/?p|/?div|/?li)\b[^<>]*>", "\n", " ".join(markup.split()))
    return html.unescape(re.sub(r"<[^<>]*>", "", marked)).strip()


def _recipe(part: str, read: ReadFields, file: IncomingFile) -> Found:
    from recipes.importing.web.markup import parsed

    if len(part) > limits.LARGEST_TEXT:
        raise Unreadable(limits.too_long())
    if len(re.findall(r"(?i)</div\b", part)) < len(re.findall(r"(?i)<div\b", part)):
        raise Unreadable("The recipe was cut short. Export it again.")
    return file.with_picture(read_record(read(parsed(part))))
