"""Nextcloud Cookbook and RecipeSage: schema.org with their own marks for headings and for links."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from recipes.importing.formats import fields
from recipes.importing.found import Found, FoundStep

# "[pesto](#r/123)", or the bare reference.
_LINK = re.compile(r"(?:\[([^\]]{0,200})\]\()?(?<![\w/])#r/\d+\)?")
# A heading as RecipeSage writes it.
_BRACKETED = re.compile(r"\[[^\[\]]{1,60}\]")


def with_cookbook_marks(found: Found) -> Found:
    lines: list[str] = []
    for line in found.ingredients:
        if line.startswith("## ") or _BRACKETED.fullmatch(line):
            lines += fields.heading(line.strip("[]"))
        else:
            lines += [_LINK.sub(r"\1", line).strip(), *map(fields.missing_link, _LINK.findall(line))]
    linked = (name for step in found.steps for name in _LINK.findall(step.instruction))
    lines += [line for line in map(fields.missing_link, linked) if line not in lines]
    return replace(found, ingredients=tuple(filter(None, lines)), steps=tuple(_in_sections(found.steps)))


def _in_sections(steps: Sequence[FoundStep]) -> Iterator[FoundStep]:
    section = ""
    for step, following in zip_longest(steps, steps[1:]):
        if following and _BRACKETED.fullmatch(step.instruction):
            section = step.instruction.strip("[]")
        else:
            yield FoundStep(step.instruction, step.section or section)
