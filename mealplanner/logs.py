"""Log lines that name their job and never hold a secret."""

import datetime as dt
import json
import logging
import os
import re
from contextvars import ContextVar

job_id: ContextVar[int | None] = ContextVar("job_id", default=None)

_SECRET_SETTINGS = ("OPENAI_API_KEY", "MEALPLANNER_SECRET_KEY", "MEALPLANNER_OIDC_CLIENT_SECRET")
# Our tokens, API keys (which a provider's refusal quotes with stars), and the password in an address.
_SECRETS = re.compile(r"mp_[\w-]{20,}|\bsk-[\w*-]{8,}|(?<=://)[^/\s@]*:[^/\s@]+(?=@)")
# Django logs the path of each failed request. A file of our source is no link.
_LINKS = re.compile(r"(/(?:signin|join|reset|calendar)/)(?!\w+\.py\b)\S+")


def without_secrets(text: str) -> str:
    for name in _SECRET_SETTINGS:
        if len(secret := os.environ.get(name, "")) >= 8:
            text = text.replace(secret, "…")
    return _LINKS.sub(r"\1…", _SECRETS.sub("…", text))


def worth_logging(record: logging.LogRecord) -> bool:
    """False for a poll of a server that is still starting."""
    return not (getattr(record, "status_code", None) == 503 and record.getMessage().endswith(" /healthz"))


class Formatter(logging.Formatter):
    """One JSON object a line, or `key=value` text. Pass more fields as `extra={"facts": {...}}`."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        facts = {"job": job_id.get(), **getattr(record, "facts", {})}
        facts = {
            name: value if isinstance(value, int | float) else without_secrets(str(value))
            for name, value in facts.items()
            if value is not None
        }
        time = dt.datetime.fromtimestamp(record.created, dt.UTC).isoformat(timespec="milliseconds")
        message = without_secrets(record.getMessage())
        trace = without_secrets(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._as_json:
            head = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
            return json.dumps(head | facts | ({"traceback": trace} if trace else {}))
        # A line break in someone's text must not be able to pose as a log line of its own.
        words = [time, record.levelname, f"{record.name}:", message, *(f"{k}={v}" for k, v in facts.items())]
        return "\n".join(filter(None, [" ".join(" ".join(words).splitlines()), trace]))
