"""Puts the groups, summaries and examples of `outline.toml` into the OpenAPI schema."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel

_ANSWERS = {
    "200": "Done.",
    "201": "Made.",
    "202": "Its job is still under way.",
    "204": "Done, with no body.",
}


class Entry(BaseModel):
    summary: str
    example: dict[str, Any] | None = None


class Chapter(BaseModel):
    about: str
    routes: dict[str, Entry]  # By method and path: "GET /api/recipes".


def chapters() -> dict[str, Chapter]:
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {title: Chapter(**chapter) for title, chapter in written.items()}


def annotate(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    """A hook of drf-spectacular's. A route that the outline lacks stays as it is, after the others."""
    outline, paths = chapters(), {}
    for title, chapter in outline.items():
        for route, entry in chapter.routes.items():
            method, path = route.split()
            if operation := result["paths"].get(path, {}).get(method.lower()):
                paths[path] = result["paths"][path]
                _describe(operation, title, entry)
    tags = [{"name": title, "description": chapter.about} for title, chapter in outline.items()]
    return result | {"tags": tags, "paths": paths | result["paths"]}


def _describe(operation: dict[str, Any], title: str, entry: Entry) -> None:
    operation |= {"tags": [title], "summary": entry.summary}
    if entry.example is not None:
        operation["requestBody"]["content"]["application/json"]["example"] = entry.example
    for status, answer in operation["responses"].items():
        answer["description"] = _ANSWERS.get(status, answer["description"])
