from functools import cached_property
from typing import Any

from django.db import models
from pydantic import TypeAdapter


class DataclassField(models.JSONField):
    """JSON in the database, and the given shape in Python, such as `list[Need]`."""

    def __init__(self, shape: Any = Any, **options: Any) -> None:
        self.shape = shape
        super().__init__(**options)

    def deconstruct(self) -> Any:
        """Migrations see plain JSON, so that they name no class which may move."""
        name, _, arguments, options = super().deconstruct()
        return name, "django.db.models.JSONField", arguments, options

    def from_db_value(self, value: str | None, expression: Any, connection: Any) -> Any:
        return None if value is None else self._adapter.validate_json(value)

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        # Most of an item's lists are empty.
        return "[]" if value in ([], ()) else self._adapter.dump_json(value).decode()

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.shape)
