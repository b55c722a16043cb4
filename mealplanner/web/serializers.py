"""Serializers for the answers that hold hundreds of values, where DRF's work on each one adds up.

Put `WorkedOutOnce` before a serializer's base class, and its fields are built once, not for each answer.
Every field's source must then be an attribute, and no field may need `context`, `root` or `parent`.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from rest_framework import serializers

Step = Callable[[Any], Any]

# What each of these fields' `to_representation` comes to, without a call to Python for each value.
_PLAIN: dict[type, Step] = {
    serializers.CharField: str,
    serializers.IntegerField: int,
    serializers.FloatField: float,
    serializers.BooleanField: bool,
}


class WorkedOutOnce:
    # No docstring here: the API's schema would take it for each serializer's description.

    def to_representation(self, instance: Any) -> dict[str, Any]:
        serializer: Any = type(self)
        return {
            name: None if (value := read(instance)) is None else show(value)
            for name, read, show in _steps(serializer)
        }


@cache
def _steps(serializer: Any) -> list[tuple[str, Step, Step]]:
    return [
        (name, _itself if field.source == "*" else attrgetter(field.source), _shower(field))
        for name, field in serializer().fields.items()
    ]


def _shower(field: Any) -> Step:
    if type(field) is serializers.ListField and (show := _PLAIN.get(type(field.child))):
        return lambda values: [None if value is None else show(value) for value in values]
    return _PLAIN.get(type(field), field.to_representation)


def _itself(instance: Any) -> Any:
    return instance
