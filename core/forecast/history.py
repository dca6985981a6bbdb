"""From a data set of dates, values and drivers to a series with one entry for each period."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column
from slopewise.core.cells.dates import LAST_DAY
from slopewise.core.data.dataset import Dataset
from slopewise.core.errors import LimitError, NotEnoughDataError
from slopewise.core.forecast.drivers import (
    DriverTerm,
    choose_drivers,
    make_terms,
    refuse_missing_future,
    standardise,
)
from slopewise.core.forecast.restarts import read_labels, spacing_by_row_order
from slopewise.core.forecast.series import LEAST_HISTORY, Series
from slopewise.core.forecast.spacing import Spacing, find_spacing
from slopewise.core.model.link import logarithm
from slopewise.core.options import Options

MAX_HISTORY = 5_000


class History(NamedTuple):
    spacing: Spacing
    series: Series
    scale: float
    """The series is y over this, so that no size of number overflows."""
    values: Floats
    """y for each period, also where a driver has no value. NaN in a gap."""
    rows: Indices
    """Each period's source row."""
    terms: list[DriverTerm]
    unused: int
    """How many values are older than the latest that a forecast uses."""

    def dates(self, places: Indices) -> Floats:
        """Or period numbers, for these places in the series."""
        return self.spacing.date_of(self.series.start + places)

    def spell(self, place: int) -> str:
        return self.spacing.spell_period(self.series.start + place)


def lay_out(data: Dataset, ahead: int, options: Options) -> History:
    """The first predictor is the dates, and the rest are drivers, whose rows may run on past the last y."""
    given, rows = data.inputs, np.asarray(data.inputs.rows)
    dates, *others = given.x
    drivers = choose_drivers(others, rows, options, given.outcome.name)
    weights = np.ones(len(rows)) if given.weights is None else given.weights.values
    has_date = ~np.isnan(dates.values)
    has_value = has_date & ~np.isnan(given.outcome.values) & (weights > 0)
    if has_value.sum() < LEAST_HISTORY:
        raise NotEnoughDataError(
            f"A forecast needs at least {LEAST_HISTORY} periods with a value, and the data has "
            f"{has_value.sum()}. Add rows."
        )
    if options.log_y:
        logarithm(given.outcome.take(np.flatnonzero(has_value)), rows[has_value])
    has_driver = np.any([~np.isnan(each.driver.values) for each in drivers], axis=0)
    wanted = np.flatnonzero(has_value | has_date & has_driver)
    spacing, positions = _place_in_time(dates, rows, wanted, given.others)
    periods = spacing.periods
    valued = periods[has_value[positions]]
    start, last = int(valued[-MAX_HISTORY:][0]), int(valued[-1])
    if spacing.is_calendar and spacing.date_of(np.array([last + ahead]))[0] > LAST_DAY:
        raise LimitError(
            "The forecast runs past the year 9999, where Excel's dates end. Ask for fewer periods."
        )
    if drivers and positions[-1] == positions.max():
        # Planned values need no dates of their own: the rows below the latest date count on from it.
        # They stop at a row that was left out, which may or may not have been a period.
        removed = np.setdiff1d([each.row for each in given.set_aside], rows)
        stop = removed[removed > rows[positions[-1]]].astype(float).min(initial=np.inf)
        below = np.arange(positions[-1] + 1, np.searchsorted(rows, stop))
        periods = np.append(periods, periods[-1] + below - positions[-1])
        positions = np.append(positions, below)

    def by_period(values: Floats, count: int) -> Floats:
        laid, inside = np.full(count, np.nan), (start <= periods) & (periods < start + count)
        laid[periods[inside] - start] = values[positions[inside]]
        return laid

    length = last + 1 - start
    values = by_period(np.where(has_value, given.outcome.values, np.nan), length)
    terms = make_terms(drivers, lambda own: by_period(own, length + ahead), length)
    refuse_missing_future(terms, length, lambda place: spacing.spell_period(start + place))
    known = ~np.isnan(values + sum(term.values[:length] * 0 for term in terms))
    standardised = standardise(terms, known, length + ahead)
    scale = float(np.nanmax(np.abs(values))) or 1.0
    scaled, weights = np.where(known, values / scale, np.nan), by_period(weights, length)
    series = Series(start, scaled, weights, standardised, spacing.per_year, spacing.per_day)
    source_rows = np.nan_to_num(by_period(rows, length)).astype(np.intp)
    return History(spacing, series, scale, values, source_rows, terms, max(len(valued) - MAX_HISTORY, 0))


def _place_in_time(
    dates: Column, rows: Indices, wanted: Indices, others: Sequence[Column]
) -> tuple[Spacing, Indices]:
    """The spacing of the `wanted` positions of a column, and those positions with the earliest first."""
    labels = read_labels(dates, wanted)
    if spacing := spacing_by_row_order(labels, dates.name, rows, wanted, others):
        order = np.argsort(spacing.periods)
        return spacing._replace(periods=spacing.periods[order]), wanted[order]
    wanted = wanted[np.argsort(labels.numbers[wanted], kind="stable")]
    spacing = find_spacing(Column(dates.name, labels.numbers[wanted], unit=dates.unit), rows[wanted])
    return spacing._replace(name_of=labels.name_of), wanted
