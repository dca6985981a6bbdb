"""The formulas that carry a series of dated values into the future."""

from dataclasses import replace
from typing import Annotated, Any

from slopewise.core.data.dataset import Dataset
from slopewise.core.data.ranges import Placed, aligned_series, as_rectangle, one_series
from slopewise.core.errors import NUM, InputError, ShapeError
from slopewise.core.forecast import MAX_PERIODS, Forecast, describe, for_reading
from slopewise.core.options import Options
from slopewise.core.report.forecast_tables import forecast_table
from slopewise.udfs.definition import Help, Result, Weights, formula
from slopewise.udfs.inputs import read_count, read_data, read_options
from slopewise.udfs.results import lines, spill

Dates = Annotated[
    Any,
    Help(
        "One date for each hour, day, week, month, quarter or year, or period numbers such as 1, 2, 3, or "
        "month names. Dates may be in any order, and some periods may be missing.",
        "data",
    ),
]
History = Annotated[
    Any, Help("The values to forecast: one column of numbers, on the same rows as dates.", "data")
]
Periods = Annotated[Any, Help(f"How many periods to forecast after the last value, up to {MAX_PERIODS:,}.")]
ForecastOptions = Annotated[
    Any,
    Help(
        'Optional text such as "level=80%". Options: level, interval=mean, log=y (a multiplicative season), '
        "lag=Spend:1-3, log=Price, category, baseline, drop, totals=skip|keep, "
        "decimal=point|comma, dates=dmy|mdy."
    ),
]
Drivers = Annotated[
    Any,
    Help(
        "Optional columns such as price or promotions. They start on the same row as dates, and run on below "
        "the history with a planned value for each period to forecast.",
        "data",
    ),
]


def _is_omitted(argument: Any) -> bool:
    return argument is None or (isinstance(argument, str) and not argument.strip())


def _forecast(dates: Any, y: Any, periods: Any, options: Any, weights: Any, drivers: Any) -> Forecast:
    chosen = read_options(options)
    count = read_count(periods, "periods")
    if _is_omitted(drivers):
        data = read_data(dates, y, replace(for_reading(chosen), drop=()), weights, "dates").data
        if len(data.predictors) > 1:
            raise ShapeError(
                f"dates must be one column, but it has {len(data.predictors)}. Drivers come last."
            )
        return Forecast(data, count, chosen)
    return Forecast(_with_drivers(dates, y, chosen, weights, drivers), count, chosen)


def _with_drivers(dates: Any, y: Any, options: Options, weights: Any, drivers: Any) -> Dataset:
    """The drivers may run on past the other ranges, which are then filled out with blanks."""
    outcome, planned = as_rectangle(y), as_rectangle(drivers)
    across = outcome.width > 1
    length = outcome.width if across else outcome.height
    full = max(length, planned.width if across else planned.height)

    def filled(value: Any, name: str) -> list[Any]:
        given = as_rectangle(value)
        own = full if full in (given.height, given.width) and name == "dates" else length
        return [*one_series(value, name, own, across), *[None] * (full - own)]

    columns = aligned_series(planned, "drivers", full, across)
    x = {"dates": filled(dates, "dates"), **{f"x{at}": cells for at, cells in enumerate(columns, 1)}}
    options = for_reading(options, [name for name in x if not any(isinstance(c, str) for c in x[name])])
    placed = Placed(filled(y, "y"), outcome.origin[across], 1)
    return read_data(x, placed, options, None if _is_omitted(weights) else filled(weights, "weights")).data


@formula
def LR_FORECAST(
    dates: Dates,
    y: History,
    periods: Periods,
    options: ForecastOptions = None,
    weights: Weights = None,
    drivers: Drivers = None,
) -> Result:
    """A forecast from trend, season and drivers: a table of Date, Forecast, Low and High. Dates come first.

    It finds the spacing and any season, and averages many models of how the level, trend and season drift.
    Format the first column as dates.
    """
    return spill(forecast_table(_forecast(dates, y, periods, options, weights, drivers)), NUM)


@formula
def LR_FORECAST_WHY(
    dates: Dates,
    y: History,
    periods: Periods,
    options: ForecastOptions = None,
    weights: Weights = None,
    drivers: Drivers = None,
) -> Result:
    """What LR_FORECAST chose, in plain sentences, or why it gives an error. Give it the same inputs."""
    try:
        return lines(describe(_forecast(dates, y, periods, options, weights, drivers)))
    except InputError as error:
        return lines([str(error)])
