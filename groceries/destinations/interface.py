"""What a back end does."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping, Sequence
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


@dataclass(frozen=True)
class RemoteTask:
    """One of our tasks, as the destination has it now."""

    text: str
    in_our_words: bool = True  # False once a person has reworded it.
    done: bool = False
    done_at: dt.datetime | None = None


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

    def tasks(self, list_id: str, sent: Mapping[str, str]) -> dict[str, RemoteTask]:
        """Our tasks that are there, by UID. `sent` has the texts that went out, oldest first."""
        return {}


def one_line(text: str) -> str:
    """Without the characters that XML, iCalendar or Postgres cannot hold."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", " ", text).split())
