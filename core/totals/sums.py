"""Comparing rows with the sum and the mean of a run of other rows."""

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import Candidates, Chance
from slopewise.core.totals.signs import Match, Signs

# Beside a sum's, the prior odds of a mean, of a mean in one column of a totals row, and against the label.
_MEAN, _RATE, _MISNAMED = 0.03, 0.3, 0.03
# Those of a sum that is rounded or stale, and of such a mean.
_NEAR_SUM, _NEAR_MEAN = 0.5, 0.2


class Sums:
    def __init__(self, values: Floats, signs: Signs) -> None:
        self.values, self.signs = values, signs
        unsigned = np.delete(
            np.arange(len(values)), [*signs.labelled] if len(values) > len(signs.labelled) + 2 else []
        )
        self.chance = Chance(values, unsigned)
        self._sums, self._counts = np.zeros((2, values.shape[1], len(values) + 1)).transpose(0, 2, 1)
        np.nancumsum(values, axis=0, out=self._sums[1:])
        np.cumsum(~np.isnan(values), axis=0, out=self._counts[1:])

    def between(self, start: int, stop: int | Indices | slice) -> tuple[Floats, Floats]:
        """Each column's sum, and how many numbers are in it."""
        return self._sums[stop] - self._sums[start], self._counts[stop] - self._counts[start]

    def match(self, at: Indices, rows: Candidates, sums: Floats, counts: Floats) -> dict[int, Match]:
        means = sums / counts
        # Beside a sum, a column of prices or rates holds some kind of mean.
        as_sum, as_rate = rows.odds(sums, _NEAR_SUM), _RATE * rows.odds(means, _NEAR_SUM)
        totals = np.maximum(as_sum, as_rate).prod(axis=1) * (as_sum > as_rate).any(axis=1)
        exact, near = rows.odds(means).prod(axis=1), rows.odds(means, _NEAR_MEAN).prod(axis=1)
        matches = {}
        for place, row in enumerate(at.tolist()):
            meaning = self.signs.meanings.get(row)
            total = totals.item(place) * (1 if meaning in (None, "total") else _MISNAMED)
            mean = near.item(place) if meaning == "average" else exact.item(place) * _MEAN
            matches[row] = max(Match(total), Match(mean, is_mean=True))
        return matches
