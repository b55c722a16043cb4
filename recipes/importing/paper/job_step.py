"""The part of an import job that reads photos and PDFs."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO

from mealplanner.database import release_connection
from mealplanner.jobs.lease import Lease, LeaseLost
from recipes.importing.found import Found
from recipes.importing.paper.scanning import scan
from recipes.importing.paper.transcript import recipes_on

# A scanner takes most of a gigabyte, and a worker has many threads.
_scanning = threading.Lock()


def recipes_on_paper(lease: Lease, held: IO[bytes]) -> list[Found]:
    def progress(done: int, total: int) -> None:
        lease.progress(f"Reading page {min(done + 1, total)}", done=done, total=total)
        release_connection()

    with _turn(lease), TemporaryFile() as bundle:
        shutil.copyfileobj(held, bundle)
        release_connection()
        pages = scan(bundle, progress=progress, stop=lease.lost)
    return recipes_on(pages)


@contextmanager
def _turn(lease: Lease) -> Iterator[None]:
    if _scanning.locked():
        lease.progress("Waiting for other pages to be read")
    release_connection()
    while not _scanning.acquire(timeout=1):
        if lease.lost.is_set():
            raise LeaseLost
        lease.still_working()
    try:
        yield
    finally:
        _scanning.release()
