"""Many small least-squares problems at once, each on a stretch of consecutive rows.

Each stretch's cross products are taken about one of its own rows, so none is a difference of large sums. A
stretch that plain float64 cannot solve to about ten digits is marked, to go through `solve` by itself.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, Indices
from slopewise.core.errors import LimitError
from slopewise.core.limits import MAX_DESIGN_CELLS, paced, repeated
from slopewise.core.solver.orthogonal import orthogonalise
from slopewise.core.solver.problem import Problem
from slopewise.core.solver.rounding import STORED_ROUNDING

_CHUNK_CELLS = 500_000
_LEAST_PIVOT, _NO_PIVOT = 1e-5, 1e-11
_TOO_WIDE = "Use fewer predictors or fewer rows."
_TOO_CLOSE = (
    "Where y is all but exact, each fit goes over its rows again. Use fewer rows, or a shorter window."
)


class Batch(NamedTuple):
    """One row for each stretch."""

    coefficients: Floats
    """Intercept first. NaN for a term that is constant in the stretch, or repeats others."""
    standard_errors: Floats
    """Of the slopes alone."""
    df: Floats
    r_squared: Floats
    unsolved: Flags


class _Rows(NamedTuple):
    """The problem as one matrix of [x, y] rows, each column scaled by a power of two to below 1."""

    values: Floats
    scales: Floats
    root_weights: Floats
    first_slope: int
    is_amount: Flags
    """For the intercept and each column: whether it holds more than 0 and 1."""

    @classmethod
    def of(cls, problem: Problem) -> "_Rows":
        values = np.column_stack([*problem.columns, problem.y])
        scales = np.ldexp(0.5, np.frexp(np.abs(values).max(axis=0))[1])
        weights = np.ones(len(values)) if problem.weights is None else problem.weights / problem.weights.max()
        is_amount = [False] * problem.intercept + [((c != 0) & (c != 1)).any() for c in values.T]
        return cls(values / scales, scales, np.sqrt(weights), int(problem.intercept), np.array(is_amount))

    def about(self, rows: Indices, anchors: Indices) -> Floats:
        """Weighted [1, x - anchor, y - anchor] for these rows."""
        values = self.values[rows]
        if self.first_slope:
            values = np.insert(values - self.values[anchors], 0, 1.0, axis=-1)
        return values * self.root_weights[rows][..., None]

    def check_room(self, stretches: int) -> None:
        if stretches * (self.first_slope + len(self.scales)) ** 2 > MAX_DESIGN_CELLS:
            raise LimitError(
                f"So many fits of so many terms are past the limit of {MAX_DESIGN_CELLS:,} cells. "
                "Use fewer predictors."
            )


def solve_groups(problem: Problem, starts: Indices, counts: Indices) -> Batch:
    """One fit for each group of rows. The groups follow one another and cover every row."""
    rows = _Rows.of(problem)
    rows.check_room(len(starts))
    columns = rows.about(np.arange(len(rows.values)), np.repeat(starts, counts)).T.copy()
    grams = np.empty((len(columns), len(columns), len(starts)))
    for left, right in paced(list(combinations_with_replacement(range(len(columns)), 2)), _TOO_WIDE):
        np.add.reduceat(columns[left] * columns[right], starts, out=grams[right, left])
    return _solve(rows, grams, starts, starts, counts)


def solve_windows(problem: Problem, window: int) -> Batch:
    """One fit for each run of `window` rows, in time that does not grow with the window."""
    rows = _Rows.of(problem)
    rows.check_room(window)
    return Batch(*map(np.concatenate, zip(*_window_chunks(rows, window), strict=True)))


def _window_chunks(rows: _Rows, window: int) -> Iterator[Batch]:
    # Cut the rows into blocks as long as the window. Every window is the end of one block plus the start of
    # the next, and holds that first block's last row.
    count, size = len(rows.values), rows.first_slope + len(rows.scales)
    total = count - window + 1
    chunk = window * max(1, _CHUNK_CELLS // (window * size * size))
    for first in paced(range(0, total, chunk), _TOO_WIDE):
        starts = np.arange(first, min(first + chunk, total))
        anchors = starts[::window, None] + window - 1
        spanned = np.minimum(anchors + np.arange(1 - window, window), count - 1)
        columns = np.moveaxis(rows.about(spanned, anchors), -1, 0).copy()
        grams = np.empty((size, size, len(anchors), window))
        for place, column in enumerate(columns):
            products, sums = columns[: place + 1] * column, grams[place, : place + 1]
            np.cumsum(products[..., window - 1 :: -1], axis=-1, out=sums[..., ::-1])
            sums[..., 1:] += np.cumsum(products[..., window:], axis=-1)
        grams = grams.reshape(size, size, -1)[..., : len(starts)]
        with repeated((total - first) / len(starts)):
            batch = _solve(
                rows, grams, starts - starts % window + window - 1, starts, np.full(len(starts), window)
            )
        yield batch


def _solve(rows: _Rows, grams: Floats, anchors: Indices, starts: Indices, counts: Indices) -> Batch:
    """The cross products are stacked along their last axis. Only their lower triangle is read."""
    first_slope, terms = rows.first_slope, len(grams) - 1
    squares, y_squares = np.einsum("iik->ik", grams), grams[-1, -1]
    unsolved = np.zeros(len(starts), dtype=np.bool_)

    def is_weak(column: int, combination: Floats, leftover: Floats) -> Flags:
        weak: Flags = leftover <= _LEAST_PIVOT * squares[column]
        if column < terms and (weak & (squares[column] > 0)).any():
            # Flags repeat one another exactly or differ by a whole row. Amounts can differ by anything.
            from_amounts = (combination**2 * squares)[rows.is_amount].sum(axis=0)
            unsolved[weak & (np.abs(leftover) + from_amounts > _NO_PIVOT * squares[column])] = True
        return weak

    combinations, leftovers = orthogonalise(grams, is_weak)
    lost, centred, rss = leftovers[:-1] == 0, -combinations[:-1, -1], leftovers[-1]
    total = y_squares - grams[-1, 0] ** 2 / grams[0, 0] if first_slope else y_squares
    df = (counts - terms + lost.sum(axis=0)).astype(np.float64)
    # Where y is all but explained, the residual sum of squares is taken from the residuals themselves.
    close = np.flatnonzero((rss == 0) & (y_squares > 0) & (df > 0) & ~unsolved)
    for part in paced(
        np.array_split(close, 1 + int(counts[close].sum()) * terms // _CHUNK_CELLS), _TOO_CLOSE
    ):
        rss[part] = _residual_squares(rows, centred[:, part].T, anchors[part], starts[part], counts[part])
    rss[df == 0] = 0.0

    coefficients = centred.T.copy()
    if first_slope:
        at = rows.values[anchors]
        coefficients[:, 0] += at[:, -1] - (at[:, :-1] * coefficients[:, 1:]).sum(axis=1)
    units = rows.scales[-1] / np.concatenate([np.ones(first_slope), rows.scales[:-1]])
    missing, factors = np.where(lost.T, np.nan, 1.0) * units, combinations[:-1, :-1]
    variances = np.einsum("ijk,ijk,jk->ik", factors, factors, 1 / np.where(lost, np.inf, leftovers[:-1]))
    with np.errstate(all="ignore"):
        errors = np.sqrt(variances * rss / df).T * missing
        r_squared = np.maximum(1 - rss / total, 0.0)
    return Batch(coefficients * missing, errors[:, first_slope:], df, r_squared, unsolved)


def _residual_squares(
    rows: _Rows, centred: Floats, anchors: Indices, starts: Indices, counts: Indices
) -> Floats:
    owner = np.repeat(np.arange(len(starts)), counts)
    members = np.arange(len(owner)) + (starts - np.cumsum(counts) + counts)[owner]
    about, slopes = rows.about(members, anchors[owner]), centred[owner]
    residuals = about[:, -1] - (about[:, :-1] * slopes).sum(axis=1)
    stored = np.abs(rows.values[members]) * rows.root_weights[members, None]
    rounding = STORED_ROUNDING * (
        stored[:, -1] + (stored[:, :-1] * np.abs(slopes[:, rows.first_slope :])).sum(axis=1)
    )
    rss, floor = (np.bincount(owner, values**2, len(starts)) for values in (residuals, rounding))
    return np.where(rss <= floor, 0.0, rss)
