"""Ingredient lists that stand in a method or in notes, such as a dressing's. They join the main list."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from recipes.foods import STANDARD, clean, find_mentions, load_catalogue, read_line
from recipes.importing.formats.fields import unbulleted
from recipes.importing.found import Found, FoundStep
from recipes.importing.recipe_words import any_of, ends_with, words_of
from recipes.importing.sub_recipes import still_to_list
from recipes.importing.values import AMOUNT, unnumbered

_SENTENCE = re.compile(
    r"[.!?:]$|=|\b(?:is|are|equals|will|before|after|until|then|(?<!of )(?<!for )the|your)\b", re.I
)
_MOST_WORDS = 12
# A longer method is left as it is. The gate reads it all the same.
_MOST_ROWS = 1000


@dataclass(frozen=True)
class _Stretch:
    """Rows of prose, and the list that ends them, if any."""

    prose: list[str]
    name: str = ""
    lines: tuple[str, ...] = ()


def with_stray_lists_placed(found: Found) -> Found:
    return _from_notes(_from_method(found))


def is_measured(row: str) -> bool:
    """Whether the row is an amount of something to eat, as a list would have it."""
    if not AMOUNT.match(row) or not _could_be_listed(row):
        return False
    line = read_line(row, load_catalogue())
    if line.recognized:
        return _names_something_to_eat(row)
    if ends_with("vessels", row):
        return False
    return line.unit in STANDARD or _names_something_to_eat(row)


def _from_method(found: Found) -> Found:
    if sum(step.instruction.count("\n") + 1 for step in found.steps) > _MOST_ROWS:
        return found
    lines, steps = list(found.ingredients), []
    for section, group in groupby(found.steps, key=lambda step: step.section):
        written = list(group)
        rows = [row for step in written for row in step.instruction.split("\n")]
        stretches = list(_stretches(rows, lines, section))
        if len(stretches) == 1:
            steps += written
            continue
        under = section
        for stretch in stretches:
            steps += [FoundStep(row, under) for row in stretch.prose]
            lines += still_to_list(stretch.name, stretch.lines, lines)
            under = stretch.name or under
    return replace(found, ingredients=tuple(lines), steps=tuple(steps))


def _from_notes(found: Found) -> Found:
    lines, steps, notes = list(found.ingredients), list(found.steps), []
    for note in found.notes:
        kept, made = [], None
        for stretch in _stretches(note.split("\n"), lines):
            for row in stretch.prose:
                # What tells how to make the list above is method.
                if made is not None and _is_an_order(unnumbered(row)):
                    steps.append(FoundStep(unnumbered(row), made))
                else:
                    kept.append(row)
            lines += still_to_list(stretch.name, stretch.lines, lines)
            made = stretch.name
        notes.append("\n".join(kept))
    return replace(found, ingredients=tuple(lines), steps=tuple(steps), notes=tuple(notes))


def _stretches(rows: list[str], listed: Sequence[str], section: str = "") -> Iterator[_Stretch]:
    """The last one has no list."""
    prose: list[str] = []
    for is_list, group in groupby(_one_a_row(rows), key=lambda row: _is_item(_as_line(row))):
        run = list(group)
        if not is_list:
            prose += run
            continue
        lines = [_as_line(row) for row in run]
        above, name = prose, "" if prose else section
        if prose and _is_a_name(prose[-1]):
            above, name = prose[:-1], prose[-1].strip("#*: ")
        elif len(lines) > 1 and _names_a_part(lines[0]):
            name = lines.pop(0)
        if _belongs_in_the_list(name, lines, listed):
            yield _Stretch(above, name, tuple(lines))
            prose, section = [], ""
        else:
            prose += run
    yield _Stretch(prose)


def _names_a_part(row: str) -> bool:
    """ "Dressing (optional)" or "Dressing ingredients"."""
    name = row.partition("(")[0].casefold().removesuffix(" ingredients")
    return ends_with("parts", name) and not is_measured(row)


def _one_a_row(rows: list[str]) -> Iterator[str]:
    """ "Dressing: 2 tbsp tahini, 1 lemon" is a name and a list."""
    for row in rows:
        name, _, rest = re.sub(r" [-–—] ", ": ", row, count=1).partition(": ")
        items = re.split(r"; |(?:,| and) (?=[\d¼-¾])", rest)
        if (
            ends_with("parts", name)
            and _is_a_name(name)
            and all(is_measured(_as_line(item)) for item in items)
        ):
            yield from (f"{name}:", *items)
        elif not re.fullmatch(r"\|[-:| ]*", row):
            yield row


def _as_line(row: str) -> str:
    """Without a bullet, a table's bars, or a full stop after an amount of something."""
    line = " ".join(unbulleted(row).replace("|", " ").split())
    return line.removesuffix(".") if AMOUNT.match(line) else line


def _belongs_in_the_list(name: str, lines: list[str], listed: Sequence[str]) -> bool:
    if any_of("swapped", "variants").search(name):
        return False
    if not any(map(is_measured, lines)) and not any_of("served").match(name):
        return False
    # Some methods repeat, beside each step, the ingredients that it takes.
    return not _foods(lines) <= _foods(listed) or (ends_with("parts", name) and not set(lines) <= set(listed))


def _foods(lines: Sequence[str]) -> set[str]:
    read = [read_line(line, load_catalogue()) for line in lines]
    return {food for line in read for food in (*line.foods, line.unknown) if food}


def _is_item(row: str) -> bool:
    if AMOUNT.match(row):
        return is_measured(row)
    return (
        _could_be_listed(row) and _names_something_to_eat(row) and read_line(row, load_catalogue()).recognized
    )


def _could_be_listed(row: str) -> bool:
    outside_brackets = re.sub(r"\([^()]*\)", "", row).strip()
    if not 0 < len(outside_brackets.split()) <= _MOST_WORDS or len(row) > 300:
        return False
    # "2 Add peanuts" is a numbered step.
    return not _SENTENCE.search(outside_brackets) and not _is_an_order(row.lstrip("0123456789 "))


def _names_something_to_eat(row: str) -> bool:
    catalogue = load_catalogue()
    mentions = find_mentions(clean(row), catalogue)
    return any(catalogue.foods[mention.food].aisle != "household" for mention in mentions)


def _is_an_order(row: str) -> bool:
    return bool(any_of("adding", "cooking").match(row))


def _is_a_name(row: str) -> bool:
    if not 0 < len(words_of(row)) <= 6 or row.endswith((".", "!", "?")) or AMOUNT.match(row):
        return False
    if row[0].islower() and not row.endswith(":") and not ends_with("parts", row):
        return False
    return not _is_an_order(row) or row.strip("#*: ").casefold() in ("garnish", "serve with")
