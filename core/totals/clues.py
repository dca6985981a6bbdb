"""What the detector is told about a table, and what it says of a row."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Indices
from slopewise.core.cells import Column
from slopewise.core.totals.words import Meaning

LEAST_ROWS = 3
FOOT_ROWS = 25
# A few columns tell as much as many.
MOST_COLUMNS = 8
ROWS_TO_COMPARE = 5
ANOTHER_KIND = "a row of another kind"

_MOST_NAMED = 8
_YEARS = np.arange(1900, 2100)
_NOUNS: dict[Meaning | None, str] = {
    "total": "a totals row",
    "average": "an average row",
    "comparison": "a row for comparison",
    "part": "a part of another row",
    "region": "a total of several areas",
    None: "a row of workings",
}


class NotData(NamedTuple):
    noun: str
    why: str
    certain: bool
    closes: bool = True
    """Whether it sums up only rows above it, so that those below may be no part of the table."""
    is_to_come: bool = False
    """Whether only its outcome is not data, so that it can be predicted."""

    def said_of(self, rows: Sequence[str], line: str = "Row") -> str:
        """The start of a sentence on one row or several, each given by its number."""
        if len(rows) == 1:
            return f"{line} {rows[0]} {'is' if self.certain else 'may be'} {self.noun}"
        more = f"{len(rows) - _MOST_NAMED:,} more" if len(rows) > _MOST_NAMED else rows[-1]
        named = ", ".join(rows[: min(_MOST_NAMED, len(rows) - 1)])
        return f"{line}s {named} and {more} {'are each' if self.certain else 'may each be'} {self.noun}"


class Clues(NamedTuple):
    """What a sheet shows besides the numbers, by the position of the row."""

    names: Mapping[int, str] = {}
    """Labels that have a `meaning_of`."""
    odd_labels: Set[int] = frozenset()
    """Rows that lack the label which the others have, or have words where they have dates or numbers."""
    after_gaps: Set[int] = frozenset()
    known: Mapping[int, NotData] = {}
    """Rows that the workbook itself marks, by a formula or as an Excel table's totals row."""
    in_series: Set[int] = frozenset()
    """First or last rows whose labels keep to a pattern of codes or months, as a total's would not."""
    is_newest_first: bool = False
    """Whether the labels run back in time, so that months to come stand at the top."""


NO_CLUES = Clues()


def noun_of(meaning: Meaning | None) -> str:
    return _NOUNS.get(meaning, "a row of statistics")


def runs_back_in_time(column: Column) -> bool:
    """Whether it holds dates or years, the latest first."""
    values = column.values[~np.isnan(column.values)]
    is_time, steps = column.unit.kind == "date" or np.isin(values, _YEARS).all(), np.diff(values)
    return bool(is_time and steps.any() and (steps <= 0).all())


def set_apart(rows: Indices, clues: Clues) -> set[int]:
    """Last rows under an empty row, in a table that has few of those."""
    if 3 * len(clues.after_gaps) > len(rows):
        return set()
    return set(rows[-min(FOOT_ROWS, 1 + len(rows) // 2) :].tolist()) & clues.after_gaps


def surest(*verdicts: Mapping[int, NotData]) -> dict[int, NotData]:
    """For each row, the first verdict that is certain, or else the first."""
    best: dict[int, NotData] = {}
    for each in verdicts:
        best |= {
            at: found for at, found in each.items() if at not in best or found.certain > best[at].certain
        }
    return best


def alike(found: Mapping[int, NotData]) -> list[tuple[NotData, list[int]]]:
    """Each verdict with its rows, in the order of the table."""
    rows: dict[NotData, list[int]] = {}
    for row, each in sorted(found.items()):
        rows.setdefault(each, []).append(row)
    return list(rows.items())
