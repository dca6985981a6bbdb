"""Finding a table's header among the titles and notes above its first numbers."""

import re
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise

import numpy as np

from slopewise.addin.tables.columns import repeats_a_name
from slopewise.addin.tables.marks import (
    BLANK,
    DATE,
    NUMBER,
    PLACEHOLDER,
    TEXT,
    MarkedGrid,
    Marks,
    Mask,
    holds_numbers,
    is_value,
    rows_with,
)
from slopewise.addin.tables.table import Table
from slopewise.core.totals import NotData

_YEAR = re.compile(r"(?:19|20)\d\d")
_THOUSANDS = re.compile(r"\(?[$€£'] ?000\)?|\(000\)")
_ROWS_COMPARED = 30
_ROWS_SEARCHED = 200
_MOST_BLANK_ROWS = 3
_MOST_HEADER_ROWS = 3


def find_header(sheet: MarkedGrid, columns: Sequence[int], numeric: Mask, first: int) -> tuple[int, ...]:
    """The rows above `first` that name the columns."""
    lowest = _nearest_names(sheet, columns, numeric, first)
    if lowest is None:
        return ()
    top, highest = lowest, max(sheet.area.top, lowest + 1 - _MOST_HEADER_ROWS)
    while top > highest and _completes_names(sheet, columns, top - 1):
        top -= 1
    return tuple(range(top, lowest + 1))


def _nearest_names(sheet: MarkedGrid, columns: Sequence[int], numeric: Mask, first: int) -> int | None:
    """The nearest row that has words over the columns of numbers."""
    blank_rows, last_resort = 0, None
    for row in range(first - 1, max(sheet.area.top, first - _ROWS_SEARCHED) - 1, -1):
        marks = sheet.row(columns, row)
        blank_rows += not marks.any()
        if blank_rows > _MOST_BLANK_ROWS:
            break
        if is_value(marks).any():
            return row if heads_with_numbers(sheet, columns, row) else last_resort
        if is_title(marks):
            if row == first - 1 and len(columns) == 2 and numeric[0] and marks[0] == TEXT:
                last_resort = row
        elif (marks[numeric] >= TEXT).any():
            return row
        elif (marks[numeric] == PLACEHOLDER).all() and not repeats_a_name(sheet.words(columns, row)):
            last_resort = row
    return last_resort


def _completes_names(sheet: MarkedGrid, columns: Sequence[int], row: int) -> bool:
    """Whether a row groups or completes the names just under it."""
    marks = sheet.row(columns, row)
    is_caption = any(word.endswith(":") or word.startswith("#") for word in sheet.words(columns, row))
    if not marks.any() or is_caption:
        return False
    # Periods, or a lone word at the left, are a title unless the names cannot be told apart without them.
    is_needed = repeats_a_name(sheet.words(columns, row + 1))
    if is_value(marks).any():
        return is_needed and heads_with_numbers(sheet, columns, row, is_named=True)
    return is_needed or bool(marks[1:].any()) or sheet.row(columns, row + 1)[0] == BLANK


def heads_with_numbers(sheet: MarkedGrid, columns: Sequence[int], row: int, is_named: bool = False) -> bool:
    """Whether a row that holds values is a heading all the same, being unlike the next values below it.

    `is_named`: another row names its columns, so that only units or periods can add to that.
    """
    below = sheet.block(columns, row + 1, row + _ROWS_COMPARED)
    next_rows = np.flatnonzero(rows_with(is_value(below)))
    if not len(next_rows) or stands_alone(sheet, columns, row):
        return False
    marks, below = sheet.row(columns, row), below[:, next_rows[0] :]
    valued = is_value(marks)
    words = np.compress(valued, sheet.words(columns, row)).tolist()
    if all(map(_THOUSANDS.fullmatch, words)):
        return bool(words)
    if not is_named and ((marks >= TEXT) & is_value(below[:, 0]) & holds_numbers(below)).any():
        return True
    if (marks[valued] == DATE).all():
        return bool((below[valued, 0] == NUMBER).all()) and (len(words) > 1 or not is_named)
    if not all(map(_YEAR.fullmatch, words)):
        return False
    is_in_step = {int(later) - int(earlier) for earlier, later in pairwise(words)} in ({1}, {-1}, {5}, {10})
    is_over_names = (sheet.row(columns, row + 1)[valued] >= TEXT).all()
    is_likely = is_in_step or is_over_names or (TEXT in marks and not is_named)
    return is_likely and not any(1500 < number < 2500 for number in _numbers_under(sheet, columns, row))


def stands_alone(sheet: MarkedGrid, columns: Sequence[int], row: int) -> bool:
    """A lone value with none under it is part of a title, such as the date of a report."""
    return int(np.count_nonzero(is_value(sheet.block(columns, row, row + 1)))) == 1


def doubtful_header(table: Table) -> dict[int, NotData]:
    """A first row that numbers the columns or, where there is no header, holds only years."""
    sheet, first = table.sheet, table.first
    words = [word for word in sheet.words(table.columns, first) if word]
    counted = [str(at + 1) for at in range(len(words))]
    if len(words) > 2 and words == counted and min(table.columns) not in table.numeric:
        return {first: NotData("part of the header", "it numbers the columns", True)}
    if words == [f"({word})" for word in counted]:
        return {first: NotData("part of the header", "it numbers the columns", False)}
    years = [column for column in table.numeric if _YEAR.fullmatch(sheet.text(first, column))]
    if (
        not table.header
        and len(years) >= min(3, len(table.numeric))
        and not all(1800 < number < 2100 for number in _numbers_under(sheet, years, first))
    ):
        return {first: NotData("a header", "it holds years, and the rows below do not", False)}
    return {}


def is_title(marks: Marks) -> bool:
    """Whether a row fills no cell but its first."""
    return len(marks) > 1 and not marks[1:].any()


def _numbers_under(sheet: MarkedGrid, columns: Sequence[int], row: int) -> Iterator[float]:
    """Those under the row's own values."""
    rows = range(row + 1, min(row + _ROWS_COMPARED, sheet.area.bottom) + 1)
    valued = compress(columns, is_value(sheet.row(columns, row)))
    return (sheet.number(at, column) for column in valued for at in rows)
