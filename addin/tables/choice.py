"""Choosing the table that a request means, among those on one or more sheets."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from slopewise.addin.tables.across import runs_across, turned, turned_selection
from slopewise.addin.tables.area import Area
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.finder import Finder
from slopewise.addin.tables.grid import Grid
from slopewise.addin.tables.marks import BLANK, MarkedGrid, columns_with, rows_with
from slopewise.addin.tables.request import Request
from slopewise.addin.tables.roles import has_two_values, is_category
from slopewise.addin.tables.table import Table
from slopewise.core.cells import quote
from slopewise.core.data.names import listed
from slopewise.core.errors import AmbiguityError, NotEnoughDataError, ShapeError

_FEW_ROWS = 3
# Any table with an x and a y ranks above regression output.
_LOOKS_LIKE_DATA = 2
_OWN_HEADINGS = ({"The answer", "Can I trust it?"}, {"Set up a model", "The columns"})
_SUMMARY_TOP_ROWS = 100


def choose_table(grids: Iterable[Grid], request: Request) -> Table:
    """The one table that suits the request best. Where several suit it equally, ask."""
    best: list[Table] = []
    best_rank, is_empty, has_summary = (-1, -1, -1), True, False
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
    if len(best) > 1 and _suits(best[0], request):
        if all(each.sheet is best[0].sheet and each.last <= (best[0].possible_last or 0) for each in best):
            _refuse_second_readings(best[0], request)
        raise _several(best)
    table = max(best, key=lambda each: each.height)
    _refuse_second_readings(table, request)
    return table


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
                tables = [table]
                break
            tables.append(table)
    return [each for table in tables for each in _readings(table, request)] or _of_text(sheet, request)


def _of_text(sheet: MarkedGrid, request: Request) -> list[Table]:
    """The finder goes by numbers, and a yes/no outcome with only categories beside it has none."""
    areas = request.areas if request.is_selection else (sheet.area,)
    inside = [part for area in areas if (part := area.overlap(sheet.area))]
    if not inside:
        return []
    rows, spanned = inside[0].rows, sorted({column for area in inside for column in area.columns})
    filled = sheet.block(spanned, rows[0], rows[-1]) != BLANK
    columns = tuple(compress(spanned, columns_with(filled)))
    header = rows[int(filled.sum(axis=0).argmax())]
    last = rows[int(np.flatnonzero(rows_with(filled)).max(initial=0))]
    table = Table(sheet, columns, (header,), header + 1, last)
    is_data = len(columns) > 1 and any(has_two_values(table, each) for each in columns)
    return [table] * is_data


def _readings(table: Table, request: Request) -> list[Table]:
    if table.wider and _found(table, request) < _found(table.wider, request) == len(request.names):
        return [table.wider]
    if runs_across(table, request.names):
        return list(Finder(turned(table.sheet, table.area), settled=request.is_settled).tables())
    return [table]


def _selected(sheet: MarkedGrid, areas: Sequence[Area], *, settled: bool) -> list[Table]:
    """The tables in a block, or in columns that do not touch."""
    inside = [part for area in areas if (part := area.overlap(sheet.area))]
    if not inside:
        return []
    if len({(area.top, area.bottom) for area in inside}) > 1:
        ranges = listed([str(sheet.on_sheet(area)) for area in areas])
        raise ShapeError(f"The ranges {ranges} do not line up. Select the same rows in each column.")
    columns = list(dict.fromkeys(column for area in inside for column in area.columns))
    filled = columns_with(sheet.block(columns, sheet.area.top, inside[0].bottom))
    columns = [column for column, is_filled in zip(columns, filled, strict=True) if is_filled]
    return list(Finder(sheet, inside[0].rows, settled=settled).tables(columns)) if columns else []


def _found(table: Table, request: Request) -> int:
    headings = Headings(table)
    return sum(bool(headings.matching(name)) for name in request.names)


def _rank(table: Table, request: Request) -> tuple[int, int, int]:
    """Names found as headers count most, then names found at all, then looking like data to fit."""
    headings = Headings(table)
    headed = sum(bool(headings.headed(name)) for name in request.names)
    if table.height < 2:
        return 0, 0, 0
    has_pair = len(table.numeric) > 1 or any(is_category(table, column) for column in table.columns)
    looks = 1 + has_pair + (has_pair and table.height >= _FEW_ROWS)
    return (
        headed,
        _found(table, request),
        looks if table.is_output else _LOOKS_LIKE_DATA * (looks > 1) + looks,
    )


def _suits(table: Table, request: Request) -> bool:
    """If it does not, the message on what it lacks helps more than a list of tables."""
    return _found(table, request) == len(request.names) and _rank(table, request)[2] > 1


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


def _refuse_second_readings(table: Table, request: Request) -> None:
    if last := table.possible_last:
        raise AmbiguityError(
            f"The table may end at row {table.last}, or run on to row {last}. Say which by "
            f"selecting it, or with --range {table.address} or --range {table.address_to(last)}."
        )
    if table.wider and request.y and not request.x and not request.areas:
        raise AmbiguityError(
            f"The table may be {table.address}, or {table.wider.address} with an empty column in it. "
            "Say which by selecting it or with --range, or name the predictors with --x."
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
