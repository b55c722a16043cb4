"""Log lines that name their job and never hold a secret."""

import datetime as dt
import json
import logging
import os
import re
from contextvars import ContextVar

job_id: ContextVar[int | None] = ContextVar("job_id", default=None)

_SECRET_SETTINGS = ("OPENAI_API_KEY", "MEALPLANNER_SECRET_KEY")
# Our tokens and links, API keys, and the password in an address.
_SECRETS = re.compile(r"mp_[\w-]{20,}|sk-[\w-]{8,}|(?<=://)[^/\s@]*:[^/\s@]+(?=@)")


def without_secrets(text: str) -> str:
    for name in _SECRET_SETTINGS:
        if len(secret := os.environ.get(name, "")) >= 8:
            text = text.replace(secret, "…")
    return _SECRETS.sub("…", text)


class Formatter(logging.Formatter):
    """One JSON object a line, or `key=value` text. Pass more fields as `extra={"facts": {...}}`."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        facts = {"job": job_id.get(), **getattr(record, "facts", {})}
        facts = {name: value for name, value in facts.items() if value is not None}
        time = dt.datetime.fromtimestamp(record.created, dt.UTC).isoformat(timespec="milliseconds")
        message = without_secrets(record.getMessage())
        trace = without_secrets(self.formatException(record.exc_info)) if record.exc_info else ""
        if self._as_json:
            head = {"time": time, "level": record.levelname, "logger": record.name, "message": message}
            return json.dumps(head | facts | ({"traceback": trace} if trace else {}), default=str)
        # A line break in someone's text must not be able to pose as a log line of its own.
        words = [time, record.levelname, f"{record.name}:", " ".join(message.splitlines())]
        return "\n".join(filter(None, [" ".join(words + [f"{k}={v}" for k, v in facts.items()]), trace]))
