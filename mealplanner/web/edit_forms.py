"""A page's form for something that is stored. It saves only what the person changed."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.http import QueryDict

from mealplanner.errors import Conflict, Refusal
from mealplanner.web.forms import Form
from mealplanner.web.stale import CONFLICT, DAMAGED, Stored, Value


class EditForm(Form):
    """`read` fetches the fields from the database afresh. A list is a set, and a bool is a tick box.

    The template puts `{% shown form %}` inside the form. A field in `optional` is None when emptied.
    For `commas` and `tidy`, see `Stored`.
    """

    def __init__(
        self,
        read: Callable[[], Mapping[str, Any]],
        *,
        commas: Collection[str] = (),
        optional: Collection[str] = (),
        tidy: Mapping[str, Callable[[str], str]] | None = None,
    ) -> None:
        super().__init__()
        self._read, self._commas, self._optional, self._tidy = read, commas, optional, tidy or {}
        self._read_again()
        self._show(self.stored.values)

    @contextmanager
    def changes(self, data: QueryDict, *, lock: Callable[[], object]) -> Iterator[dict[str, Any]]:
        """The fields to save, in a transaction that holds `lock`: the one that their service takes.

        Use it inside `catching`. A form that is shown again has what was typed, over what is stored now.
        """
        with transaction.atomic():
            lock()
            self._read_again()
            merged = self.stored.merge(data)
            self._show(merged.values)
            if merged.is_damaged:
                raise Refusal(DAMAGED)
            if merged.conflicts:
                raise Conflict(CONFLICT, fields={name: [text] for name, text in merged.conflicts.items()})
            emptied = {name: None for name in self._optional if merged.values[name] == ""}
            self.merged: dict[str, Any] = merged.values | emptied
            self.unseen = merged.unseen
            yield {name: self.merged[name] for name in merged.changed}

    def _read_again(self) -> None:
        values = {name: _as_shown(value) for name, value in self._read().items()}
        self.stored = Stored(values, self._commas, self._tidy)

    def _show(self, values: Mapping[str, Any]) -> None:
        self.values |= {name: ", ".join(v) if name in self._commas else v for name, v in values.items()}


def _as_shown(value: Any) -> Value:
    if isinstance(value, bool):
        return value
    if isinstance(value, list):
        return [str(item) for item in value]
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
