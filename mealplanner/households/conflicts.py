"""How the API's answer to a write lists the accepted meals that no longer fit."""

import re
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from mealplanner.households.scope import household_of

PREFER_A_BODY = OpenApiParameter(
    "Prefer", str, "header", description="`return=representation`: answer 200 with `conflicts`, not 204."
)


class ConflictSerializer(serializers.Serializer[Any]):
    plan_id = serializers.IntegerField(source="slot.plan_id")
    slot_id = serializers.IntegerField(source="slot.id")
    date = serializers.DateField(source="slot.date")
    meal_type = serializers.CharField(source="slot.meal_type")
    title = serializers.CharField()
    problem = serializers.CharField()


class ConflictsSerializer(serializers.Serializer[Any]):
    conflicts = ConflictSerializer(
        many=True, required=False, help_text="The accepted meals that no longer fit, if there are any."
    )


DELETED = {204: None, 200: ConflictsSerializer}


def with_conflicts(request: Request, body: dict[str, Any]) -> dict[str, Any]:
    meals = import_string(settings.CONFLICT_FINDER)(household_of(request))
    return {**body, **ConflictsSerializer({"conflicts": meals}).data} if meals else body


@cache
def and_conflicts(shape: type[serializers.Serializer[Any]]) -> type:
    """For the schema: what `with_conflicts` makes of a body of this shape."""
    name = shape.__name__.removesuffix("Serializer")
    fields = {}
    if issubclass(shape, serializers.ModelSerializer):
        fields["Meta"] = type("Meta", (shape.Meta,), {"fields": [*shape.Meta.fields, "conflicts"]})
    return type(f"{name}AndConflictsSerializer", (shape, ConflictsSerializer), fields)


def deleted(request: Request) -> Response:
    """Programs look for a 204, which can have no body. So the conflicts go only to those that ask."""
    if re.search(r"\breturn\s*=\s*\"?representation", request.headers.get("Prefer", ""), re.IGNORECASE):
        return Response(with_conflicts(request, {}))
    return Response(status=204)
