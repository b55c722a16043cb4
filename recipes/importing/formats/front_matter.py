"""The facts at the top of a Cooklang or Markdown file, and those that plain text gives as "Serves: 4"."""

import re
from typing import Any

from recipes.importing.formats import fields
from recipes.importing.found import Found
from recipes.importing.values import minutes, one_line, servings, stated_nutrition, uncounted_yield

_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?\n)??---[ \t]*(?:\n|$)", re.S)
_LONGEST = 20_000


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    import yaml

    block = _BLOCK.match(text[:_LONGEST])
    if not block:
        return {}, text
    written = block[1] or ""
    try:
        # Every value stays text, so that "1:30" is no number in base 60.
        facts = yaml.load(written, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # People write "title: Soup: the best", which YAML refuses.
        facts = dict(re.findall(r"^([\w .]+):(.*)$", written, re.M))
    if not isinstance(facts, dict):
        return {}, text
    return facts, text[block.end() :]


def described(facts: dict[str, Any], *, title: str) -> Found:
    """A recipe with these facts, and no ingredients or steps yet."""
    known = {re.sub(r"[\s_.-]+", " ", key).strip().lower(): value for key, value in facts.items()}
    for group in ("source", "time"):
        if isinstance(known.get(group), dict):
            known |= {f"{group} {key}": value for key, value in known.pop(group).items()}

    def first(*names: str) -> Any:
        # One level of a list is enough, and YAML's aliases can make more levels endless.
        value = next((known[name] for name in names if known.get(name)), None)
        return ", ".join(map(one_line, value)) if isinstance(value, list) else one_line(value)

    yields = [first(name) for name in ("servings", "serves", "feeds", "portions", "yield", "yields", "makes")]
    count = next(filter(None, map(servings, yields)), None)
    return Found(
        title=first("title", "name") or title,
        description=fields.paragraphs(
            first("description", "introduction"), "" if count else uncounted_yield(yields)
        ),
        servings=count,
        prep_minutes=minutes(first("prep time", "time prep", "preparation time", "prep")),
        cook_minutes=minutes(first("cook time", "time cook", "cooking time", "cook")),
        total_minutes=minutes(first("total time", "time", "duration", "time required", "total", "ready in")),
        cuisine=first("cuisine"),
        categories=fields.names_in(first("course", "category", "categories")),
        tags=fields.names_in(first("tags", "keywords", "keyword")),
        nutrition=stated_nutrition(first("nutrition")),
        source_url=first("source url", "url", "source"),
    )
