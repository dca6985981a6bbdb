"""Rows that break a run of periods, as TTM or "2025 (proj.)" does among years, and a year among quarters."""

import re
from collections import Counter
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from slopewise.addin.tables.table import Table
from slopewise.core.arrays import Indices
from slopewise.core.cells import Kind, cell_text, fold, kind_of, read_column
from slopewise.core.cells.dates import MONTHS, fiscal_year
from slopewise.core.errors import InputError
from slopewise.core.totals import meaning_of, runs_back_in_time

_END_ROWS = 1_000
_YEAR = r"(?:[fc]y ?)?(?:19|20)\d\d|[fc]y ?\d\d"
_FORMS = {
    "years": re.compile(rf"(?:{_YEAR}) ?a?|(?:19|20)\d\d[-/](?:19|20)\d\d|fy ?\d+[-/]\d\d"),
    "quarters": re.compile(rf"(?:(?:{_YEAR})[- ]?)?q[1-4](?:[-/ ']*(?:{_YEAR}|\d\d))?a?"),
    "weeks": re.compile(r"(?:w|wk|week|kw) ?\d+"),
}


class Periods(NamedTuple):
    """What a column of periods says of a table's rows, by their positions."""

    usual: str
    breaks: set[int]
    """Rows of another kind."""
    is_newest_first: bool


def read_periods(table: Table, column: int, rows: Indices) -> Periods | None:
    """None unless the commonest kind of label is a period."""
    cells = table.cells(column)
    ends = sorted({*rows[:_END_ROWS].tolist(), *rows[-_END_ROWS:].tolist()})
    labels = {at: cell_text(cells[at]) for at in ends if kind_of(cells[at]) not in (Kind.BLANK, Kind.MISSING)}
    kinds = {at: _kind(label) for at, label in labels.items()}
    counts = Counter(kinds.values())
    if not (usual := max(counts, key=counts.__getitem__, default="")):
        return None
    # IDs may run on from 2099 to 2100.
    others = {at for at, kind in kinds.items() if kind != usual and (kind or not labels[at].isdecimal())}
    at_ends = {labels[at] for run in (kinds, reversed(kinds)) for at in takewhile(others.__contains__, run)}
    # Amid the rows, any other label is more often a slip or a footnote's mark.
    breaks = {at for at in others if kinds[at] or labels[at] in at_ends or meaning_of(labels[at])}
    is_newest_first = False
    with suppress(InputError):
        is_newest_first = runs_back_in_time(read_column([cells[at] for at in kinds if at not in others], ""))
    return Periods(usual, breaks, is_newest_first)


def _kind(label: str) -> str:
    word = fold(label)
    kind = next((kind for kind, form in _FORMS.items() if form.fullmatch(word)), "")
    # 2011-12 is a month or a fiscal year, so those are one kind.
    is_dated = word in MONTHS or fiscal_year(word) or kind_of(word) is Kind.DATE
    return kind or ("periods" if is_dated else "")
