"""Reading a table's columns under the cell rules."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from slopewise.addin.tables.area import Area
from slopewise.addin.tables.columns import Heading
from slopewise.addin.tables.grid import NO_RESULT
from slopewise.addin.tables.marks import BLANK, TEXT, Mask, holds_numbers
from slopewise.addin.tables.table import Table
from slopewise.addin.tables.units import is_date_format, with_format
from slopewise.core.cells import Column, RowNumbers, Spelling, decimal_evidence, read_column
from slopewise.core.cells.dates import DAYS_1900_TO_1904
from slopewise.core.errors import AmbiguityError, CellError
from slopewise.core.options import Options

_EVIDENCE_ROWS = 200


class TableValues:
    def __init__(self, table: Table, options: Options) -> None:
        self._table = table
        self._spelling = Spelling.of(options)._replace(likely_decimal=self._likely_decimal())
        self._whole: dict[Heading, Column] = {}
        self._kept: list[bool] | None = None
        self.rows: RowNumbers = range(table.first, table.last + 1)

    def _likely_decimal(self) -> Any:
        """What the table's columns prove, if they agree; otherwise what its file suggests."""
        table = self._table
        proved = {decimal_evidence(table.sample(each)[:_EVIDENCE_ROWS]) for each in table.numeric} - {None}
        return table.sheet.grid.likely_decimal if not proved else proved.pop() if len(proved) == 1 else None

    def readable(self, headings: Sequence[Heading]) -> list[Column]:
        """These columns over the whole body. If one is ambiguous, it is read as it most likely is."""
        columns = []
        for heading in headings:
            try:
                column = self._whole[heading] = self._read(heading)
            except AmbiguityError:
                # The fault may be in a row that is not used. If not, reading it again will say so.
                numbers = [self._table.sheet.number(row, heading.column) for row in self.rows]
                column = read_column(np.array(numbers), "")
            columns.append(column)
        return columns

    def keep(self, kept: Mask) -> None:
        """From now on, read only these rows of the body."""
        if not kept.all():
            self._kept, self._whole = kept.tolist(), {}
            self.rows = np.flatnonzero(kept) + self._table.first

    def cells(self, heading: Heading) -> Sequence[Any]:
        cells = self._table.cells(heading.column)
        return cells if self._kept is None else list(compress(cells, self._kept))

    def column(self, heading: Heading) -> Column:
        column = self._whole.get(heading) or self._read(heading)
        if NO_RESULT in column.levels or NO_RESULT in column.faults.values():
            row = int(self.rows[self.cells(heading).index(NO_RESULT)])
            cell = self._table.sheet.on_sheet(Area(row, heading.column, row, heading.column))
            raise CellError(
                f"{cell} holds a formula with no stored result: the program that wrote the file did not "
                "calculate it. Open the file in Excel, save it, and try again."
            )
        return column

    def _read(self, heading: Heading) -> Column:
        grid, cells = self._table.sheet.grid, self.cells(heading)
        code = grid.formats.get(heading.column, "")
        if grid.date1904 and is_date_format(code):
            cells = [cell + DAYS_1900_TO_1904 if isinstance(cell, float) else cell for cell in cells]
        return with_format(read_column(cells, heading.name, self.rows, self._spelling), code)


def refuse_extra_fields(table: Table) -> None:
    """A delimiter inside a number or a name, with no quotes around it, shifts the rest of its line."""
    sheet, model = table.sheet, table.header[-1] if table.header else table.first

    def fields(row: int) -> int:
        return sum(sheet.grid.cell(row, column) is not None for column in sheet.area.columns)

    if not sheet.grid.ragged or (last := fields(model)) == sheet.area.right:
        return
    extra = table.marks(last + 1)
    # A remark typed after a last column of numbers shifts nothing.
    is_remark = (extra >= TEXT) & holds_numbers(sheet.block([last], table.first, table.last))
    shifted = (extra != BLANK) & ~is_remark
    if shifted.any():
        row = table.first + int(shifted.argmax())
        raise AmbiguityError(
            f"Row {row} has {fields(row)} fields, but row {model} has {last}, so its values may be in the "
            'wrong columns. Put quotation marks around any value that holds the separator, such as "1,234", '
            "or give every column a header."
        )
