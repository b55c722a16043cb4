"""A recipe as a page or a file gave it, before it is checked and saved."""

import re
from dataclasses import dataclass, field

from mealplanner.errors import Refusal
from recipes.foods import UNLISTED


class Unreadable(Refusal):
    """The page, file or text holds no recipe that could be read."""

    code = "unreadable"


@dataclass(frozen=True)
class FoundStep:
    instruction: str
    section: str = ""


@dataclass(frozen=True)
class Found:
    title: str
    ingredients: tuple[str, ...] = ()  # A heading is a line that ends in a colon.
    steps: tuple[FoundStep, ...] = ()
    description: str = ""
    notes: tuple[str, ...] = ()  # Tips and the like, a paragraph or a line each. The gate reads them.
    # The next two are settled by `unplaced_text`, before the recipe is judged or kept.
    set_aside: tuple[str, ...] = ()  # Any other text of the recipe that has no place here.
    reads_description: bool = True  # False where it is not the recipe's, as a page's headnote is not.
    is_settled: bool = False  # By `unplaced_text`, or before Mealplanner exported it.
    is_as_typed: bool = False  # From Mealplanner's own export, so its lines are not tidied.
    servings: float | None = None
    prep_minutes: int | None = None
    cook_minutes: int | None = None
    total_minutes: int | None = None
    cuisine: str = ""
    categories: tuple[str, ...] = ()  # In the source's own words.
    tags: tuple[str, ...] = ()
    meal_types: tuple[str, ...] | None = None  # None: infer them.
    role: str = ""  # Only as the household stated it. A source's categories inform the inference instead.
    nutrition: dict[str, float] | None = None  # As stated for one serving, under our field names.
    source_url: str = ""
    photo: bytes | None = field(default=None, repr=False)
    photo_url: str = ""
    rating: int | None = None  # The household's own stars, never a site's average.
    favourite: bool = False
    never_again: bool = False
    absent: tuple[str, ...] = ()  # The household's own answers about the title, never a site's claim.
    unconfirmed: bool = False  # A machine read it from paper, and nobody has checked the reading.
    scans: tuple[bytes, ...] = field(default=(), repr=False)  # Pictures of the pages that it was read from.
    has_own_scans: bool = False  # Our scanner wrote them, so they hold nothing but pixels.


def storable(text: str) -> str:
    """Without NULs and lone surrogates, which Postgres cannot hold."""
    return re.sub("[\x00\ud800-\udfff]", "", text)


def unlisted(text: str = "") -> str:
    """A line for what could not be read or placed. The recipe stays unverified until someone edits it."""
    words = " ".join(text.split()).rstrip(": ")
    return f"{UNLISTED}: {words}" if words else UNLISTED
