"""Turns an export into rows that are checked, have this server's ids, and are not saved yet."""

from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import JSONField, Model

from groceries.lists.making import MOST_DAYS
from groceries.models.fields import DataclassField
from mealplanner.errors import Invalid, Refusal, TooLarge
from mealplanner.household_data.importing import first_release, shared
from mealplanner.household_data.importing.export_file import MOST_ROWS, ExportFile, Row, Tables, reading
from mealplanner.household_data.importing.parts import HOUSEHOLD, TAKEN, TakenRows
from mealplanner.household_data.importing.shapes import RECIPE, NewIds
from mealplanner.households.inputs import MAX_MEMBERS
from mealplanner.households.models import Household
from mealplanner.inputs import parse
from plans.inputs import MAX_DAYS

_RESERVE = "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s)"


@dataclass(frozen=True)
class CheckedExport:
    settings: dict[str, Any]
    rows: dict[str, list[Any]]  # Model instances, by file.
    old_recipe_ids: dict[int, int]  # By new id.
    missing_recipes: list[str]


def checked(export: ExportFile, household: Household) -> CheckedExport:
    with reading("The export"):
        tables, matches = _tables(export)
        missing = shared.do_without_missing_recipes(tables, matches)
        _refuse_past_limits(tables)
        ids = NewIds({RECIPE: matches})
        for part in TAKEN:
            _reserve_ids(part, tables[part.name], ids)
        values = {part.name: _values(part, tables.pop(part.name), ids) for part in TAKEN}
    rows = {
        part.name: [_instance(part, each, household) for each in values[part.name]]
        for part in TAKEN
        if part is not HOUSEHOLD
    }
    _refuse_if_longer(rows["plans"], MAX_DAYS, "A plan")
    _refuse_if_longer(rows["shopping-lists"], MOST_DAYS, "A shopping list")
    old_ids = {new: old for old, new in ids.of(RECIPE).items()}
    return CheckedExport(values[HOUSEHOLD.name][0], rows, old_ids, missing)


def _tables(export: ExportFile) -> tuple[Tables, dict[int, int]]:
    """With the ids here of the shared recipes that they name."""
    if export.is_first_release:
        tables = first_release.upgraded(export)
        return tables, shared.match_titles(tables)
    names = [*(part.name for part in TAKEN), "shared-recipes", "shared-taught-foods"]
    tables = {name: export.rows(name) for name in names}
    matches = shared.match_shared_recipes(tables)
    shared.adopt_shared_teachings(tables)
    return tables, matches


def _refuse_past_limits(tables: Tables) -> None:
    if sum(map(len, tables.values())) > MOST_ROWS:
        raise TooLarge(f"An export can have at most {MOST_ROWS:,} rows.")
    if len(tables["household"]) != 1 or not 1 <= len(tables["members"]) <= MAX_MEMBERS:
        raise Refusal(f"An export must have one household, with 1 to {MAX_MEMBERS} members.")


def _refuse_if_longer(rows: list[Any], days: int, what: str) -> None:
    dated = (row for row in rows if row.start_date and row.end_date)
    if any((row.end_date - row.start_date).days >= days for row in dated):
        raise Refusal(f"{what} covers at most {days} days.")


def _reserve_ids(part: TakenRows, rows: list[Row], ids: NewIds) -> None:
    """All are known before any row is saved, so rows may name each other in any order. They keep theirs."""
    if part.model._meta.pk not in part.columns:
        return
    olds, known = sorted(row["id"] for row in rows), ids.of(part.model._meta.label)
    if len({*olds, *known}) != len(olds) + len(known):
        raise Refusal(f"Two rows in data/{part.name}.json have the same id.")
    with connection.cursor() as cursor:
        cursor.execute(_RESERVE, [part.model._meta.db_table, len(olds)])
        known.update(zip(olds, sorted(id for (id,) in cursor.fetchall()), strict=True))


def _values(part: TakenRows, rows: list[Row], ids: NewIds) -> list[dict[str, Any]]:
    plain_json = {column.attname for column in part.columns if _is_plain_json(column)}
    values = []
    for number, row in enumerate(rows, 1):
        given = {name: value for name, value in row.items() if name not in part.ignored}
        try:
            valid = parse(part.shape, given, context=ids)
        except Invalid as fault:
            raise Refusal(f"In data/{part.name}.json, row {number}, {fault.message}") from None
        as_json = valid.model_dump(mode="json", include=plain_json & given.keys())
        values.append({name: getattr(valid, name) for name in given} | as_json)
    return values


def _is_plain_json(column: Any) -> bool:
    return isinstance(column, JSONField) and not isinstance(column, DataclassField)


def _instance(part: TakenRows, values: dict[str, Any], household: Household) -> Model:
    owner = {"household": household} if hasattr(part.model, "household") else {}
    return part.model(**values, **owner)
