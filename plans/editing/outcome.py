"""What a change leaves behind: its reply, dishes on offer, and what undo must take back."""

from dataclasses import dataclass, field
from typing import Any

# A withdrawal whose value is the day on which the draft ended before. It waits until the meals are back.
LONGER_DRAFT = "longer_draft"


@dataclass(frozen=True)
class Offer:
    """A dish that a meal could have. The gate is asked again when it is taken."""

    slot_id: int
    recipe_id: int
    title: str
    why: str


@dataclass(frozen=True)
class Withdrawal:
    """Something that a change saved outside the plan. Undo leaves a `lasting` one, and says so."""

    type: str  # LONGER_DRAFT, or one that `plans.editing.withdrawals` can take back.
    value: str = ""
    member_id: int | None = None
    recipe_id: int | None = None
    row_id: int | None = None  # Of the draft, routine, pantry lot or item on a list.
    was: dict[str, Any] = field(default_factory=dict)  # The fields that it changed, as they were before.


@dataclass
class Outcome:
    sentences: list[str] = field(default_factory=list)
    changed: list[int] = field(default_factory=list)  # Slot ids.
    offers: list[Offer] = field(default_factory=list)
    choices: tuple[str, ...] = ()  # Messages that would answer its question.
    saved: bool = False  # Something beside the meals, which undo can take back.

    @property
    def text(self) -> str:
        return "\n".join(self.sentences) or "Nothing needed changing."
