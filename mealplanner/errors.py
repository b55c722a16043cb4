"""Refusals that services raise. Pages and the API show them as they are."""

from collections.abc import Mapping, Sequence
from typing import Any


def error_body(code: str, message: str, fields: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """The one shape of the API's errors."""
    return {"error": {"code": code, "message": message, "fields": fields}}


class Refusal(Exception):
    status = 400
    code = "invalid"
    headers: Mapping[str, str] = {}

    def __init__(self, message: str, *, fields: Mapping[str, Sequence[str]] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.fields = {name: list(faults) for name, faults in (fields or {}).items()}

    @property
    def body(self) -> dict[str, Any]:
        return error_body(self.code, self.message, self.fields)


class Invalid(Refusal):
    """Input that is wrong in the named fields."""

    def __init__(self, /, **fields: str | Sequence[str]) -> None:
        listed = {name: [faults] if isinstance(faults, str) else faults for name, faults in fields.items()}
        super().__init__(" ".join(f"{name}: {faults[0]}" for name, faults in listed.items()), fields=listed)

    def under(self, field: str) -> "Invalid":
        """The same faults, for a form that has them in another field."""
        return Invalid(**{field: [fault for faults in self.fields.values() for fault in faults]})


class UnknownFood(Refusal):
    code = "unknown_food"

    def under(self, field: str) -> "UnknownFood":
        """The same faults, for a form or a body that has them in another field."""
        faults = [fault for faults in self.fields.values() for fault in faults]
        return UnknownFood(self.message, fields={field: faults})


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class Overtaken(Conflict):
    def __init__(self) -> None:
        super().__init__("Something that this needs was deleted or changed at the same moment. Try again.")


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class Throttled(Refusal):
    status = 429
    code = "throttled"

    def __init__(self, message: str, *, retry_after: int) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": str(retry_after)}


class ServerError(Refusal):
    status = 500
    code = "server_error"


class Unavailable(Refusal):
    status = 503
    code = "unavailable"
    headers = {"Retry-After": "10"}


class Busy(Unavailable):
    """Gave up waiting for the household's other requests."""

    def __init__(self) -> None:
        super().__init__("Your household has other changes under way. Try again in a moment.")
