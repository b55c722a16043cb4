"""Asking the model. Instructions are fixed text; all that people or pages wrote goes in as JSON data."""

import json
import threading
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from django.conf import settings

from mealplanner.jobs.lease import Lease
from mealplanner.llm import backoff, ledger
from mealplanner.llm.allowance import check_budget
from mealplanner.llm.apis.exchange import Format, Reply, Request, ToolResult
from mealplanner.llm.attempts import FIRST, Attempt, keep_trying
from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.models import ModelCall
from mealplanner.llm.shapes import A, Tool, ToolCall, read_answer, strict_schema, without_thinking
from mealplanner.llm.turns import turn

__all__ = ["Conversation", "Question", "ToolCall", "ask", "ask_outside_a_job", "keep_asking"]

T = TypeVar("T")

# Ends a request that the server always fails on. Answers to other calls would keep it waiting for ever.
MOST_SENDS = 20


@dataclass(frozen=True)
class Question(Generic[A]):
    name: str
    instructions: str
    shape: type[A]
    max_output_tokens: int = 4096
    urgent: bool = False
    # A narrower schema for llama.cpp. It may use what OpenAI's strict mode lacks, and differ on every call.
    grammar: dict[str, Any] | None = None
    # The facts that many calls have in common. They are sent first, where the server can cache them.
    shared: tuple[str, ...] = ()


def ask(
    lease: Lease,
    question: Question[A],
    facts: dict[str, Any],
    *,
    verify: Callable[[A], T],
    subject: str = "",
    attempt: Attempt = FIRST,
) -> T:
    """One attempt. `verify` turns the answer into a result, or raises Rejected.

    `subject` tells apart the things that one job asks about. With the attempt it makes the
    idempotency key, so a call that is repeated after a crash carries the key that it had before.
    """
    request = _request(question, facts | ({"feedback": attempt.feedback} if attempt.feedback else {}))
    call = _Call(lease, question.name, subject, attempt.number, urgent=question.urgent)
    return call.make(request, lambda reply: verify(read_answer(question.shape, reply.text)))


def keep_asking(
    lease: Lease, question: Question[A], facts: dict[str, Any], *, verify: Callable[[A], T], subject: str = ""
) -> T:
    """As `ask`, until an answer passes or the attempts are spent."""
    return keep_trying(
        lease, lambda attempt: ask(lease, question, facts, verify=verify, subject=subject, attempt=attempt)
    )


def ask_outside_a_job(question: Question[A], facts: dict[str, Any], *, call: ModelCall) -> A:
    """One try, which waits for no turn or pause. Its usage is noted on `call`, which the caller records."""
    reply = _send(_request(question, facts), key=str(uuid.uuid4()), lost=threading.Event())
    return read_answer(question.shape, _usable(reply, call).text)


def _request(question: Question[A], facts: dict[str, Any]) -> Request:
    return Request(
        instructions=question.instructions,
        shared_facts={name: facts[name] for name in question.shared},
        facts={name: fact for name, fact in facts.items() if name not in question.shared},
        format=Format(question.name, strict_schema(question.shape), question.grammar),
        max_output_tokens=question.max_output_tokens,
    )


class Conversation:
    """A tool-calling exchange. Nothing is stored at the provider, so each request replays it whole."""

    def __init__(
        self, lease: Lease, *, purpose: str, instructions: str, tools: Sequence[Tool], facts: dict[str, Any]
    ) -> None:
        self._lease = lease
        self._purpose = purpose
        self._opening = Request(instructions, facts, tools=tuple(tools), max_output_tokens=2048)
        self._history: list[Reply | ToolResult] = []

    def next_calls(self, *, subject: str) -> tuple[list[ToolCall], str]:
        """The tools that the model wants run, and what it said. Answer each before asking again."""
        request = replace(self._opening, history=tuple(self._history))
        reply = _Call(self._lease, self._purpose, subject, 1, urgent=True).make(request, lambda reply: reply)
        self._history.append(reply)
        return reply.calls, without_thinking(reply.text)

    def answer(self, call: ToolCall, result: dict[str, Any]) -> None:
        self._history.append(ToolResult(call.id, json.dumps(result)))


@dataclass(frozen=True)
class _Call:
    lease: Lease
    purpose: str
    subject: str
    attempt: int
    urgent: bool

    def make(self, request: Request, use: Callable[[Reply], T]) -> T:
        """A busy server is asked again within the same attempt, until `turn` says that time is up."""
        sends = 0
        while True:
            with ExitStack() as place:
                place.enter_context(turn(self.lease, urgent=self.urgent))
                try:
                    return self._send_once(request, use, place)
                except ModelFailure as failure:
                    sends += 1
                    if not failure.busy or sends == MOST_SENDS:
                        raise
                    if sends == 1:
                        self.lease.progress(f"{failure} Waiting to ask again")

    def _send_once(self, request: Request, use: Callable[[Reply], T], place: ExitStack) -> T:
        job = self.lease.job
        name = f"{settings.SECRET_KEY}/{job.root_id}/{self.purpose}/{self.subject}/{self.attempt}"
        key = str(uuid.uuid5(uuid.NAMESPACE_OID, name))
        check_budget(job.household)
        with self.lease.fenced():
            call = ModelCall.objects.create(
                household_id=job.household_id,
                job_id=job.root_id,
                purpose=self.purpose,
                model=settings.MODEL,
                idempotency_key=key,
                attempt=self.attempt,
            )
        with ledger.recording(call):
            with backoff.heeding():
                reply = _send(request, key=key, lost=self.lease.lost)
                # The next caller need not wait while this answer is checked.
                place.close()
            return use(_usable(reply, call))


def _send(request: Request, *, key: str, lost: threading.Event) -> Reply:
    # The SDK takes a second and 40 MB to import, which a process that asks nothing need not pay.
    from mealplanner.llm.transport import server

    return server().respond(request, idempotency_key=key, lost=lost)


def _usable(reply: Reply, call: ModelCall) -> Reply:
    ledger.note_usage(call, reply.usage)
    if reply.failure:
        raise reply.failure
    return reply
