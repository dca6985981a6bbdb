"""Choosing the table that a request means, among those on one or more sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from slopewise.addin.tables.across import runs_across, turned, turned_selection
from slopewise.addin.tables.area import Area
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.finder import Finder
from slopewise.addin.tables.grid import Grid
from slopewise.addin.tables.marks import BLANK, NUMBER, TEXT, MarkedGrid, columns_with, rows_with
from slopewise.addin.tables.request import Request
from slopewise.addin.tables.roles import has_two_values, is_category
from slopewise.addin.tables.table import Table
from slopewise.core.cells import quote
from slopewise.core.data.names import listed
from slopewise.core.errors import AmbiguityError, NotEnoughDataError, ShapeError

_FEW_ROWS, _NOTE_ROWS = 3, 8
_OWN_HEADINGS = ({"The answer", "Can I trust it?"}, {"Set up a model", "The columns"})
_SUMMARY_TOP_ROWS = 100


class _Rank(NamedTuple):
    """How well a table suits a request, with the most telling first."""

    names_headed: int = 0
    names_found: int = 0
    has_x_and_y: bool = False
    is_not_output: bool = False
    rows: int = 0


def choose_table(grids: Iterable[Grid], request: Request) -> Table:
    """The one table that suits the request best, which may have two ends. Where several suit, ask."""
    best: list[Table] = []
    best_rank, is_empty, has_summary = _Rank(), True, False
    for grid in grids:
        if not request.is_selection and _is_summary(grid):
            has_summary = True
            continue
        sheet = MarkedGrid(grid)
        is_empty &= not sheet.marks.any()
        for table in _candidates(sheet, request):
            rank = _rank(table, request)
            if rank > best_rank:
                best, best_rank = [], rank
            if rank == best_rank:
                best.append(table)
    if not best and has_summary:
        raise NotEnoughDataError("Slopewise made this sheet. Use the sheet that holds its data.")
    if not best:
        raise _nothing_found(request, is_empty)
    # If none suits, the message on what the largest lacks helps more than a list of tables.
    suits = best_rank.has_x_and_y and best_rank.names_found == len(request.names)
    if suits and len(best) > 1 and not all(_may_continue(best[0], each) for each in best):
        raise _several(best)
    table = best[0] if suits else max(best, key=lambda each: each.height)
    if table.wider and request.y and not request.x and not request.areas:
        raise AmbiguityError(
            f"The table may be {table.address}, or {table.wider.address} with an empty column in it. "
            "Say which by selecting it or with --range, or name the predictors with --x."
        )
    return table


def _may_continue(table: Table, other: Table) -> bool:
    return other.sheet is table.sheet and other.last <= (table.possible_last or 0)


def _is_summary(grid: Grid) -> bool:
    """Our own sheets repeat the data, and are full of small tables besides."""
    tops = (set(column[:_SUMMARY_TOP_ROWS]) for column in grid.columns[:2])
    return any(headings <= top for top in tops for headings in _OWN_HEADINGS)


def _candidates(sheet: MarkedGrid, request: Request) -> list[Table]:
    if not sheet.marks.size:
        return []
    if request.is_selection:
        if turned_sheet := turned_selection(sheet, request.areas):
            return _selected(turned_sheet, [area.flipped() for area in request.areas], settled=True)
        tables = _selected(sheet, request.areas, settled=request.is_settled)
    else:
        tables = []
        for table in Finder(sheet).tables():
            if request.areas and table.height > 1 and table.area.overlap(request.areas[0]):
                return _readings(table, request)
            tables.append(table)
        tables = tables or _of_text(sheet, sheet.area.columns, sheet.area.rows)
    return [each for table in tables for each in _readings(table, request)]


def _selected(sheet: MarkedGrid, areas: Sequence[Area], *, settled: bool) -> list[Table]:
    """The tables in a block, or in columns that do not touch."""
    inside = [part for area in areas if (part := area.overlap(sheet.area))]
    if not inside:
        return []
    if len({area.rows for area in inside}) > 1:
        ranges = listed([str(sheet.on_sheet(area)) for area in areas])
        raise ShapeError(f"The ranges {ranges} do not line up. Select the same rows in each column.")
    rows, columns = inside[0].rows, list(dict.fromkeys(column for area in inside for column in area.columns))
    columns = list(compress(columns, columns_with(sheet.block(columns, sheet.area.top, rows[-1]))))
    if not columns:
        return []
    return list(Finder(sheet, rows, settled=settled).tables(columns)) or _of_text(sheet, columns, rows)


def _of_text(sheet: MarkedGrid, columns: Sequence[int], rows: range) -> list[Table]:
    """The finder goes by numbers, and a yes/no outcome with only categories beside it has none."""
    filled = sheet.block(columns, rows[0], rows[-1]) != BLANK
    columns = tuple(compress(columns, columns_with(filled)))
    header = rows[int(filled.sum(axis=0).argmax())]
    last = rows[int(np.flatnonzero(rows_with(filled)).max(initial=0))]
    table = Table(sheet, columns, (header,), header + 1, last)
    return [table] if len(columns) > 1 and any(has_two_values(table, each) for each in columns) else []


def _readings(table: Table, request: Request) -> list[Table]:
    if table.wider and _found(table, request) < _found(table.wider, request) == len(request.names):
        return [replace(table.wider, is_output=table.is_output)]
    if runs_across(table, request.names):
        tables = Finder(turned(table.sheet, _with_words_below(table)), settled=request.is_settled).tables()
        return [replace(each, is_output=table.is_output) for each in tables]
    return [_under_named_header(table, request)]


def _under_named_header(table: Table, request: Request) -> Table:
    """A download may have rows of codes, units and notes between the names and the numbers."""
    if table.header and _found(table, request) < len(request.names):
        sheet, top = table.sheet, table.header[0]
        above = range(top - 1, max(sheet.area.top, top - _NOTE_ROWS) - 1, -1)
        for row in above:
            # Past an empty row or a number, the names are another table's.
            if not (marks := sheet.row(table.columns, row)).any() or NUMBER in marks:
                break
            if _found(named := replace(table, header=(row,)), request) == len(request.names):
                return named
    return table


def _with_words_below(table: Table) -> Area:
    """Under data that runs across, a row of words is one more variable, such as Actual or Forecast."""
    below = table.sheet.block(list(table.numeric), table.last + 1, table.last + _FEW_ROWS)
    is_words = np.count_nonzero(below >= TEXT, axis=0) > 1
    return replace(table.area, bottom=table.last + int(is_words.cumprod().sum()))


def _found(table: Table, request: Request) -> int:
    headings = Headings(table)
    return sum(bool(headings.matching(name)) for name in request.names)


def _rank(table: Table, request: Request) -> _Rank:
    if table.height < 2:
        return _Rank()
    headed = sum(map(bool, map(Headings(table).headed, request.names)))
    has_pair = len(table.numeric) > 1 or any(is_category(table, column) for column in table.columns)
    return _Rank(headed, _found(table, request), has_pair, not table.is_output, min(table.height, _FEW_ROWS))


def _several(tables: list[Table]) -> AmbiguityError:
    sheets = list(dict.fromkeys(table.sheet.grid.sheet for table in tables))
    if len(sheets) > 1:
        places = [f"{table.address} on {quote(table.sheet.grid.sheet)}" for table in tables]
        mend = f"Choose one with --sheet{' and --range' if len(tables) > len(sheets) else ''}"
        example = f"--sheet {quote(sheets[0])}"
    else:
        places = [table.address for table in tables]
        mend, example = "Select one, or give its range", f"--range {places[0]}"
    return AmbiguityError(f"There are {len(tables)} tables: {listed(places)}. {mend}, such as {example}.")


def two_ends(table: Table, last: int) -> AmbiguityError:
    return AmbiguityError(
        f"The table may end at row {table.last}, or run on to row {last}. Say which by "
        f"selecting it, or with --range {table.address} or --range {replace(table, last=last).address}."
    )


def _nothing_found(request: Request, is_empty: bool) -> NotEnoughDataError:
    if is_empty:
        return NotEnoughDataError("There is no data: every cell is empty. Check the file and the sheet.")
    place = listed(list(map(str, request.areas))) if request.is_selection else "the sheet"
    return NotEnoughDataError(
        f"There are no numbers in {place}. Under its header, a table needs rows with an x and a y. "
        "In a text file, separate them with commas, semicolons or tabs."
    )


def regrown(table: Table, request: Request) -> Request:
    """A request for the same table that takes in new rows, unless the user chose only part of it."""
    left = min(table.numeric or table.columns)
    corner = Area(table.top, left, table.top, left)
    anchored = replace(request, areas=(table.sheet.on_sheet(corner),))
    if not request.is_selection:
        return anchored
    if not table.sheet.across:
        try:
            found = [each for each in _candidates(table.sheet, anchored) if not each.possible_last]
        except AmbiguityError:
            return request
        if [(each.first, each.last) for each in found] == [(table.first, table.last)]:
            mine, theirs = Headings(table), Headings(found[0])
            if all(mine.matching(name) == theirs.matching(name) for name in request.names):
                return anchored
    return request
