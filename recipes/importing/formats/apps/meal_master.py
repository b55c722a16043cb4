"""Meal-Master: recipes between ruled lines, with amount, unit and food in columns, once or twice a row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from textwrap import dedent

from recipes.importing.formats import fields
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.facts import described
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.found import Found, FoundStep, Unreadable, unlisted

# Other programs write the format under their own names.
_START = re.compile(
    r"^[ \t]*(?:(?:MMMMM|-----).{0,60}Meal-?Master.*|(?:MMMMM-|-----.{0,40} via ).{0,99}(?=\s{1,50}Title:))$",
    re.I | re.M,
)
_END = re.compile(r"^[ \t]*(?:MMMMM|-----)[ \t]*$", re.M)
_FACT = re.compile(r"\s*(title|categories|yield|servings|source|prep(?:aration)? time)\s*:(.*)", re.I)
_HEADING = re.compile(r"\s*(?:MMMMM|-----)-*(.*)")
_SECOND_COLUMN = 41
_LONGEST_ROW = 300
_UNITS = {
    **dict.fromkeys(("", "x", "ea"), ""),
    **{unit: unit for unit in ("oz", "lb", "ml", "cl", "dl", "l", "mg", "cg", "dg", "g", "kg")},
    "sm": "small",
    "md": "medium",
    "lg": "large",
    "cn": "can",
    "pk": "package",
    "ct": "carton",
    "bn": "bunch",
    "sl": "slice",
    "pn": "pinch",
    "dr": "drop",
    "ds": "dash",
    "t": "tsp",
    "ts": "tsp",
    "T": "tbsp",
    "tb": "tbsp",
    "fl": "fl oz",
    "c": "cup",
    "pt": "pint",
    "qt": "quart",
    "ga": "gallon",
    "cb": "ml",
}
_AMOUNT = r"[\d./,\- ]"
_IN_COLUMNS = re.compile(rf"({_AMOUNT}{{7}}) ([A-Za-z ]{{2}}) (\s*\S.*)")
# As a mail program or an editor leaves a row: its spaces no longer count.
_ASKEW = re.compile(
    rf"\s*(\d{_AMOUNT}*?|(?=\s(?:pn|ds)\s))\s+(?:({'|'.join(filter(None, _UNITS))})\s+)?([^\d\s].*)"
)
_WIDE_RANGE = re.compile(r"([\d/ ]+) (\w+) [Tt]o ([\d/ ]+) (\w+) (.+)")
_ASKEW_SECOND = re.compile(r"\s{3,}(?=\d| (?:pn|ds) )")


def is_meal_master(file: IncomingFile) -> bool:
    start = _START.search(file.text)
    return bool(start and _FACT.match(file.text[start.end() :].lstrip()))


def meal_master_entries(file: IncomingFile) -> Iterator[FileEntry]:
    text = file.text
    for start, end in pairwise([*(match.start() for match in _START.finditer(text)), len(text)]):
        body = text[start:end].partition("\n")[2]
        title = re.search(r"(?im)^\s*title\s*:(.*)", body[:500])
        yield FileEntry(title[1].strip() if title else "", partial(_recipe, body))


def _recipe(text: str) -> Found:
    end = _END.search(text)
    # A recipe that was quoted in a message is indented as a whole.
    rows = [row.rstrip() for row in dedent(text[: end.end() if end else None].expandtabs()).split("\n")]
    if not any(rows[::2]):
        rows = rows[1::2]  # Every line ending was doubled.
    facts = {}
    while rows and (not rows[0] or _FACT.match(rows[0])):
        if fact := _FACT.match(rows.pop(0)):
            facts[fact[1].lower()] = fact[2].strip()
    if not facts.get("title"):
        raise Unreadable("The recipe has no name.")
    if facts.get("categories", "").lower() == "none":
        del facts["categories"]
    lines, steps = _list_and_method(rows)
    if not end:
        lines.append(unlisted("the recipe has no closing line, so it may have been cut short"))
    notes = [step for step in steps if re.match(r"(?i)notes?:", step.instruction)]
    found = described(facts, title="")
    return replace(
        found,
        ingredients=tuple(lines),
        steps=tuple(step for step in steps if step not in notes),
        notes=tuple(note.instruction for note in notes),
        set_aside=(*found.set_aside, text[end.end() :] if end else ""),
    )


def _list_and_method(rows: list[str]) -> tuple[list[str], list[FoundStep]]:
    """A heading belongs to what follows it, and ingredients may come again after some of the method."""
    lines: list[str] = []
    steps: list[FoundStep] = []
    heading = section = ""
    for block in _blocks(rows):
        if ruled := _HEADING.match(block[0]):
            heading = section = ruled[1].strip("- ").capitalize()
            continue
        count = _listed_rows(block, in_method=bool(steps))
        if count:
            lines += [*fields.heading(heading), *_lines(block[:count])]
            section = section if steps else ""
        if block[count:]:
            steps += fields.steps_in(_paragraph(block[count:]), section)
        heading = ""
    return lines, steps


def _blocks(rows: list[str]) -> Iterator[list[str]]:
    """Rows between empty ones. A heading is a block by itself."""
    text = re.sub(r"(?m)^[ \t]*(?:MMMMM|-----).*$", r"\n\g<0>\n", "\n".join(rows))
    return (block.strip("\n").split("\n") for block in re.split(r"\n{2,}", text) if block.strip())


def _listed_rows(block: list[str], *, in_method: bool) -> int:
    """How many rows at the top of a block are ingredients."""
    count = next((at for at, row in enumerate(block) if not _is_listed(row, in_method=in_method)), len(block))
    # Among the steps, rows that are only indented are a signature or a verse.
    return 0 if in_method and not any(row[:7].strip() for row in block[:count]) else count


def _is_listed(row: str, *, in_method: bool) -> bool:
    if len(row) > _LONGEST_ROW:
        return False
    if _in_columns(row):
        return True
    if in_method:
        return False
    is_sentence = row.endswith(".") or re.match(r"\s*\d+[.)] ", row)
    return not is_sentence and bool(_ASKEW.fullmatch(row) or re.match(r"\s{5}|\s*-\w", row))


def _in_columns(row: str) -> re.Match[str] | None:
    cells = _IN_COLUMNS.fullmatch(row)
    return cells if cells and _unit(cells[2]) is not None else None


def _unit(code: str) -> str | None:
    return _UNITS.get(code.strip(), _UNITS.get(code.strip().lower()))


def _lines(rows: list[str]) -> list[str]:
    """Two columns are read down, the left one first."""
    pairs = [_columns(row) for row in rows]
    lines: list[str] = []
    for cell in filter(str.strip, [*(left for left, _ in pairs), *(right for _, right in pairs)]):
        line = _line(cell)
        if line.startswith("-") and lines:
            lines[-1] += f" {line.lstrip('- ')}".rstrip()
        else:
            lines.append(line)
    return lines


def _columns(row: str) -> tuple[str, str]:
    left, right = row[:_SECOND_COLUMN], row[_SECOND_COLUMN:]
    if left.endswith(" ") and _in_columns(right):
        return left, right
    gap = _ASKEW_SECOND.search(row, 20)
    return (row[: gap.start()], row[gap.end() :]) if gap else (row, "")


def _line(cell: str) -> str:
    cells = _in_columns(cell) or _ASKEW.fullmatch(cell)
    words = f"{cells[1]} {_unit(cells[2] or '')} {cells[3]}" if cells else cell
    line = " ".join(words.replace(";", ",").split())
    # A range that did not fit its column: "1 tb To 2 tb oil".
    wide = _WIDE_RANGE.fullmatch(line)
    return f"{wide[1]}-{wide[3]} {wide[2]} {wide[5]}" if wide and _unit(wide[4]) == wide[2] else line


def _paragraph(rows: list[str]) -> str:
    """Rows are wrapped at some 70 characters. A short one, or a number, starts a new line."""
    text = ""
    for above, row in pairwise(["", *rows]):
        goes_on = len(above) > 45 and not re.match(r"\s*\d+[.)] ", row)
        text += (" " if goes_on else "\n") + re.sub(r"^\s*~?-{5,}", "", row).strip()
    return text
