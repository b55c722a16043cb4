"""What a back end does."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from mealplanner.errors import Refusal


class Trouble(Refusal):
    """The destination did not do what was asked."""

    code = "destination_failed"


class PasswordRefused(Trouble):
    pass


@dataclass(frozen=True)
class TaskList:
    id: str
    name: str


@dataclass(frozen=True)
class OutgoingItem:
    uid: str
    text: str  # Empty when it was sent and is no longer wanted.
    sent_as: str | None = None  # What was sent last time, if anything.


class SendOutcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    REMOVED = "removed"
    KEPT = "kept"


class BackEnd(Protocol):
    def lists(self) -> list[TaskList]: ...

    def create(self, name: str) -> TaskList: ...

    def send(self, list_id: str, entries: Sequence[OutgoingItem]) -> Iterator[SendOutcome]:
        """One outcome an entry, as each is done. What a person ticked, deleted or reworded is kept."""

    def ticks(self, list_id: str) -> dict[str, dt.datetime | None]:
        """When each finished entry was ticked, by UID. Empty if ticks cannot come back."""
        return {}


def one_line(text: str) -> str:
    """Without the characters that XML, iCalendar or Postgres cannot hold."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", " ", text).split())
