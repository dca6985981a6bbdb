"""Forecasts from a level, a trend, a season and drivers, averaged over structural time series models."""

from slopewise.core.forecast.answer import describe
from slopewise.core.forecast.request import MAX_PERIODS, for_reading
from slopewise.core.forecast.result import Forecast

__all__ = ["MAX_PERIODS", "Forecast", "describe", "for_reading"]
