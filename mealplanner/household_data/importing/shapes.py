"""What a row may hold. Validating one also gives it this server's ids, so no id from a file is ever used."""

import datetime as dt
import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from django.contrib.postgres.fields import ArrayField
from django.db import models
from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, ValidationInfo

from groceries.models.fields import DataclassField
from mealplanner.inputs import NO_NUL, NUMBER, Date, Id, text

LONGEST_TEXT = 20_000
LONGEST_LIST = 1000
RECIPE, MEMBER, SLOT = "recipes.Recipe", "households.Member", "plans.Slot"

_EARLIEST, _LATEST = (dt.datetime(year, 1, 1, tzinfo=dt.UTC) for year in (2000, 2100))
_FRACTION = re.compile(r"\d{1,100}(/[1-9]\d{0,100})?")
_PLAIN: list[tuple[type, Any]] = [
    (models.BooleanField, bool),
    (models.DateTimeField, Annotated[AwareDatetime, Field(ge=_EARLIEST, lt=_LATEST)]),
    (models.DateField, Date),
    (models.FloatField, Annotated[float, Field(ge=0, le=1e12), NUMBER]),
    (models.PositiveSmallIntegerField, Annotated[int, Field(ge=0, le=30_000), NUMBER]),
    (models.PositiveIntegerField, Annotated[int, Field(ge=0, le=10**9), NUMBER]),
    (models.PositiveBigIntegerField, Annotated[int, Field(ge=0, le=10**15), NUMBER]),
]


@dataclass
class NewIds:
    """By model, the id here of each row that the file holds."""

    by_model: dict[str, dict[int, int]] = field(default_factory=dict)

    def of(self, label: str) -> dict[int, int]:
        return self.by_model.setdefault(label, {})


def _ids(info: ValidationInfo, label: str) -> dict[int, int]:
    assert isinstance(info.context, NewIds)
    return info.context.of(label)


def id_of(label: str) -> Any:
    def remap(old: int, info: ValidationInfo) -> int:
        if old not in _ids(info, label):
            raise ValueError(f"The export has no row {old}.")
        return _ids(info, label)[old]

    return Annotated[Id, AfterValidator(remap)]


def ids_of(label: str) -> Any:
    """No constraint guards an array, so it may name a row that was deleted since."""

    def remap(olds: list[int], info: ValidationInfo) -> list[int]:
        ids = _ids(info, label)
        return [ids[old] for old in olds if old in ids]

    return Annotated[list[Id], Field(max_length=10 * LONGEST_LIST), AfterValidator(remap)]


def by_id_of(label: str, value: Any) -> Any:
    def remap(olds: dict[int, Any], info: ValidationInfo) -> dict[int, Any]:
        ids = _ids(info, label)
        return {ids[old]: each for old, each in olds.items() if old in ids}

    return Annotated[dict[Id, value], AfterValidator(remap)]


def shape_of(column: Any) -> Any:
    """Raises LookupError for plain JSON or bare ids, whose meaning only `parts.py` can give."""
    shape = _shape_of_value(column)
    return shape | None if column.null else shape


def _shape_of_value(column: Any) -> Any:
    if column.is_relation or column.primary_key:
        return id_of((column.related_model or column.model)._meta.label)
    if isinstance(column, DataclassField):
        return Annotated[column.shape, BeforeValidator(_inside_an_item)]
    if isinstance(column, ArrayField):
        each = _shape_of_value(column.base_field)
        return Annotated[list[each], Field(max_length=LONGEST_LIST)]  # type: ignore[valid-type]
    if column.choices:
        return Literal[*(value for value, _ in column.choices), *[""] * column.blank]
    if isinstance(column, models.CharField | models.TextField):
        return Annotated[str, text(column.max_length or LONGEST_TEXT), NO_NUL]
    for kind, shape in _PLAIN:
        if isinstance(column, kind):
            return shape
    raise LookupError(f"Give {column} a shape in household_data/importing/parts.py.")


def _inside_an_item(value: Any, info: ValidationInfo) -> Any:
    """A shopping item's needs and amounts, at any depth."""
    if isinstance(value, list):
        return [_inside_an_item(each, info) for each in value]
    if isinstance(value, str) and len(value) > LONGEST_TEXT:
        raise ValueError(f"Use at most {LONGEST_TEXT:,} characters.")
    if not isinstance(value, dict):
        return value
    # Python would take hours over a fraction such as "1e999999999".
    if not all(value.get(name) is None or _FRACTION.fullmatch(value[name]) for name in ("quantity", "grams")):
        raise ValueError("An amount must be a whole number or a fraction.")
    inside = {name: _inside_an_item(each, info) for name, each in value.items()}
    for name, label in (("recipe_id", RECIPE), ("slot_id", SLOT)):
        if name in inside:
            inside[name] = _ids(info, label).get(inside[name])
    return inside
