"""Excel's workbook, with each cell as text."""

import datetime as dt
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from recipes.importing import limits
from recipes.importing.decoding import tidy
from recipes.importing.formats import fields
from recipes.importing.formats.entry import FAULTS, FileEntry
from recipes.importing.formats.incoming import IncomingFile
from recipes.importing.formats.sheets.recipes import sheet_entries
from recipes.importing.formats.sheets.tables import Sheet
from recipes.importing.found import Unreadable


def is_xlsx(file: IncomingFile) -> bool:
    return "xl/workbook.xml" in file.members


def xlsx_entries(file: IncomingFile) -> Iterator[FileEntry]:
    # openpyxl opens the zip for itself, and holds its texts and styles in memory.
    if file.as_archive.checked_size() > limits.LARGEST_COLLECTION:
        raise limits.sheet_too_large()
    try:
        sheets = list(_sheets(file))
    except Unreadable:
        raise
    except (*FAULTS, SyntaxError):  # The last is what its XML parsers raise.
        raise Unreadable("The workbook is damaged. Save it again, or as CSV.") from None
    return sheet_entries(sheets)


def _sheets(file: IncomingFile) -> Iterator[Sheet]:
    import openpyxl

    cells = characters = 0
    with closing(
        openpyxl.load_workbook(file.stream, read_only=True, data_only=True, keep_links=False)
    ) as book:
        sheet: Any
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state a size that would cut the sheet short.
            rows = []
            for row in sheet.iter_rows():
                # A few bytes can name a far cell, or repeat a long text.
                cells += len(row) + 1
                characters += sum(len(cell.value) for cell in row if isinstance(cell.value, str))
                if cells > limits.MOST_CELLS or characters > limits.LARGEST_COLLECTION:
                    raise limits.sheet_too_large()
                rows.append([_text(cell) for cell in row])
            yield Sheet(sheet.title, rows)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, float):
        return fields.figure_of(value) or "0"
    if isinstance(value, dt.datetime):
        return _date(value, cell.number_format.lower())
    if isinstance(value, dt.time):
        value = dt.timedelta(hours=value.hour, minutes=value.minute, seconds=value.second)
    if isinstance(value, dt.timedelta):
        hours, minutes = divmod(round(value.total_seconds() / 60), 60)
        return f"{hours}:{minutes:02}"
    # Excel writes a carriage return so.
    return tidy(str(value).replace("_x000D_", "\r")).strip()


def _date(value: dt.datetime, shown_as: str) -> str:
    from openpyxl.utils.datetime import to_excel

    if value.year == 1900:
        # A small number in a cell that is formatted for dates, or a time of more than a day.
        days = to_excel(value)
        return f"{round(days * 24)}:{value.minute:02}" if "h" in shown_as else fields.figure_of(days)
    # Without a day, "10-15" was taken for October 2015.
    return value.strftime("%Y-%m-%d" if "d" in shown_as else "%b-%y")
