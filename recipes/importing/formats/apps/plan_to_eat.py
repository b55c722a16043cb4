"""Plan to Eat: a CSV file, or a text file with the same fields and a rule between its recipes."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from recipes.importing import limits
from recipes.importing.decoding import file_text
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import read_cells
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.formats.labels import fields_of, name_of
from recipes.importing.found import Found

# Its own records, and figures that Mealplanner has no field for.
_LEFT_OUT = {"urlhost", "publicurl", "private", "nutritionalscore", "saturatedfat", "cholesterol"}
_RULE = re.compile(r"^-{14,} *$(?=\s*(?:Title:|\Z))", re.M)
_LABEL = re.compile(r"([A-Z][\w ()]{1,30}):(?: (.*))?")


def is_plan_to_eat(header: list[str]) -> bool:
    names = set(map(name_of, header))
    return {"title", "mainingredient", "ingredients"} <= names and not names.isdisjoint(_LEFT_OUT)


def labelled_cells(header: list[str], cells: list[str]) -> list[tuple[str, str]]:
    return [
        (label, _ingredients(cell) if name_of(label) == "ingredients" else cell)
        for label, cell in zip_longest(header, cells, fillvalue="")
        if name_of(label) not in _LEFT_OUT
    ]


def is_plan_to_eat_text(file: IncomingFile) -> bool:
    lines = file.start.lstrip("-\n").split("\n")
    has_its_marks = _RULE.search(file.start) or re.search(r"(?m)^(?:Photo Url|Main Ingredient): ", file.start)
    return lines[0].startswith("Title: ") and "Ingredients:" in map(str.strip, lines) and bool(has_its_marks)


def plan_to_eat_text_entries(file: IncomingFile) -> Iterator[FileEntry]:
    text = file_text(file.whole(limits.LARGEST_COLLECTION))
    for part in re.split(r"(?m)^(?=Title: )", _RULE.sub("", text))[1:]:
        yield FileEntry(part.partition("\n")[0].removeprefix("Title: ").strip(), partial(_from_text, part))


def _from_text(text: str) -> Found:
    header: list[str] = []
    cells: list[list[str]] = []
    for line in map(str.strip, text.split("\n")):
        label = _LABEL.fullmatch(line)
        if label and _starts_a_field(label, after=header):
            header.append(label[1])
            cells.append([label[2] or ""])
        else:
            cells[-1].append(line)
    return read_cells(labelled_cells(header, ["\n".join(lines).strip() for lines in cells]))


def _starts_a_field(label: re.Match[str], *, after: list[str]) -> bool:
    """In the list and the method, "Sauce:" is a heading and "Tip: rest it" is a step."""
    if "Ingredients" in after:
        return not label[2] and fields_of([label[1]])[0] in ("method", "notes")
    return True


def _ingredients(cell: str) -> str:
    # A heading is written as a line with nothing but its note, and "itm" is the unit of things counted.
    return re.sub(r"(?m)^ *, *", "# ", re.sub(r"(?<=[\d¼-¾⅐-⅞]) itm\b", "", cell))
