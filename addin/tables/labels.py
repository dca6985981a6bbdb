"""What a table's own labels and empty rows say about each row. No other column has a say."""

from collections.abc import Sequence

import numpy as np

from slopewise.addin.tables.marks import BLANK, DATE, SUMMARY, TEXT, holds_numbers, is_value, rows_with
from slopewise.addin.tables.table import Table
from slopewise.core.totals import Clues

_MOST_ODD_SHARE = 0.5
_MOST_OUTSIDE = 3


def read_clues(table: Table, chosen: Sequence[int]) -> tuple[Clues, int | None]:
    """The clues, and the column that names the rows if there is one."""
    sheet = table.sheet
    valued = rows_with(is_value(sheet.block(chosen, table.first, table.last)))
    columns = [*_left_of(table, min(chosen)), *chosen]
    marks = sheet.block(columns, table.first, table.last)
    is_full = 2 * np.count_nonzero(marks[:, valued], axis=1) > np.count_nonzero(valued)
    is_words = ~holds_numbers(marks) | (marks == DATE).any(axis=1)
    own = [*np.flatnonzero(is_full & is_words), *np.flatnonzero(is_full & ~np.isin(columns, chosen))]
    if not own:
        # With no labels to the left, they may be to the right.
        right = [column for column in table.columns if column > max(chosen) and column not in table.numeric]
        columns, marks = columns + right[:1], sheet.block(columns + right[:1], table.first, table.last)
    names: dict[int, str] = {}
    for column, is_named in zip(columns[::-1], (marks[::-1] == SUMMARY) & valued, strict=True):
        cells = sheet.cells(column, table.first, table.last) if is_named.any() else ()
        names.update((at, cells[at].strip()) for at in np.flatnonzero(is_named).tolist())
    odd = np.zeros_like(valued)
    for place in own:
        is_stray = (marks[place] >= TEXT) & holds_numbers(marks[[place]])[0]
        odd |= valued & ((marks[place] == BLANK) | is_stray) if is_words[place] or place == own[0] else False
    if odd.sum() > _MOST_ODD_SHARE * valued.sum():
        odd[:] = False
    is_gap = ~rows_with(is_value(table.body)) & (np.count_nonzero(table.body, axis=0) <= 1)
    after_gap = valued[1:] & is_gap[:-1]
    clues = Clues(names, set(np.flatnonzero(odd).tolist()), set((np.flatnonzero(after_gap) + 1).tolist()))
    return clues, columns[own[0]] if own else None


def _left_of(table: Table, first_chosen: int) -> list[int]:
    """The columns that lead up to the chosen ones, even outside a selection, but not across another block."""
    sheet, columns = table.sheet, list[int]()
    for column in range(first_chosen - 1, max(sheet.area.left, min(table.columns) - _MOST_OUTSIDE) - 1, -1):
        marks = sheet.block([column], table.first, table.last)
        is_sparse = holds_numbers(marks)[0] and 2 * np.count_nonzero(marks) < table.height
        is_beside = is_sparse and (marks >= TEXT).any() and SUMMARY not in marks
        if is_beside or (not marks.any() and column < min(table.columns)):
            break
        columns.insert(0, column)
    # Of the columns of numbers, only the first can be the table's labels, as years or row numbers are.
    return [each for each in columns if each == columns[0] or each not in table.numeric]
