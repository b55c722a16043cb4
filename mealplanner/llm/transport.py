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
from typing import Any, TypeVar

import openai
from django.conf import settings

from mealplanner.jobs.lease import LeaseLost
from mealplanner.llm.apis.errors import failure_of
from mealplanner.llm.apis.exchange import Json, Reply, Request, at
from mealplanner.llm.failures import Fault, ModelFailure
from mealplanner.llm.negotiation import Negotiator

T = TypeVar("T")

_BEARER: Any = {"bearer_auth": True}
_starting = threading.Lock()


class Server:
    def __init__(self, base_url: str, api_key: str) -> None:
        # Local servers want no key, but the SDK insists on one. Attempts are counted by our callers.
        self._client = openai.AsyncOpenAI(base_url=base_url or None, api_key=api_key or "none", max_retries=0)
        self._loop = asyncio.new_event_loop()
        self._llama_cpp: bool | None = None if base_url else False
        self._probing = asyncio.Lock()
        self._negotiator = Negotiator()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def respond(self, request: Request, *, idempotency_key: str, lost: threading.Event) -> Reply:
        async def post(path: str, body: Json) -> Json:
            return await self._post(path, body, {"Idempotency-Key": idempotency_key})

        async def exchange() -> Reply:
            return await self._negotiator.send(request, post, llama_cpp=await self._is_llama_cpp())

        return self._run(exchange, lost)

    def embed(self, body: Json) -> Json:
        return self._run(lambda: self._post("/embeddings", body, {}), threading.Event())

    async def _post(self, path: str, body: Json, headers: dict[str, str]) -> Json:
        # The SDK's typed methods spend more processor time on each body than all our checks of the answer.
        options: openai.RequestOptions = {"headers": headers, "timeout": None, "security": _BEARER}
        try:
            answer = json.loads(await self._client.post(path, body=body, cast_to=bytes, options=options))
        except openai.APIStatusError as error:
            raise failure_of(error.status_code, error.body, error.response.headers) from None
        if not isinstance(answer, dict):
            raise ModelFailure(Fault.DOWN, "The answer was not a JSON object.")
        # A gateway that has already sent its 200 puts the real status in the body.
        if (status := at(answer, "error", "code")) in range(400, 600):
            raise failure_of(status, answer["error"], {})
        return answer

    def _run(self, exchange: Callable[[], Awaitable[T]], lost: threading.Event) -> T:
        future = asyncio.run_coroutine_threadsafe(_in_time(exchange), self._loop)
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


async def _in_time(exchange: Callable[[], Awaitable[T]]) -> T:
    try:
        async with asyncio.timeout(settings.MODEL_TIMEOUT):
            return await exchange()
    except (TimeoutError, openai.APITimeoutError):
        raise ModelFailure(Fault.TIMEOUT, f"No answer in {settings.MODEL_TIMEOUT:g} s.") from None
    except (openai.OpenAIError, ValueError, RecursionError) as error:
        raise ModelFailure(Fault.DOWN, type(error).__name__, retry_after=0.5) from None
