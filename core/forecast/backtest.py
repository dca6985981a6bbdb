"""How the method would have done on the last periods, from those before them alone."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.errors import OptionError
from slopewise.core.forecast.drivers import first_redundant
from slopewise.core.forecast.history import History
from slopewise.core.forecast.model import fit_series
from slopewise.core.forecast.request import MAX_PERIODS
from slopewise.core.forecast.seasons import possible_seasons
from slopewise.core.forecast.series import LEAST_HISTORY
from slopewise.core.options import Options

_MOST_HELD_OUT = 1 / 3
# As a share of the largest value.
ROUNDING = 1e-8


class Backtest(NamedTuple):
    """Each array has one entry for each held-out period, in y's units."""

    places: Indices
    """In the series."""
    actual: Floats
    bands: Floats
    """The forecast, its low and its high."""
    naive: Floats
    """The seasonal naive forecast."""
    naive_name: str
    without: Mapping[str, Floats]
    """The forecast without each driver."""

    def miss(self, forecast: Floats) -> float:
        """The mean absolute error."""
        return float(np.nanmean(np.abs(forecast - self.actual)))

    @property
    def rounding(self) -> float:
        return ROUNDING * float(np.nanmax(np.abs(self.actual)))

    @property
    def held(self) -> int:
        _, low, high = self.bands
        return int(np.sum((low - self.rounding <= self.actual) & (self.actual <= high + self.rounding)))

    @property
    def size(self) -> int:
        return int(np.sum(~np.isnan(self.actual)))


def run_backtest(history: History, options: Options) -> Backtest | None:
    """Unless `holdout` says, as many periods as are forecast, up to a third. None if too few are left."""
    series, seasons = history.series, possible_seasons(history.spacing)
    length = len(series.values)
    count = min(series.ahead, int(_MOST_HELD_OUT * length))
    # Holding out must not hide a season that the forecast itself can see.
    needs = [season[0].least_history for season in seasons if history.spacing.per_year]
    start = max([length - count, *(need for need in needs if need < length)])
    if options.holdout:
        asked = math.ceil(options.holdout * length if options.holdout < 1 else options.holdout)
        if asked > (most := min(length - LEAST_HISTORY, MAX_PERIODS)):
            raise OptionError(f"holdout is {asked:,} periods, and this history allows at most {most:,}.")
        start = length - asked
    earlier = series.part(0, start, length - start)
    actual = series.values[start:] * history.scale
    if earlier.known.sum() < LEAST_HISTORY or np.isnan(actual).all():
        return None
    # A driver that first moves in the held-out periods has no effect that could be known before them.
    usable = list(range(len(history.terms)))
    while usable and (place := first_redundant(earlier.drivers[usable], earlier.known)) is not None:
        del usable[place]
    options, drivers = replace(options, interval="prediction"), np.nan_to_num(earlier.drivers)

    def bands(without: str | None) -> Floats:
        kept = [place for place in usable if history.terms[place].driver.name != without]
        model = fit_series(earlier._replace(drivers=drivers[kept]), seasons, options)
        return model.projection.bands * history.scale

    without = {name: bands(name)[0] for name in {history.terms[place].driver.name for place in usable}}
    return Backtest(np.arange(start, length), actual, bands(None), *_seasonal_naive(history, start), without)


def _seasonal_naive(history: History, start: int) -> tuple[Floats, str]:
    """The latest value at the same place in the longest cycle that the earlier periods cover."""
    spacing, earlier = history.spacing, history.values[:start]
    cycles = {
        "same period last year": spacing.year_back,
        "same period last week": spacing.per_week,
        "same time the day before": spacing.per_day,
    }
    name, length = next(((name, k) for name, k in cycles.items() if 1 < k <= start), ("last value", 1))
    known = np.flatnonzero(~np.isnan(earlier))
    latest = np.full(length, known[-1])
    np.put(latest, known % length, known)
    return earlier[latest[np.arange(start, len(history.values)) % length]], name
