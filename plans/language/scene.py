"""What the reader of messages is told, and what it answers."""

import datetime as dt
from collections.abc import Iterable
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
    servings: float = 0


@dataclass(frozen=True)
class Scene:
    """`recipes` are titles from the library, so that one is read as a whole and not word by word."""

    today: dt.date
    meals: tuple[PlannedMeal, ...]
    members: tuple[str, ...] = ()
    recipes: tuple[str, ...] = ()
    children: tuple[str, ...] = ()  # Those of the members who are.


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Interpretation:
    """Calls or a question. It has both only when an allergy was all that could be understood."""

    calls: tuple[Call, ...] = ()
    question: str = ""
    choices: tuple[str, ...] = ()  # Messages that would answer the question, shown as buttons.


class Unclear(Exception):
    """Stops the reading of a message. Its text is the question to ask."""

    def __init__(self, question: str, choices: Iterable[str] = ()) -> None:
        super().__init__(question)
        self.choices = tuple(dict.fromkeys(choices))


class WhichMeal(Unclear):
    """A dish in the answer to this says which meal, and not what to have."""
