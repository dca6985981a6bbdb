"""Finding a table's header among the titles and notes above its first numbers."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from slopewise.addin.tables.marks import (
    BLANK,
    DATE,
    NUMBER,
    PLACEHOLDER,
    TEXT,
    MarkedGrid,
    Mask,
    holds_numbers,
    is_value,
)
from slopewise.addin.tables.table import Table
from slopewise.core.totals import NotData

_YEAR = re.compile(r"(?:19|20)\d\d")
_THOUSANDS = re.compile(r"\(?[$€£'] ?000\)?|\(000\)")
_ROWS_COMPARED = 30
_ROWS_SEARCHED = 200
_MOST_BLANK_ROWS = 3
_MOST_HEADER_ROWS = 3


def find_header(
    sheet: MarkedGrid, columns: Sequence[int], numeric: Mask, first: int, floor: int
) -> int | None:
    """The nearest row above `first`, and not above `floor`, that has words over the columns of numbers."""
    blank_rows, last_resort = 0, None
    for row in range(first - 1, max(floor, first - _ROWS_SEARCHED) - 1, -1):
        marks = sheet.row(columns, row)
        filled = marks != BLANK
        blank_rows += not filled.any()
        if blank_rows > _MOST_BLANK_ROWS:
            break
        if is_value(marks).any():
            break
        if _is_title(filled):
            if row == first - 1 and len(columns) == 2 and numeric[0] and marks[0] == TEXT:
                last_resort = row
            continue
        if (marks[numeric] >= TEXT).any():
            return row
        if (marks[numeric] == PLACEHOLDER).all() and len(set(sheet.words(columns, row))) == len(columns):
            last_resort = row
    return last_resort


def header_rows(sheet: MarkedGrid, columns: Sequence[int], lowest: int, floor: int) -> tuple[int, ...]:
    """`lowest`, and the rows just above it that group or complete its names."""
    top = lowest
    while top > floor and lowest - top + 1 < _MOST_HEADER_ROWS:
        marks = sheet.row(columns, top - 1)
        filled = marks != BLANK
        is_caption = any(word.endswith(":") or word.startswith("#") for word in sheet.words(columns, top - 1))
        if not filled.any() or is_caption or len(columns) == 1:
            break
        names = [word for word in sheet.words(columns, top) if word]
        # A lone word at the left is a title, unless the names below need it to tell them apart.
        if _is_title(filled) and len(set(names)) == len(names) and sheet.row(columns, top)[0] != BLANK:
            break
        if is_value(marks).any() and not all(
            map(_is_period, marks[filled], np.compress(filled, sheet.words(columns, top - 1)))
        ):
            break
        top -= 1
    return tuple(range(top, lowest + 1))


def heads_with_numbers(sheet: MarkedGrid, columns: Sequence[int], row: int, above: int | None = None) -> bool:
    """Whether a row that holds values is a header all the same, being unlike the rows below it.

    `above` is a row of words over it. If that names every column, only units or periods can add to it.
    """
    marks, below = sheet.row(columns, row), sheet.block(columns, row + 1, row + _ROWS_COMPARED)
    valued = is_value(marks)
    if not is_value(below[:, :1]).any():
        return False
    words = np.compress(valued, sheet.words(columns, row)).tolist()
    is_named = above is not None and bool(sheet.row(columns, above)[valued].all())
    if all(map(_THOUSANDS.fullmatch, words)):
        return True
    if not is_named and ((marks >= TEXT) & is_value(below[:, 0]) & holds_numbers(below)).any():
        return True
    if (marks[valued] == DATE).all():
        return bool((below[valued, 0] == NUMBER).all()) and (len(words) > 1 or not is_named)
    if not all(map(_YEAR.fullmatch, words)) or not (_in_step(words) or (not is_named and TEXT in marks)):
        return False
    rows = range(row + 1, row + 1 + below.shape[1])
    under = (sheet.number(at, column) for column in np.compress(valued, columns).tolist() for at in rows)
    return not any(1500 < number < 2500 for number in under)


def tells_names_apart(sheet: MarkedGrid, columns: Sequence[int], row: int) -> bool:
    """Whether a row's values are periods over a repeated name, as in 2023 and 2024 over Sales and Sales."""
    valued = np.compress(is_value(sheet.row(columns, row)), columns).tolist()
    names = sheet.words(valued, row + 1)
    return (
        len(set(names)) < len(names)
        and bool((sheet.row(valued, row + 1) >= TEXT).all())
        and all(map(_is_period, sheet.row(valued, row), sheet.words(valued, row)))
    )


def doubtful_header(table: Table) -> dict[int, NotData]:
    """A first row that numbers the columns, or is years in step where there is no header."""
    words = [word for word in table.sheet.words(table.columns, table.first) if word]
    counted = [str(at + 1) for at in range(len(words))]
    is_numbering = len(words) > 2 and words == counted
    if is_numbering and min(table.columns) not in table.numeric:
        return {table.first: NotData("part of the header", "it numbers the columns", True)}
    if words == [f"({word})" for word in counted]:
        return {table.first: NotData("part of the header", "it numbers the columns", False)}
    years = [column for column in table.numeric if _YEAR.fullmatch(table.sheet.text(table.first, column))]
    rows = range(table.first + 1, min(table.last, table.first + _ROWS_COMPARED) + 1)
    if (
        not table.header
        and (len(years) > 2 or _in_step([table.sheet.text(table.first, column) for column in years]))
        and not all(1800 < table.sheet.number(row, column) < 2100 for row in rows for column in years)
    ):
        return {table.first: NotData("a header", "it holds years, and the rows below do not", False)}
    return {}


def _is_title(filled: Mask) -> bool:
    return len(filled) > 1 and not filled[1:].any()


def _is_period(mark: int, word: str) -> bool:
    return mark == DATE or bool(_YEAR.fullmatch(word))


def _in_step(years: Sequence[str]) -> bool:
    return {int(later) - int(earlier) for earlier, later in pairwise(years)} in ({1}, {-1}, {5}, {10})
