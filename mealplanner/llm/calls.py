"""Asking the model. Instructions are fixed text; all that people or pages wrote goes in as JSON data."""

import json
import re
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.conf import settings

from mealplanner.jobs.lease import Lease
from mealplanner.llm import ledger
from mealplanner.llm.allowance import check_budget
from mealplanner.llm.attempts import FIRST, Attempt, keep_trying
from mealplanner.llm.failures import Fault, ModelFailure
from mealplanner.llm.models import ModelCall
from mealplanner.llm.shapes import A, Tool, read_answer, strict_schema
from mealplanner.llm.turns import turn

T = TypeVar("T")


@dataclass(frozen=True)
class Question(Generic[A]):
    name: str
    instructions: str
    shape: type[A]
    max_output_tokens: int = 4096
    urgent: bool = False
    # A narrower schema for llama.cpp. It may use what OpenAI's strict mode lacks, and differ on every call.
    grammar: dict[str, Any] | None = None


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str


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
    body = _body(question, facts | ({"feedback": attempt.feedback} if attempt.feedback else {}))
    with _call(
        lease, question.name, body, subject=subject, attempt=attempt.number, urgent=question.urgent
    ) as output:
        return verify(read_answer(question.shape, _text(output)))


def keep_asking(
    lease: Lease, question: Question[A], facts: dict[str, Any], *, verify: Callable[[A], T], subject: str = ""
) -> T:
    """As `ask`, until an answer passes or the attempts are spent."""
    return keep_trying(
        lease, lambda attempt: ask(lease, question, facts, verify=verify, subject=subject, attempt=attempt)
    )


def ask_outside_a_job(question: Question[A], facts: dict[str, Any], *, call: ModelCall) -> A:
    """One attempt that waits for no turn. Its usage is noted on `call`, which the caller records."""
    from mealplanner.llm.transport import server

    body = _for_our_model(_body(question, facts))
    response = server().respond(body, idempotency_key=str(uuid.uuid4()), lost=threading.Event())
    ledger.note_usage(call, response.get("usage"))
    return read_answer(question.shape, _text(_output(response)))


def _body(question: Question[A], facts: dict[str, Any]) -> dict[str, Any]:
    text_format = {"type": "json_schema", "name": question.name, "strict": True}
    body: dict[str, Any] = {
        "instructions": question.instructions,
        "input": [_message(facts)],
        "text": {"format": text_format | {"schema": strict_schema(question.shape)}},
        "max_output_tokens": question.max_output_tokens,
    }
    if question.grammar:
        body["grammar"] = question.grammar
    if not _reasons():
        body["temperature"] = 0.8
    return body


class Conversation:
    """A tool-calling exchange. Nothing is stored at the provider, so each request replays it whole."""

    def __init__(
        self, lease: Lease, *, purpose: str, instructions: str, tools: Sequence[Tool], facts: dict[str, Any]
    ) -> None:
        self._lease = lease
        self._purpose = purpose
        self._items: list[dict[str, Any]] = [_message(facts)]
        self._body: dict[str, Any] = {
            "instructions": instructions,
            "tools": [tool.definition() for tool in tools],
            "max_output_tokens": 2048,
        }
        if _reasons():
            self._body["include"] = ["reasoning.encrypted_content"]

    def next_calls(self, *, subject: str) -> tuple[list[ToolCall], str]:
        """The tools that the model wants run, and what it said. Answer each before asking again."""
        body = self._body | {"input": self._items}
        with _call(self._lease, self._purpose, body, subject=subject, attempt=1, urgent=True) as output:
            self._items = self._items + output
            calls = [
                ToolCall(str(item.get("call_id")), str(item.get("name")), str(item.get("arguments") or "{}"))
                for item in output
                if item.get("type") == "function_call"
            ]
            return calls, _text(output)

    def answer(self, call: ToolCall, result: dict[str, Any]) -> None:
        self._items.append({"type": "function_call_output", "call_id": call.id, "output": json.dumps(result)})


@contextmanager
def _call(
    lease: Lease, purpose: str, body: dict[str, Any], *, subject: str, attempt: int, urgent: bool
) -> Iterator[list[dict[str, Any]]]:
    # The SDK takes a second and 40 MB to import, which a process that asks nothing need not pay.
    from mealplanner.llm.transport import server

    body = _for_our_model(body)
    job = lease.job
    key = uuid.uuid5(uuid.NAMESPACE_OID, f"{settings.SECRET_KEY}/{job.root_id}/{purpose}/{subject}/{attempt}")
    with ExitStack() as place:
        place.enter_context(turn(lease, urgent=urgent))
        check_budget(job.household)
        with lease.fenced():
            call = ModelCall.objects.create(
                household_id=job.household_id,
                job_id=job.root_id,
                purpose=purpose,
                model=settings.MODEL,
                idempotency_key=str(key),
                attempt=attempt,
            )
        with ledger.recording(call):
            response = server().respond(body, idempotency_key=str(key), lost=lease.lost)
            # The next caller need not wait while this answer is checked.
            place.close()
            ledger.note_usage(call, response.get("usage"))
            yield _output(response)


def _for_our_model(body: dict[str, Any]) -> dict[str, Any]:
    reasoning = {"reasoning": {"effort": "low"}} if _reasons() else {}
    return body | {"model": settings.MODEL, "store": False} | reasoning


def _reasons() -> bool:
    """Reasoning models refuse `temperature`, and the others refuse `reasoning`."""
    return bool(re.match(r"(openai/)?(gpt-([5-9]|\d\d+(?!-turbo))|o\d)(?!.*chat)", settings.MODEL))


def _message(facts: dict[str, Any]) -> dict[str, Any]:
    return {"role": "user", "content": json.dumps(facts, ensure_ascii=False, separators=(",", ":"))}


def _output(response: dict[str, Any]) -> list[dict[str, Any]]:
    status = response.get("status") or "completed"
    if status != "completed":
        raise ModelFailure(Fault.TRUNCATED if status == "incomplete" else Fault.DOWN, f"Status {status}.")
    output = _objects(response.get("output"))
    if refusals := _parts(output, "refusal"):
        raise ModelFailure(Fault.REFUSED, str(refusals[0].get("refusal")))
    return output


def _text(output: list[dict[str, Any]]) -> str:
    return "".join(str(part.get("text", "")) for part in _parts(output, "output_text"))


def _parts(output: list[dict[str, Any]], kind: str) -> list[dict[str, Any]]:
    return [part for item in output for part in _objects(item.get("content")) if part.get("type") == kind]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
