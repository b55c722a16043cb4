"""schema.org recipes, in the shapes that publishers really use."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from recipes.importing.formats.fields import paragraphs
from recipes.importing.found import Found, FoundStep, Unreadable, unlisted
from recipes.importing.joined_steps import separated
from recipes.importing.sub_recipes import with_part
from recipes.importing.unread_fields import with_the_rest
from recipes.importing.values import (
    minutes,
    one_line,
    plain_text,
    servings,
    servings_said,
    stated_nutrition,
    uncounted_yield,
    unit_of_code,
    unnumbered,
)

DEEPEST = 30
_BOLD = re.compile(r"\s*<(?:b|strong|u|h[2-6])\b[^<>]*>([^<>\d¼-¾]{1,60})</\w+>:?\s*", re.I)
_LINKED = (
    "image",
    "nutrition",
    "recipeinstructions",
    "recipeingredient",
    "itemlistelement",
    "haspart",
    "item",
)
# Where a recipe holds another that is a part of it.
_HOLDS_PARTS = ("haspart", "recipeingredient", "ingredients", "recipeinstructions", "step", "steps", "supply")


def recipes_in(value: Any) -> list[dict[str, Any]]:
    """Every Recipe in a JSON value, however it is wrapped, with its references by @id filled in."""
    nodes = list(_nodes(value))
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and len(node) > 1}
    recipes = [_filled(node, dict(by_id) if len(by_id) < 5000 else {}) for node in nodes if _is_recipe(node)]
    return without_parts(recipes)


def without_parts(recipes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A recipe that another one holds is read with that one."""
    held = {_identity(part) for recipe in recipes for part in _parts(recipe)}
    return [recipe for recipe in recipes if _identity(recipe) not in held] or recipes[:1]


def read_recipe(node: dict[str, Any], depth: int = 0) -> Found:
    fields = _fields(node)
    title = _text(fields.get("name")) or _text(fields.get("headline"))
    if not title:
        raise Unreadable("The recipe has no name.")
    lines = _first(fields, "recipeingredient", "recipeingredients", "ingredients")
    method = _first(fields, "recipeinstructions", "step", "instructions", "directions", "steps", "method")
    links = (_address(fields.get(name)) for name in ("url", "mainentityofpage", "isbasedon"))
    made = _first(fields, "recipeyield", "yield", "servings")
    steps = separated(_steps(method, ""))
    found = Found(
        title=title,
        ingredients=tuple(_ingredients(_with_bold_headings(lines))),
        steps=steps,
        description=paragraphs(_text(fields.get("description"), lines=True), uncounted_yield(made)),
        servings=servings(made) or servings_said(*(step.instruction for step in steps)),
        prep_minutes=minutes(fields.get("preptime")),
        cook_minutes=minutes(_first(fields, "cooktime", "performtime")),
        total_minutes=minutes(fields.get("totaltime")),
        cuisine=", ".join(words_in(fields.get("recipecuisine"))),
        categories=words_in(fields.get("recipecategory")),
        tags=words_in(fields.get("keywords")),
        nutrition=stated_nutrition(fields.get("nutrition")),
        source_url=next((link for link in links if re.match(r"https?://", link, re.I)), ""),
        photo_url=_address(fields.get("image")) or _address(fields.get("thumbnailurl")),
        notes=tuple(_authors_notes(fields.get("comment"))),
    )
    for part in _parts(node):
        named = {"name": "Part"} | {key: value for key, value in part.items() if value}
        found = with_part(found, read_recipe(named, depth + 1) if depth < DEEPEST else Found(title))
    if any(map(_leads_nowhere, [*_listed(method), *_listed(fields.get("haspart"))])):
        found = replace(found, ingredients=(*found.ingredients, unlisted("a part that is kept elsewhere")))
    return with_the_rest(found, node)


def types_in(value: Any) -> set[str]:
    """The types, in lower case, of everything that a JSON value describes."""
    return {kind for node in _nodes(value) for kind in _types(node)}


def words_in(value: Any) -> tuple[str, ...]:
    """Keywords, from a list or from one text with commas."""
    words = [word.strip() for item in _listed(value) for word in re.split(r"[,;]", _text(item))]
    return tuple(dict.fromkeys(filter(None, words)))


def heading(name: str) -> str:
    return name.rstrip(": ") + ":"


def _parts(recipe: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The recipes directly inside this one."""
    waiting = [value for name, value in _fields(recipe).items() if name in _HOLDS_PARTS]
    while waiting:
        value = waiting.pop(0)
        if isinstance(value, dict) and _is_recipe(value):
            yield value
        elif isinstance(value, dict | list):
            waiting[:0] = value.values() if isinstance(value, dict) else value


def _leads_nowhere(node: Any) -> bool:
    """A reference that `_filled` could not follow."""
    return (
        isinstance(node, dict) and "@id" in node and node.keys() <= {"@id", "@type"} and not _is_recipe(node)
    )


def _identity(recipe: dict[str, Any]) -> tuple[str, str]:
    fields = _fields(recipe)
    return _text(fields.get("name")), _text(fields.get("recipeingredient"))


def _authors_notes(comments: Any) -> Iterator[str]:
    """RecipeSage keeps them among the comments."""
    for comment in _listed(comments):
        if isinstance(comment, dict) and comment.get("name") == "Author Notes":
            yield plain_text(comment.get("text"))


def _nodes(value: Any, depth: int = 0) -> Iterator[dict[str, Any]]:
    if depth > DEEPEST:
        return
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            if isinstance(item, dict | list):
                yield from _nodes(item, depth + 1)


def _filled(node: dict[str, Any], unused: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    def follow(value: Any) -> Any:
        if isinstance(value, dict) and value.keys() <= {"@id", "@type"}:
            # Each is used once, so that references in a ring or a fan cannot multiply.
            value = unused.pop(str(value.get("@id")), value)
        return _filled(value, unused, depth + 1) if isinstance(value, dict) and depth < 5 else value

    return node | {
        name: [follow(item) for item in value] if isinstance(value, list) else follow(value)
        for name, value in node.items()
        if _short(name) in _LINKED
    }


def _short(name: object) -> str:
    """Without the vocabulary's address or prefix."""
    return re.split(r"[/:#]", str(name))[-1].strip().lower()


def _fields(node: dict[str, Any]) -> dict[str, Any]:
    return {_short(name): value for name, value in node.items()}


def _first(fields: dict[str, Any], *names: str) -> Any:
    return next(filter(None, map(fields.get, names)), None)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _types(node: dict[str, Any]) -> set[str]:
    return {_short(kind) for kind in _listed(node.get("@type") or node.get("type")) if isinstance(kind, str)}


def _is_recipe(node: dict[str, Any]) -> bool:
    return "recipe" in _types(node) or "recipeIngredient" in node


def _text(value: Any, *, lines: bool = False) -> str:
    for item in _listed(value):
        if isinstance(item, dict):
            item = item.get("@value") or item.get("name") or item.get("text")
        if text := plain_text(item) if lines else one_line(item):
            return text
    return ""


def _address(value: Any) -> str:
    for item in _listed(value):
        if isinstance(item, dict):
            item = _listed(item.get("url") or item.get("contentUrl") or item.get("@id"))[0]
        if isinstance(item, str) and item.strip():
            return item.strip().replace("&amp;", "&")
    return ""


def _members(fields: dict[str, Any]) -> Any:
    members = _first(fields, "itemlistelement", "itemlistelements", "@list", "steps", "step", "haspart")
    places = [_text(item.get("position")) if isinstance(item, dict) else "" for item in _listed(members)]
    if all(re.fullmatch(r"[0-9]{1,4}", place) for place in places):
        return [
            item for _, item in sorted(zip(places, _listed(members), strict=True), key=lambda p: int(p[0]))
        ]
    return members


def _with_bold_headings(lines: Any) -> Any:
    """A line in bold with no amount, above a plain one, is a heading."""
    if not isinstance(lines, list):
        return lines
    marked = []
    for line, below in pairwise([*lines, None]):
        bold = _BOLD.fullmatch(line) if isinstance(line, str) else None
        is_heading = bold and isinstance(below, str) and not re.search(r"<(?:b|strong)\b", below)
        marked.append(heading(bold[1]) if bold and is_heading else line)
    return marked


def _ingredients(value: Any, depth: int = 0) -> Iterator[str]:
    if depth > DEEPEST:
        return
    if isinstance(value, list):
        for item in value:
            yield from _ingredients(item, depth + (len(value) > 1 or isinstance(item, list)))
    elif isinstance(value, dict):
        fields = _fields(value)
        if _is_recipe(value):
            return  # It is read as a part.
        if members := _members(fields) or fields.get("ingredients"):
            if (name := _text(fields.get("name"))) and name.lower() != "ingredients":
                yield heading(name)
            yield from _ingredients(members, depth + 1)
        elif isinstance(fields.get("item"), dict | list):
            yield from _ingredients(fields["item"], depth + 1)
        else:
            yield from filter(None, [_line(fields)])
    else:
        # A text that stands alone holds the whole list. In a list, a line break is only layout,
        # unless a new amount follows a whole line.
        text = plain_text(value)
        if depth:
            text = (
                re.sub(r"(?m)^(\S+ \S+ .+)\n(?=[\d¼-¾])", "\\1\0", text)
                .replace("\n", " ")
                .replace("\0", "\n")
            )
        yield from filter(None, text.split("\n"))


def _line(fields: dict[str, Any]) -> str:
    """An ingredient that is an object. One that holds something unknown is not dropped unseen."""
    amount = _first(fields, "value", "amount", "quantity", "requiredquantity")
    # The amount may be an object too, with a unit of its own.
    quantity = fields | _fields(amount) if isinstance(amount, dict) else fields | {"value": amount}
    span = "-".join(filter(None, (_text(quantity.get(end)) for end in ("minvalue", "maxvalue"))))
    code = _text(quantity.get("unitcode"))
    unit = _text(_first(quantity, "unittext", "unit")) or unit_of_code(code)
    parts = (
        _text(_first(quantity, "value", "@value")) or span,
        code if unit is None else unit,  # An unknown code stays, so that the line is not taken for a count.
        _text(_first(fields, "name", "item", "ingredient", "food")),
    )
    line = _text(_first(fields, "text", "@value")) or " ".join(filter(None, parts))
    return line or (unlisted() if any(value for name, value in fields.items() if name != "@type") else "")


def _steps(value: Any, section: str, depth: int = 0) -> Iterator[FoundStep]:
    if depth > DEEPEST:
        return
    if isinstance(value, list):
        for item in value:
            yield from _steps(item, section, depth + 1)
    elif isinstance(value, dict):
        fields = _fields(value)
        if _is_recipe(value):
            return  # It is read as a part.
        name, members = _text(fields.get("name")), _members(fields) or fields.get("item")
        text = _text(_first(fields, "text", "description", "@value", "instruction"), lines=True)
        if "howtosection" in _types(value):
            under = name.rstrip(": ") or section
            inner = list(_steps(members, under, depth + 1))
            # A section's own text may sum up its steps, and then it is only set aside.
            yield from inner or _steps(
                text or ("" if members else name), under if text else section, depth + 1
            )
        elif text and not (members and "itemlist" in _types(value)):
            yield FoundStep(_named(name, text), section)
            yield from (step for step in _steps(members, section, depth + 1) if step.instruction not in text)
        else:
            yield from _steps(members or name, section, depth + 1)
    else:
        yield from (FoundStep(line, section) for line in plain_text(value).splitlines())


def _named(name: str, text: str) -> str:
    """A step's name is kept only if it says something that its text does not."""
    start = re.sub(r"\W", "", name.lower())[:30]
    if re.fullmatch(r"(\w{0,8}\d+)?", start) or start in re.sub(r"\W", "", text.lower()):
        return text
    return f"{name.rstrip('.: ')}: {unnumbered(text)}"
