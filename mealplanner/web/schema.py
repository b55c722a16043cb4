"""OpenAPI descriptions of the shared conventions."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers

_WORDS = {"type": "array", "items": {"type": "string"}}
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "fields"],
            "properties": {
                "code": {"type": "string"},
                "message": {"type": "string"},
                "fields": {"type": "object", "additionalProperties": _WORDS},
            },
        }
    },
}
_STATUSES = {
    "200": "Done.",
    "201": "Made.",
    "202": "Its job is still under way.",
    "204": "Done, with no body.",
}

PAGE_PARAMETERS = [
    OpenApiParameter("page", int),
    OpenApiParameter("page_size", int, description="50 by default, at most 200."),
]
_KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", description="A repeat with the same key changes nothing more."
)


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        return [] if self.method == "GET" else [_KEY]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            for status, answer in operation["responses"].items():
                answer["description"] = _STATUSES.get(status, answer["description"])
            refusal = {"description": "A refusal.", "content": {"application/json": {"schema": _ERROR}}}
            operation["responses"]["4XX"] = refusal
        return operation


def describer(*, tag: str) -> Callable[..., Any]:
    """`extend_schema` for one group of routes, each with its summary and, if it takes a body, an example."""

    def describe(summary: str, *, example: dict[str, Any] | None = None, **details: Any) -> Any:
        examples = [OpenApiExample("Example", example, request_only=True)] if example else []
        return extend_schema(tags=[tag], summary=summary, examples=examples, **details)

    return describe


def drop_patch_defaults(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A field left out of a PATCH stays as it is, so a generated client must not fill in a default."""
    for name, shape in result["components"]["schemas"].items():
        if name.startswith("Patched"):
            for field in shape["properties"].values():
                field.pop("default", None)
    return result


def page_of(row: type[serializers.Serializer[Any]]) -> serializers.Serializer[Any]:
    return inline_serializer(
        row.__name__.removesuffix("Serializer") + "Page",
        {
            "count": serializers.IntegerField(),
            "next": serializers.CharField(allow_null=True),
            "previous": serializers.CharField(allow_null=True),
            "results": row(many=True),
        },
    )
