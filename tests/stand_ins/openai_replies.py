"""What the OpenAI stand-in can be told to do with a request."""

import threading
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Failure:
    status: int
    code: str
    message: str = "The request failed."
    headers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Raw:
    """A 200 with exactly this body."""

    body: bytes


@dataclass(frozen=True)
class Refusal:
    words: str = "I cannot help with that."


@dataclass(frozen=True)
class Truncated:
    """Half of the good answer, at the output cap. llama.cpp gives it the status "completed"."""

    status: str = "incomplete"


@dataclass(frozen=True)
class ToolCalls:
    calls: tuple[tuple[str, Any], ...]


@dataclass(frozen=True)
class Slow:
    seconds: float
    then: Any = None


@dataclass(frozen=True)
class Held:
    """No answer until `release` is set, or the client hangs up."""

    then: Any = None
    release: threading.Event = field(default_factory=threading.Event)


class Trickle:
    """A byte now and then for ever, so that no read times out."""


def tool_calls(*calls):
    """Each call is a name, or a name and its arguments (a dict, or text to be sent as it is)."""
    return ToolCalls(tuple((call, {}) if isinstance(call, str) else call for call in calls))


def rate_limited(retry_after=None):
    return Failure(429, "rate_limit_exceeded", "Rate limit reached.", _asking_for(retry_after))


def overloaded(retry_after=None):
    return Failure(503, "server_error", "The server is overloaded.", _asking_for(retry_after))


def _asking_for(seconds):
    return {} if seconds is None else {"Retry-After": str(seconds)}


GOOD = None
HANG = Held()
TRICKLE = Trickle()
TRUNCATE = Truncated()
REFUSE = Refusal()
NONSENSE = "Purple is the best day of the soup."
OUT_OF_CREDIT = Failure(429, "insufficient_quota", "You exceeded your current quota.")
BAD_KEY = Failure(401, "invalid_api_key", "Incorrect API key provided.")
NO_ACCESS = Failure(403, "model_not_found", "Project `meals` does not have access to it.")
UNKNOWN_MODEL = Failure(404, "model_not_found", "It does not exist.")
NOT_FOUND = Failure(404, "not_found", "Not Found")
SERVER_ERROR = Failure(500, "server_error", "The server had an error.")
