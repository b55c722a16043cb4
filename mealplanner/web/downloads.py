from collections.abc import AsyncIterator
from typing import IO

from asgiref.sync import sync_to_async
from django.http import FileResponse, HttpRequest


def zip_download(request: HttpRequest, file: IO[bytes], *, name: str) -> FileResponse:
    """Sends the file from its start, and closes it."""
    file.seek(0)
    response = FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")
    if hasattr(request, "scope"):  # Served by ASGI. DRF's request passes the attribute on.
        # Given a plain iterator, Django would read the whole file into memory before sending any.
        response.streaming_content = _blocks(file)
    return response


async def _blocks(file: IO[bytes]) -> AsyncIterator[bytes]:
    while block := await sync_to_async(file.read)(256 * 1024):
        yield block
