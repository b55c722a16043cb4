"""Nextcloud Cookbook: schema.org with its own marks for headings and for links to other recipes."""

import re
from dataclasses import replace

from recipes.importing.formats import fields
from recipes.importing.found import Found

# "[pesto](#r/123)", or the bare reference.
_LINK = re.compile(r"(?:\[([^\]]{0,200})\]\()?(?<![\w/])#r/\d+\)?")


def with_cookbook_marks(found: Found) -> Found:
    lines: list[str] = []
    for line in found.ingredients:
        if line.startswith("## "):
            lines += fields.heading(line)
        else:
            lines += [_LINK.sub(r"\1", line).strip(), *map(fields.missing_link, _LINK.findall(line))]
    return replace(found, ingredients=tuple(filter(None, lines)))
