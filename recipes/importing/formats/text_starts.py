"""Where each recipe starts in a text that may hold several."""

import re
from itertools import filterfalse, islice

from recipes.importing.formats.text_parts import (
    bare,
    could_be_title,
    facts_in,
    is_measured,
    is_step,
    part_named,
)
from recipes.importing.recipe_words import any_of, ends_with


def recipe_starts(lines: list[str]) -> list[int]:
    """In doubt a list stays with the recipe above it, where its foods count."""
    starts = [0]
    method_at: int | None = None
    has_list = is_headed = False
    for at, line in enumerate(lines):
        part, start = part_named(line), None
        if (has_list or is_headed) and "title" in facts_in(line):
            start = at
        elif part and part["ingredients"] and not part["section"] and method_at is not None:
            # With no list so far, this is a recipe that gives its method first.
            start = _title_above(lines, range(method_at + 1, at)) if has_list or is_headed else None
            method_at = None
        elif method_at is not None and _titles_a_bare_list(lines, at, first=starts[-1], is_headed=is_headed):
            start = at
        if start is not None:
            starts.append(start)
            method_at, has_list, is_headed = None, False, False
        if part and part["steps"]:
            method_at = at + 1
        elif part and part["ingredients"]:
            is_headed = True
        elif is_measured(line):
            has_list = True
        elif has_list and method_at is None and is_step(line):
            method_at = at
    return starts


def _title_above(lines: list[str], between: range) -> int | None:
    """The title of a recipe whose "Ingredients" heading comes next."""
    rows = [at for at in between if bare(lines[at]) and not part_named(lines[at])]
    marked = [at for at in rows if lines[at].startswith("#")]
    apart = [at for at in rows if not bare(lines[at - 1]) and could_be_title(lines[at])]
    last = [at for at in rows if not facts_in(lines[at])][-1:]
    adjoining = [at for at in last if _names_a_dish(lines[at]) and not is_measured(lines[at])]
    return max(marked or apart or adjoining, default=None)


def _titles_a_bare_list(lines: list[str], at: int, *, first: int, is_headed: bool) -> bool:
    """Whether the line stands over a list with no heading, as the title of a dish and not of its sauce."""
    line = lines[at]
    if not bare(line) or bare(lines[at - 1]) or is_measured(line) or not _names_a_dish(line):
        return False
    below = [row for row in lines[at + 1 : at + 80] if row]
    listed = list(islice(filterfalse(facts_in, below), 2))
    if len(listed) < 2 or not all(map(is_measured, listed)) or not any(map(is_step, below)):
        return False
    if line.startswith("#"):
        title = next(row for row in lines[first : at + 1] if row.startswith("#"))
        return line.split()[0] == title.split()[0] and title is not line and not part_named(title)
    is_ruled_off = any(re.fullmatch(r"[-=*_]{3,}", row) for row in lines[max(0, at - 3) : at])
    stands_alone = not lines[at + 1] or not bare(lines[at - 2])
    return is_ruled_off or bool(facts_in(below[0])) or (stands_alone and not is_headed)


def _names_a_dish(line: str) -> bool:
    name = bare(line)
    is_part = ends_with("parts", name) or any_of("served", "adding", "cooking").match(name)
    return could_be_title(line) and not part_named(line) and not is_part and len(name.split()) <= 8
