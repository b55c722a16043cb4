"""Recipes in plain text or Markdown."""

import re
from dataclasses import replace
from functools import reduce
from itertools import filterfalse, pairwise, takewhile
from typing import Any

from recipes.foods import load_catalogue, read_line
from recipes.importing.decoding import tidy
from recipes.importing.formats import fields
from recipes.importing.formats.facts import described
from recipes.importing.formats.front_matter import split_front_matter
from recipes.importing.formats.text_parts import (
    bare,
    could_be_title,
    is_an_order,
    is_measured,
    is_step,
    sorted_into_parts,
)
from recipes.importing.formats.text_pasted import rows_of
from recipes.importing.formats.text_starts import recipe_starts
from recipes.importing.found import Found
from recipes.importing.recipe_words import ends_with
from recipes.importing.sub_recipes import belongs_to, calls_for, is_only_a_part, with_part
from recipes.importing.unread_fields import with_the_rest
from recipes.importing.values import AMOUNT, servings_said

# How many of the recipes before and after a dish may be its sauces.
_NEIGHBOURS = 5
# "15 minute pasta". "3 bean chilli" is not among them: it could be an ingredient, which must not be lost.
_NUMBERED_TITLE = re.compile(r"\d+[- ](?:min(?:ute)?|hour|ingredient|layer|step)s? \w", re.I)
_LONGEST_LINE = 20_000
_YIELD_IN_TITLE = re.compile(r"(.+?) ?[-–—,(|] ?((?:serves|makes|feeds) \d[^()]*)\)?", re.I)
# A row that ends so was wrapped in the middle of a sentence.
_UNFINISHED = re.compile(r"(?:,|\b(?:and|or|then|to|the|a|an|of|you|not|will|can))$")


def read_text(text: str, *, title: str = "") -> list[Found]:
    """Every recipe that is plainly laid out, which may be none. `title` is for a recipe that has none."""
    facts, body = split_front_matter(tidy(text))
    lines = rows_of(body)
    if max(map(len, lines), default=0) > _LONGEST_LINE:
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


def _recipe(lines: list[str], front_matter: dict[str, Any], title: str) -> Found | None:
    parts = sorted_into_parts(lines)
    facts = front_matter | parts.facts
    top, listed, method = parts.top, parts.ingredients, parts.steps
    if not any(listed):
        top, listed, after = _unheaded(top, least=1 if "title" in parts.facts else 2)
        method = after + method
    elif not any(method):
        listed, method = _until_method(listed)
    ingredients = tuple(text for line in _with_headings_marked(listed) for text in _ingredient(line))
    if not ingredients:
        return None
    heading = next((line for line in top if line.startswith("# ")), None)
    words = [bare(line) for line in top if line is not heading and bare(line)]
    if heading or (words and len(words[0]) <= 150 and "title" not in facts):
        title = bare(heading) if heading else words.pop(0)
        # A stated title wins, and then this one must not vanish.
        parts.set_aside += [title] if "title" in facts else []
    if titled := _YIELD_IN_TITLE.fullmatch(title):
        title, facts = titled[1], {"yields": titled[2]} | facts
    figures = [*map(bare, parts.nutrition), f"calories {parts.facts.get('calories', '')}"]
    found = described({"nutrition": ", ".join(figures)} | facts, title=title)
    found = replace(
        found,
        title=found.title or "Untitled recipe",
        ingredients=ingredients,
        servings=found.servings or servings_said(*words, *map(bare, [*parts.notes, *method])),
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
    # An order with an amount below it is a remark in the list: "soak them first".
    for at in reversed([at for at in items[1:] if at < end]):
        if is_an_order(lines[at]):
            end = at
        elif is_measured(lines[at]):
            break
    return lines[:end], lines[end:]


def _with_headings_marked(lines: list[str]) -> list[str]:
    """ "Satay sauce" heads the lines under it, if an empty row, a rule or emphasis sets it off."""
    marked = list(lines)
    for at, line in enumerate(lines):
        if not ends_with("parts", bare(line)):
            continue
        below = list(takewhile(bool, lines[at + 1 : at + 30]))
        under = list(filter(bare, below))
        is_set_off = (at and not lines[at - 1]) or below[:1] != under[:1] or line.endswith(("*", "_"))
        if is_set_off and _could_head(bare(line), under):
            marked[at] = f"# {bare(line)}"
    return marked


def _could_head(name: str, lines: list[str]) -> bool:
    """Not if the lines lack an allergen of the name: then it is a sauce that comes in a jar."""
    if len(lines) < 2 or not is_measured(lines[0]) or not re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,3}", name):
        return False
    bought, *made = (read_line(fields.unbulleted(text), load_catalogue()) for text in (name, *lines))
    return not bought.quantity and set(bought.allergens) <= {each for line in made for each in line.allergens}


def _ingredient(line: str) -> list[str]:
    if named := re.fullmatch(r"([^\W\d][\w ]{1,40}) ingredients:?", bare(line), re.I):
        return [f"{named[1]}:"]
    if ruled := re.fullmatch(r"[-–—]{2,} ?([^\W\d][^\d]{0,60}?) ?[-–—]{2,}", line):
        return [f"{ruled[1]}:"]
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
        if _runs_on(joined[-1], words):
            joined[-1] += f" {words}"
        else:
            joined.append(words)
    return joined


def _runs_on(above: str, line: str) -> bool:
    if len(above) <= 40 or above[-1] in ".!?:" or not line[:1].islower():
        return False
    # Someone who types without capitals gives each step a row.
    return not (above[0].islower() and is_an_order(line)) or bool(_UNFINISHED.search(above))
