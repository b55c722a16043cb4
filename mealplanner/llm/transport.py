"""Requests through the OpenAI SDK, each with a deadline for the whole call.

They run on one background event loop. The SDK's own timeout is per read, so a server that
trickles could hold a thread for ever; and a cancelled job can hang up in mid-call.
"""

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import wait
from functools import cache
from typing import Any

import openai
from django.conf import settings

from mealplanner.jobs.lease import LeaseLost
from mealplanner.llm.failures import Fault, ModelFailure

_BEARER: Any = {"bearer_auth": True}
_starting = threading.Lock()


class Server:
    def __init__(self, base_url: str, api_key: str) -> None:
        # Local servers want no key, but the SDK insists on one. Attempts are counted by our callers.
        self._client = openai.AsyncOpenAI(base_url=base_url or None, api_key=api_key or "none", max_retries=0)
        self._loop = asyncio.new_event_loop()
        self._llama_cpp: bool | None = None if base_url else False
        self._probing = asyncio.Lock()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def respond(self, body: dict[str, Any], *, idempotency_key: str, lost: threading.Event) -> dict[str, Any]:
        body = dict(body)
        grammar = body.pop("grammar", None)

        async def request() -> Any:
            extra = {}
            if "text" in body and await self._is_llama_cpp():
                # llama.cpp ignores `text.format` and honours this, which OpenAI would refuse.
                shape = body["text"]["format"] | ({"schema": grammar} if grammar else {})
                extra["response_format"] = {"type": "json_schema", "json_schema": shape}
            return await self._post("/responses", body | extra, {"Idempotency-Key": idempotency_key})

        return self._run(request, lost)

    def embed(self, body: dict[str, Any]) -> dict[str, Any]:
        return self._run(lambda: self._post("/embeddings", body, {}), threading.Event())

    async def _post(self, path: str, body: dict[str, Any], headers: dict[str, str]) -> bytes:
        # The SDK's typed methods spend more processor time on each body than all our checks of the answer.
        options: openai.RequestOptions = {"headers": headers, "timeout": None, "security": _BEARER}
        return await self._client.post(path, body=body, cast_to=bytes, options=options)

    def _run(self, request: Callable[[], Awaitable[Any]], lost: threading.Event) -> dict[str, Any]:
        future = asyncio.run_coroutine_threadsafe(_answer(request), self._loop)
        while not wait([future], timeout=0.25).done:
            if lost.is_set():
                future.cancel()
                raise LeaseLost
        return future.result()

    async def _is_llama_cpp(self) -> bool:
        async with self._probing:
            if self._llama_cpp is None:
                try:
                    listing = await self._client.get(
                        "/models", cast_to=bytes, options={"timeout": 3, "security": _BEARER}
                    )
                    self._llama_cpp = b"llamacpp" in listing
                except openai.APIStatusError as error:
                    # llama.cpp answers 503 while it loads its model, so that settles nothing.
                    self._llama_cpp = None if error.status_code == 503 else False
                except openai.APITimeoutError:
                    self._llama_cpp = False
            return bool(self._llama_cpp)


def server() -> Server:
    with _starting:
        return _server(settings.OPENAI_BASE_URL, settings.OPENAI_API_KEY)


_server = cache(Server)


async def _answer(request: Callable[[], Awaitable[Any]]) -> dict[str, Any]:
    try:
        async with asyncio.timeout(settings.MODEL_TIMEOUT):
            body = json.loads(await request())
    except (TimeoutError, openai.APITimeoutError):
        raise ModelFailure(Fault.TIMEOUT, f"No answer in {settings.MODEL_TIMEOUT:g} s.") from None
    except openai.APIStatusError as error:
        raise _failure(error) from None
    except (openai.OpenAIError, ValueError, RecursionError) as error:
        raise ModelFailure(Fault.DOWN, type(error).__name__, retry_after=0.5) from None
    if not isinstance(body, dict):
        raise ModelFailure(Fault.DOWN, "The answer was not a JSON object.")
    return body


def _failure(error: openai.APIStatusError) -> ModelFailure:
    status = error.status_code
    if status == 402 or "insufficient_quota" in (error.code, error.type):
        return ModelFailure(Fault.OUT_OF_CREDIT)
    if status in (401, 403):
        # The server's own message would quote part of the key.
        return ModelFailure(Fault.BAD_KEY)
    if status == 429:
        asked = error.response.headers.get("Retry-After", "")
        seconds = float(asked) if asked.isascii() and asked.replace(".", "", 1).isdigit() else 2
        return ModelFailure(Fault.RATE_LIMITED, retry_after=min(seconds, 2 * settings.MODEL_TIMEOUT))
    detail = error.message.replace(settings.OPENAI_API_KEY or "\x00", "…")
    return ModelFailure(Fault.DOWN if status >= 500 else Fault.BAD_REQUEST, detail, retry_after=0.5)
