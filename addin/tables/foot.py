"""Where a table ends: not at an empty row, but at a new header or a block of another shape."""

import re
from collections.abc import Sequence
from enum import Enum, auto

import numpy as np

from slopewise.addin.tables.header import heads_with_numbers, is_title
from slopewise.addin.tables.marks import BLANK, SUMMARY, TEXT, MarkedGrid, Mask, is_value, rows_with
from slopewise.addin.tables.output import is_linest_output

_LONG_GAP = 10
_MOST_FOREIGN_ROWS = 50
_TITLE_ROWS = 3
_PAGE_NUMBER = re.compile(r"(?:page|seite|p[aá]gina) ?\d+(?: ?(?:of|von|de|sur|/) ?\d+)?")


class _Run(Enum):
    """What a run of rows with values is to the table above it."""

    MORE = auto()
    FOREIGN = auto()
    NEW_TABLE = auto()
    DOUBTFUL = auto()


class Foot:
    """Walks down from a table's first values. Positions count rows from the start of `rows`."""

    def __init__(
        self, sheet: MarkedGrid, columns: Sequence[int], numeric: Mask, header: Sequence[int], rows: range
    ) -> None:
        self._sheet, self._columns, self._numeric, self._first = sheet, columns, numeric, rows.start
        self._marks = marks = sheet.block(columns, rows.start, rows[-1])
        values = is_value(marks)
        self._filled, self._valued = rows_with(marks != BLANK), rows_with(values)
        self._worded = rows_with(marks >= TEXT) & ~self._valued
        self._words_for_numbers = rows_with(marks[numeric] == TEXT)
        enough = np.count_nonzero(values[numeric], axis=0) >= min(2, np.count_nonzero(numeric))
        self._fits = enough & ~self._words_for_numbers
        # Each page of a printed report repeats the title and the header.
        top = range(max(sheet.area.top, header[0] - _TITLE_ROWS), header[-1] + 1) if header else ()
        self._repeated = [sheet.words(columns, row) for row in top]
        self._has_sections = (
            bool(header) and (sheet.block(columns, header[-1] + 1, rows.start - 1) >= TEXT).any()
        )

    def find(self, *, settled: bool, far_end: int | None = None) -> tuple[int, int | None]:
        """The table's last row and, unless the user chose the rows, its last under a second reading.

        `far_end` is that of the table above in these columns. It saves walking down every block again.
        """
        edges = np.flatnonzero(np.diff(self._valued, prepend=False, append=False))
        starts, ends = edges[::2], edges[1::2] - 1
        # Where there are many, a few empty rows before more of the same get no closer look.
        words = np.cumsum(self._worded)
        plain = (words[starts[1:]] == words[ends[:-1]]) & (starts[1:] - ends[:-1] <= _LONG_GAP + 1)
        plain &= self._fits[starts[1:]] & (len(starts) > _MOST_FOREIGN_ROWS)
        last, doubted, previous = int(ends[0]), None, int(ends[0])
        for start, end, is_plain in zip(starts[1:].tolist(), ends[1:].tolist(), plain.tolist(), strict=True):
            run = _Run.MORE if is_plain and last == previous else self._judge(last, start, end)
            if run is _Run.NEW_TABLE:
                break
            if run is _Run.DOUBTFUL and not settled and doubted is None:
                if far_end and far_end > self._first + start:
                    return self._first + last, far_end
                doubted = last
            last, previous = last if run is _Run.FOREIGN else end, end
        last = self._with_valueless_rows(last)
        return (self._first + last, None) if doubted is None else (self._first + doubted, self._first + last)

    def _judge(self, last: int, start: int, end: int) -> _Run:
        between, rows = slice(last + 1, start), slice(start, end + 1)
        empty, foreign = np.count_nonzero(~self._filled[between]), np.count_nonzero(self._valued[between])
        headings = (np.flatnonzero(self._worded[between]) + last + 1).tolist()
        if foreign + len(headings) > _MOST_FOREIGN_ROWS:
            return _Run.NEW_TABLE
        headings = [at for at in headings if not self._is_repeated(at)]
        if any(self._heads(at, start, after_gap=bool(empty)) for at in headings):
            # With nothing to set it apart, it may be a row of words in the data.
            same_shape = (is_value(self._marks[:, start]) == self._numeric).all()
            is_alone = not empty and len(headings) == 1 and (self._repeated or start > _LONG_GAP / 2)
            return _Run.DOUBTFUL if same_shape and is_alone else _Run.NEW_TABLE
        if not empty:
            return _Run.MORE
        first = self._first + start
        if is_linest_output(self._sheet, self._columns, first, self._first + end):
            return _Run.NEW_TABLE
        set_apart = empty > _LONG_GAP or foreign > 1 or (bool(headings) and not self._has_sections)
        if self._marks[:, start].all() and heads_with_numbers(self._sheet, self._columns, first):
            # Between two empty rows, it may be a row of a double-spaced table.
            return _Run.DOUBTFUL if start == end and self._fits[start] and not set_apart else _Run.NEW_TABLE
        if self._fits[rows].any():
            # Rows from one called Total, Mean or the like are for the totals detector to judge.
            is_named = empty <= _LONG_GAP and SUMMARY in self._marks[:, start]
            return _Run.DOUBTFUL if set_apart and not is_named else _Run.MORE
        return _Run.FOREIGN if set_apart or self._words_for_numbers[rows].any() else _Run.MORE

    def _heads(self, at: int, start: int, *, after_gap: bool) -> bool:
        """Whether the words at `at` name the columns of the values at `start`."""
        marks, over_values = self._marks[:, at], is_value(self._marks[:, start])
        names = set(np.compress((marks >= TEXT) & over_values, self._words(at)).tolist())
        if len(names) != 1:
            return len(names) > 1
        # One word is a note or a stray, unless it is all that the columns below could have.
        is_all = np.count_nonzero(over_values) <= 1 + np.count_nonzero(marks[over_values] == BLANK)
        return bool(is_all) and not is_title(marks) and (after_gap or not self._repeated)

    def _with_valueless_rows(self, last: int) -> int:
        """Rows such as `Leeds | n/a | n/a` that touch the table's foot are part of it. A footnote is not."""
        while last + 1 < len(self._filled) and not self._valued[last + 1]:
            marks = self._marks[:, last + 1]
            if np.count_nonzero(marks) < 2 or (marks[self._numeric] >= TEXT).any():
                break
            last += 1
        return last

    def _is_repeated(self, at: int) -> bool:
        words = self._words(at)
        return words in self._repeated or bool(_PAGE_NUMBER.fullmatch("".join(words)))

    def _words(self, at: int) -> list[str]:
        return self._sheet.words(self._columns, self._first + at)
