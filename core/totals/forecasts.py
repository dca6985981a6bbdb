"""Last rows that lie on the line of the others: forecasts, typed in under the data."""

import numpy as np

from slopewise.core.arrays import Floats

_LEAST_SPARE_ROWS = 2
_LEAST_ODDS = 5
_MOST_FORECASTS = 1_000
# Few tables end in forecasts.
_PRIOR_ODDS = 0.01


def rows_on_the_line(x: Floats, y: Floats) -> tuple[int, float]:
    """How many last rows lie on the least squares line of the rest, and the odds against chance."""
    scale = np.ptp(x, axis=0)
    design = np.column_stack([np.ones(len(y)), (x - x.mean(axis=0)) / np.where(scale > 0, scale, 1)])
    if not np.isfinite(design).all():
        return 0, 0.0
    # Rows on the line do not move it, so the fit of all the rows finds them.
    misses = np.abs(y - design @ np.linalg.lstsq(design.T @ design, design.T @ y)[0])
    tail = y[::-1][: max(0, min(_MOST_FORECASTS, len(y) - design.shape[1] - _LEAST_SPARE_ROWS))]
    rounding = np.maximum(np.minimum.accumulate(last_digit(tail)), 1e-9 * np.abs(y).max())
    count = int(np.append(misses[::-1][: len(tail)] <= rounding, False).argmin())
    if not count or np.linalg.matrix_rank(design[:-count].T @ design[:-count]) < design.shape[1]:
        return 0, 0.0
    # The median, since a few typos among rows that follow a formula do not make the rest a surprise.
    odds = np.median(misses[:-count]) / rounding[:count]
    # Where y is hardly finer than its misses, any number of rows round to the line.
    odds[odds < _LEAST_ODDS] = 1
    # A row that is repeated is one coincidence.
    odds[1:][np.diff(tail[:count]) == 0] = 1
    # Typed numbers seldom gain decimals at the end.
    typed = y[:-count][-_MOST_FORECASTS:]
    odds[0] *= len(typed) if rounding[count - 1] < last_digit(typed).min() / 2 else 1
    return count, _PRIOR_ODDS * float(np.exp(min(99, np.log(odds).sum())))


def last_digit(values: Floats) -> Floats:
    """The place of each number's last decimal: 0.01 for 12.34, 1 for 1200, and float noise for a third."""
    powers = 10.0 ** np.arange(9)
    scaled = np.abs(values)[:, None] * powers
    whole = (np.abs(scaled - np.rint(scaled)) <= 1e-14 * scaled) & (scaled < 1e13)
    return np.where(whole.any(axis=1), 1 / powers[whole.argmax(axis=1)], 1e-11 * np.abs(values))
