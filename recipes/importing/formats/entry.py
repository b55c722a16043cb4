"""One recipe in a file. It is read only when opened, so counting or skipping it is cheap."""

import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from mealplanner.errors import Refusal
from recipes.importing.found import Found, Unreadable

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError)
_WRONG_SHAPE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
FAULTS = (Refusal, *DAMAGE, *_WRONG_SHAPE)


@dataclass(frozen=True)
class Failure:
    name: str
    reason: str


@dataclass(frozen=True)
class FileEntry:
    name: str
    read: Callable[[], Found]

    @classmethod
    def of(cls, found: Found) -> "FileEntry":
        return cls(found.title, lambda: found)

    @classmethod
    def failed(cls, name: str, reason: str) -> "FileEntry":
        def refuse() -> Found:
            raise Unreadable(reason)

        return cls(name, refuse)

    def open(self) -> Found | Failure:
        try:
            return self.read()
        except FAULTS as fault:
            return Failure(self.name, reason_for(fault))


def reason_for(fault: BaseException) -> str:
    if isinstance(fault, Refusal):
        return fault.message
    if isinstance(fault, DAMAGE):
        return "The file is damaged or was cut short. Export it again."
    return f"A field does not hold what this format puts there ({str(fault)[:100]})."
