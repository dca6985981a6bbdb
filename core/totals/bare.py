"""The look for totals in bare columns, which is all that a formula is given."""

from collections.abc import Sequence

import numpy as np

from slopewise.core.cells import Column
from slopewise.core.totals.clues import (
    LEAST_ROWS,
    MOST_COLUMNS,
    NO_CLUES,
    Clues,
    NotData,
    runs_back_in_time,
    set_apart,
)
from slopewise.core.totals.screen import may_hold_totals
from slopewise.core.totals.verdict import find_totals
from slopewise.core.totals.words import SUMS_UP, meaning_of, without_grades


def clues_in(columns: Sequence[Column]) -> Clues:
    """Categories and stray words that may name a total, and last rows under an empty one."""
    names: dict[int, str] = {}
    for column in columns:
        names.update((at, str(text)) for at, text in column.faults.items() if meaning_of(str(text)))
        for code, level in enumerate(column.levels):
            if meaning := meaning_of(level):
                rows = np.flatnonzero(column.values == code)
                # High and Low are common categories, and need not cost a search.
                names.update(
                    dict.fromkeys(rows.tolist() if meaning in SUMS_UP or len(rows) == 1 else (), level)
                )
        names = without_grades(names, column.levels, (0, len(column.values) - 1))
    if not all(len(column.gaps) for column in columns):
        return Clues(names)
    rows = np.flatnonzero(~np.isnan([column.values for column in columns]).all(axis=0))
    after_gaps = Clues(after_gaps=set(rows[1:][np.diff(rows) > 1].tolist()))
    return Clues(names, after_gaps=set_apart(rows, after_gaps))


def screen_for_totals(
    outcome: Column, predictors: Sequence[Column], weights: Column | None = None
) -> dict[int, NotData]:
    """`find_totals`, in microseconds where nothing gives cause to search."""
    if outcome.levels or _holds_only_bits(outcome):
        return {}
    columns = [outcome, *([weights] if weights else ()), *predictors][:MOST_COLUMNS]
    values, clues = [column.values for column in columns], NO_CLUES
    for column in columns:
        if column.levels or len(column.gaps):
            clues = clues_in(columns)
            numbers = np.array([each.values for each in columns if not each.levels])
            is_gap = np.isnan(numbers)
            numbers[is_gap] = 0
            values = list(numbers.compress(~is_gap.all(axis=0), axis=1))
            break
    has_cause = len(values[0]) > LEAST_ROWS and (
        may_hold_totals(values) or (not values[0].item(0) and any(map(runs_back_in_time, predictors)))
    )
    return (
        find_totals(outcome, predictors, clues, weights)
        if has_cause or clues.names or clues.after_gaps
        else {}
    )


def _holds_only_bits(column: Column) -> bool:
    """A yes or a no is no total, though sums of a few neighbours match it everywhere."""
    values = column.values
    if not len(values) or values.item(0) not in (0, 1):
        return False
    return int(np.count_nonzero((values == 0) | (values == 1))) + len(column.gaps) == len(values)
