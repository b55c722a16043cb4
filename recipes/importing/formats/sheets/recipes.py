"""The recipes in some sheets: which rows belong together, and what to say of a sheet that has none."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from recipes.importing.formats.apps import my_recipe_box, plan_to_eat
from recipes.importing.formats.entry import FileEntry
from recipes.importing.formats.sheets.rows import SheetRow, read_rows
from recipes.importing.formats.sheets.tables import Sheet, Table, table_in
from recipes.importing.found import Unreadable

_NEEDED = (
    "A sheet of recipes needs a row that names its columns, such as “Title”, “Ingredients” and “Method”."
)
_Relabel = Callable[[list[str], list[str]], list[tuple[str, str]]]
# Apps that export a row a recipe. Each is known by its header, and has its own ways to undo.
_APPS: list[tuple[Callable[[list[str]], bool], _Relabel]] = [
    (plan_to_eat.is_plan_to_eat, plan_to_eat.labelled_cells),
    (my_recipe_box.is_my_recipe_box, my_recipe_box.labelled_cells),
]


@dataclass
class _Run:
    """Rows that belong to one recipe."""

    rows: list[SheetRow] = field(default_factory=list)
    methods: set[str] = field(default_factory=set)

    def add(self, *rows: SheetRow) -> None:
        self.rows += rows
        self.methods.update(text for row in rows for text in row.filled("method"))

    @property
    def is_one_whole_row(self) -> bool:
        return len(self.rows) == 1 and self.rows[0].has_a_whole_list


def sheet_entries(sheets: list[Sheet]) -> Iterator[FileEntry]:
    filled = [(sheet, table_in(sheet)) for sheet in sheets if any(map(any, sheet.rows))]
    if not any(table and "ingredients" in table.fields for _, table in filled):
        raise Unreadable(_not_recipes(filled[0][0]) if filled else f"The spreadsheet is empty. {_NEEDED}")
    if not any(table and table.rows for _, table in filled):
        raise Unreadable("The spreadsheet has no recipes below the names of its columns.")
    runs: list[_Run] = []
    for sheet, table in filled:
        if table is None:
            yield FileEntry.failed(f"The sheet “{sheet.name}”", _not_recipes(sheet))
        elif relabel := next((relabel for matches, relabel in _APPS if matches(table.header)), None):
            for number, texts in table.rows:
                header, cells = map(list, zip(*relabel(table.header, texts), strict=True))
                yield _entry([SheetRow(number, Table(header, []), cells)])
        else:
            runs += _runs(table)
    yield from (_entry(run.rows) for run in _gathered(runs))


def _runs(table: Table) -> list[_Run]:
    """A row with no title, or the same one, goes on from the row above."""
    runs: list[_Run] = []
    for number, texts in table.rows:
        row = SheetRow(number, table, texts)
        if not runs or (row.title and _starts_another(row, runs[-1])):
            runs.append(_Run())
        runs[-1].add(row)
    return runs


def _starts_another(row: SheetRow, run: _Run) -> bool:
    if row.title_key != run.rows[0].title_key:
        return True
    return run.is_one_whole_row and row.has_a_whole_list


def _gathered(runs: list[_Run]) -> list[_Run]:
    """One recipe's rows may lie apart, in a sheet that is sorted by ingredient or on two sheets."""
    latest: dict[str, _Run] = {}
    kept = []
    for run in runs:
        title = run.rows[0].title_key
        if title and title in latest and not _are_two_recipes(latest[title], run):
            latest[title].add(*run.rows)
        else:
            latest[title] = run
            kept.append(run)
    return kept


def _are_two_recipes(one: _Run, other: _Run) -> bool:
    have_their_own_methods = bool(one.methods and other.methods) and one.methods != other.methods
    return have_their_own_methods or (one.is_one_whole_row and other.is_one_whole_row)


def _entry(rows: list[SheetRow]) -> FileEntry:
    return FileEntry(rows[0].title or f"Row {rows[0].number}", partial(read_rows, rows))


def _not_recipes(sheet: Sheet) -> str:
    widest = max(list(filter(any, sheet.rows))[:5], key=lambda row: sum(map(bool, row)))
    found = ", ".join(f"“{cell[:30]}”" for cell in list(filter(None, widest))[:8])
    return f"{_NEEDED} This one has {found}."
