"""One line of the doctor's report."""

from dataclasses import dataclass
from enum import StrEnum

from mealplanner.logs import without_secrets


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"  # Mealplanner works, but not as well as it could.
    FAILED = "FAILED"
    SKIPPED = "skipped"  # Needs something that failed.


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    verdict: Health
    text: str
    remedy: str = ""

    def __str__(self) -> str:
        head = f"{self.verdict:<8} {self.subject:<17}"
        remedy = f"\n{'':<{len(head)}}{self.remedy}" if self.remedy else ""
        return without_secrets(head + self.text + remedy)
