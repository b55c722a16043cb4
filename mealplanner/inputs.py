"""The shapes of what people send. Pages and the API parse the same models, so each limit stands once."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails

from mealplanner import vocabulary
from mealplanner.errors import Invalid

T = TypeVar("T")
Shape = TypeVar("Shape", bound=BaseModel)


class Input(BaseModel):
    # A misspelt field could be a misspelt allergy, so it is refused and not ignored.
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    def given(self) -> dict[str, Any]:
        """Only the fields that were sent."""
        return {name: getattr(self, name) for name in self.model_fields_set}


class Options(Input):
    """A null is the same as leaving the field out."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


def parse(shape: type[Shape], data: object, *, context: object = None) -> Shape:
    """`data` as a `shape`, or Invalid naming each field that is wrong."""
    if not isinstance(data, Mapping):
        raise Invalid(body="Send a JSON object.")
    try:
        return shape.model_validate(data, context=context)
    except ValidationError as error:
        fields: dict[str, list[str]] = {}
        for fault in error.errors()[:20]:
            name, *inner = fault["loc"] or ("body",)
            where = ", ".join(f"item {part + 1}" if isinstance(part, int) else part[:40] for part in inner)
            sentence = f"{where.capitalize()}: {_sentence(fault)}" if where else _sentence(fault)
            fields.setdefault(str(name)[:40], []).append(sentence)
        raise Invalid(**fields) from None


def _sentence(fault: ErrorDetails) -> str:
    limits = fault.get("ctx", {})
    match fault["type"]:
        case "value_error":
            return str(limits["error"])
        case "missing" | "string_too_short":
            return "This is required."
        case "extra_forbidden":
            return "There is no such field."
        case "string_too_long":
            return f"Use at most {limits['max_length']:,} characters."
        case "too_long":
            return f"Give at most {limits['max_length']:,}."
        case "too_short":
            return f"Give at least {limits['min_length']}."
        case _:
            return fault["msg"].replace("Input should", "This must") + "."


def _no_nul(value: str) -> str:
    if "\x00" in value:
        raise ValueError("Text cannot hold a NUL character.")
    return value


def _no_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("This must be a number.")
    return value


def _plain_date(value: object) -> dt.date:
    text = value.isoformat() if isinstance(value, dt.date) else value
    if not isinstance(text, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", text, re.ASCII):
        raise ValueError("Write the date as YYYY-MM-DD.")
    try:
        date = dt.date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{text} is not a date in the calendar.") from None
    if not 2000 <= date.year < 2100:
        raise ValueError("Choose a date between 2000 and 2099.")
    return date


def _distinct(values: list[T]) -> list[T]:
    return list(dict.fromkeys(values))


def _in_week_order(days: list[str]) -> list[str]:
    return [day for day in vocabulary.DAYS if day in days]


def text(most: int, *, least: int = 0) -> StringConstraints:
    return StringConstraints(min_length=least, max_length=most)


def one_of(words: Sequence[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in words:
            raise ValueError(f"{value[:40]!r} is not one of: {', '.join(words)}.")
        return value

    return AfterValidator(check)


def _listed(words: Sequence[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(words)})


NO_NUL = AfterValidator(_no_nul)
NUMBER = BeforeValidator(_no_boolean)
DISTINCT = AfterValidator(_distinct)

Name = Annotated[str, text(100, least=1), NO_NUL]
Line = Annotated[str, text(1000), NO_NUL]
SomeLine = Annotated[str, text(1000, least=1), NO_NUL]
Note = Annotated[str, text(2000), NO_NUL]
Id = Annotated[int, Field(ge=1, lt=2**63), NUMBER]
Minutes = Annotated[int, Field(ge=0, le=100_000), NUMBER]
Date = Annotated[dt.date, BeforeValidator(_plain_date)]
MealType = Annotated[str, one_of(vocabulary.MEAL_TYPES), _listed(vocabulary.MEAL_TYPES)]
Day = Annotated[str, one_of(vocabulary.DAYS), _listed(vocabulary.DAYS)]
Allergen = Annotated[str, one_of(vocabulary.ALLERGENS), _listed(vocabulary.ALLERGENS)]
Diet = Annotated[str, one_of(vocabulary.DIETS), _listed(vocabulary.DIETS)]
UnitSystem = Annotated[str, one_of(vocabulary.UNIT_SYSTEMS), _listed(vocabulary.UNIT_SYSTEMS)]
Lines = Annotated[list[Line], Field(max_length=500)]
Names = Annotated[list[Name], Field(max_length=100), DISTINCT]
Allergens = Annotated[list[Allergen], Field(max_length=100), DISTINCT]
Diets = Annotated[list[Diet], Field(max_length=100), DISTINCT]
Days = Annotated[list[Day], Field(max_length=100), AfterValidator(_in_week_order)]
MealTypes = Annotated[list[MealType], Field(max_length=100), DISTINCT]
