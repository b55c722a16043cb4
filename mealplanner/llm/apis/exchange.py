"""A request and its reply, in a form that belongs to neither API."""

import json
from dataclasses import dataclass, field
from typing import Any

from mealplanner.llm.failures import ModelFailure
from mealplanner.llm.shapes import Tool, ToolCall

Json = dict[str, Any]


@dataclass(frozen=True)
class Usage:
    input_tokens: int = 0  # With the next two.
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Reply:
    api: str
    usage: Usage
    text: str
    calls: list[ToolCall]
    replay: list[Json]  # What the next request of a conversation repeats, in this API's form.
    failure: ModelFailure | None  # A reply of no use is billed all the same.


@dataclass(frozen=True)
class ToolResult:
    call_id: str
    text: str


@dataclass(frozen=True)
class Format:
    name: str
    schema: Json
    grammar: Json | None

    @property
    def json_schema(self) -> Json:
        return {"name": self.name, "strict": True, "schema": self.schema}


@dataclass(frozen=True)
class Request:
    instructions: str
    facts: Json
    max_output_tokens: int
    shared_facts: Json = field(default_factory=dict)  # The same in many requests, so worth caching.
    format: Format | None = None
    tools: tuple[Tool, ...] = ()
    history: tuple[Reply | ToolResult, ...] = ()


def compact(value: Json) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def objects(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def at(value: Any, *path: str) -> Any:
    """None where a server has left a field out, or sent something else there."""
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def tool_call(call_id: str, function: Any) -> ToolCall:
    arguments = at(function, "arguments") or {}
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return ToolCall(call_id, str(at(function, "name")), text)


def read_usage(usage: Any, *, sent: str, written: str) -> Usage:
    """`sent` and `written` are the API's names for the two counts."""
    tokens = _count(usage, sent)
    cached = min(_count(usage, f"{sent}_details", "cached_tokens"), tokens)
    cache_writes = min(_count(usage, f"{sent}_details", "cache_write_tokens"), tokens - cached)
    # Some servers count their thinking only in the total.
    output = max(_count(usage, written), _count(usage, "total_tokens") - tokens)
    return Usage(tokens, cached, cache_writes, output)


def _count(usage: Any, *path: str) -> int:
    value = at(usage, *path)
    return value if isinstance(value, int) and 0 <= value < 10**9 else 0
