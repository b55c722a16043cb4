"""Recipes in plain text or Markdown."""

import re
from dataclasses import replace
from functools import reduce
from itertools import filterfalse, pairwise
from typing import Any

from recipes.importing.decoding import tidy
from recipes.importing.formats import fields
from recipes.importing.formats.front_matter import described, split_front_matter
from recipes.importing.formats.text_parts import bare, could_be_title, is_measured, is_step, sorted_into_parts
from recipes.importing.formats.text_starts import recipe_starts
from recipes.importing.found import Found
from recipes.importing.recipe_words import ends_with
from recipes.importing.sub_recipes import belongs_to, calls_for, is_only_a_part, with_part
from recipes.importing.unread_fields import with_the_rest
from recipes.importing.values import AMOUNT

# How many of the recipes before and after a dish may be its sauces.
_NEIGHBOURS = 5
# "15 minute pasta". "3 bean chilli" is not among them: it could be an ingredient, which must not be lost.
_NUMBERED_TITLE = re.compile(r"\d+[- ](?:min(?:ute)?|hour|ingredient|layer|step)s? \w", re.I)
_LONGEST_LINE = 20_000
# A recipe card that was copied from a page has each label above its value, and buttons that scale it.
_LABEL_ABOVE = re.compile(
    r"^((?:prep|cook|total) time|servings|serves|yield):?[ \t]*\n\s*(?=\d)", re.I | re.M
)
_SCALE_BUTTONS = re.compile(r"(?<!\S)(?:(?:\d|1/2|½|0\.5)x ?){3,5}$", re.I | re.M)


def read_text(text: str, *, title: str = "") -> list[Found]:
    """Every recipe that is plainly laid out, which may be none. `title` is for a recipe that has none."""
    facts, body = split_front_matter(tidy(text))
    # An underlined heading becomes a marked one.
    body = re.sub(r"^([^\n#]{1,100})\n(?:={3,}|-{3,})[ \t]*$", _underlined, body, flags=re.M)
    body = _SCALE_BUTTONS.sub("", _LABEL_ABOVE.sub(r"\1: ", body))
    lines = [" ".join(line.split()) for line in body.split("\n")]
    if max(map(len, lines)) > _LONGEST_LINE:
        return []
    recipes: list[Found] = []
    strays: list[str] = []
    for start, end in pairwise([*recipe_starts(lines), len(lines)]):
        recipe = _recipe(lines[start:end], facts if not start else {}, title)
        if recipe and recipes and is_only_a_part(recipe.title):
            recipes[-1] = with_part(recipes[-1], recipe)
        elif recipe:
            recipes.append(replace(recipe, set_aside=(*recipe.set_aside, *strays)))
            strays = []
        elif recipes:
            recipes[-1] = replace(recipes[-1], set_aside=(*recipes[-1].set_aside, *lines[start:end]))
        else:
            strays += lines[start:end]
    return [_with_its_parts(recipes, at) for at in range(len(recipes))]


def _with_its_parts(recipes: list[Found], at: int) -> Found:
    """A sauce that has a title stays a recipe of its own too."""
    dish = recipes[at]
    before, after = recipes[max(0, at - _NEIGHBOURS) : at], recipes[at + 1 : at + 1 + _NEIGHBOURS]
    parts = [other for other in before if calls_for(dish, other.title) and ends_with("parts", other.title)]
    parts += [other for other in after[:1] if belongs_to(dish, other)]
    parts += [other for other in after[1:] if calls_for(dish, other.title)]
    # A sauce that follows a dish, and that neither speaks of, may or may not be part of it.
    for other in after[:1]:
        if other not in parts and ends_with("parts", other.title) and not ends_with("parts", dish.title):
            dish = replace(dish, set_aside=(*dish.set_aside, *other.ingredients))
    return reduce(with_part, parts, dish)


def _underlined(match: re.Match[str]) -> str:
    starts_paragraph = match.string[max(0, match.start() - 2) : match.start()].strip("\n") == ""
    return f"# {match[1]}" if starts_paragraph and not match[1].strip().endswith(".") else match[0]


def _recipe(lines: list[str], front_matter: dict[str, Any], title: str) -> Found | None:
    parts = sorted_into_parts(lines)
    facts = front_matter | parts.facts
    top, listed, method = parts.top, parts.ingredients, parts.steps
    if not any(listed):
        top, listed, after = _unheaded(top, least=1 if "title" in parts.facts else 2)
        method = after + method
    elif not any(method):
        listed, method = _until_method(listed)
    ingredients = tuple(text for line in listed for text in _ingredient(line))
    if not ingredients:
        return None
    heading = next((line for line in top if line.startswith("# ")), None)
    words = [bare(line) for line in top if line is not heading and bare(line)]
    if heading or (words and len(words[0]) <= 150 and "title" not in facts):
        title = bare(heading) if heading else words.pop(0)
        # A stated title wins, and then this one must not vanish.
        parts.set_aside += [title] if "title" in facts else []
    found = described({"nutrition": ", ".join(map(bare, parts.nutrition))} | facts, title=title)
    found = replace(
        found,
        title=found.title or "Untitled recipe",
        ingredients=ingredients,
        steps=tuple(fields.steps_in("\n".join(_unwrapped(method)))),
        # Sentences above the list introduce the dish. Any other row there may be a stray ingredient.
        description=fields.paragraphs(found.description, "\n".join(filter(is_step, words))),
        notes=fields.texts(
            "\n".join(filterfalse(is_step, words)), "\n".join(map(bare, _unwrapped(parts.notes)))
        ),
        set_aside=tuple(parts.set_aside),
    )
    return with_the_rest(found, front_matter)


def _unheaded(lines: list[str], *, least: int) -> tuple[list[str], list[str], list[str]]:
    """What is above a list that has no heading, the list, and what is below it."""
    first = next((at for at, line in enumerate(lines) if line), 0)

    def is_item(line: str) -> bool:
        return bool(AMOUNT.match(bare(line)) or fields.unbulleted(line) != line) and not is_step(line)

    below = range(first + 1, len(lines))
    # A title may start with a number, but then it is seldom followed at once by more of them.
    opening = lines[first : first + 2]
    untitled = len(opening) == 2 and (
        all(map(is_item, opening)) or re.match(r"[-*•] |[\d½¼¾/.]+ ?(g|ml|cups?|tbsp|tsp)\b", opening[0])
    )
    untitled = untitled and not _NUMBERED_TITLE.match(bare(opening[0]))
    start = first if untitled else next((at for at in below if is_item(lines[at])), len(lines))
    # Lines with no amount, such as "salt", may come first.
    while start - 1 > first and (above := lines[start - 1]) and could_be_title(above.rstrip(":")):
        start -= 1
    listed, method = _until_method(lines[start:])
    if sum(map(is_measured, listed)) < least:
        return lines, [], []
    return lines[:start], listed, method


def _until_method(lines: list[str]) -> tuple[list[str], list[str]]:
    """In doubt a line stays an ingredient, where the gate will see it."""
    items = [at for at, line in enumerate(lines) if line]
    end = next((at for at in items[1:] if is_step(lines[at])), len(lines))
    return lines[:end], lines[end:]


def _ingredient(line: str) -> list[str]:
    if line.startswith("#") or re.fullmatch(r"\*\*[^*\d]+(?::\*\*|\*\*:)", line):
        return fields.heading(bare(line)) or list(filter(None, [bare(line)]))
    if line.startswith("|"):
        line = " ".join(line.replace("|", " ").split())
        if re.fullmatch(r"([-: ]|amount|quantity|ingredients?|unit|notes?)*", line, re.I):
            return []
    words = re.sub(r"^\d{1,2}[.)] ", "", fields.unbulleted(bare(fields.unbulleted(line))))
    links = re.findall(r"\[\[([^\]]{1,300})\]\]|\[([^\]]{1,300})\]\([^):]{1,300}\.(?:md|cook)\)", line)
    return list(filter(None, [words, *(fields.missing_link(a or b) for a, b in links)]))


def _unwrapped(lines: list[str]) -> list[str]:
    """Joins a line to the one before, where that stopped in the middle of a sentence."""
    joined = [""]
    for line in lines:
        words = f"# {bare(line)}" if re.fullmatch(r"#.*|\*\*[^*.]+\*\*:?", line) else bare(line)
        if len(joined[-1]) > 40 and joined[-1][-1] not in ".!?:" and words[:1].islower():
            joined[-1] += f" {words}"
        else:
            joined.append(words)
    return joined
