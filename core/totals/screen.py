"""A glance at the numbers, so that a formula on plain data does not pay for the search.

It only finds cause to search. What it passes over is fitted unasked, so each test errs towards a search.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.size import TINY

_END_ROWS, _LONGEST_RUN = 14, 2_000
# The odds against chance that are worth a search, as a sum and as a mean, and a column that does not match.
_SUM_ODDS, _MEAN_ODDS, _MISMATCH = 10.0, 300.0, 0.1
_STALE, _FAR_SPREADS, _RUN_ODDS = 0.3, 6, 100.0
_GIANT_SHARE = 0.1
_ONE = 1_000_000


class _Contrasts(NamedTuple):
    cuts: Indices
    """They leave each row near an end by itself, and add up the middle."""
    weights: Floats
    """Each column takes a sum or a mean of other rows from a row. The first is the total."""
    least_odds: Floats


@np.errstate(all="ignore")
def may_hold_totals(columns: list[Floats]) -> bool:
    """Whether any row may be a sum, a mean or a forecast. The outcome comes first, and nothing is NaN."""
    count = len(columns[0])
    if not columns[0].item(-1):
        return True
    cuts, weights, least_odds = _contrasts(count)
    ends = np.array([np.add.reduceat(each, cuts) for each in columns] if len(cuts) < count else columns)
    misses = ends.dot(weights)
    totals, slacks, spreads, far_rows = misses[:, 0].tolist(), [], [], set()
    # A long column's largest value lies further out, so its spread must be known better.
    stride = 1 + count // (16 if count <= _LONGEST_RUN else 128)
    is_tiny = are_giants = True
    for values, total in zip(columns, totals, strict=True):
        sample = values[1 : 2 + count // 2 : stride].tolist()
        last, step = values.item(-1), _step(sample)
        # A mean, a spread or a forecast has more decimals than typed numbers, and so then has the total.
        if step and abs(math.remainder(total, math.gcd(step, _ONE) / _ONE)) > 1e-12 * abs(total):
            return True
        # The last row may be shown to fewer decimals than the rest.
        slacks.append(0.501 / _ONE * max(step, math.gcd(_step([last]) or 1, _ONE)) + 1e-9 * abs(last))
        sample.sort()
        spreads.append(sample[-1 - len(sample) // 4] - sample[len(sample) // 4] or step / _ONE)
        is_tiny = is_tiny and TINY * abs(last) < sample[0]
        are_giants = are_giants and _GIANT_SHARE * total < values.item(1) > 3 * abs(sample[len(sample) // 2])
        at = _extreme(values, is_high=total >= 0)
        largest, mean = values.item(at), total / count
        # A total that has gone stale, or was sorted in among its rows, is about as large as all of them.
        # Subtotals make the others add up to two or three times it.
        miss = min(abs(total - 3 * largest), abs(total - 4 * largest))
        if abs(total) < (2 + _STALE) * abs(largest) < 2.5 * abs(total) or miss < slacks[-1]:
            return True
        if abs(largest - mean) > _FAR_SPREADS * spreads[-1]:
            # It may be the sum of a run too long to add up here.
            if abs(largest) > _LONGEST_RUN / 4 * max(spreads[-1], abs(mean)):
                return True
            far_rows.add(at)
            # So far out, a match is more of a surprise than the middle of the column suggests.
            spreads[-1] = abs(largest - mean) / _FAR_SPREADS
    if is_tiny or are_giants or (len(columns) == 2 and _ends_on_a_line(columns, totals, slacks[0])):
        return True
    return _is_a_surprise(misses, slacks, spreads, least_odds) or any(
        _is_a_surprise(_misses_of_runs(columns, at), slacks, spreads, _RUN_ODDS) for at in far_rows
    )


def _is_a_surprise(
    misses: Floats, slacks: list[float], spreads: list[float], least_odds: Floats | float
) -> bool:
    """Whether a row comes nearer to a target than chance explains. Each row of `misses` is a column."""
    np.abs(misses, out=misses)
    if misses.item(misses.argmin()) > max(slacks):
        return False
    slack, spread = np.array([slacks, spreads])[:, :, None]
    odds = np.multiply.reduce(np.where(misses <= slack, spread / slack, _MISMATCH))
    return bool(np.count_nonzero(odds >= least_odds))


@lru_cache(maxsize=128)
def _contrasts(count: int) -> _Contrasts:
    cuts = np.unique(np.r_[: _END_ROWS + 1, count - _END_ROWS : count].clip(0, count - 1))
    sizes = np.diff(cuts, append=count)
    rows, above = np.eye(len(cuts)), np.tri(len(cuts), k=-1)
    # Each row against all above it, all below it and all others; each end row against each run beside it.
    own = np.vstack([rows, rows, rows, rows[[-1] * len(cuts)], rows[[0] * len(cuts)]])
    others = np.vstack([above, above.T, 1 - rows, above.T - rows[-1], above - rows[0]]).clip(0)
    counts = others @ sizes
    is_kept = counts > 1
    own, others, counts = own[is_kept], others[is_kept], counts[is_kept, None]
    # An opening balance is no part of the sum, and a recap adds up to the same as the rest.
    sums = [
        (own - others) / np.sqrt(3 * counts + 3),
        (rows - above + rows[0])[3:] / 4,
        (1 - 2 * above)[-len(cuts) // 3 :] / 8,
    ]
    weights = np.vstack([np.ones(len(cuts)), *sums, own - others / counts]).T
    least_odds = np.repeat([np.inf, _SUM_ODDS, _MEAN_ODDS], [1, sum(map(len, sums)), len(own)])
    return _Contrasts(cuts, np.ascontiguousarray(weights), least_odds)


def _step(sample: list[float]) -> int:
    """In millionths, what typed numbers are all multiples of; 0 for numbers that were worked out."""
    step = 0
    for value in sample:
        if not abs(value) < 1e12 or (whole := round(value * _ONE)) / _ONE != value:
            return 0
        step = math.gcd(step, whole)
    return step


def _misses_of_runs(columns: list[Floats], at: int) -> Floats:
    """A row against each run beside it or from the top. With subtotals, that is two or three times it."""
    row = np.array([[each.item(at)] for each in columns])
    sides = (
        [each[:at][::-1][:_LONGEST_RUN] for each in columns],
        [each[:at][:_LONGEST_RUN] for each in columns],
        [each[at + 1 :][:_LONGEST_RUN] for each in columns],
    )
    sums = np.concatenate([np.array(side).cumsum(axis=1) for side in sides], axis=1)
    return np.asarray((sums - row * np.fmin(3, np.fmax(1, np.rint(sums / row)))) / 3)


def _extreme(values: Floats, is_high: bool) -> int:
    """numpy's argmax copies a read-only array, so it is shown only the run that holds the value."""
    if len(values) <= _LONGEST_RUN:
        return int(values.argmax() if is_high else values.argmin())
    runs = (np.maximum if is_high else np.minimum).reduceat(values, np.arange(0, len(values), _LONGEST_RUN))
    start = _LONGEST_RUN * int(runs.argmax() if is_high else runs.argmin())
    return start + _extreme(values[start : start + _LONGEST_RUN], is_high)


def _ends_on_a_line(columns: list[Floats], totals: list[float], slack: float) -> bool:
    """Two forecasts are in line with the centre of the data."""
    (y, x), (y_total, x_total) = columns, totals
    x1, x2 = x.item(-2) - x_total / len(x), x.item(-1) - x_total / len(x)
    y1, y2 = y.item(-2) - y_total / len(y), y.item(-1) - y_total / len(y)
    return abs(y1 * x2 - y2 * x1) < min(slack * (abs(x1) + abs(x2)), abs(y1 * x2) / 100)
