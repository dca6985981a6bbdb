"""Independence: do the misses drift down the rows, or follow their neighbours (Durbin-Watson)?"""

import numpy as np

from slopewise.core.arrays import Indices, row_blocks
from slopewise.core.cells import Column
from slopewise.core.checks.result import FALSE_ALARM_RATE, Check
from slopewise.core.column_options import quoted
from slopewise.core.data.dataset import Inputs
from slopewise.core.data.structure import FEWEST_UNITS, is_sorted, is_sorted_by_outcome, row_times, time_order
from slopewise.core.distributions import beta_two_sided_p, normal_tail
from slopewise.core.model import Fit
from slopewise.core.model.allowances import RepeatedUnits
from slopewise.core.model.answer import order_with_runs
from slopewise.core.model.residuals import Residuals, rescaled

NAME = "Independence"
# A correlation of 0.2 between neighbours makes standard errors about a fifth too small.
_LEAST_CORRELATION = 0.2
_LEAST_DRIFT_SHARE = 0.03
# Past this, HAC standard errors with their usual few lags are still too small.
_MOST_THAT_HAC_MENDS = 0.6
_CLEAR_RANDOM_EFFECT = 4.0


def check_independence(residuals: Residuals, answer: Fit) -> Check:
    """`answer` has the answer's ranges, and any outliers that the residuals leave out."""
    fit = residuals.fit
    if fit.data.cluster:
        return _check_clusters(fit.data.cluster)
    for allowance in answer.allowances:
        if isinstance(allowance, RepeatedUnits) and allowance.random_effect_z > _CLEAR_RANDOM_EFFECT:
            return _repeated_units(allowance, fit.data.inputs)
    times = row_times(fit.data)
    if not times and is_sorted_by_outcome(fit.data):
        name = fit.data.outcome.name
        return Check(
            NAME, "Not checked", f"The rows are sorted by {name}, so their order says nothing about time."
        )
    runs = order_with_runs(fit) if times else None
    rows = runs.rows if runs else time_order(fit.data, times) if times else np.arange(fit.n)
    statistic, correlation, p_runs = _durbin_watson(residuals, rows)
    drift = residuals.strongest([rescaled(times.values) if times else np.linspace(-1, 1, fit.n)])
    # Two tests share this check's allowance of false alarms.
    p_runs, p_drift = min(1.0, 2 * p_runs), min(1.0, 2 * drift.p) if drift else 1.0
    p = min(p_runs, p_drift)
    has_runs = p_runs < FALSE_ALARM_RATE and abs(correlation) >= _LEAST_CORRELATION
    if drift and p_drift < min(p_runs, FALSE_ALARM_RATE) and drift.share >= _LEAST_DRIFT_SHARE:
        way = "upward" if drift.direction @ residuals.values > 0 else "downward"
        span = f"with {times.name}" if times else "from the first row to the last"
        finding = (
            f"The misses drift {way} {span}, so something that changes "
            f"{'over time' if times else 'along the rows'} is missing, and the slope may be off."
        )
        advice = f"Add {times.name if times else 'the date, or the row order,'} as a predictor."
        return Check(NAME, "Warning", finding, advice, statistic, p)
    if not has_runs:
        faint = p < FALSE_ALARM_RATE
        finding = (
            "Neighbouring misses are linked, but too weakly to matter."
            if faint
            else ("One row's miss does not predict the next.")
        )
        return Check(NAME, "OK", finding, "", statistic, p)
    return _runs(fit, correlation, rows)._replace(statistic=statistic, p=p)


def _repeated_units(allowance: RepeatedUnits, inputs: Inputs) -> Check:
    name = allowance.units.name
    finding = f"The misses are not independent. The answer's ranges allow for {allowance.reason}."
    advice = f"For the coefficient table too, use cluster={quoted(name)}."
    if all(column.name != name for column in (*inputs.x, *inputs.others)):
        advice = "If the rows repeat units such as stores, name that column with the option cluster."
    return Check(
        NAME, "Warning", finding, advice, p=normal_tail(allowance.random_effect_z), is_allowed_for=True
    )


def _check_clusters(cluster: Column) -> Check:
    allowed = f"The ranges allow for rows of one {cluster.name} being alike"
    if len(cluster.levels) >= FEWEST_UNITS:
        return Check(NAME, "OK", f"{allowed}.")
    finding = f"{allowed}, but {len(cluster.levels)} are too few to measure that, so they may be too narrow."
    return Check(
        NAME,
        "Warning",
        finding,
        f"Use at least {FEWEST_UNITS} values of {cluster.name}, or make it a category instead.",
    )


def _runs(fit: Fit, correlation: float, rows: Indices) -> Check:
    seen = "The misses come in runs" if correlation > 0 else "The misses swing from one side to the other"
    seen += f" (neighbouring rows correlate at {correlation:.2f})"
    missing = "Add what is missing, such as a season, a trend or a lag."
    # HAC takes neighbours from the rows as they stand.
    if fit.options.se == "hac" and abs(correlation) <= _MOST_THAT_HAC_MENDS and is_sorted(rows):
        return Check(NAME, "OK", f"{seen}, which the HAC standard errors allow for.")
    if correlation < 0:
        finding = f"{seen}. The ranges are likely wider than they need be."
        return Check(NAME, "Warning", finding, missing, is_allowed_for=True)
    if fit.covariance.is_robust:
        finding = f"{seen}. The p-values are likely too small and the ranges too narrow."
        return Check(
            NAME, "Warning", finding, f"Remove se={fit.options.se}, and the answer will allow for it."
        )
    finding = f"{seen}. The answer's ranges allow for that, but the coefficient table's may be too narrow."
    return Check(NAME, "Warning", finding, missing, is_allowed_for=True)


def _durbin_watson(residuals: Residuals, rows: Indices) -> tuple[float, float, float]:
    """The statistic, the correlation that it implies, and p from a beta curve with its exact two moments."""
    count, width = len(rows), residuals.fit.rank + len(residuals.taken_out)
    df, steps = count - width, np.diff(residuals.values[rows])
    statistic = float(steps @ steps / (residuals.values @ residuals.values))
    # The design's first and second differences down the rows. Repeating each end makes its step zero.
    padded = np.pad(rows, 1, "edge")
    inner, second_squares = np.zeros((width, width)), 0.0
    for block in row_blocks(count, width):
        first = np.diff(residuals.design_at(padded[block.start : block.stop + 2]))
        inner += first[:, 1:] @ first[:, 1:].T
        second_squares += float(np.square(np.diff(first)).sum())
    trace = 2 * (count - 1) - float(inner.trace())
    square_trace = 6 * count - 8 - 2 * second_squares + float(np.vdot(inner, inner))
    mean = trace / df
    variance = 2 * (df * square_trace - trace**2) / (df**2 * (df + 2))
    correlation = min(max((mean - statistic) / 2, -1.0), 1.0)
    return statistic, correlation, beta_two_sided_p(statistic / 4, mean / 4, variance / 16)
