"""The statistics that people put under a table, besides its sum and mean."""

import math
from array import array
from bisect import insort
from collections.abc import Iterator, Sequence

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.totals.words import Meaning

SPREADS: tuple[Meaning, ...] = ("sd", "variance", "statistic", "statistic", "statistic")
"""The last three are the sums of squares about zero and about the mean, and the range."""
ORDER_STATISTICS: tuple[Meaning, ...] = ("min", "quartile", "median", "quartile", "max", "count")
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)


def above_each(values: Floats, last_rows: int) -> Floats:
    """For each of the last rows, those of the rows above it: by row, statistic and column."""
    first = len(values) - last_rows
    columns = [list(_running(column[:first], column[first:].tolist())) for column in values.T]
    return np.array(columns).transpose(1, 2, 0)


def _running(above: Floats, foot: list[float]) -> Iterator[tuple[float, ...]]:
    known = np.sort(above[~np.isnan(above)])
    count, mean = len(known), float(known.sum()) / max(1, len(known))
    squares, ordered = float(np.square(known - mean).sum()), array("d", known.tobytes())
    for value in foot:
        if count > 1:
            quartiles, variance = [_quantile(ordered, each) for each in _QUARTERS], squares / (count - 1)
            spreads = math.sqrt(variance), variance, squares + count * mean**2, squares
            yield *spreads, ordered[-1] - ordered[0], *quartiles, count
        else:
            yield (math.nan,) * len(SPREADS + ORDER_STATISTICS)
        if not math.isnan(value):
            insort(ordered, value)
            squares += (value - mean) ** 2 * count / (count + 1)
            count, mean = count + 1, mean + (value - mean) / (count + 1)


def _quantile(ordered: Sequence[float], share: float) -> float:
    """As Excel's QUARTILE finds it."""
    place = share * (len(ordered) - 1)
    below = ordered[int(place)]
    return below + place % 1 * (ordered[math.ceil(place)] - below)
