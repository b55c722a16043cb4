"""The schema's routes and objects, as the reference shows them."""

import json
import re
import shlex
from dataclasses import dataclass

from mealplanner.web.reference.fields import Field, Schema, about, field, fields_of, name_of

JSON, EVENTS = "application/json", "text/event-stream"
_METHODS = ("get", "post", "put", "patch", "delete")


@dataclass(frozen=True)
class Shape:
    """A body, an answer, or an object that one of them holds."""

    name: str
    about: str
    fields: list[Field]


@dataclass(frozen=True)
class Route:
    id: str
    method: str
    path: str
    summary: str
    about: str
    parameters: list[Shape]  # Named by where they go.
    bodies: list[Shape]  # Named by their media type, as the answer is.
    statuses: dict[str, str]
    answer: Shape | None
    curl: str


@dataclass(frozen=True)
class Group:
    title: str
    about: str
    routes: list[Route]


def groups_in(schema: Schema) -> list[Group]:
    groups = {tag["name"]: Group(tag["name"], tag["description"], []) for tag in schema["tags"]}
    for path, operations in schema["paths"].items():
        for method in sorted(operations, key=_METHODS.index):
            title = operations[method]["tags"][0]
            group = groups.setdefault(title, Group(title, "", []))
            group.routes.append(_route(schema, method.upper(), path, operations[method]))
    return list(groups.values())


def objects_in(schema: Schema) -> list[Shape]:
    """Those that are a field of something else. The others are shown with their routes."""
    shapes = schema["components"]["schemas"]
    sent = {
        name_of(content["schema"])
        for operations in schema["paths"].values()
        for operation in operations.values()
        for content in operation.get("requestBody", {}).get("content", {}).values()
    }
    within_sent = _held_by([shapes[name] for name in sent if name])
    return [
        _shape(schema, name, shapes[name], sent=name in within_sent)
        for name in sorted(_held_by(list(shapes.values())))
    ]


def _held_by(shapes: list[Schema]) -> set[str]:
    fields = [each for shape in shapes for each in fields_of(shape, sent=False)]
    return {word.text for each in fields for word in each.kind if word.is_object}


def _route(schema: Schema, method: str, path: str, operation: Schema) -> Route:
    bodies = operation.get("requestBody", {}).get("content", {})
    successes = {status: answer for status, answer in operation["responses"].items() if status < "300"}
    # A route's successes differ in their status alone.
    answers = next(iter(successes.values())).get("content", {})
    media = next(iter(answers), "")
    return Route(
        id=operation["operationId"],
        method=method,
        path=path,
        summary=operation.get("summary", ""),
        about=about(operation),
        parameters=_parameters(operation.get("parameters", [])),
        bodies=[_shape(schema, name, body["schema"], sent=True) for name, body in bodies.items()],
        statuses={status: answer["description"] for status, answer in successes.items()},
        answer=_shape(schema, media, answers[media]["schema"], sent=False) if media else None,
        curl=_curl(method, path, bodies.get(JSON, {}).get("example"), media),
    )


def _shape(schema: Schema, name: str, shape: Schema, *, sent: bool) -> Shape:
    shape = schema["components"]["schemas"].get(name_of(shape), shape)
    return Shape(name, about(shape), fields_of(shape, sent=sent))


def _parameters(parameters: list[Schema]) -> list[Shape]:
    places = {"path": "In the path", "query": "In the query", "header": "Headers"}
    shapes = {place: Shape(title, "", []) for place, title in places.items()}
    for each in parameters:
        described = each["schema"] | {"description": each.get("description", "")}
        shapes[each["in"]].fields.append(field(each["name"], described, required=each.get("required", False)))
    return [shape for shape in shapes.values() if shape.fields]


def _curl(method: str, path: str, example: Schema | None, media: str) -> str:
    """Each id in the path is a variable of the shell's, so that no example acts on a row by chance."""
    address = re.sub(r"\{(\w+)\}", lambda name: f"${name[1].upper()}", path)
    verb = "" if method == "GET" else f"-X {method} "
    lines = [f'curl {verb}"$SITE{address}"', '-H "Authorization: Bearer $TOKEN"']
    if example is not None:
        lines += [f'-H "Content-Type: {JSON}"', f"-d {shlex.quote(json.dumps(example))}"]
    if media == EVENTS:
        lines.append("--no-buffer")
    elif media not in ("", JSON):
        lines.append(f"-o {path.rpartition('/')[2]}.{media.partition('/')[2]}")
    return " \\\n  ".join(lines)
