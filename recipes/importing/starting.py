"""Starts an import from a link, a page, some text or a file."""

import io
from typing import IO, Annotated, Any

from django.db import transaction

from mealplanner.errors import Invalid, TooLarge
from mealplanner.households.models import Household
from mealplanner.inputs import Input
from mealplanner.jobs.models import Job
from mealplanner.jobs.queue import earlier_job, enqueue
from mealplanner.llm.allowance import count_request
from recipes.importing import uploads
from recipes.importing.found import storable
from recipes.importing.limits import LARGEST_TEXT, LARGEST_UPLOAD, megabytes, too_long
from recipes.inputs import OPTIONAL, WebAddress

KIND = "import"


class ImportRequest(Input):
    """A `url`, with the page's `html` if you have it already; or `text`."""

    url: Annotated[WebAddress, OPTIONAL] = ""
    html: Annotated[str, OPTIONAL] = ""
    text: Annotated[str, OPTIONAL] = ""


def start_import(
    *, household: Household, asked: ImportRequest, idempotency_key: str = "", user_agent: str = ""
) -> Job:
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
    return _start(household, payload, io.BytesIO(words) if words else None, idempotency_key)


def start_file_import(
    *, household: Household, file: IO[bytes], name: str, idempotency_key: str = "", user_agent: str = ""
) -> Job:
    size = file.seek(0, io.SEEK_END)
    refuse_if_too_large(size)
    if not size:
        raise Invalid(file="The file is empty.")
    payload = {"source": "file", "url": "", "name": storable(name)[-255:], "user_agent": user_agent}
    return _start(household, payload, file, idempotency_key)


def refuse_if_too_large(size: int) -> None:
    if size > LARGEST_UPLOAD:
        fault = f"A file can be at most {megabytes(LARGEST_UPLOAD)}. Export it in parts."
        raise TooLarge(fault, fields={"file": [fault]})


@transaction.atomic
def _start(household: Household, payload: dict[str, Any], file: IO[bytes] | None, key: str) -> Job:
    if earlier := earlier_job(KIND, household=household, idempotency_key=key):
        return earlier
    if payload["source"] != "file":
        count_request(household)
    job = enqueue(KIND, household=household, payload=payload, idempotency_key=key)
    if file:
        uploads.hold(job, file)
    return job
