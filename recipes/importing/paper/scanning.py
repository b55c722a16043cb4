"""Runs the scanner in a process that ends afterwards, which gives its memory back and contains a crash."""

import base64
import json
import logging
import os
import shutil
import signal
import subprocess
import sys
import threading
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from recipes.importing import limits
from recipes.importing.found import Unreadable
from recipes.importing.paper.boxes import Box, Page

log = logging.getLogger(__name__)

COMMAND = [sys.executable, "-P", "-m", "recipes.importing.paper.scanner"]
# Each of these would start a thread, with its own memory, for every core.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
_ADVICE = "Send fewer pages, or a photo of each."


@contextmanager
def bundled(files: Sequence[tuple[str, IO[bytes]]]) -> Iterator[IO[bytes]]:
    """Files and their names as one file, which is what an import holds and the scanner takes."""
    with TemporaryFile() as bundle:
        with zipfile.ZipFile(bundle, "w") as archive:
            for number, (name, file) in enumerate(files):
                # A phone calls each of its photos image.jpg.
                member = zipfile.ZipInfo(str(number))
                member.comment = name.encode()
                file.seek(0)
                with archive.open(member, "w") as copy:
                    shutil.copyfileobj(file, copy)
        bundle.seek(0)
        yield bundle


def scan(bundle: IO[bytes], *, progress: Callable[[int, int], None], stop: threading.Event) -> list[Page]:
    """`bundle` is a file on disk. `progress` is told how many pages are done, and of how many."""
    pages: list[Page] = []
    total = 0
    with _scanner(bundle, stop) as scanner:
        for line in scanner.stdout or ():
            if not line.endswith(b"\n"):
                break  # It was killed while writing.
            news = json.loads(line)
            if "fault" in news:
                raise Unreadable(news["fault"])
            if "pages" in news:
                total = news["pages"]
            else:
                boxes = [Box(*box) for box in news["boxes"]]
                pages.append(Page(boxes, news["by_ocr"], base64.b64decode(news["jpeg"])))
            progress(len(pages), total)
        status = scanner.wait()
    if status == -signal.SIGALRM:
        raise Unreadable(f"Page {len(pages) + 1} took over {limits.SECONDS_A_PAGE} seconds. {_ADVICE}")
    if status:
        log.info("The scanner ended with status %s.", status)
        raise Unreadable(f"Page {len(pages) + 1} is damaged, or needs too much memory. {_ADVICE}")
    return pages


@contextmanager
def _scanner(bundle: IO[bytes], stop: threading.Event) -> Iterator[subprocess.Popen[bytes]]:
    def kill_when_stopped() -> None:
        while scanner.poll() is None:
            if stop.wait(0.2):
                scanner.kill()
                return

    bundle.flush()
    with subprocess.Popen(
        COMMAND, stdin=bundle, stdout=subprocess.PIPE, env=os.environ | _ONE_THREAD
    ) as scanner:
        threading.Thread(target=kill_when_stopped, daemon=True).start()
        try:
            yield scanner
        finally:
            scanner.kill()
