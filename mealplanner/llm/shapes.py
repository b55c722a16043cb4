"""The shapes of answers and tool arguments, and their strict JSON schemas."""

import inspect
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator

from mealplanner.llm.failures import Rejected


class Answer(BaseModel):
    """Give every string and list a maximum length: without one, a small model loops."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _drop_nul(cls, value: Any) -> Any:
        if isinstance(value, list):
            return [cls._drop_nul(item) for item in value]
        return value.replace("\x00", "") if isinstance(value, str) else value


A = TypeVar("A", bound=Answer)


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Answer] = Answer

    def definition(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "description": inspect.cleandoc(self.description),
            "parameters": strict_schema(self.arguments),
            "strict": True,
        }


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str


def without_thinking(text: str) -> str:
    """Some servers leave a model's thoughts at the start of its answer."""
    return text if text.lstrip().startswith("{") else text.rpartition("</think>")[2]


def _json_in(text: str) -> str:
    """A model that is not held to the schema puts its JSON in a code fence, or between remarks."""
    text = without_thinking(text)
    remarks, fence, fenced = text.partition("```")
    if fence and not remarks.lstrip().startswith("{"):
        text = fenced.rpartition("```")[0] or fenced
    return text[text.find("{") : text.rfind("}") + 1] if "{" in text else text


def read_answer(shape: type[A], text: str) -> A:
    try:
        return shape.model_validate_json(_json_in(text))
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, f['loc'])) or 'The answer'}: {f['msg']}." for f in error.errors()[:5]]
        raise Rejected(*faults) from None


@cache
def strict_schema(shape: type[Answer]) -> dict[str, Any]:
    """Every field required and no others allowed, as the API demands of a strict schema."""
    schema = shape.model_json_schema()
    schema.pop("description", None)
    return _strict(schema, schema.pop("$defs", {}))


def _strict(node: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    if "$ref" in node:
        return _strict(definitions[node["$ref"].rpartition("/")[2]], definitions)
    node = {key: value for key, value in node.items() if key not in ("title", "default")}
    if "properties" in node:
        fields = {name: _strict(field, definitions) for name, field in node["properties"].items()}
        node |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    if "items" in node:
        node["items"] = _strict(node["items"], definitions)
    if "anyOf" in node:
        node["anyOf"] = [_strict(option, definitions) for option in node["anyOf"]]
    return node
