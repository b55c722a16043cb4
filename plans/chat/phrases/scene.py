"""What the interpreter is told, and what it answers."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class PlannedMeal:
    """`title` is empty for an open slot. `words` are its cuisine, tags and foods, in lower case."""

    date: dt.date
    meal_type: str
    title: str = ""
    words: frozenset[str] = frozenset()
    enabled: bool = True


@dataclass(frozen=True)
class Scene:
    today: dt.date
    meals: tuple[PlannedMeal, ...]
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    """Either calls or a question, never both."""

    calls: tuple[Call, ...] = ()
    question: str = ""


class Unclear(Exception):
    """Stops the reading of a message. Its text is the question to ask."""
