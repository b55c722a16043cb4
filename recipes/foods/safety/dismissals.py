"""Every word of a recipe is a food, is dismissed by one of the rules named here, or is a doubt."""

from dataclasses import dataclass
from enum import Enum


class Rule(Enum):
    """Why a word adds no food, or not the one that it seems to. Pages show the value."""

    # In ingredient lines.
    AMOUNT = "an amount"
    DESCRIPTION = "a description"
    MAKER = "a maker’s name"
    ORIGIN = "where it comes from"
    PART = "a part or a shape of the food"
    QUALIFIER = "says what the food is free of"
    JOINING = "joins the parts of the line"
    PURPOSE = "says how it is used"
    HEADING = "a heading"
    EQUIPMENT = "equipment"
    TAUGHT = "taught"
    NAMED_ANYWAY = "named here, so it counts whatever was taught"
    SPELLING = "a slip, put right"
    REMARK = "part of a remark"
    EVERYDAY_WORD = "an everyday word that names no food"
    TAKEN_OUT = "what is taken out"
    PREPARATION = "says what to do with the food"
    WHERE_IT_GOES = "says where the food goes"
    LONGER_NAME = "part of the food’s name"
    SHORT_NAME = "the same food again"
    BACK_TO_FRONT = "a name written back to front"
    SHARED_ENDING = "shares a word with another choice"
    LONE_PART = "a food, as it stands alone"
    REGIONAL_NAME = "as the rest of the line shows"
    LISTED_AFTER = "stands for the foods that follow"
    GLOSS = "explains the name before it"
    VARIETY = "a variety or a brand"
    SORT = "says what sort of thing the food is"
    FLAVOURED = "a product, flavoured with the food before it"
    COOKS_CHOICE = "the cook chooses"

    # In titles, headings and methods.
    LOOK_ALIKE = "only looks like a food"
    TOO_VAGUE = "names no food by itself"
    LEFT_OUT = "named as left out"
    IMITATION = "made of the food named before it"
    FREE_FROM = "a free-from version, as the ingredients bear out"
    MADE_HERE = "made from the listed ingredients"
    OWN_NAME = "part of the recipe’s own name"
    VERB = "says what to do"
    COMPARISON = "only a comparison"
    SAID_ABSENT = "you said that it is not in this recipe"

    # In notes.
    OFFERED_INSTEAD = "only offered as a swap"
    QUESTION = "only a question"


class Doubt(Enum):
    """Why a part of a recipe could not be read."""

    UNKNOWN_WORD = "not a word that we know"
    NO_FOOD = "names no food that we know"
    ANOTHER_PRODUCT = "may be a product with more in it"
    IMITATION = "only resembles the food"
    UNNAMED_CHOICE = "offers something that it does not name"
    NOT_PLACED = "an import could not place it"
    NOT_LISTED = "no ingredient has it"
    NOT_MADE = "neither listed nor made by this point"
    TOO_LONG = "too long to be one ingredient"


@dataclass(frozen=True, slots=True)
class Word:
    """How one word, or one name of several words, was read. With no foods and no rule, it is a doubt."""

    text: str
    foods: tuple[str, ...] = ()
    rule: Rule | None = None
    doubt: Doubt | None = None

    @property
    def is_doubt(self) -> bool:
        return not self.foods and self.rule is None
