"""How a title, a heading or a step was read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from recipes.foods.safety.dismissals import Word
from recipes.foods.safety.profile import Entry, Place


class Finding(NamedTuple):
    word: Word
    entry: Entry | None = None  # what it adds to the profile


@dataclass(frozen=True)
class Passage:
    text: str
    place: Place
    words: tuple[Word, ...]  # each that is a food, or could have been one
    entries: tuple[Entry, ...]

    @classmethod
    def of(cls, text: str, place: Place, findings: Iterable[Finding]) -> "Passage":
        findings = list(findings)
        entries = tuple(finding.entry for finding in findings if finding.entry)
        return cls(text, place, tuple(finding.word for finding in findings), entries)
