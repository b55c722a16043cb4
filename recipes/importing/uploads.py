"""What an import was given, held in Postgres until its job ends. Memory holds one chunk at a time."""

import io
from typing import IO, Any

from django.db.models.functions import Length

from mealplanner.jobs.lease import LeaseLost
from mealplanner.jobs.models import Job
from recipes.models import UploadChunk

CHUNK = 256 * 1024


def hold(job: Job, file: IO[bytes]) -> None:
    file.seek(0)
    for position, data in enumerate(iter(lambda: file.read(CHUNK), b"")):
        UploadChunk.objects.create(job=job, position=position, data=data)


def held(job: Job) -> IO[bytes] | None:
    chunks = UploadChunk.objects.filter(job=job).order_by("-position")
    last = chunks.values_list("position", Length("data")).first()
    return io.BufferedReader(_Chunks(job.id, size=last[0] * CHUNK + last[1])) if last else None


def discard(job: Job) -> None:
    UploadChunk.objects.filter(job=job).delete()


class _Chunks(io.RawIOBase):
    def __init__(self, job_id: int, *, size: int) -> None:
        self._chunks = UploadChunk.objects.filter(job_id=job_id).values_list("data", flat=True)
        self._size, self._at = size, 0
        self._position, self._data = -1, b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        place = offset + (0, self._at, self._size)[whence]
        if place < 0:
            raise OSError("That is before the start of the file.")
        self._at = place
        return place

    def readinto(self, buffer: Any) -> int:
        if self._at >= self._size:
            return 0
        position, start = divmod(self._at, CHUNK)
        if position != self._position:
            data = self._chunks.filter(position=position).first()
            if data is None:
                raise LeaseLost  # Chunks go only once the job has ended.
            self._position, self._data = position, bytes(data)
        part = self._data[start : start + len(buffer)]
        buffer[: len(part)] = part
        self._at += len(part)
        return len(part)
