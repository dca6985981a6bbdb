"""One forecast for each product, store or other group of rows."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Indices
from slopewise.core.cells import Column, cell_text, fold
from slopewise.core.data.dataset import Dataset, assemble
from slopewise.core.errors import InputError, LimitError, OptionError
from slopewise.core.forecast.request import for_reading
from slopewise.core.forecast.result import Forecast
from slopewise.core.forecast.years import read_years
from slopewise.core.limits import paced
from slopewise.core.options import Options

MAX_GROUPS = 2_000
MAX_GROUP_PERIODS = 200_000
_IN_PARTS = "Take part of the table at a time."


class GroupForecasts(NamedTuple):
    data: Dataset
    options: Options
    made: dict[str, Forecast]
    refused: dict[str, str]
    """Why each of the other groups has no forecast."""


def forecast_groups(
    data: Dataset, periods: int, options: Options, progress: Callable[[int, int], None] = lambda *_: None
) -> GroupForecasts:
    """The data set's last predictor names the groups. One that cannot be forecast stops no other."""
    *predictors, by = data.inputs.x
    sizes = Counter(by.values[~np.isnan(by.values)].tolist())
    codes = sorted(sizes)
    if len(codes) > MAX_GROUPS or len(codes) * periods > MAX_GROUP_PERIODS:
        raise LimitError(
            f"{by.name} has {len(codes):,} groups. The limit is {MAX_GROUPS:,}, and {MAX_GROUP_PERIODS:,} "
            f"forecast periods in all. {_IN_PARTS}"
        )
    names = {code: by.levels[int(code)] if by.is_category else cell_text(code) for code in codes}
    made: dict[str, Forecast] = {}
    refused: dict[str, str] = {}
    rows = np.asarray(data.inputs.rows)
    years = [column for column in data.inputs.others if read_years(column) is not None]
    in_order = sorted(codes, key=lambda each: fold(names[each])) if by.is_category else codes
    for code in paced(in_order, _IN_PARTS, [sizes[code] for code in in_order]):
        progress(len(made) + len(refused), len(codes))
        own = np.flatnonzero(by.values == code)
        try:
            part = assemble(
                [_rows_of(column, own) for column in predictors],
                _rows_of(data.inputs.outcome, own),
                options=for_reading(options),
                weights=data.inputs.weights and _rows_of(data.inputs.weights, own),
                rows=rows[own],
                set_aside=data.inputs.set_aside,
                others=[_rows_of(column, own) for column in years],
            )
            forecast = Forecast(part, periods, options)
            # The track record is half of the work, so the progress counts it.
            forecast.backtest  # noqa: B018
            made[names[code]] = forecast
        except OptionError:
            raise
        except InputError as error:
            refused[names[code]] = str(error)
    if not made:
        name, reason = next(iter(refused.items()))
        raise InputError(f"No {by.name} can be forecast. For {name}: {reason}")
    return GroupForecasts(data, options, made, refused)


def _rows_of(column: Column, positions: Indices) -> Column:
    values = column.values[positions]
    return Column(column.name, values, column.levels, column.unit, np.flatnonzero(np.isnan(values)))
