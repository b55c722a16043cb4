"""Saves many rows of one table together."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def save_rows(model: type[Row], rows: Iterable[Row]) -> None:
    """Whole rows, old or new. Lock the old ones first, or one that was deleted meanwhile would come back.

    It is an upsert because `bulk_update` builds a CASE for every cell, which is slower than a save for each.
    """
    fields = [field.name for field in model._meta.concrete_fields if not field.primary_key]
    table: QuerySet[Any] = QuerySet(model)
    table.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=fields)


def insert_rows(model: type[Row], rows: Iterable[Row]) -> None:
    """New rows, which are not told their ids. For a hundred wide ones, COPY is much quicker than INSERT."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    table, *columns = map(connection.ops.quote_name, [model._meta.db_table, *(f.column for f in fields)])
    statement = f"COPY {table} ({', '.join(columns)}) FROM STDIN"
    with connection.cursor() as cursor, cursor.db.wrap_database_errors, cursor.copy(statement) as copy:
        for row in rows:
            copy.write_row([field.get_db_prep_save(field.pre_save(row, True), cursor.db) for field in fields])
