"""What makes an admin's change form save only what the person changed."""

from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.http import QueryDict

from mealplanner.web.stale import CONFLICT, DAMAGED, RECORD, Merged, Stored, Value


class MergingForm(forms.ModelForm[Any]):
    """Goes before a model's own form, which then sees what is stored with this person's changes on top."""

    merged: Merged

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        commas = [name for name, field in self.fields.items() if isinstance(field, SimpleArrayField)]
        self.stored = Stored(
            {bound.name: _as_shown(bound) for bound in self},
            commas,
            {name: field.tidy for name, field in self.fields.items() if hasattr(field, "tidy")},
        )
        if self.is_bound:
            data = self.data.copy()  # type: ignore[attr-defined]
            self.merged = self.stored.merge(self._own_data())
            for name, value in self.merged.values.items():
                data.setlist(self.add_prefix(name), _as_sent(value, has_commas=name in commas))
            self.data = data

    def _own_data(self) -> QueryDict:
        """An inline's row has a prefix on its names, which the merge does not know of."""
        own = QueryDict(mutable=True)
        for name in [*self.fields, RECORD]:
            if self.add_prefix(name) in self.data:
                own.setlist(name, self.data.getlist(self.add_prefix(name)))  # type: ignore[attr-defined]
        return own

    def clean(self) -> Any:
        if self.merged.is_damaged:
            raise forms.ValidationError(DAMAGED)
        if self.merged.conflicts:
            raise forms.ValidationError({**self.merged.conflicts, "__all__": CONFLICT})
        return super().clean()


def _as_shown(bound: forms.BoundField) -> Value:
    field = bound.field
    if isinstance(field.widget, forms.CheckboxInput):
        return bool(bound.initial)
    if isinstance(field, SimpleArrayField):
        return list(bound.initial or ())
    value = field.prepare_value(bound.initial)
    if isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField):
        return [str(item) for item in value or ()]
    return "\n".join(value) if isinstance(value, list) else "" if value is None else str(value)


def _as_sent(value: Value, *, has_commas: bool) -> list[str]:
    if isinstance(value, bool):
        return ["on" if value else ""]
    if isinstance(value, list):
        return [", ".join(value)] if has_commas else value
    return [value]
