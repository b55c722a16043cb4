"""Reads a zip of photos and PDFs from standard input, and writes a line of JSON for each thing learnt.

The lines are `{"pages": count}` and then one for each page. `{"fault": sentence}` ends them early.
"""

import base64
import io
import json
import os
import resource
import signal
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

from recipes.importing import limits
from recipes.importing.paper.boxes import Page
from recipes.importing.paper.kinds import is_pdf
from recipes.importing.paper.scanner.faults import CannotScan
from recipes.importing.paper.scanner.pdfs import Pdf
from recipes.importing.paper.scanner.photos import Photo


def main() -> None:
    os.nice(5)
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.SCANNER_MEMORY, hard))
    # With no handler, the alarm ends the process: even inside a decoder, and even if the worker has gone.
    signal.alarm(limits.SECONDS_A_PAGE)
    for news in _scan(zipfile.ZipFile(sys.stdin.buffer)):
        print(json.dumps(news), flush=True)
        signal.alarm(limits.SECONDS_A_PAGE)


def _scan(bundle: zipfile.ZipFile) -> Iterator[dict[str, Any]]:
    count = 0
    try:
        # Every file is opened before any is read, so that a refusal is quick.
        for file in bundle.infolist():
            count += len(_opened(bundle.read(file)))
        if count > limits.MOST_PAGES:
            yield {"fault": limits.too_many_pages(count)}
            return
        yield {"pages": count}
        for file in bundle.infolist():
            for page in _opened(bundle.read(file)).pages():
                if _is_crowded(page):
                    raise CannotScan("has too much on one page. Photograph the recipe alone.")
                boxes, jpeg = list(map(astuple, page.boxes)), base64.b64encode(page.jpeg).decode()
                yield {"boxes": boxes, "by_ocr": page.by_ocr, "jpeg": jpeg}
    except CannotScan as fault:
        yield {"fault": f"{file.comment.decode()} {fault}"}


def _is_crowded(page: Page) -> bool:
    letters = sum(len(box.text) for box in page.boxes)
    return len(page.boxes) > limits.MOST_BOXES_A_PAGE or letters > limits.MOST_LETTERS_A_PAGE


def _opened(data: bytes) -> Pdf | Photo:
    return Pdf(data) if is_pdf(data) else Photo(io.BytesIO(data))


if __name__ == "__main__":
    main()
