import os
import warnings
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

import django
from asgiref.sync import ThreadSensitiveContext
from django.core.handlers.asgi import ASGIHandler
from django.http import JsonResponse

from mealplanner.errors import TooLarge

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mealplanner.settings")

# WhiteNoise reads files with a plain iterator, which is fine for ours: they are small.
warnings.filterwarnings("ignore", message="StreamingHttpResponse must consume synchronous iterators")

# The largest archive, and room for the form around it.
LARGEST_BODY = 501 * 2**20

# One that is pushed out ends its thread.
_idle_threads: deque[ThreadPoolExecutor] = deque(maxlen=16)


class BodyHandler(ASGIHandler):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Each request has a thread to itself. Django would start a new one, and set up its database anew."""
        thread = _idle_threads.pop() if _idle_threads else ThreadPoolExecutor(1, "request")
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        # Not after an error, when it may still be busy.
        _idle_threads.append(thread)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        """Django writes a whole body to disk before any view sees it, so its size is capped here."""
        declared = dict(scope["headers"]).get(b"content-length", b"0")
        size = 0

        async def counted() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            return {"type": "http.disconnect"} if size > LARGEST_BODY else message

        if not (declared.isdigit() and int(declared) > LARGEST_BODY):
            await super().handle(scope, counted, send)
            if size <= LARGEST_BODY:
                return
        message = "An upload can be at most 500 MB."
        refusal = TooLarge(message, fields={"file": [message]})
        await self.send_response(JsonResponse(refusal.body, status=refusal.status), send)

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        # A body sent in chunks states no length. DRF would take it for empty, and drop a plan's allergies.
        if b"content-length" not in dict(scope["headers"]) and (size := body_file.seek(0, os.SEEK_END)):
            scope = scope | {"headers": [*scope["headers"], (b"content-length", b"%d" % size)]}
        body_file.seek(0)
        return super().create_request(scope, body_file)


django.setup(set_prefix=False)
application = BodyHandler()
