"""What a part of a message can ask for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from plans.language.vocabulary import read_data


@dataclass(frozen=True, eq=False)
class Intent:
    """A row of `intents.toml`, which explains the fields."""

    name: str
    family: str = ""
    tool: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    slots: Sequence[str] = ()
    tense: str = ""
    for_everyone: str = ""
    cue: str = ""
    if_denied: str = "denied"
    offers: Sequence[str] = ()
    question: str = ""


INTENTS = {name: Intent(name, **row) for name, row in read_data("intents").items()}
