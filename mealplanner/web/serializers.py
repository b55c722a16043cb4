"""A base for the answers that hold hundreds of values, such as a week or a list.

DRF copies a serializer's fields for every answer, and asks of every value whether it is a mapping or a
method. That took a third of the time of reading a week.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from rest_framework import serializers

Shown = TypeVar("Shown")
Step = Callable[[Any], Any]

# What `to_representation` comes to for these fields.
_PLAIN: dict[type, Step] = {
    serializers.BooleanField: bool,
    serializers.CharField: str,
    serializers.FloatField: float,
    serializers.IntegerField: int,
}


class AttributeSerializer(serializers.Serializer[Shown]):
    # Its fields are built once. So each must read an attribute that is always there, and none has `context`.
    # A docstring here would become the description of every subclass in the API's schema.

    def to_representation(self, instance: Shown) -> dict[str, Any]:
        answer = {}
        for name, read, show in _steps(type(self)):
            value = read(instance)
            answer[name] = None if value is None else show(value)
        return answer


@cache
def _steps(serializer: Callable[[], serializers.Serializer[Any]]) -> list[tuple[str, Step, Step]]:
    return [
        (name, _reader(str(field.source)), _PLAIN.get(type(field), field.to_representation))
        for name, field in serializer().fields.items()
    ]


def _reader(source: str) -> Step:
    return (lambda whole: whole) if source == "*" else attrgetter(source)
