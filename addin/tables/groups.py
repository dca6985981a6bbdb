"""Values written once for a group of rows: merged cells, a pivot table's labels and ditto marks.

Any other blank stays blank, and no number is ever carried down but by a merge.
"""

import re
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from slopewise.addin.tables.marks import BLANK, DATE, SUMMARY, Mask, columns_with, is_value, rows_with
from slopewise.addin.tables.table import SAMPLE_ROWS, Table
from slopewise.core.cells import Kind, kind_of
from slopewise.core.totals import meaning_of

_DITTO = frozenset({'"', "''", "”", "〃", "ditto", "Ditto"})
_MOST_LABELLED_SHARE = 2 / 3


class Groups(NamedTuple):
    table: Table
    """With each such value on all of its rows."""
    filled: set[int]
    doubtful: set[int]
    """Columns whose blanks could mean "as above" or "none"."""


def fill_groups(table: Table) -> Groups:
    valued = rows_with(is_value(table.body))
    totals = np.zeros(table.body.shape, np.bool_)
    for place in np.flatnonzero(columns_with(table.body == SUMMARY)).tolist():
        cells, is_named = table.cells(table.columns[place]), table.body[place] == SUMMARY
        totals[place, is_named] = [meaning_of(cell) == "total" for cell in compress(cells, is_named)]
    plain = valued & ~rows_with(totals)
    repeats, doubtful = _merged(table), set()
    outer_starts = np.zeros_like(valued)
    for place, column in enumerate(table.columns):
        marks, is_text = table.body[place], column not in table.numeric
        if is_text and not _DITTO.isdisjoint(cells := table.cells(column)):
            repeats[column] = np.array([cell in _DITTO for cell in cells])
        elif column not in repeats and _written_once(table, column, ~totals[place], plain, outer_starts):
            is_outer = totals[place].sum() > 1 or _groups_inner_labels(table, place, plain)
            if is_text and is_outer:
                repeats[column] = (marks == BLANK) & valued
            elif is_text or is_outer:
                doubtful.add(column)
            outer_starts = marks != BLANK
    grid, filled = table.sheet.grid, {}
    for column, is_repeat in repeats.items():
        cells = list(grid.columns[column - grid.left])
        is_source = (table.marks(column) != BLANK) & ~is_repeat
        sources = np.maximum.accumulate(np.where(is_source, np.arange(len(valued)), 0))
        offset = table.first - grid.top
        for at, source in zip(np.flatnonzero(is_repeat).tolist(), sources[is_repeat].tolist(), strict=True):
            cells[offset + at] = cells[offset + source]
        filled[column] = cells
    return Groups(
        replace(table, sheet=table.sheet.with_columns(filled)) if filled else table, set(filled), doubtful
    )


def _merged(table: Table) -> dict[int, Mask]:
    """For each column that has any, the rows that a filled cell above is merged over."""
    covered: dict[int, Mask] = {}
    for area in table.sheet.grid.merged:
        starts_inside = area.left in table.columns and table.first <= area.top < min(area.bottom, table.last)
        if starts_inside and table.sheet.row([area.left], area.top).any():
            if area.left not in covered:
                covered[area.left] = np.zeros(table.last + 1 - table.first, np.bool_)
            covered[area.left][area.top + 1 - table.first : area.bottom + 1 - table.first] = True
    return covered


def _written_once(table: Table, column: int, is_label: Mask, valued: Mask, outer_starts: Mask) -> bool:
    """Labels start with the table, and none comes back within the same outer group, as a flag would."""
    filled = table.marks(column) != BLANK
    is_sparse = valued.any() and filled[valued].mean() <= _MOST_LABELLED_SHARE
    if not is_sparse or not filled[: int(valued.argmax()) + 1].any():
        return False
    labelled = filled & is_label
    outer = np.cumsum(outer_starts)[labelled].tolist()
    labels = list(zip(outer, compress(table.cells(column), labelled), strict=True))
    return 1 < len(labels) == len(set(labels))


def _groups_inner_labels(table: Table, place: int, valued: Mask) -> bool:
    """In a pivot layout the first full column stands to the right, and names each group's rows."""
    is_full = (table.body[:, valued] != BLANK).mean(axis=1) > _MOST_LABELLED_SHARE
    inner = int(is_full.argmax())
    if inner <= place or (table.columns[inner] in table.numeric and DATE not in table.body[inner]):
        return False
    rows = (np.flatnonzero(valued)[:SAMPLE_ROWS] + table.first).tolist()
    labels, outer = ([table.sheet.text(row, table.columns[at]) for row in rows] for at in (inner, place))
    # Beside days or months, a word now and then marks an event, unless they restart with it or it is a Q1.
    is_timeline = all(map(_is_period, labels)) and len(set(compress(labels, outer))) > 1
    return not is_timeline or all(map(_is_period, outer))


def _is_period(label: str) -> bool:
    """A blank passes too."""
    as_dates = (f"{label} 2000", f"{label} 1 Jan 2000")
    return bool(re.search(r"\d", label)) or Kind.DATE in map(kind_of, as_dates)
