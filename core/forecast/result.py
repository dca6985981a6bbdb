"""From a data set of dates, values and drivers to a forecast with its range."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from slopewise.core.arrays import Indices
from slopewise.core.cells import fold
from slopewise.core.data.dataset import Dataset
from slopewise.core.errors import CellError
from slopewise.core.forecast.backtest import ROUNDING, Backtest, run_backtest
from slopewise.core.forecast.history import lay_out
from slopewise.core.forecast.model import fit_series
from slopewise.core.forecast.request import check_request
from slopewise.core.forecast.seasons import possible_seasons
from slopewise.core.options import Options
from slopewise.core.words.numbers import show_amount


class Forecast:
    """The periods after the last value, in y's own units.

    The data set's first predictor is the dates, in any order, and any others are drivers. Read it with
    `for_reading(options)`.
    """

    def __init__(self, data: Dataset, periods: int, options: Options) -> None:
        check_request(periods, options)
        if (given := data.inputs.given_outcome) and given.is_category:
            raise CellError(f"{given.name} holds text, and a forecast needs numbers. Choose another column.")
        logged = ("y" if fold(name) == fold(data.outcome.name) else name for name in options.log)
        options = replace(options, log=tuple(logged))
        self.data, self.options = data, options
        self.history = history = lay_out(data, periods, options)
        self.model = fit_series(history.series, possible_seasons(history.spacing), options)
        projection = self.model.projection
        with np.errstate(over="ignore"):
            self.values, self.low, self.high = self.bands = projection.bands * history.scale
            self.total = projection.total * history.scale
            """Over all the periods: the forecast, its low and its high."""
            self.effects = projection.effects * history.scale
            """Of one step in each of `history.terms`: the estimates, their lows and their highs."""
            self.contributions = projection.contributions * history.scale

    def labels(self, places: Indices) -> list[float | str]:
        """The periods at these places in the series, as the history gives them: dates, numbers or names."""
        history = self.history
        if history.spacing.name_of or history.spacing.year_of:
            return [history.spell(place) for place in places.tolist()]
        return list(history.dates(places).tolist())

    @property
    def future(self) -> Indices:
        """The places in the series of the periods that are forecast."""
        return len(self.history.values) + np.arange(len(self.values))

    def spell(self, ahead: int = 0) -> str:
        """One of the periods that are forecast, in words."""
        return self.history.spell(len(self.history.values) + ahead)

    @property
    def season(self) -> str:
        """Of none, unclear, additive and multiplicative, the nearest."""
        if not self.model.choice.season:
            return "none"
        if self.model.choice.support <= 0:
            return "unclear"
        return "additive" if self.model.projection.power > 0.5 else "multiplicative"

    def amount(self, difference: float) -> str:
        """A difference in y, in words. Rounding error is shown as 0."""
        is_rounding = abs(difference) < ROUNDING * self.history.scale
        return show_amount(0.0 if is_rounding else difference, self.data.outcome.unit)

    @cached_property
    def backtest(self) -> Backtest | None:
        return run_backtest(self.history, self.options)
