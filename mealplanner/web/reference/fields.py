"""JSON Schema in a reader's words."""

import json
import re
from dataclasses import dataclass
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString

Schema = dict[str, Any]

_FORMATS = {"date": "date", "date-time": "date and time", "binary": "file"}
# Ids are bounded by the size of the database's column, which tells a reader nothing.
_LARGEST_WORTH_SAYING = 2**31


@dataclass(frozen=True)
class Word:
    text: str
    is_object: bool = False  # A named object, whose own fields are listed elsewhere.


@dataclass(frozen=True)
class Field:
    name: str
    kind: list[Word]
    required: bool
    about: str
    choices: list[str]
    rules: list[str]


def name_of(schema: Schema) -> str:
    """The name of the object that it refers to, if it does."""
    return schema.get("$ref", "").rpartition("/")[2]


def about(schema: Schema) -> SafeString:
    """Its description as HTML. Backticks are the only Markdown that ours use."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(schema.get("description", ""))))


def fields_of(shape: Schema, *, sent: bool) -> list[Field]:
    """Only what is `sent` can be required: an answer has all its fields."""
    required = shape.get("required", ()) if sent else ()
    properties = shape.get("properties", {})
    return [field(name, schema, required=name in required) for name, schema in properties.items()]


def field(name: str, schema: Schema, *, required: bool) -> Field:
    parts = _parts(schema)
    choices = [str(choice) for part in parts for choice in part.get("enum", ()) if choice]
    rules = [rule for part in parts if (rule := _limit(part))]
    if (default := schema.get("default")) not in (None, "", []) and not isinstance(default, dict):
        rules.append(f"{json.dumps(default)} by default")
    return Field(name, _kind(schema), required, about(schema), choices, rules)


def _alternatives(schema: Schema) -> list[Schema]:
    # drf-spectacular uses `allOf` only to put a description beside one reference.
    return schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf") or []


def _parts(schema: Schema) -> list[Schema]:
    inner = [*_alternatives(schema), *(schema[key] for key in ("items", "propertyNames") if key in schema)]
    return [schema, *(part for each in inner for part in _parts(each))]


def _kind(schema: Schema) -> list[Word]:
    if name := name_of(schema):
        return [Word(name, is_object=True)]
    if isinstance(schema.get("type"), list):
        schema = {"anyOf": [schema | {"type": each} for each in schema["type"]]}
    if alternatives := _alternatives(schema):
        return [word for each in alternatives for word in (Word("or"), *_kind(each))][1:]
    kind = schema.get("type", "any JSON")
    if kind == "array":
        return [Word("list of"), *_kind(schema.get("items", {}))]
    if isinstance(values := schema.get("additionalProperties"), dict) and values:
        return [Word("map to"), *_kind(values)]
    return [Word(_FORMATS.get(schema.get("format", ""), "string") if kind == "string" else kind)]


def _limit(schema: Schema) -> str:
    if "maxLength" in schema:
        return f"up to {schema['maxLength']:,} characters"
    if "maxItems" in schema and "enum" not in schema.get("items", {}):
        return f"up to {schema['maxItems']:,} items"
    if (most := schema.get("maximum", _LARGEST_WORTH_SAYING)) < _LARGEST_WORTH_SAYING:
        least = f"{schema['minimum']:,.10g} to" if "minimum" in schema else "up to"
        return f"{least} {most:,.10g}"
    return ""
