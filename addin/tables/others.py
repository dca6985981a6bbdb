"""The columns that are not fitted. They may still date the rows, name their units, or change the answer."""

from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile

from slopewise.addin.tables.columns import Heading, Headings
from slopewise.addin.tables.marks import TEXT
from slopewise.addin.tables.roles import Roles
from slopewise.addin.tables.table import Table
from slopewise.addin.tables.values import TableValues
from slopewise.core.cells import Column
from slopewise.core.errors import InputError

# The leftmost columns, where dates and units stand, are read up to these limits.
_MOST_COLUMNS, _MOST_CELLS, _FEWEST_COLUMNS = 50, 500_000, 3
_LONG = 10_000


def readable(values: TableValues, heading: Heading) -> Column | None:
    """Nothing in a column that is not fitted may stop the fit."""
    with suppress(InputError):
        return values.column(heading)
    return None


def other_headings(table: Table, roles: Roles) -> list[Heading]:
    """The columns that are not fitted, also where a selection stops short of them."""

    def is_headed(column: int) -> bool:
        return column in table.sheet.area.columns and bool(table.sheet.text(table.header[-1], column))

    if table.header:
        first, last = min(table.columns), max(table.columns)
        beside = (*takewhile(is_headed, count(first - 1, -1)), *takewhile(is_headed, count(last + 1)))
        table = replace(table, columns=tuple(sorted({*range(first, last + 1), *beside})))
    fitted = {each.column for each in roles.fitted}
    return [each for each in Headings(table).all if each.column not in fitted]


def other_columns(table: Table, roles: Roles, values: TableValues) -> list[Column]:
    """Those with a header that are not hidden."""
    taken = {each.column for each in roles.clocks} | set(table.sheet.grid.hidden_columns)
    headings = [each for each in other_headings(table, roles) if each.column not in taken]
    most = min(_MOST_COLUMNS, max(_FEWEST_COLUMNS, _MOST_CELLS // len(values.rows)))
    headed = (each for each in headings[:most] if each.spellings or not table.header)
    found = (readable(values, each) for each in headed if not _is_long_identifier(table, each))
    # Lags cannot do without their periods, so a fault in those is reported.
    return [*map(values.column, roles.clocks), *filter(None, found)]


def _is_long_identifier(table: Table, heading: Heading) -> bool:
    """Words that never repeat neither group the rows nor explain them, and are the slowest cells to read."""
    if table.height < _LONG or (table.marks(heading.column) != TEXT).any():
        return False
    cells = table.cells(heading.column)
    return len(set(cells)) == len(cells)
