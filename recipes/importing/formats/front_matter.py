"""The facts at the top of a Cooklang or Markdown file: YAML between "---", or TOML between "+++"."""

import re
import tomllib
from typing import Any

from recipes.importing.found import Unreadable

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?\n)??\1[ \t]*(?:\n|$)", re.S)
_KEY = re.compile(r"^(\w[\w .-]*):(.*)$", re.M)
_LONGEST = 50_000


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    block = _BLOCK.match(text[:_LONGEST])
    if not block:
        return {}, text
    facts = _toml(block[2] or "") if block[1] == "+++" else _yaml(block[2] or "")
    return (facts, text[block.end() :]) if isinstance(facts, dict) else ({}, text)


def yaml_documents(text: str) -> list[Any]:
    """Every value stays text, so that "1:30" is no number in base 60."""
    import yaml

    try:
        # Aliases can make a few lines endless.
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(text, yaml.BaseLoader)):
            raise Unreadable("This YAML repeats itself with aliases (*name). Write them out.")
        return list(yaml.load_all(text, yaml.BaseLoader))
    except (yaml.YAMLError, RecursionError) as fault:
        raise Unreadable(f"This is not valid YAML: {' '.join(str(fault).split())[:200]}") from None


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as fault:
        raise Unreadable(f"The front matter is not valid TOML: {fault}.") from None


def _yaml(text: str) -> Any:
    keys = [key for key, _ in _KEY.findall(text)]
    # YAML keeps only the last of two equal keys, and takes "#10 can tomatoes" for a comment.
    if len(set(keys)) < len(keys) or re.search(r"""^ *- (?!["']).*#""", text, re.M):
        return _line_by_line(text)
    try:
        return next(iter(yaml_documents(text)), None)
    except Unreadable:
        # People write "title: Soup: the best", which YAML refuses.
        return _line_by_line(text)


def _line_by_line(text: str) -> dict[str, Any]:
    facts: dict[str, list[str]] = {}
    rows: list[str] = []
    for line in text.split("\n"):
        if key := _KEY.match(line):
            rows, line = facts.setdefault(key[1], []), key[2]
        words = re.sub(r"""^(["'])(.*)\1$|^[|>][-+]?$""", r"\2", line.strip().removeprefix("- "))
        rows += [words] if words else []
    return {key: rows[0] if len(rows) == 1 else rows for key, rows in facts.items()}
