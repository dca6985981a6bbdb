"""What a table's own labels and empty rows say about each row. No other column has a say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from slopewise.addin.tables.marks import BLANK, DATE, SUMMARY, TEXT, Mask, holds_numbers, is_value, rows_with
from slopewise.addin.tables.periods import read_periods
from slopewise.addin.tables.table import Table
from slopewise.core.arrays import Indices
from slopewise.core.cells import fold
from slopewise.core.cells.dates import MONTHS
from slopewise.core.totals import ANOTHER_KIND, Clues, NotData, says_no_more, without_grades

_MOST_ODD_SHARE = 0.5
_MOST_OUTSIDE, _SERIES_ROWS = 3, 4
_PATTERN_ROWS, _MOST_LAST_ROWS, _MOST_FORMS = 100, 8, 2
_WORDS, _DIGITS = re.compile(r"\D*[^\d ]"), re.compile(r"\d+")


class RowLabels(NamedTuple):
    clues: Clues
    doubts: dict[int, NotData]
    """By row number: rows that break a run of periods."""
    column: int | None
    """The one that names the rows."""


def read_labels(table: Table, chosen: Sequence[int]) -> RowLabels:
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
    names = _names(table, columns, (marks == SUMMARY) & valued, np.flatnonzero(valued))
    odd = np.zeros_like(valued)
    for place in own:
        is_stray = (marks[place] >= TEXT) & holds_numbers(marks[[place]])[0]
        odd |= valued & ((marks[place] == BLANK) | is_stray) if is_words[place] or place == own[0] else False
    in_series = set[int]()
    if own and is_words[own[0]] and columns[own[0]] not in chosen:
        labels, is_text = sheet.cells(columns[own[0]], table.first, table.last), marks[own[0]] >= TEXT
        rows = np.flatnonzero(valued & is_text).tolist()
        odd[_of_another_form(labels, rows)] = True
        in_series = _in_series(labels, rows)
        if names and len({labels[at] for at in rows}) == len(rows):
            # A row with a name of its own may have Total in its job title or its description.
            is_other = marks[own[0]] == TEXT
            names = {
                at: name for at, name in names.items() if odd[at] or not is_other[at] or says_no_more(name)
            }
    if odd.sum() > _MOST_ODD_SHARE * valued.sum():
        odd[:] = False
    is_gap = ~rows_with(is_value(table.body)) & (np.count_nonzero(table.body, axis=0) <= 1)
    after_gap = valued[1:] & is_gap[:-1]
    clues = Clues(names, set(np.flatnonzero(odd).tolist()), set((np.flatnonzero(after_gap) + 1).tolist()))
    return _with_doubts(table, [columns[place] for place in own], valued, clues._replace(in_series=in_series))


def _with_doubts(table: Table, own: list[int], valued: Mask, clues: Clues) -> RowLabels:
    rows, doubts = np.flatnonzero(valued), dict[int, NotData]()
    timelines = [each for column in own if (each := read_periods(table, column, rows))]
    for periods in timelines:
        verdict = NotData(ANOTHER_KIND, f"the other rows are plain {periods.usual}", False)
        doubts |= {table.first + at: verdict for at in periods.breaks}
        clues = clues._replace(odd_labels=clues.odd_labels | periods.breaks)
    clues = clues._replace(is_newest_first=any(each.is_newest_first for each in timelines))
    return RowLabels(clues, doubts, own[0] if own else None)


def _names(table: Table, columns: Sequence[int], is_named: Mask, rows: Indices) -> dict[int, str]:
    """The leftmost label of each row that may name a total."""
    names: dict[int, str] = {}
    for column, named in zip(columns[::-1], is_named[::-1], strict=True):
        if named.any():
            cells = table.sheet.cells(column, table.first, table.last)
            found = {at: cells[at].strip() for at in np.flatnonzero(named).tolist()}
            names |= without_grades(found, cells, rows[[0, -1]])
    return names


def _in_series(labels: Sequence[str], rows: list[int]) -> set[int]:
    """The first rows and the last rows, where they are months or codes of one form."""
    found = set[int]()
    for run in (rows[:_SERIES_ROWS], rows[-_SERIES_ROWS:]):
        forms = {_form(labels[at]) for at in run}
        if len(forms) == 1 and all(form == "month" or "9" in form for form in forms):
            found.update(run)
    return found


def _of_another_form(labels: Sequence[str], rows: list[int]) -> list[int]:
    """A few last rows whose labels break the pattern, as words do under codes or months."""
    rows = rows[-_PATTERN_ROWS:]
    forms = [_form(labels[at]) for at in rows]
    for stop in range(max(len(rows) // 2 + 1, len(rows) - _MOST_LAST_ROWS), len(rows)):
        if len(usual := set(forms[:stop])) <= _MOST_FORMS and usual.isdisjoint(forms[stop:]):
            return rows[stop:]
    return []


def _form(label: str) -> str:
    """Store 12 and Week 3 have one form, and Q1 has another."""
    return "month" if fold(label) in MONTHS else _DIGITS.sub("9", _WORDS.sub("a", label.strip()))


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
