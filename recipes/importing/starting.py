"""Starts an import from a link, a page, some text or a file."""

import io
from collections.abc import Sequence
from typing import IO, Annotated, Any

from django.db import transaction

from mealplanner.errors import Invalid, TooLarge
from mealplanner.households.models import Household
from mealplanner.inputs import Input
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import enqueue
from mealplanner.llm.allowance import count_request
from recipes.importing import uploads
from recipes.importing.found import storable
from recipes.importing.limits import (
    LARGEST_PAPER,
    LARGEST_TEXT,
    LARGEST_UPLOAD,
    MOST_PAGES,
    megabytes,
    too_long,
)
from recipes.importing.paper import kinds
from recipes.importing.paper.scanning import bundled
from recipes.inputs import OPTIONAL, WebAddress

KIND = "import"
NamedFile = tuple[str, IO[bytes]]


class ImportRequest(Input):
    """A `url`, with the page's `html` if you have it already; or `text`."""

    url: Annotated[WebAddress, OPTIONAL] = ""
    html: Annotated[str, OPTIONAL] = ""
    text: Annotated[str, OPTIONAL] = ""


def start_import(*, household: Household, asked: ImportRequest, user_agent: str = "") -> Job:
    if asked.text and asked.html:
        raise Invalid(text="Send the page as html or its words as text, not both.")
    if not (asked.url or asked.html or asked.text):
        raise Invalid(url="Give a link, some text or a file.")
    source = "text" if asked.text else "html" if asked.html else "url"
    words = (asked.text or asked.html).encode(errors="replace")
    if len(words) > LARGEST_TEXT:
        raise TooLarge(too_long(), fields={source: [too_long()]})
    payload = {
        "source": source,
        "url": asked.url,
        "name": asked.url or "Pasted text",
        "user_agent": user_agent,
    }
    return _start(household, payload, io.BytesIO(words) if words else None)


def start_files_import(*, household: Household, files: Sequence[NamedFile], user_agent: str = "") -> Job:
    """One file of any kind, or several photos and PDFs, which are read as pages in this order."""
    if not files:
        raise Invalid(file="Choose a file.")
    refuse_if_too_large(sum(_size_of(file) for _, file in files))
    others = [(storable(name)[-255:], file) for name, file in files if not _is_paper(file)]
    if not others:
        return _start_paper(household, files)
    name, file = others[0]
    if len(files) > 1:
        raise Invalid(file=f"Only photos and PDFs go together, and {name} is neither. Zip other files.")
    if not _size_of(file):
        raise Invalid(file="The file is empty.")
    payload = {"source": "file", "url": "", "name": name, "user_agent": user_agent}
    return _start(household, payload, file)


def _size_of(file: IO[bytes]) -> int:
    return file.seek(0, io.SEEK_END)


def _is_paper(file: IO[bytes]) -> bool:
    file.seek(0)
    return kinds.is_paper(file.read(kinds.HEAD))


def _start_paper(household: Household, files: Sequence[NamedFile]) -> Job:
    if len(files) > MOST_PAGES or any(_size_of(file) > LARGEST_PAPER for _, file in files):
        fault = (
            f"Send at most {MOST_PAGES} pages, in photos or PDFs of up to {megabytes(LARGEST_PAPER)} each."
        )
        raise TooLarge(fault, fields={"file": [fault]})
    named = [(storable(name)[-200:] or "The file", file) for name, file in files]
    more = f" and {len(files) - 1} more" if len(files) > 1 else ""
    with bundled(named) as bundle:
        return _start(household, {"source": "pages", "url": "", "name": named[0][0] + more}, bundle)


def refuse_if_too_large(size: int) -> None:
    if size > LARGEST_UPLOAD:
        fault = f"A file can be at most {megabytes(LARGEST_UPLOAD)}. Export it in parts."
        raise TooLarge(fault, fields={"file": [fault]})


@transaction.atomic
def _start(household: Household, payload: dict[str, Any], file: IO[bytes] | None) -> Job:
    if payload["source"] not in ("file", "pages"):
        count_request(household)
    job = enqueue(KIND, household=household, payload=payload)
    if file:
        uploads.hold(job, file)
    return job
