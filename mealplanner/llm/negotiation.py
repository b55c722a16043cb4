"""Finding out which API and which parameters a server takes, from its refusals of real requests.

A refusal comes at once and is not billed, so the request is put right and sent again within the same
call. What was learnt lasts as long as the process.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from django.conf import settings

from mealplanner.llm.apis import chat, responses
from mealplanner.llm.apis.exchange import Json, Reply, Request
from mealplanner.llm.apis.parameters import CAPS, Parameters, refused_parameter
from mealplanner.llm.failures import Fault, ModelFailure

Post = Callable[[str, Json], Awaitable[Json]]

_APIS = {"responses": responses, "chat": chat}
# Long enough for the first call to be refused, and much shorter than an answer.
HEAD_START_SECONDS = 1


class Negotiator:
    """Used only on the transport's event loop, so it needs no locks."""

    def __init__(self) -> None:
        self._api = "responses"
        self._refused: set[str] = set()
        self._first_call: asyncio.Task[Any] | None = None

    async def send(self, request: Request, post: Post, *, llama_cpp: bool) -> Reply:
        await self._let_the_first_call_lead()
        for api in self._apis_to_try(request):
            self._api = api
            try:
                return await self._send_in(api, request, post, llama_cpp=llama_cpp)
            except ModelFailure as failure:
                if failure.fault != Fault.NO_API:
                    raise
                missing = failure
        # With neither there, it is the address that is wrong, or a proxy whose server is away.
        self._api = "responses"
        raise missing

    async def _let_the_first_call_lead(self) -> None:
        if self._first_call is None:
            self._first_call = asyncio.current_task()
        elif not self._first_call.done():
            await asyncio.wait([self._first_call], timeout=HEAD_START_SECONDS)

    def _apis_to_try(self, request: Request) -> list[str]:
        # A conversation is replayed in the form that it began in.
        begun = [step.api for step in request.history if isinstance(step, Reply)]
        if begun:
            return begun[:1]
        if settings.MODEL_API != "auto":
            return [settings.MODEL_API]
        return sorted(_APIS, key=lambda api: api != self._api)

    async def _send_in(self, api: str, request: Request, post: Post, *, llama_cpp: bool) -> Reply:
        dropped: set[str] = set()
        while True:
            body = _APIS[api].write(request, Parameters(frozenset(self._refused | dropped), llama_cpp))
            try:
                return _judged_by_its_length(_APIS[api].read(await post(_APIS[api].PATH, body)), body)
            except ModelFailure as failure:
                if failure.fault != Fault.BAD_REQUEST:
                    raise
                parameter = refused_parameter(body, failure.detail)
                if parameter is None:
                    # Dropping them did not help, so the fault is in this one request.
                    self._refused -= dropped
                    raise
                dropped.add(parameter)
                self._refused.add(parameter)


def _judged_by_its_length(reply: Reply, body: Json) -> Reply:
    """Ollama and llama.cpp say "completed" of an answer that they have cut off."""
    caps = [body[name] for name in CAPS if name in body]
    if caps and reply.usage.output_tokens >= caps[0]:
        return replace(reply, failure=ModelFailure(Fault.TRUNCATED, f"It used all {caps[0]} tokens."))
    return reply
