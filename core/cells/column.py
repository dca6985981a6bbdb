"""The cell rules: one column of cells becomes numbers or categories, with its gaps and faults."""

import math
import struct
from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from itertools import compress
from operator import countOf
from typing import Any, NamedTuple, SupportsFloat, TypeAlias

import numpy as np
from numpy.typing import NDArray

from slopewise.core.arrays import Floats, Indices, all_finite, factorise, frozen
from slopewise.core.cells.dates import EPOCH, day_number
from slopewise.core.cells.kinds import BOOLEANS, MISSING_MARKERS, Kind, cell_text, fold, kind_of
from slopewise.core.cells.periods import as_days
from slopewise.core.cells.spelling import (
    Spelling,
    Unit,
    read_texts,
    refuse_bare_percentages,
    refuse_half_converted,
)
from slopewise.core.errors import ERROR_CODES, LAST_ERROR_CODE, NA, NUM, is_error_code

Cells: TypeAlias = Sequence[Any] | NDArray[Any]
RowNumbers: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]

_NO_GAPS: Indices = frozen(np.empty(0, np.intp))
_NO_FAULTS: Mapping[int, int | str] = {}
_PLAIN = Unit()
_ANY_SPELLING = Spelling()
# This many different words with no number among them make a column text, whatever follows.
_WORDS_ENOUGH = 2000
# Beside one of these, NA is North America.
_REGION_CODES = frozenset({"emea", "apac", "apj", "latam", "eu", "mea", "anz", "asia", "europe"})
_BOOLEAN_TYPES = frozenset({bool, np.bool_})
_QUOTE_LIMIT = 40
_DAY_1950, _DAY_2100 = 18_264, 73_051
_FEW_CELLS, _RUN = 200, 2000


class Column(NamedTuple):
    name: str
    values: Floats
    """Numbers, or places in `levels`. NaN where the cell is unusable."""
    levels: tuple[str, ...] = ()
    unit: Unit = _PLAIN
    gaps: Indices = _NO_GAPS
    """Where `values` is NaN."""
    faults: Mapping[int, int | str] = _NO_FAULTS
    """The gaps that hold an error code or stray text, rather than nothing."""

    @property
    def is_category(self) -> bool:
        return bool(self.levels)

    def take(self, positions: Indices) -> "Column":
        """The usable rows at these positions. Levels that none of them has are dropped."""
        values = self.values[positions]
        if not self.levels:
            return Column(self.name, frozen(values), unit=self.unit)
        codes = values.astype(np.intp)
        met = np.bincount(codes, minlength=len(self.levels)) > 0
        return Column(
            self.name,
            frozen((np.cumsum(met) - 1).astype(np.float64)[codes]),
            tuple(compress(self.levels, met)),
        )

    def without(self, positions: Sequence[int]) -> "Column":
        """With these rows emptied."""
        values, emptied = self.values.copy(), set(positions)
        values[positions] = np.nan
        faults = {at: fault for at, fault in self.faults.items() if at not in emptied}
        return self._replace(values=frozen(values), gaps=np.flatnonzero(np.isnan(values)), faults=faults)

    def equals(self, other: "Column") -> bool:
        return (
            (self.name, self.levels, self.unit) == (other.name, other.levels, other.unit)
            and np.array_equal(self.values.view(np.int64), other.values.view(np.int64))
            and self.faults == other.faults
        )


def quote(text: str) -> str:
    """A user's text, short enough for a message."""
    text = cell_text(text)
    return f'"{text}"' if len(text) <= _QUOTE_LIMIT else f'"{text[:_QUOTE_LIMIT]}..."'


def read_column(
    cells: Cells, name: str, rows: RowNumbers | None = None, spelling: Spelling = _ANY_SPELLING
) -> Column:
    """Apply the cell rules. `rows` are the source row numbers, for messages."""
    if isinstance(cells, np.ndarray):
        if cells.dtype.kind in "fiub":
            # Always a copy: even a read-only array can change through another view, and a fit must not.
            return _number_column(name, cells.astype(np.float64))
        if cells.dtype.kind in "Mm":
            is_date = cells.dtype.kind == "M"
            days = (cells - np.datetime64(EPOCH) if is_date else cells) / np.timedelta64(1, "D")
            return _number_column(name, days, Unit("date") if is_date else _PLAIN)
        cells = cells.tolist()
    values = _all_numbers(cells)
    if values is not None:
        return _number_column(name, values)
    return _mixed_column(cells, name, range(1, len(cells) + 1) if rows is None else rows, spelling)


def read_category(cells: Cells, name: str) -> Column:
    """Take every cell as the name of a category. They may be mixed, as in 2023, 2024 and Budget."""
    cells = cells.tolist() if isinstance(cells, np.ndarray) else cells
    distinct, codes = factorise(cells)
    errors = set(filter(is_error_code, distinct)) - {NA}
    texts = ["" if is_error_code(cell) or cell == "#N/A" else cell_text(cell) for cell in distinct]
    levels, places = _levels(texts)
    faults = {at: cell for at, cell in enumerate(cells) if cell in errors} if errors else {}
    return _number_column("", places[codes], faults=faults)._replace(name=name, levels=levels)


def _all_numbers(cells: Cells) -> Floats | None:
    # struct is several times quicker than np.array, and unlike it refuses text and None.
    try:
        values = np.frombuffer(struct.Struct(f"{len(cells)}d").pack(*cells))
    except (struct.error, OverflowError):
        return None
    # No float is an error code or a Boolean. For many cells it is quicker to ask only of likely values.
    if len(cells) < _FEW_CELLS and countOf(map(type, cells), float) == len(cells):
        return values
    lowest = values.min(initial=2.0)
    if lowest <= LAST_ERROR_CODE:
        return None
    at = ((values == 0) | (values == 1)).nonzero()[0].tolist() if lowest <= 1 else ()
    return values if _BOOLEAN_TYPES.isdisjoint(map(type, map(cells.__getitem__, at))) else None


def _number_column(
    name: str, values: Floats, unit: Unit = _PLAIN, faults: Mapping[int, int | str] | None = None
) -> Column:
    if (unit is _PLAIN or unit == _PLAIN) and (days := as_days(values, name)) is not None:
        values, unit = days, Unit("date")
    if all_finite(values):
        return Column(name, frozen(values), (), unit)
    finite = np.isfinite(values)
    infinite = dict.fromkeys(np.flatnonzero(np.isinf(values)).tolist(), NUM)
    values = np.where(finite, values, np.nan)
    return Column(name, frozen(values), (), unit, np.flatnonzero(~finite), {**infinite, **(faults or {})})


def _mixed_column(cells: Cells, name: str, rows: RowNumbers, spelling: Spelling) -> Column:
    if type(cells[0]) is str and set(map(type, cells)) == {str}:
        values, texts, text_at = np.full(len(cells), math.nan), list(cells), np.arange(len(cells))
        faults: dict[int, int | str] = {}
        has_dates = False
    else:
        values, faults, texts, text_at, has_dates = _sort_cells(cells)

    def where(text: str) -> str:
        return f"{quote(text)} in row {rows[text_at[texts.index(text)]]} of {name}"

    unit = _PLAIN
    if texts and not _plainly_words(texts):
        numbers, unit = read_texts(texts, spelling, where)
        if unit.kind == "date" and spelling.dates == "auto":
            refuse_half_converted(values, texts, where)
        values[text_at] = numbers
        if unit.kind == "percent":
            marked = np.zeros(len(values), np.bool_)
            marked[text_at] = ["%" in text or "％" in text for text in texts]
            refuse_bare_percentages(values, marked, lambda at: f"Row {rows[at]} of {name}")
    if np.isnan(values).all():
        distinct, codes = factorise(texts)
        if any(kind_of(text) is Kind.TEXT for text in distinct):
            levels, places = _levels(distinct)
            values[text_at] = places[codes]
            return _number_column("", values, faults=faults)._replace(name=name, levels=levels)
    unread = np.flatnonzero(np.isnan(values[text_at])).tolist()
    words = {text: fold(text) for text in {texts[place] for place in unread}}
    truths: dict[int, float] = {}
    for place, at in zip(unread, text_at[unread].tolist(), strict=True):
        word = words[texts[place]]
        if word in BOOLEANS:
            truths[at] = BOOLEANS[word]
        elif word not in MISSING_MARKERS and (fault := ERROR_CODES.get(word.upper(), texts[place])) != NA:
            faults[at] = fault
    if truths:
        _read_truths(truths, values, faults)
    if has_dates or unit.kind == "date":
        strays = _stray_dates(cells, values)
        values[list(strays)] = math.nan
        faults |= strays
        unit = _PLAIN if strays else Unit("date")
    return _number_column(name, values, unit, faults)


def _stray_dates(cells: Cells, values: Floats) -> dict[int, str]:
    """A few dates among numbers that are no day numbers: a time stamp, or 3-4 as Excel converts it."""
    filled = np.flatnonzero(~np.isnan(values))
    if 2 * np.count_nonzero((values > _DAY_1950) & (values < _DAY_2100)) > len(filled):
        return {}
    dates = {at: cell_text(cells[at]) for at in filled.tolist() if kind_of(cells[at]) is Kind.DATE}
    # A time of day is a share of a day, and no date.
    return {at: text for at, text in dates.items() if values[at] >= 1} if 2 * len(dates) < len(filled) else {}


def _read_truths(truths: dict[int, float], values: Floats, faults: dict[int, int | str]) -> None:
    """TRUE and FALSE are 1 and 0 among flags. Among amounts, FALSE is what IF leaves for no value."""
    numbers = values[~np.isnan(values)]
    if not len(numbers) or (any(truths.values()) and np.isin(numbers, (0, 1)).all()):
        values[list(truths)] = list(truths.values())
    else:
        faults.update((at, "TRUE") for at, truth in truths.items() if truth)


def _sort_cells(cells: Cells) -> tuple[Floats, dict[int, int | str], list[str], Indices, bool]:
    """The numbers, the errors, the texts and their positions, and whether any cell is a date."""
    values = np.empty(len(cells))
    # A few blanks slow only the runs that hold them.
    for start in range(0, len(cells), _RUN):
        numbers = _all_numbers(run := cells[start : start + _RUN])
        values[start : start + _RUN] = (
            [cell if type(cell) is float else math.nan for cell in run] if numbers is None else numbers
        )
    faults: dict[int, int | str] = {}
    texts: list[str] = []
    text_at: list[int] = []
    has_dates = False
    for index in np.flatnonzero(np.isnan(values)).tolist():
        cell = cells[index]
        if isinstance(cell, str):
            texts.append(cell)
            text_at.append(index)
        elif cell is None:
            continue
        elif is_error_code(cell):
            if cell != NA:
                faults[index] = cell
        elif isinstance(cell, date | time | timedelta):
            if cell == cell:
                values[index] = day_number(cell)
                has_dates |= isinstance(cell, date)
        elif isinstance(cell, SupportsFloat) and type(cell) not in _BOOLEAN_TYPES:
            values[index] = float(cell)
        else:
            texts.append(str(cell))
            text_at.append(index)
    return values, faults, texts, np.array(text_at, np.intp), has_dates


def _plainly_words(texts: list[str]) -> bool:
    distinct = dict.fromkeys(texts[: 2 * _WORDS_ENOUGH])
    return len(distinct) > _WORDS_ENOUGH and not any(
        kind_of(text) in (Kind.NUMBER, Kind.DATE) for text in distinct
    )


def _levels(distinct: list[str]) -> tuple[tuple[str, ...], Floats]:
    """Categories in the order first met, whatever their case or padding, and each text's place."""
    words, codes = factorise(map(fold, distinct))
    missing = MISSING_MARKERS if _REGION_CODES.isdisjoint(words) else MISSING_MARKERS - {"na"}
    is_level = ~np.fromiter(map(missing.__contains__, words), np.bool_)
    firsts = np.unique(codes, return_index=True)[1][is_level]
    places = np.where(is_level, np.cumsum(is_level) - 1, np.nan)[codes]
    return tuple(map(cell_text, map(distinct.__getitem__, firsts))), places
