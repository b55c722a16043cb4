"""Every word of a recipe is a food, is dismissed by one of the rules named here, or is a doubt."""

from dataclasses import dataclass
from enum import Enum


class Rule(Enum):
    """A reason why a word adds no food. Profiles store the name, and pages show the value."""

    # In ingredient lines.
    AMOUNT = "an amount"

    # In titles, headings and methods.
    LOOK_ALIKE = "only looks like a food"


@dataclass(frozen=True, slots=True)
class Word:
    """How one word, or one name of several words, was read. With no foods and no rule, it is a doubt."""

    text: str
    foods: tuple[str, ...] = ()
    rule: Rule | None = None

    @property
    def is_doubt(self) -> bool:
        return not self.foods and self.rule is None
