"""Comparing rows with the sum and the mean of a run of other rows."""

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import Candidates, Chance
from slopewise.core.totals.signs import Signs
from slopewise.core.totals.words import TOTALS

# Beside a sum's, the prior odds of a mean, of a mean in one column of a totals row, and against the label.
MEAN, _RATE, _MISNAMED = 0.03, 0.3, 0.003
# Those of a sum that is rounded or stale, and of such a mean.
NEAR_SUM, _NEAR_MEAN = 0.5, 0.2


class Sums:
    def __init__(self, values: Floats, signs: Signs) -> None:
        self.values, self.signs = values, signs
        self.chance = Chance(values, np.arange(len(values)))
        self._sums, self._counts = np.zeros((2, values.shape[1], len(values) + 1)).transpose(0, 2, 1)
        np.nancumsum(values, axis=0, out=self._sums[1:])
        np.cumsum(~np.isnan(values), axis=0, out=self._counts[1:])

    def between(self, start: int | slice, stop: int | Indices | slice) -> tuple[Floats, Floats]:
        """Each column's sum, and how many numbers are in it."""
        return self._sums[stop] - self._sums[start], self._counts[stop] - self._counts[start]

    def odds(self, at: Indices, rows: Candidates, sums: Floats, counts: Floats) -> tuple[Floats, Floats]:
        """For each row, as a total and as a mean."""
        meanings, means = [self.signs.meanings.get(row) for row in at.tolist()], sums / counts
        # Beside a sum, a column of prices or rates holds some kind of mean.
        as_sum, as_rate = rows.odds(sums, NEAR_SUM), _RATE * rows.odds(means, NEAR_SUM)
        # Any 0 is the sum of empty cells.
        as_sum = np.where(counts > 0, as_sum, np.minimum(as_sum, 1))
        as_total = np.maximum(as_sum, as_rate).prod(axis=-1) * (as_sum > as_rate).any(axis=-1)
        is_named = np.array([meaning == "average" for meaning in meanings])
        as_mean = rows.odds(means, _NEAR_MEAN * is_named[:, None]).prod(axis=-1)
        return (
            as_total * [1 if meaning in (None, *TOTALS) else _MISNAMED for meaning in meanings],
            as_mean * np.where(is_named, 1, MEAN),
        )
