"""The fit that the answer speaks from: the same coefficients, with ranges that allow for its rows."""

import math
from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.data.structure import (
    FEWEST_UNITS,
    Grouping,
    groupings,
    is_sorted,
    is_sorted_by_outcome,
    row_times,
    time_order,
)
from slopewise.core.model.allowances import (
    Allowance,
    CarryOver,
    RepeatedUnits,
    RowOrder,
    UnevenSpread,
    scaled_residuals,
    widen,
)
from slopewise.core.model.fit import Fit
from slopewise.core.model.logistic import LogisticFit

# In standard errors. Where no column says that the rows are linked, their order must show it beyond doubt.
_SIGN, _CLEAR_SIGN = 1.645, 3.0
_FEWEST_SPARE_ROWS = 6
_FEWEST_PANEL_UNITS = _FEWEST_PERIODS = 5
_MOST_GROUPINGS = 3


_answers: WeakKeyDictionary[Fit, Fit | None] = WeakKeyDictionary()


def answer_fit(fit: Fit) -> Fit:
    """The fit itself where the textbook ranges hold, or where the options choose the standard errors."""
    if fit.allowances or fit.covariance.is_robust or not fit.residual_se > 0:
        return fit
    if fit not in _answers:
        tried = list(_allowances(fit))
        chosen = widen(fit, tried, fit.solution.whitener[fit.spec.slope_places]).chosen
        needed = tuple(allowance for place, allowance in enumerate(tried) if place in chosen)
        _answers[fit] = fit.allowing_for(needed) if needed else None
    return _answers[fit] or fit


def mean_range(fit: Fit, x: Floats) -> tuple[Floats, Floats]:
    """Low and high of the line itself at these rows, as the answer would give them."""
    answer = answer_fit(fit)
    if not answer.allowances:
        found = fit.predict_at(x)
        return found.mean_low, found.mean_high
    basis, line, _ = answer.at(x)
    low, high = answer.spec.link.invert(answer.combine(basis, line).intervals.T)
    return low, high


def _allowances(fit: Fit) -> Iterator[Allowance]:
    if fit.df_residual < _FEWEST_SPARE_ROWS:
        return
    # A yes/no outcome's spread follows from its probability, unless some cases count for more than others.
    if not fit.is_logistic or (fit.data.weights is not None and not _counts_cases(fit)):
        yield UnevenSpread(fit)
    found = [each for each in groupings(fit.data) if each.size >= _FEWEST_PANEL_UNITS]
    units = sorted((RepeatedUnits(fit, each) for each in found), key=lambda each: -each.random_effect_z)
    yield from units[:_MOST_GROUPINGS] or _stacked_units(fit)
    if order := order_with_runs(fit):
        yield CarryOver(fit, order)


def _counts_cases(fit: Fit) -> bool:
    """Then the misses go up and down with yes and no, and the order of the rows says nothing."""
    return isinstance(fit, LogisticFit) and fit.has_counts


def order_with_runs(fit: Fit) -> RowOrder | None:
    """The order in which each miss follows the one before most closely, if they do."""
    if not fit.residual_se > 0 or _counts_cases(fit):
        return None
    times, found = row_times(fit.data), groupings(fit.data)
    orders = [] if is_sorted_by_outcome(fit.data) else [RowOrder(np.arange(fit.n))]
    if times:
        panels = [each for each in found if each.is_panel][:_MOST_GROUPINGS]
        by_time = time_order(fit.data, times)
        if panels:
            orders = [RowOrder(np.lexsort((times.values, p.codes)), times.name, p.size) for p in panels]
        elif (periods := np.count_nonzero(np.diff(times.values[by_time])) + 1) >= _FEWEST_PERIODS:
            orders = [RowOrder(by_time, times.name), *orders * bool(periods < fit.n)]
    signs = [(neighbour_correlation(fit, order) * math.sqrt(fit.n), order) for order in orders]
    clear = [(sign, order) for sign, order in signs if sign > (_SIGN if order.name else _CLEAR_SIGN)]
    return max(clear, key=lambda each: each[0])[1] if clear else None


def neighbour_correlation(fit: Fit, order: RowOrder) -> float:
    """Of the misses, less what fitting leaves among independent ones."""
    misses, columns = (
        scaled_residuals(fit)[order.rows],
        (column[order.rows] for column in fit.orthonormal_design.T),
    )
    if not order.name and (values := next(filter(is_sorted, fit.x), None)) is not None and np.ptp(values) > 0:
        # Down rows that are sorted by a predictor, a plain bend would look like runs.
        along = values / np.abs(values).max()
        bend = np.vander((along - along.mean()) / np.ptp(along), 4)
        misses = misses - bend @ np.linalg.lstsq(bend, misses)[0]
    expected = -sum(float(column[1:] @ column[:-1]) for column in columns) / fit.df_residual
    return float(misses[1:] @ misses[:-1]) / max(float(misses @ misses), 1e-9) - expected


def _stacked_units(fit: Fit) -> list[RepeatedUnits]:
    """A panel sorted by time lists the same units again and again, which shows though none is named."""
    positions = fit.data.positions - fit.data.positions[0]
    count = int(positions.max()) + 1
    gaps = np.arange(FEWEST_UNITS, count // 2 + 1)
    gaps = gaps[count % gaps == 0]
    if not len(gaps) or positions.min() < 0 or is_sorted_by_outcome(fit.data) or _counts_cases(fit):
        return []
    misses = np.bincount(positions, scaled_residuals(fit))
    links = [float(misses[gap:] @ misses[:-gap]) for gap in (1, *gaps.tolist())]
    gap = int(gaps[np.argmax(links[1:])])
    if max(links[1:]) <= max(links[0], _CLEAR_SIGN * math.sqrt(fit.n)):
        return []
    units = RepeatedUnits(fit, Grouping("", np.unique(positions % gap, return_inverse=True)[1]))
    units.reason = f"rows that are {gap:,} apart being alike"
    return [units]
