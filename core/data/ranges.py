"""Ranges, lists, arrays and data frames become a data set: which way the data runs, and its header."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from slopewise.core.cells import (
    Cells,
    Column,
    Kind,
    Spelling,
    cell_text,
    kind_of,
    read_category,
    read_column,
)
from slopewise.core.data.dataset import Dataset, assemble
from slopewise.core.data.roles import dropped, unread
from slopewise.core.errors import (
    AmbiguityError,
    CellError,
    InputError,
    OptionError,
    ShapeError,
    error_name,
    is_error_code,
)
from slopewise.core.limits import check_size
from slopewise.core.options import Options
from slopewise.core.totals import NotData, alike, clues_in, find_totals, screen_for_totals

# Titles and notes may stand above the header in a whole-column reference, but not without end.
_HEADER_SEARCH_ROWS = 50
_DATA_KINDS = (Kind.NUMBER, Kind.DATE)


class Rectangle(NamedTuple):
    """A rectangle of cells: flat and row by row, or a two-dimensional array."""

    cells: Cells
    height: int
    width: int
    names: tuple[str, ...] = ()
    origin: tuple[int, int] = (1, 1)

    def series(self, across: bool) -> list[Cells]:
        """The columns, or the rows for data that runs across the sheet."""
        cells, width = self.cells, self.width
        if isinstance(cells, np.ndarray) and cells.ndim == 2:
            return list(cells if across else cells.T)
        if (self.height if across else width) == 1:
            return [cells]
        if across:
            return [cells[start : start + width] for start in range(0, len(cells), width or 1)]
        return [cells[start::width] for start in range(width)]


class Placed(NamedTuple):
    """A range's cells with its place on the sheet, so that messages name the sheet's own rows."""

    cells: Any
    first_row: int
    first_column: int


class RangeLayout(NamedTuple):
    """Where the data stood in its ranges, so that a result can line up with them."""

    across: bool
    length: int
    first: int
    """The position of the first row under the header; 0 where there is no header."""


class RangeData(NamedTuple):
    data: Dataset
    layout: RangeLayout


def as_rectangle(value: Any) -> Rectangle:
    if isinstance(value, np.ndarray):
        if type(value) is not np.ndarray:
            # A masked entry is missing, whatever number lies under the mask.
            value = np.array(value.tolist(), dtype=object) if np.ma.is_masked(value) else np.asarray(value)
        if value.ndim == 1:
            return Rectangle(value, len(value), 1)
        if value.ndim > 2:
            raise ShapeError(f"An array of {value.ndim} dimensions is not a table. Give rows and columns.")
        return Rectangle(value, *value.shape) if value.ndim else Rectangle(value[None], 1, 1)
    if isinstance(value, Placed):
        return as_rectangle(value.cells)._replace(origin=(value.first_row, value.first_column))
    if isinstance(value, (tuple, list)):
        return _rectangle_of_rows(value)
    if isinstance(value, Mapping) or hasattr(value, "columns"):
        return _rectangle_of_named_columns(
            [(cell_text(name), as_rectangle(cells)) for name, cells in value.items()]
        )
    if hasattr(value, "to_numpy"):
        name = cell_text(getattr(value, "name", None))
        return as_rectangle(value.to_numpy())._replace(names=(name,) if name else ())
    if isinstance(value, Iterable) and not isinstance(value, str | bytes):
        return _rectangle_of_rows(list(value))
    return Rectangle([value], 1, 1)


def _rectangle_of_rows(rows: Sequence[Any]) -> Rectangle:
    if not rows or not isinstance(rows[0], (tuple, list, np.ndarray)):
        return Rectangle(rows, len(rows), 1)
    width = len(rows[0])
    check_size(max(len(rows), width), min(len(rows), width))
    try:
        if width == 1:
            return Rectangle([cell for (cell,) in rows], len(rows), 1)
        if set(map(len, rows)) == {width}:
            return Rectangle(list(chain.from_iterable(rows)), len(rows), width)
    except (TypeError, ValueError):
        pass
    raise ShapeError("The rows have different lengths. Give a rectangle of cells.")


def _rectangle_of_named_columns(named: list[tuple[str, Rectangle]]) -> Rectangle:
    heights = {part.height for _, part in named}
    if len(heights) != 1 or any(part.width != 1 for _, part in named):
        raise ShapeError("The named columns have different lengths. Give one value for each row in each.")
    numeric = all(isinstance(b.cells, np.ndarray) and b.cells.dtype.kind in "fiub" for _, b in named)
    table = np.empty((len(named), heights.pop()), dtype=np.float64 if numeric else object)
    for row, (_, part) in zip(table, named, strict=True):
        cells = part.series(across=False)[0]
        is_dates = isinstance(cells, np.ndarray) and cells.dtype.kind == "M"
        row[:] = np.asarray(cells).astype("datetime64[us]") if is_dates else cells
    return Rectangle(table.T, table.shape[1], len(named), tuple(name for name, _ in named))


def read_ranges(
    x: Any, y: Any, weights: Any, options: Options, *, x_name: str = "x", groups: Any = None
) -> RangeData:
    """Read what a formula or `fit` is given. Rows are numbered from 1 unless y is `Placed`.

    Lags stay within any `groups`.
    """
    if options.by:
        raise OptionError("The option by is for a summary. In a formula, use LR_BY.")
    y_cells = as_rectangle(y)
    if y_cells.height > 1 and y_cells.width > 1:
        raise ShapeError(
            f"y must be one column, but it is {y_cells.height:,} rows by {y_cells.width:,} columns. "
            f"{x_name} comes first, then y."
        )
    across = y_cells.width > 1
    length = y_cells.height * y_cells.width
    x_cells = as_rectangle(x)
    x_series = aligned_series(x_cells, x_name, length, across)
    check_size(length, len(x_series))
    if not length or not x_series:
        raise ShapeError(f"{x_name} or y is empty. Give a range with data in it.")
    series = x_series + y_cells.series(across)
    numbered = [x_name] if len(x_series) == 1 else [f"{x_name}{i + 1}" for i in range(len(x_series))]
    names = [*(x_cells.names or numbered), *(y_cells.names or ["y"])]
    if weights is not None:
        series.append(one_series(weights, "weights", length, across))
        names.append("weights")

    first = _first_data_row(series, len(x_series))
    if first:
        names = [cell_text(cells[first - 1]) or name for cells, name in zip(series, names, strict=True)]
        series = [cells[first:] for cells in series]
    start = y_cells.origin[across]
    rows = range(start + first, start + length)
    spelling = Spelling.of(options)
    ignored = dropped(names[: len(x_series)], options) if options.drop and not options.lag else ()

    columns: list[Column] = []
    for place, cells in enumerate(series):
        try:
            columns.append(read_column(cells, names[place], rows, spelling))
        except InputError:
            if place not in ignored:
                raise
            columns.append(unread(names[place], len(rows)))
    weight_column = None if weights is None else columns.pop()
    *predictors, outcome = columns
    read = [column for at, column in enumerate(predictors) if at not in ignored] if ignored else predictors
    skipped = _totals_to_skip(outcome, read, weight_column, rows, options)
    if groups is not None and options.lag:
        predictors.append(read_category(one_series(groups, "groups", length, across)[first:], "groups"))
        options = replace(options, by=(f"x{len(predictors)}",))
    data = assemble(predictors, outcome, options=options, weights=weight_column, rows=rows, skipped=skipped)
    return RangeData(data, RangeLayout(across, length, first))


def _totals_to_skip(
    outcome: Column, predictors: list[Column], weights: Column | None, rows: range, options: Options
) -> dict[int, str]:
    """A formula leaves out no total unless it is told to, and refuses to fit a row that may be one."""
    if options.totals == "keep":
        return {}
    if options.totals != "auto":
        found = find_totals(outcome, predictors, clues_in([outcome, *predictors]), weights)
        return {at: each.noun for at, each in found.items() if each.certain or options.totals == "skip"}
    if not (found := screen_for_totals(outcome, predictors, weights)):
        return {}
    fitted = {
        rows[at]: each
        for at, each in found.items()
        if not any(np.isnan(column.values[at]) for column in (outcome, *predictors))
        and (weights is None or weights.values[at] > 0)
    }
    if fitted:
        raise AmbiguityError(_totals_question(fitted))
    return {}


def _totals_question(found: dict[int, NotData]) -> str:
    said = [f"{each.said_of(list(map(str, rows)))}: {each.why}." for each, rows in alike(found)]
    them = "it" if len(found) == 1 else "them"
    if len({each.certain for each in found.values()}) > 1:
        mend = "totals=certain to leave out only what is certain, totals=skip to leave them all out"
    else:
        mend = f"totals=skip to leave {them} out"
    return f"{' '.join(said)} Add the option {mend}, or totals=keep to fit {them}."


def aligned_series(part: Rectangle, name: str, length: int, across: bool) -> list[Cells]:
    """A part's columns or rows, whichever are as long as y. y's own direction is tried first."""
    for direction in (across, not across):
        if (part.width if direction else part.height) == length:
            return part.series(direction)
    lone = part.series(across=False)[0][0] if part.height == part.width == 1 else None
    if is_error_code(lone):
        raise CellError(f"{name} is {error_name(lone)}. Mend the reference or formula that gives it.", lone)
    found = part.width if across and part.width > 1 else part.height
    raise ShapeError(
        f"{name} has {found:,} row{'s' * (found != 1)} and y has {length:,}. "
        "Make the ranges start and end on the same rows, with a header in both or in neither."
    )


def one_series(value: Any, name: str, length: int, across: bool) -> Cells:
    series = aligned_series(as_rectangle(value), name, length, across)
    if len(series) != 1:
        raise ShapeError(f"{name} must be one column, but it has {len(series)}.")
    return series[0]


def _first_data_row(series: list[Cells], outcome_at: int) -> int:
    """The header is the fullest row of text above the first number, or the last such after an empty row."""
    if type(series[outcome_at][0]) in (float, np.float64):
        return 0
    first, most_text, after_gap = 0, 0, False
    for position in range(min(len(series[0]), _HEADER_SEARCH_ROWS)):
        kinds = [kind_of(cells[position]) for cells in series]
        if any(kind in _DATA_KINDS for kind in kinds):
            return first
        text = kinds.count(Kind.TEXT)
        named = kinds[outcome_at] is Kind.TEXT or (not first and _heads_numbers(series, kinds, position))
        if named and text + after_gap > most_text and not _are_categories(series[:outcome_at], position):
            first, most_text = position + 1, text
        after_gap = set(kinds) == {Kind.BLANK}
    return first


def _are_categories(predictors: list[Cells], position: int) -> bool:
    """Whether each predictor's text comes again below, so that the row is data with a faulty y."""
    for cells in predictors:
        cell, below = cells[position], cells[position + 1 : position + _HEADER_SEARCH_ROWS]
        texts = [other for other in below if isinstance(other, str)]
        if not isinstance(cell, str) or cell not in texts or len(texts) < len(below) / 2:
            return False
    return True


def _heads_numbers(series: list[Cells], kinds: list[Kind], position: int) -> bool:
    return any(
        kind is Kind.TEXT and any(kind_of(cell) in _DATA_KINDS for cell in cells[position + 1 : position + 2])
        for cells, kind in zip(series, kinds, strict=True)
    )
