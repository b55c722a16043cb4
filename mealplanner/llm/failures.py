"""The ways in which a model call goes wrong."""

from enum import StrEnum


class Fault(StrEnum):
    """Each value completes the sentence "The model …"."""

    DOWN = "could not be reached"
    TIMEOUT = "took too long"
    RATE_LIMITED = "was too busy"
    SERVER_ERROR = "had an error on its server"
    OUT_OF_CREDIT = "is out of credit"
    OVER_BUDGET = "has used up this month's budget for your household"
    BAD_KEY = "did not accept the API key"
    NO_ACCESS = "is not available to this API key"
    UNKNOWN_MODEL = "is not known to its server"
    NO_API = "was not found at its address"
    BAD_REQUEST = "did not accept the request"
    TRUNCATED = "was cut off in mid-answer"
    REFUSED = "refused to answer"
    REJECTED = "gave an answer that failed our checks"


class ModelFailure(Exception):
    def __init__(self, fault: Fault, detail: str = "", *, retry_after: float = 0) -> None:
        super().__init__(f"The model {fault}.")
        self.fault = fault
        # Details quote the model, whose text may hold what Postgres cannot store.
        self.detail = detail.replace("\x00", "").encode(errors="replace").decode()[:1500]
        self.retry_after = retry_after

    @property
    def busy(self) -> bool:
        """A 429 or 5xx. A call waits these out, and raises one only when it can wait no longer."""
        return self.fault in (Fault.RATE_LIMITED, Fault.SERVER_ERROR)

    @property
    def lasting(self) -> bool:
        """Another attempt cannot help."""
        return not (self.answered or self.fault in (Fault.DOWN, Fault.TIMEOUT, Fault.BAD_REQUEST))

    @property
    def answered(self) -> bool:
        return self.fault in (Fault.TRUNCATED, Fault.REFUSED, Fault.REJECTED)

    @property
    def feedback(self) -> str:
        """What to tell the model on its next attempt."""
        if self.fault == Fault.REJECTED:
            return self.detail
        return "The last answer was too long. Be briefer." if self.fault == Fault.TRUNCATED else ""


class Rejected(ModelFailure):
    """Raised by a caller's check of an answer, with what was wrong with it."""

    def __init__(self, *faults: str) -> None:
        super().__init__(Fault.REJECTED, " ".join(faults))
