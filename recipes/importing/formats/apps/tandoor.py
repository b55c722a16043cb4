"""Tandoor's `recipe.json`, whose ingredients belong to its steps."""

import re
from collections.abc import Iterator

from recipes.importing.formats import fields
from recipes.importing.formats.fields import Row, rows
from recipes.importing.found import Found, FoundStep
from recipes.importing.values import minutes, one_line, plain_text, servings, stated_nutrition

_PLACEHOLDER = re.compile(r"\{\{\s*ingredients\[(\d{1,4})\](?:\.(\w+))?\s*\}\}")


def is_tandoor(row: Row) -> bool:
    stepped = any(step.keys() & {"ingredients", "step_recipe"} for step in rows(row.get("steps")))
    return stepped or bool(row.keys() & {"working_time", "waiting_time", "servings_text"})


def read_tandoor(row: Row) -> Found:
    return Found(
        title=fields.title_of(row),
        ingredients=tuple(_lines(row, depth=0)),
        steps=tuple(_steps(row, depth=0)),
        description=fields.paragraphs(row.get("description")),
        servings=servings(row.get("servings")) or servings(row.get("servings_text")),
        prep_minutes=minutes(row.get("working_time")),
        cook_minutes=minutes(row.get("waiting_time")),
        categories=fields.names_in(row.get("keywords")),
        nutrition=stated_nutrition(row.get("nutrition")),
        source_url=one_line(row.get("source_url")),
    )


def _lines(row: Row, *, depth: int) -> Iterator[str]:
    steps = fields.in_order(row.get("steps"))
    for step in steps:
        items = fields.in_order(step.get("ingredients"))
        for item in items:
            food = item.get("food")
            if item.get("is_header"):
                yield from fields.heading(item.get("note") or fields.name_in(food))
            elif line := _line(item):
                yield line
            if isinstance(food, dict) and food.get("recipe"):
                yield fields.missing_link(fields.name_in(food))
        linked = step.get("step_recipe_data")
        # The export drops a step's link to another recipe, which leaves a step with nothing in it.
        hollow = not (items or plain_text(step.get("instruction")) or fields.number(step.get("time")))
        if isinstance(linked, dict) and linked.get("steps") and depth < fields.DEEPEST_LINK:
            yield from fields.heading(linked.get("name"))
            yield from _lines(linked, depth=depth + 1)
        elif linked or step.get("step_recipe") or (hollow and len(steps) > 1):
            yield fields.missing_link(one_line(step.get("name")))


def _line(item: Row) -> str:
    bare = item.get("no_amount")
    line = fields.line_of(
        amount=0 if bare else fields.number(item.get("amount")),
        unit=None if bare else item.get("unit"),
        food=item.get("food"),
        note=one_line(item.get("note")),
    )
    return line or one_line(item.get("original_text") or item.get("text"))


def _steps(row: Row, *, depth: int) -> Iterator[FoundStep]:
    for step in fields.in_order(row.get("steps")):
        linked = step.get("step_recipe_data")
        if isinstance(linked, dict) and depth < fields.DEEPEST_LINK:
            yield from (
                FoundStep(each.instruction, fields.name_in(linked))
                for each in _steps(linked, depth=depth + 1)
            )
        text = _filled(plain_text(step.get("instruction")), fields.in_order(step.get("ingredients")))
        if text:
            yield FoundStep(text, one_line(step.get("name")))


def _filled(text: str, items: list[Row]) -> str:
    def fill(placeholder: re.Match[str]) -> str:
        if int(placeholder[1]) >= len(items):
            return placeholder[0]
        item = items[int(placeholder[1])]
        if placeholder[2] == "amount":
            return fields.figure_of(fields.number(item.get("amount")))
        return fields.name_in(item.get(placeholder[2])) if placeholder[2] else _line(item | {"note": ""})

    return re.sub(r"\{\{\s*scale\(([\d.]+)\)\s*\}\}", r"\1", _PLACEHOLDER.sub(fill, text))
