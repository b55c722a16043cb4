"""One recipe from its rows: a single row, or a row for each ingredient or step."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, zip_longest

from recipes.importing.formats import fields, labels
from recipes.importing.formats.facts import read_cells
from recipes.importing.formats.sheets import cells
from recipes.importing.formats.sheets.tables import Table
from recipes.importing.found import Found, Unreadable, unlisted

_FIGURES = ("servings", "prep", "cook", "total", "rating")
_NUMBERS = (*_FIGURES, "nutrient", "amount")
_MOST_ROWS = 1000
# What a spreadsheet shows for text that began with "-" or "=", which it took for a formula.
_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:REF|VALUE|ERROR|DIV/0)!)")


@dataclass(frozen=True)
class Cell:
    label: str
    field: str
    text: str


@dataclass(frozen=True)
class SheetRow:
    number: int
    table: Table
    texts: list[str]

    @cached_property
    def cells(self) -> list[Cell]:
        columns = zip_longest(self.table.header, self.table.fields, self.texts, fillvalue="")
        return [
            Cell(label, field, cells.plain_number(text) if field in _NUMBERS else text)
            for label, field, text in columns
        ]

    @property
    def title(self) -> str:
        named = [cell for cell in self.cells if cell.field == "title"]
        return min(named, key=lambda cell: labels.rank_of(cell.label)).text

    @property
    def title_key(self) -> str:
        """A title that is typed again on each row is not always typed alike."""
        return (
            " ".join(re.findall(r"\w+", unicodedata.normalize("NFKC", self.title).casefold())) or self.title
        )

    def of(self, field: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.field == field]

    def filled(self, field: str) -> list[str]:
        return [cell.text for cell in self.of(field) if cell.text]

    @property
    def has_a_whole_list(self) -> bool:
        lines = [line for text in self.filled("ingredients") for line in cells.lines_in(text, at_commas=True)]
        return len(lines) > 1 and not self.filled("section")


def read_rows(rows: Sequence[SheetRow]) -> Found:
    if not rows[0].title:
        raise Unreadable("It has no title.")
    if len(rows) > _MOST_ROWS:
        raise Unreadable(f"It has more than {_MOST_ROWS:,} rows. Give each recipe its title.")
    # In a long column of ingredients, each cell is one of them whatever commas it has.
    at_commas = sum(len(row.filled("ingredients")) for row in rows) < 3
    lines: list[str] = []
    others: list[Cell] = []
    section: list[str] = []
    for row in rows:
        if row.filled("section") not in ([], section) and row.filled("ingredients"):
            section = row.filled("section")
            lines.append(f"# {section[0]}")
        listed, rest = _lines(row, is_one_of_many=len(rows) > 1, at_commas=at_commas)
        lines += listed
        others += [cell for cell in rest if row is rows[0] or (cell.field, cell.text) != ("title", row.title)]
    # What belongs to the whole recipe is often repeated on each of its rows.
    method = [text for text, _ in groupby(cell.text for cell in others if cell.field == "method")]
    facts = [cell for cell in dict.fromkeys(others) if cell.field != "method"]
    typed = {cell: cells.as_typed(cell.field, cell.text) for cell in facts if cell.field in _FIGURES}
    unclear = [cell for cell, text in typed.items() if text is None]
    found = read_cells(
        [
            ("ingredients", lines),
            *(("method", step) for text in method for step in cells.steps_in(text)),
            *((cell.label, typed.get(cell, cell.text)) for cell in facts),
        ]
    )
    if not (found.ingredients or found.steps or found.source_url):
        raise Unreadable("Its row has no ingredients and no method.")
    found = replace(found, ingredients=(*found.ingredients, *_doubts(rows)))
    return fields.with_details(found, *(fields.stated(cell.label, cell.text) for cell in unclear))


def _lines(row: SheetRow, *, is_one_of_many: bool, at_commas: bool) -> tuple[list[str], list[Cell]]:
    """The row's ingredients, and its other cells that have something in them."""
    lines: list[str] = []
    taken = set(row.of("section") if row.filled("ingredients") else [])
    # With "Amount 1, Ingredient 1, Amount 2" and so on, the columns pair off in order.
    for food, *measure in zip_longest(row.of("ingredients"), row.of("amount"), row.of("unit")):
        if food is None or not food.text or _ERROR.fullmatch(food.text):
            taken.update(filter(None, [food]))
            continue
        parts = [cell for cell in measure if cell and cell.text]
        foods = cells.lines_in(food.text, at_commas=at_commas and not parts)
        amounts = [cell for cell in parts if len(_measures(cell, foods)) == len(foods)]
        lines += map(_joined, zip(*(_measures(cell, foods) for cell in amounts), foods, strict=True))
        taken.update([food, *amounts])
    rest = [cell for cell in row.cells if cell.text and cell not in taken]
    remarks = [cell for cell in rest if is_one_of_many and len(lines) == 1 and _is_a_remark(cell)]
    if remarks:
        lines = [", ".join([*lines, *(cell.text for cell in remarks)])]
    return lines, [cell for cell in rest if cell not in remarks]


def _measures(cell: Cell, foods: list[str]) -> list[str]:
    """An amount or a unit for each line of the cell beside it."""
    if cells.date_numbers(cell.text) or _ERROR.fullmatch(cell.text):
        return [""]
    unit = labels.unit_in(cell.label) if cell.field == "amount" else ""
    texts = cell.text.split("\n") if len(foods) > 1 else [cell.text]
    return [f"{text} {unit}" if re.fullmatch(r"[\d.,]+", text) else text for text in texts]


def _joined(parts: tuple[str, ...]) -> str:
    *measure, food = (part.strip().removesuffix("-") for part in parts)
    amount = " ".join(" ".join(measure).split())
    # "To taste" reads only after its food.
    return f"{food}, {amount}" if re.match(r"(?i)(?:to|as|for) ", amount) else f"{amount} {food}".strip()


def _is_a_remark(cell: Cell) -> bool:
    return labels.may_hold_a_remark(cell.label) and len(cell.text.split()) <= 6 and cell.text[0].islower()


def _doubts(rows: Sequence[SheetRow]) -> Iterator[str]:
    for row in rows:
        if row.table.most_cells and len(row.texts) > row.table.most_cells:
            yield unlisted(f"row {row.number} has more cells than the header, so some are out of place")
        if any(
            map(_ERROR.fullmatch, row.filled("ingredients") + row.filled("amount") + row.filled("method"))
        ):
            yield unlisted(f"row {row.number} has a spreadsheet’s error in place of its text")
        for low, high in filter(None, map(cells.date_numbers, row.filled("amount"))):
            food = ", ".join(row.filled("ingredients"))[:100]
            yield unlisted(
                f"the amount of {food} was turned into a date, and may be {low}/{high} or {low}-{high}"
            )
        if not row.title and row.filled("method") and row.has_a_whole_list:
            yield unlisted(f"row {row.number} has no title, so it was read as part of this recipe")
