"""Sweeping a sheet from the top for its tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from slopewise.addin.tables.area import Area
from slopewise.addin.tables.foot import Foot
from slopewise.addin.tables.grid import ExcelTable
from slopewise.addin.tables.header import find_header, heads_with_numbers, stands_alone
from slopewise.addin.tables.marks import (
    BLANK,
    MarkedGrid,
    Mask,
    columns_with,
    holds_numbers,
    is_value,
    rows_with,
)
from slopewise.addin.tables.output import (
    TOOLPAK_WIDTH,
    is_linest_output,
    is_our_output,
    starts_toolpak_output,
)
from slopewise.addin.tables.table import Table
from slopewise.core.errors import AmbiguityError

_WINDOW_ROWS = 50
_MOST_BLOCKS = 300
_MOST_SPACER_COLUMNS = 2


class Finder:
    def __init__(self, sheet: MarkedGrid, rows: range | None = None, *, settled: bool = False) -> None:
        """Only `rows` can be a table's body. `settled` says that the user chose exactly these."""
        self._sheet, self._rows, self._settled = sheet, rows or sheet.area.rows, settled
        self._claimed: Mask = np.zeros(sheet.marks.shape, np.bool_)
        self._output_columns: set[int] = set()
        self._far_ends: dict[tuple[int, ...], int | None] = {}

    def tables(self, columns: Sequence[int] = ()) -> Iterator[Table]:
        """Every block of values, top first. With `columns`, each is as wide as those and no wider."""
        searched = np.array(columns or self._sheet.area.columns)
        top = self._rows.start
        free = is_value(self._sheet.block(searched.tolist(), top, self._rows[-1]))
        free_rows = rows_with(free)
        for _ in range(_MOST_BLOCKS):
            if not free_rows.any():
                return
            at = int(free_rows.argmax())
            span = tuple(columns) or self._span(top + at, int(searched[free[:, at].argmax()]))
            rows = slice(at, at + 1)
            if not self._is_heading(span, top + at):
                table = self._trace(span, top + at)
                table = table if columns else self._with_neighbours(table, top + at)
                span, rows = table.columns, slice(at, table.last + 1 - top)
                self._claim(table)
                yield replace(table, is_output=self._is_output(table))
            free[np.isin(searched, span), rows] = False
            free_rows[rows] = rows_with(free[:, rows])
        raise AmbiguityError(
            f"{self._sheet.grid.sheet or 'The file'} has more than {_MOST_BLOCKS} separate blocks of "
            "numbers. Say which cells to use: select them, or give --sheet and --range."
        )

    def _is_output(self, table: Table) -> bool:
        """The ToolPak's other tables stand under its first."""
        sheet, left = self._sheet, min(table.columns)
        if starts_toolpak_output(sheet, table.columns, table.first):
            self._output_columns.update(range(left, left + TOOLPAK_WIDTH))
        return (
            left in self._output_columns
            or is_linest_output(sheet, table.columns, table.first, table.last)
            or is_our_output(sheet, table.columns, table.header)
        )

    def _claim(self, table: Table) -> None:
        area = self._sheet.area
        places = [column - area.left for column in table.columns]
        self._claimed[places, table.top - area.top : table.last + 1 - area.top] = True

    def _unclaimed(self, first: int, last: int) -> Mask:
        """Which cells of these rows are filled and belong to no table yet."""
        area = self._sheet.area
        rows = slice(max(first, area.top) - area.top, last + 1 - area.top)
        return np.asarray((self._sheet.marks[:, rows] != BLANK) & ~self._claimed[:, rows])

    def _span(self, row: int, column: int) -> tuple[int, ...]:
        """The columns that touch this cell, looking at the row above it and the unbroken rows below."""
        left = self._sheet.area.left
        filled = self._unclaimed(row, row + _WINDOW_ROWS)
        above = columns_with(self._unclaimed(row - 1, row - 1))
        span = range(column - left, column - left + 1)
        while True:
            depth = _leading(rows_with(filled[span.start : span.stop]))
            wider = _run_around(above | columns_with(filled[:, :depth]), column - left)
            if wider == span:
                return tuple(left + place for place in span)
            span = wider

    def _numeric(self, columns: Sequence[int], row: int) -> Mask:
        marks = self._sheet.block(columns, row, min(row + _WINDOW_ROWS, self._rows[-1]))
        return holds_numbers(marks[:, : _leading(rows_with(is_value(marks)))])

    def _excel_table(self, columns: Sequence[int], row: int) -> ExcelTable | None:
        """The one that holds this row or starts just under it."""
        rows = Area(row, min(columns), row + 1, max(columns))
        return next((each for each in self._sheet.grid.excel_tables if each.area.overlap(rows)), None)

    def _header(self, columns: Sequence[int], seed: int) -> tuple[int, ...]:
        sheet, listed = self._sheet, self._excel_table(columns, seed)
        if listed and listed.has_header:
            return (listed.area.top,)
        start = seed
        if seed == self._rows.start:
            # A selection may start part of the way down a table.
            start -= _leading(rows_with(is_value(sheet.block(columns, sheet.area.top, seed - 1)))[::-1])
        return find_header(sheet, columns, self._numeric(columns, seed), start)

    def _is_heading(self, columns: Sequence[int], row: int) -> bool:
        """Whether the values in this row belong to the header or title of a table below."""
        if listed := self._excel_table(columns, row):
            return row < listed.area.top + listed.has_header
        sheet, header = self._sheet, self._header(columns, row)
        is_named = bool(header and sheet.row(columns, header[-1])[is_value(sheet.row(columns, row))].all())
        # With no names of its own, a row that stands over a row of periods is a title.
        is_title = not is_named and heads_with_numbers(sheet, columns, row + 1, is_named=True)
        return is_title or heads_with_numbers(sheet, columns, row, is_named)

    def _trace(self, columns: tuple[int, ...], seed: int) -> Table:
        """The table whose first values are in row `seed`."""
        sheet, header, first = self._sheet, self._header(columns, seed), seed
        if header:
            between = rows_with(sheet.block(columns, header[-1] + 1, seed - 1))
            first = max(self._rows.start, header[-1] + 1 + _leading(~between))
        elif stands_alone(sheet, columns, seed):
            return Table(sheet, columns, header, seed, seed)
        listed = self._excel_table(columns, seed)
        if listed and listed.has_totals and not self._settled:
            return Table(sheet, columns, header, first, min(listed.area.bottom, self._rows[-1]))
        foot = Foot(sheet, columns, self._numeric(columns, seed), header, range(seed, self._rows.stop))
        last, self._far_ends[columns] = foot.find(settled=self._settled, far_end=self._far_ends.get(columns))
        return Table(sheet, columns, header, first, last, self._far_ends[columns])

    def _with_neighbours(self, table: Table, seed: int) -> Table:
        """Take in the columns past an empty one, where they cannot be a table of their own."""
        for step in (1, -1):
            while side := self._neighbour(table, step):
                columns = tuple(sorted(table.columns + side.columns))
                halves = len(table.numeric) < 2 and len(side.numeric) < 2
                if not halves and not self._ends_with(side, table):
                    break
                if len(table.numeric) < 2 or len(side.columns) == 1 or not side.numeric:
                    table = self._trace(columns, seed)
                else:
                    table = replace(table, wider=replace(table, columns=columns))
                    break
        return table

    def _neighbour(self, table: Table, step: int) -> Table | None:
        """The next run of columns on one side that has other names in the same header row."""
        if not table.header:
            return None
        sheet, row = self._sheet, table.header[-1]
        named = self._unclaimed(row, row)[:, 0]
        edge = (max if step > 0 else min)(table.columns) - sheet.area.left
        for place in range(edge + step, edge + step * (_MOST_SPACER_COLUMNS + 2), step):
            if 0 <= place < len(named) and named[place]:
                run = {sheet.area.left + each for each in _run_around(named, place)}
                side = replace(table, columns=tuple(sorted(run.difference(table.columns))), wider=None)
                if side.body.any():
                    names = set(sheet.words(table.columns, row))
                    return side if names.isdisjoint(sheet.words(side.columns, row)) else None
        return None

    def _ends_with(self, side: Table, table: Table) -> bool:
        """The last rows may be totals or future periods, which leave some columns empty."""
        ends = rows_with(self._sheet.block(side.columns, table.last - table.height // 5, table.last + 1))
        return bool(ends.any()) and not self._sheet.block(side.columns, table.last + 1, table.last + 1).any()


def _leading(mask: Mask) -> int:
    """How many True values come before the first False."""
    return len(mask) if mask.all() else int(mask.argmin())


def _run_around(mask: Mask, place: int) -> range:
    return range(place - _leading(mask[:place][::-1]), place + 1 + _leading(mask[place + 1 :]))
