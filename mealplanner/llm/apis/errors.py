"""What a server's error means. Servers agree on little more than the status."""

import datetime as dt
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from django.conf import settings

from mealplanner.llm.apis.exchange import at, objects
from mealplanner.llm.failures import Fault, ModelFailure

_NO_CREDIT = re.compile(r"insufficient_quota|credit balance", re.IGNORECASE)
_WRONG_KEY = re.compile(r"(invalid|incorrect|valid).api.key|api.key.(is )?(not valid|invalid)", re.IGNORECASE)
_OTHER_API = re.compile(r"responses\b|chat.completions|unsupported_api", re.IGNORECASE)
_UNSUPPORTED = re.compile(r"(not|only|un) ?support|unknown (url|path|route|endpoint)", re.IGNORECASE)
_NO_SUCH_MODEL = re.compile(r"model_not_found|(invalid|unknown|not a valid) model", re.IGNORECASE)
_A_MODEL = re.compile(r"(?<![a-z/])(model|deployment)|\bmodels/", re.IGNORECASE)


def failure_of(status: int, error: Any, headers: Mapping[str, str]) -> ModelFailure:
    """`error` is the body's `error`, or else the whole body."""
    # Gemini wraps its error in a list.
    error = next((each.get("error") for each in objects(error)), error)
    fault = _fault(status, error)
    # What is said of a key may quote part of it.
    said = "" if fault == Fault.BAD_KEY else _message(error).replace(settings.OPENAI_API_KEY or "\x00", "…")
    failure = ModelFailure(fault, f"HTTP {status}: {said}" if said else f"HTTP {status}")
    failure.retry_after = _retry_after(headers) if failure.busy else 0
    return failure


def _fault(status: int, error: Any) -> Fault:
    words = json.dumps(error)
    if status == 402 or _NO_CREDIT.search(words):
        return Fault.OUT_OF_CREDIT
    if status == 429:
        return Fault.RATE_LIMITED
    if status >= 500 and status != 501:
        return Fault.SERVER_ERROR
    if status == 401 or _WRONG_KEY.search(words):
        return Fault.BAD_KEY
    if status == 403:
        return Fault.NO_ACCESS if _is_about_the_model(error) else Fault.BAD_KEY
    if status in (405, 501) or _asks_for_the_other_api(error):
        return Fault.NO_API
    if status == 404:
        return Fault.UNKNOWN_MODEL if _is_about_the_model(error) else Fault.NO_API
    return Fault.UNKNOWN_MODEL if _NO_SUCH_MODEL.search(words) else Fault.BAD_REQUEST


def _is_about_the_model(error: Any) -> bool:
    words = f"{at(error, 'code')} {_message(error)}"
    return bool(_A_MODEL.search(words)) or settings.MODEL in re.findall(r"[\w/:.-]*\w", words)


def _asks_for_the_other_api(error: Any) -> bool:
    """As a gateway does that has both, but only one for this model."""
    words = f"{at(error, 'code')} {_message(error)}"
    return at(error, "param") in (None, "model") and bool(
        _OTHER_API.search(words) and _UNSUPPORTED.search(words)
    )


def _message(error: Any) -> str:
    if isinstance(error, str):
        # A web server's error page says nothing of use, and can hold any word.
        return "" if error.startswith("<") else error
    message, parameter = at(error, "message") or at(error, "detail") or "", at(error, "param")
    text = message if isinstance(message, str) else json.dumps(message)
    return f"{text} ({parameter})" if parameter and str(parameter) not in text else text


def _retry_after(headers: Mapping[str, str]) -> float:
    """In seconds. The header holds a number or a date, and OpenAI adds one in milliseconds."""
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]+)?", headers.get(name, "")):
            return float(headers[name]) / per_second
    with suppress(ValueError, TypeError):
        wait = parsedate_to_datetime(headers.get("retry-after", "")) - dt.datetime.now(dt.UTC)
        return max(0, wait.total_seconds())
    return 0
