"""Refusals that services raise. Pages and the API show them as they are."""

from collections.abc import Mapping, Sequence


class Refusal(Exception):
    status = 400
    code = "invalid"
    headers: Mapping[str, str] = {}

    def __init__(self, message: str, *, fields: Mapping[str, Sequence[str]] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.fields = {name: list(faults) for name, faults in (fields or {}).items()}


class Invalid(Refusal):
    """Input that is wrong in the named fields."""

    def __init__(self, /, **fields: str | Sequence[str]) -> None:
        listed = {name: [faults] if isinstance(faults, str) else faults for name, faults in fields.items()}
        super().__init__(" ".join(f"{name}: {faults[0]}" for name, faults in listed.items()), fields=listed)


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"


class Throttled(Refusal):
    status = 429
    code = "throttled"

    def __init__(self, message: str, *, retry_after: int) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": str(retry_after)}
