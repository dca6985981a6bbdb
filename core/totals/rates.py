"""Subtotals that no arithmetic shows, such as those of rates or of distinct counts."""

from collections import Counter
from collections.abc import Mapping, Set
from itertools import groupby

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import NotData, noun_of
from slopewise.core.totals.words import Meaning, may_be_a_name


def ends_of_groups(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], names: Mapping[int, str], found: Set[int]
) -> dict[int, NotData]:
    """Rows whose labels divide the whole table into groups, each of which the row could sum up."""
    named = {at: each for at, each in meanings.items() if each == "total"}
    if named.keys() <= found:
        return {}
    # A payee called Total Fitness comes again at any interval, and All ages after as many rows each time.
    again = Counter(names[at] for at in named if may_be_a_name(names[at]))
    if max(again.values(), default=0) > 1 and np.ptp(np.diff(np.searchsorted(rows, sorted(named)))) > 0:
        return {}
    runs = [(key, list(run)) for key, run in groupby(rows.tolist(), lambda at: at in named or at in found)]
    # A grand total may stand at either end.
    if any(_are_groups(values, each[each[0][0] :], step) for each, step in ((runs, 1), (runs[::-1], -1))):
        why = "each group of rows has such a label"
        return {at: NotData(noun_of(each), why, False) for at, each in named.items()}
    return {}


def _are_groups(values: Floats, runs: list[tuple[bool, list[int]]], step: int) -> bool:
    """Runs of plain and of labelled rows take turns. `step` is -1 where a label heads its group."""
    groups, ends = [run for _, run in runs[::2]], [run[::step] for _, run in runs[1::2]]
    return (
        len(groups) == len(ends) > 1
        and max(map(len, ends[:-1])) == 1
        and all(
            len(group) > 1 and _could_sum_up(values[end[0]], values[group])
            for group, end in zip(groups, ends, strict=True)
        )
    )


def _could_sum_up(row: Floats, group: Floats) -> bool:
    bounds = np.vstack([group, np.nansum(group, axis=0)])
    return not ((row < np.fmin.reduce(bounds)) | (row > np.fmax.reduce(bounds))).any()
