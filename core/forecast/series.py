"""A history laid out with one entry for every period, gaps included."""

from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, Indices

LEAST_HISTORY = 3
# A weight this far below the largest counts for nothing, and a smaller one would cost digits.
_LEAST_WEIGHT = 1e-9


class Series(NamedTuple):
    start: int
    """The first period's number."""
    values: Floats
    """At most 1 in size. NaN in a gap."""
    weights: Floats
    drivers: Floats
    """One row for each driver's term, in steps. It runs on past the history, for each period to forecast."""
    per_year: float = 0.0
    """0 for period numbers, which do not say."""
    per_day: int = 1

    @property
    def floor(self) -> float:
        """What has never been below zero, such as a count, is not forecast below it."""
        return 0.0 if np.nanmin(self.values) >= 0 else -np.inf

    @property
    def known(self) -> Flags:
        return ~np.isnan(self.values)

    @property
    def ahead(self) -> int:
        return int(self.drivers.shape[1]) - len(self.values)

    @property
    def periods(self) -> Indices:
        """Those of the history, then those to forecast."""
        return self.start + np.arange(self.drivers.shape[1])

    @property
    def extra_noise(self) -> Floats:
        """The variance that a low weight adds. A gap has the least weight, and the future the average."""
        weights = np.where(self.known, self.weights, 0.0)
        weights = weights / weights.max()
        weights = np.append(weights, np.full(self.ahead, weights[self.known].mean()))
        noise: Floats = 1 / np.maximum(weights, _LEAST_WEIGHT) - 1
        return noise

    def part(self, start: int, stop: int, ahead: int) -> "Series":
        values, weights = self.values[start:stop], self.weights[start:stop]
        drivers = self.drivers[:, start : stop + ahead]
        return self._replace(start=self.start + start, values=values, weights=weights, drivers=drivers)
