"""What the sums still show once the search is over."""

from collections.abc import Mapping

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import Chance, column_means
from slopewise.core.totals.clues import FOOT_ROWS, LEAST_ROWS, NotData, noun_of
from slopewise.core.totals.words import Meaning

_LARGER, _LEAST_GROUPED = 1.25, 8
_FAR_BETTER = 100.0


def first_row_passed_over(values: Floats, rows: Indices, found: Mapping[int, NotData]) -> dict[int, NotData]:
    """Marks out of 100, or a header of years, over rows whose total or mean leaves that row out."""
    if (
        rows[-1] not in found
        or len(data := np.setdiff1d(rows, list(found), assume_unique=True)) <= LEAST_ROWS
    ):
        return {}
    foot = Chance(values, data).of(rows[rows > data[-1]][:FOOT_ROWS])

    def odds(part: Floats) -> float:
        targets = np.nansum(part, axis=0), column_means(part)
        return float(max(foot.odds(target).prod(axis=1).max(initial=1) for target in targets))

    verdict = NotData(noun_of(None), "the table's own total or mean leaves it out", False)
    return {data.item(0): verdict} if odds(values[data[1:]]) > _FAR_BETTER * odds(values[data]) else {}


def hidden_subtotals(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], found: Mapping[int, NotData]
) -> dict[int, NotData]:
    """Where the other rows add up to two or three times a total, those left must add up to it once."""
    ends = np.array([*found, rows[0], rows[-1]])
    at = ends.item(np.nansum(np.abs(values[ends]), axis=1).argmax())
    times = np.round(np.nansum(values, axis=0) / values[at], 3) - 1
    times_left = np.round(np.nansum(np.delete(values, [at, *found], axis=0), axis=0) / values[at], 3)
    is_multiple = np.isin(times, (2, 3)) & (times_left != 1)
    is_largest = values[at] > _LARGER * np.fmax.reduce(np.delete(values, at, axis=0))
    # Each such column is a sign, and so are the row's label and its size.
    signs = is_multiple.sum() + (at in found or meanings.get(at) == "total") + is_largest[is_multiple].any()
    why = "the other rows add up to a multiple of it, so they may hold subtotals, which you must take out"
    return {at: NotData(noun_of("total"), why, False)} if signs > 2 and len(rows) >= _LEAST_GROUPED else {}
