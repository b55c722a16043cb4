"""An HTML form's values and faults. What the values must be is the input models' business."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from mealplanner.errors import Refusal
from mealplanner.web.stale import split_commas

FORM_KEY = "form_key"  # The hidden field by which a form that is sent twice acts once.


@dataclass
class Form:
    values: dict[str, Any] = field(default_factory=dict)
    errors: dict[str, list[str]] = field(default_factory=dict)
    message: str = ""
    status: int = 400  # Of the answer, if there is a message.

    @classmethod
    def sent(cls, data: QueryDict, *names: str, lists: Sequence[str] = ()) -> "Form":
        values: dict[str, Any] = {name: str(data.get(name, "")).replace("\r\n", "\n") for name in names}
        return cls(values | {name: data.getlist(name) for name in lists})

    def filled(self) -> dict[str, Any]:
        """The values without the boxes that were left empty."""
        return {name: value for name, value in self.values.items() if value != ""}

    def commas(self, name: str) -> list[str]:
        return split_commas(self.values[name])

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self.values[name].split("\n") if line.strip()]

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Keeps a refusal of the input on the form, so that it is shown again with nothing lost."""
        try:
            yield
        except Refusal as refusal:
            if refusal.status == 404:
                raise
            self.errors = {name: faults for name, faults in refusal.fields.items() if name in self.values}
            elsewhere = [faults[0] for name, faults in refusal.fields.items() if name not in self.values]
            if refusal.fields and refusal.status == 409:
                self.message, self.status = refusal.message, refusal.status
            elif refusal.fields:
                self.message = " ".join(elsewhere) or "Nothing was saved. Check the marked fields."
            else:
                self.message = refusal.message


def render_form(request: HttpRequest, template: str, form: Form, **context: Any) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=form.status if form.message else 200)
