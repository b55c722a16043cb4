"""Querysets that are turned into SQL once. For a small read, that step costs several times the read.

    _MEMBERS = Statement(lambda: Member.objects.filter(household_id=Blank("household")))
    _MEMBERS.all(household=7)

Only the SQL is kept, never a row. It suits the few reads that nearly every request makes, and halves the
processor time of reading a week. It leans on Django's private compiler, so pyproject.toml pins the minor
version, and tests/web/test_shortcuts.py compares its rows with the queryset's.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, Model, QuerySet
from django.db.models import query as orm
from django.db.models.base import ModelState

Row = TypeVar("Row", bound=Model)


class Blank(Expression):
    """A value that is given at each run. It must be one that the driver takes as it is, and not None."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Statement(Generic[Row]):
    """For querysets of whole models, with `select_related`, `defer` and `annotate` if need be."""

    def __init__(self, rows: Callable[[], QuerySet[Row]]) -> None:
        self._rows = rows

    def all(self, **values: Any) -> list[Row]:
        return self._compiled.run(values)

    def first(self, **values: Any) -> Row | None:
        return next(iter(self.all(**values)), None)

    @cached_property
    def _compiled(self) -> "_Compiled":
        return _Compiled(self._rows())


class _Compiled:
    """Django's `ModelIterable`, cut in two: what holds for every run, and the run."""

    def __init__(self, rows: QuerySet[Any]) -> None:
        compiler: Any = rows.query.get_compiler(using=DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        own = compiler.klass_info["select_fields"]
        self.model, self.own = rows.model, slice(own[0], own[-1] + 1)
        columns = [column for column, *_ in compiler.select]
        self.names = [column.target.attname for column in columns[self.own]]
        self.converters = compiler.get_converters(columns)
        self.annotations = compiler.annotation_col_map
        populators = orm.get_related_populators  # type: ignore[attr-defined]
        self.related = populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)

    def run(self, values: dict[str, Any]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [values[p.name] if isinstance(p, Blank) else p for p in self.parameters])
            return [self._instance(list(row)) for row in cursor.fetchall()]

    def _instance(self, row: list[Any]) -> Model:
        for position, (converters, column) in self.converters.items():
            for convert in converters:
                row[position] = convert(row[position], column, connection)
        # As unpickling does it. `from_db` goes through `__init__`, which is five times slower.
        instance = object.__new__(self.model)
        vars(instance).update(zip(self.names, row[self.own], strict=True), _state=ModelState())
        instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS
        for related in self.related:
            related.populate(row, instance)
        for name, position in self.annotations.items():
            setattr(instance, name, row[position])
        return instance
