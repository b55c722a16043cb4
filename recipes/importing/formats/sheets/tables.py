"""The table in a sheet: its header, wherever that stands, and the rows below it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from recipes.importing import limits
from recipes.importing.formats.labels import fields_of

# Rows with something in them, such as a title, that may stand above the header.
_MOST_ABOVE = 30
_MOST_COLUMNS = 500


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[str]]
    # In a CSV file, a row that is longer than the header has a comma that should have been quoted.
    rows_match_header: bool = False


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[tuple[int, list[str]]]  # Each with its number, as a spreadsheet program shows it.
    most_cells: int | None = None  # In a row.

    @cached_property
    def fields(self) -> list[str]:
        return fields_of(self.header)


def header_in(rows: Iterable[list[str]]) -> list[str] | None:
    """The first row that names a title, and the ingredients or the method."""
    for row in islice(filter(any, rows), _MOST_ABOVE):
        fields = fields_of(row[:_MOST_COLUMNS])
        if "title" in fields and ("ingredients" in fields or "method" in fields):
            return row
    return None


def table_in(sheet: Sheet) -> Table | None:
    header = header_in(sheet.rows)
    if header is None:
        return None
    numbered = islice(enumerate(sheet.rows, 1), sheet.rows.index(header) + 1, None)
    # Tables that were pasted one below another repeat the header.
    rows = [(number, _trimmed(row)) for number, row in numbered if row != header and _has_words(row)]
    table = Table(_trimmed(header), rows, len(header) if sheet.rows_match_header else None)
    if len(table.header) * len(rows) > limits.MOST_CELLS:
        raise limits.sheet_too_large()
    return table


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(at for at, cell in enumerate(row, 1) if cell)]


def _has_words(row: list[str]) -> bool:
    return any(character.isalnum() for cell in row for character in cell)
