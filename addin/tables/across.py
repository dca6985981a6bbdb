"""Data laid out in rows: one row for x, one for y, and a column for each period."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from slopewise.addin.tables.area import Area
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.grid import Formula, Grid
from slopewise.addin.tables.marks import MarkedGrid, is_value
from slopewise.addin.tables.table import Table
from slopewise.core.cells import fold
from slopewise.core.limits import MAX_TERMS


def runs_across(table: Table, names: Sequence[str]) -> bool:
    """Whether the names are those of rows or, with none, the table is too wide to fit the usual way."""
    width, sheet = len(table.numeric), table.sheet
    if width < 3 or table.height > MAX_TERMS + 1:
        return False
    labels = list(takewhile(lambda column: column not in table.numeric, table.columns))
    if names:
        # A header or a letter is a column, unless that leaves too few rows to fit.
        are_columns = all(map(Headings(table).matching, names))
        if are_columns and table.height > 2:
            return False
        row_names = {
            name for row in table.area.rows for name in (*sheet.words(labels, row), str(row), f"row {row}")
        }
        are_rows = row_names.issuperset(map(fold, names))
        if are_rows or are_columns:
            return are_rows
    has_periods = bool(table.header) and all(is_value(sheet.row(list(table.numeric), table.header[-1])))
    if has_periods or not table.header:
        return width > table.height and table.height + has_periods > 1
    return bool(labels) and table.height > 1 and width >= 2 * table.height


def turned(sheet: MarkedGrid, area: Area) -> MarkedGrid:
    """These cells with rows for columns."""
    grid = sheet.grid
    rows = [sheet.cells(column, area.top, area.bottom) for column in area.columns]
    formulas: defaultdict[int, dict[int, Formula]] = defaultdict(dict)
    for column in area.columns:
        for row, formula in grid.formulas.get(column, {}).items():
            formulas[row][column] = formula
    flipped = Grid.from_rows(
        rows,
        top=area.left,
        left=area.top,
        workbook=grid.workbook,
        sheet=grid.sheet,
        hidden_rows=grid.hidden_columns,
        hidden_columns=grid.hidden_rows,
        merged=[each.flipped() for each in grid.merged],
        formulas=dict(formulas),
        likely_decimal=grid.likely_decimal,
        notes=(
            *grid.notes,
            "The data runs across the sheet, so row numbers here count columns: 3 is column C.",
        ),
    )
    return MarkedGrid(flipped, across=True)


def turned_selection(sheet: MarkedGrid, areas: Sequence[Area]) -> MarkedGrid | None:
    """The turned sheet, if the user has Ctrl-selected rows that do not touch."""
    if len(areas) < 2 or len({(area.left, area.right) for area in areas}) > 1:
        return None
    if len(areas[0].columns) <= sum(len(area.rows) for area in areas):
        return None
    inside = replace(Area.around(areas), left=1).overlap(sheet.area)
    return turned(sheet, inside) if inside else None
