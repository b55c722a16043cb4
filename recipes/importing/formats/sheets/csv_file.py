"""A spreadsheet that was saved or pasted as text, with commas, semicolons, tabs or bars."""

import csv
import io
from collections.abc import Iterator

from recipes.importing import limits
from recipes.importing.decoding import file_text
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.formats.labels import fields_of
from recipes.importing.formats.sheets.recipes import sheet_entries
from recipes.importing.formats.sheets.tables import Sheet, header_in
from recipes.importing.found import Unreadable

_DELIMITERS = ",;\t|"
_LAST_LINE = "\0"  # `file_text` leaves none of these in the text.


def is_csv(file: IncomingFile) -> bool:
    if not file.is_text:
        return False
    header = header_in(_rows(file.start, _delimiter(file.start))) or []
    return file.key.endswith((".csv", ".tsv")) or "ingredients" in fields_of(header)


def csv_entries(file: IncomingFile) -> Iterator[FileEntry]:
    text = file_text(file.whole(limits.LARGEST_COLLECTION))
    if sum(map(text.count, _DELIMITERS + "\n")) > limits.MOST_CELLS:
        raise limits.sheet_too_large()
    rows: list[list[str]] = []
    try:
        for row in _rows(f"{text}\n{_LAST_LINE}", _delimiter(file.start)):
            rows.append(row)
    except csv.Error:
        raise _unclosed(len(rows) + 1) from None
    # An open quotation mark takes in all that follows it, even the line that was added.
    if rows.pop() != [_LAST_LINE]:
        raise _unclosed(len(rows) + 1)
    return sheet_entries([Sheet(file.title, rows, rows_match_header=True)])


def _delimiter(start: str) -> str:
    """The one that makes the most sense of a header. Cells are so full of commas that counting misleads."""

    def known_columns(delimiter: str) -> int:
        return sum(map(bool, fields_of(header_in(_rows(start, delimiter)) or [])))

    return max(_DELIMITERS, key=known_columns)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return ([cell.strip() for cell in row] for row in rows)


def _unclosed(row: int) -> Unreadable:
    return Unreadable(
        f"A quotation mark in row {row} is never closed, or the file was cut short there. "
        "Mend that row, or save the sheet again."
    )
