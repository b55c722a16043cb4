from functools import cache
from typing import Annotated, Any, Literal
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field, StringConstraints
from pydantic.json_schema import SkipJsonSchema

from mealplanner.inputs import (
    NO_NUL,
    NUMBER,
    Allergens,
    Day,
    Days,
    Diets,
    Id,
    Input,
    MealTypes,
    Name,
    Names,
    UnitSystem,
)

MAX_MEMBERS = 30

Ignored = Annotated[Any, Field(description="Ignored, so that what was read can be sent back.")]


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def _known_zone(name: str) -> str:
    if name not in time_zones():
        raise ValueError(f"{name!r} is not a time zone. Use a name such as Europe/London.")
    return name


class MemberChange(Input):
    """With an `id`, fields left out stay as they are. Without one, the member is new and needs a name."""

    id: Id | None = None
    name: Name = ""
    allergens: Allergens = []
    diets: Diets = []
    avoid: Names = []
    calories: Annotated[int, Field(ge=500, le=10_000), NUMBER] | None = None
    protein_g: Annotated[int, Field(ge=5, le=500), NUMBER] | None = None
    portion: Annotated[float, Field(ge=0.1, le=5), NUMBER] = 1
    child: bool = Field(False, description="A child's `calories` and `protein_g` are not used.")
    conflicts: Ignored = None


class NewMember(MemberChange):
    """Only `name` is needed."""

    id: SkipJsonSchema[None] = None
    name: Name


class PreferenceChange(Input):
    type: Literal["avoid", "prefer", "less"]
    value: Name


class WordMeaning(Input):
    word: Name
    foods: Names = []
    only_a_word: bool = False


class HouseholdChange(Input):
    """Fields left out stay as they are. `members` and `preferences` are whole lists."""

    name: Name = ""
    time_zone: Annotated[Name, AfterValidator(_known_zone)] = "UTC"
    week_starts: Day = "monday"
    units: UnitSystem = "metric"
    weekday_minutes: dict[Day, Annotated[int, Field(ge=5, le=1440), NUMBER]] = {}
    own_recipes: Literal["mostly", "only", "any"] = "mostly"
    two_mains: bool = Field(False, description="Two mains, rather than all eating the strictest diet.")
    meal_types: MealTypes = Field([], description="What a new plan has. With none, dinners.")
    cook_days: Days = Field([], description="With none, any day.")
    members: Annotated[list[MemberChange], Field(min_length=1, max_length=MAX_MEMBERS)] = []
    preferences: Annotated[list[PreferenceChange], Field(max_length=200)] = []
    today: Ignored = None
    conflicts: Ignored = None


Password = Annotated[str, StringConstraints(min_length=1, max_length=1000, strip_whitespace=False), NO_NUL]


class NewPassword(Input):
    password: Password


class NewAccount(Input):
    username: Name
    password: Password


class NewUsername(Input):
    username: Name


class IdToken(Input):
    sub: Annotated[str, StringConstraints(min_length=1, max_length=255, strip_whitespace=False), NO_NUL]


class NewToken(Input):
    name: Name
