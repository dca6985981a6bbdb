"""A table's place on its sheet."""

from collections.abc import KeysView, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from slopewise.addin.tables.area import Area
from slopewise.addin.tables.marks import MarkedGrid, Marks, holds_numbers, rows_with

SAMPLE_ROWS = 1_000


@dataclass(frozen=True, eq=False)
class Table:
    sheet: MarkedGrid
    columns: tuple[int, ...]
    header: tuple[int, ...]
    """The rows that name the columns, from the top; none if the table has no header."""
    first: int
    last: int
    """`first` and `last` are the rows of its body."""
    possible_last: int | None = None
    """The last row under a second plausible reading, in which the block below is more of this table."""
    is_output: bool = False
    """It is the printed result of a regression."""
    wider: "Table | None" = None
    """This table and the one beside it, if their rows line up so well that they may be one."""

    @cached_property
    def top(self) -> int:
        """Its first row, which is not the header's if a selection skips the rows below that."""
        if not self.header or self.sheet.block(self.columns, self.header[-1] + 1, self.first - 1).any():
            return self.first
        return self.header[0]

    @property
    def area(self) -> Area:
        return Area(self.top, min(self.columns), self.last, max(self.columns))

    @property
    def address(self) -> str:
        return str(self.sheet.on_sheet(self.area))

    @cached_property
    def body(self) -> Marks:
        return self.sheet.block(self.columns, self.first, self.last)

    def marks(self, column: int) -> Marks:
        return self.sheet.block([column], self.first, self.last).ravel()

    def cells(self, column: int) -> Sequence[Any]:
        return self.sheet.cells(column, self.first, self.last)

    def sample(self, column: int) -> Sequence[Any]:
        """Enough of a column's first cells to tell what kind it is."""
        return self.sheet.cells(column, self.first, min(self.last, self.first + SAMPLE_ROWS))

    def column_area(self, column: int) -> Area:
        return self.sheet.on_sheet(Area(self.top, column, self.last, column))

    @cached_property
    def numeric(self) -> KeysView[int]:
        """The columns that hold numbers or dates."""
        return dict.fromkeys(np.compress(holds_numbers(self.body), self.columns).tolist()).keys()

    @cached_property
    def height(self) -> int:
        """How many rows of its body are not empty."""
        return int(np.count_nonzero(rows_with(self.body)))
