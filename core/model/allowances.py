"""Variances that hold where the textbook's fails: under uneven spread, repeated units and carry-over.

An estimate is a weighted sum of the rows. Its `pulls` are those weights, scaled to length 1, and `misses` are
the weighted residuals over the residual SE, so the textbook variance is always 1.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import scipy

from slopewise.core.arrays import Flags, Floats, Indices, row_blocks, row_norms
from slopewise.core.caching import weakly_cached
from slopewise.core.data.structure import Grouping
from slopewise.core.distributions import shapiro_francia, t_multipliers
from slopewise.core.model.least_squares import FULL_LEVERAGE, LeastSquares

# A range that would be less than this much wider stays the textbook one.
_WIDER = 1.1
# A sign of trouble is a test statistic past these, in standard errors. They were tuned on the tuning part of
# benchmarks/trust, so that together they go off for about one well-behaved fit in twenty.
_SIGN, _NON_NORMAL = 2.5, 1.96
# A row with this share of an estimate's textbook variance is a sign by itself.
_MOST_PARTIAL_LEVERAGE = 0.4
# With fewer, one far row would make the range so wide as to say nothing.
_FEWEST_DF = 2.0
# A unit with less leverage than this has all but the same misses when it is left out.
_LEAST_LEVERAGE = 0.03
_MOST_PASSES = 10


class Variances(NamedTuple):
    """One entry for each estimate. A variance is 0 where there is no sign of this trouble."""

    variances: Floats
    df: Floats


class Allowance(Protocol):
    reason: str
    """Ends the sentence "The ranges allow for ..."."""

    def variances(self, pulls: Floats) -> Variances: ...


def scaled_residuals(fit: LeastSquares) -> Floats:
    return fit.weighted_residuals / fit.residual_se


def _effective_df(shares: Floats, most: float) -> Floats:
    """The effective number of rows or units (Satterthwaite's), less one for the level and one for the slope.

    That stands in for Bell and McCaffrey's degrees of freedom, which need a matrix of all pairs.
    """
    count = 1 / np.maximum(np.vecdot(shares, shares), 1e-300)
    df: Floats = np.clip(count - 2, _FEWEST_DF, most)
    return df


class UnevenSpread:
    """HC3, the jackknife that leaves out a row at a time, with effective degrees of freedom."""

    reason = "uneven misses and rows that count for more than others (HC3)"

    def __init__(self, fit: LeastSquares) -> None:
        self._design, self._misses, self._df = fit.orthonormal_design, scaled_residuals(fit), fit.df_residual
        # A row with a term of its own has no miss to go by, and is taken to be typical.
        self._known = fit.leverage < FULL_LEVERAGE
        spare = np.where(self._known, 1 - fit.leverage, 1.0)
        standardized = self._misses / np.sqrt(spare)
        squares = np.where(self._known, standardized * standardized, 1.0)
        self._held_out_squares, self._excess = squares / spare, squares - squares.mean()
        self._is_non_normal = shapiro_francia(standardized[self._known])[1] > _NON_NORMAL
        # Among many slopes, one would show a sign by chance.
        self._sign = _SIGN + 0.5 * math.log(fit.df_model)

    def variances(self, pulls: Floats) -> Variances:
        shares = pulls * pulls
        known = shares if self._known.all() else shares * self._known
        variances = np.maximum(shares @ self._held_out_squares, 1)
        if not self._is_non_normal:
            variances *= self._shows_sign(shares) | (known.max(axis=1) > _MOST_PARTIAL_LEVERAGE)
        return Variances(variances, _effective_df(known, self._df))

    def _shows_sign(self, shares: Floats) -> Flags:
        squares = np.vecdot(shares, shares)
        # White's test along this one estimate: do the rows that count most have the bigger misses?
        white = shares @ self._excess / np.sqrt(2 * np.maximum(squares - 1 / shares.shape[1], 1e-12))
        # Ramsey's RESET: do they miss on one side? Then the slope depends on which rows were drawn.
        unfitted = squares - ((shares @ self._design) ** 2).sum(axis=1)
        reset = np.abs(shares @ self._misses) / np.sqrt(np.maximum(unfitted, 1e-12))
        has_sign: Flags = np.maximum(white, reset) > self._sign
        return has_sign


def _without_leverage(design: Floats, misses: Floats) -> Floats:
    """(I - H)⁻¹ times one unit's misses, by the smaller of two systems (Woodbury's identity).

    What only this unit can tell, such as its own level, leaves it no miss to scale up, and I - H singular.
    """
    rows, terms = design.shape
    identity = np.eye(min(rows, terms)) / FULL_LEVERAGE
    if rows <= terms:
        held_out: Floats = np.linalg.solve(identity - design @ design.T, misses).astype(np.float64)
    else:
        held_out = misses + design @ np.linalg.solve(identity - design.T @ design, misses @ design)
    return held_out


class RepeatedUnits:
    """CR3, the jackknife that leaves out a unit at a time, with effective degrees of freedom."""

    def __init__(self, fit: LeastSquares, units: Grouping) -> None:
        self.units, self.reason = units, f"rows of one {units.name} being alike"
        self._design, self._leverage = fit.orthonormal_design, fit.leverage
        self._misses, self._roots = scaled_residuals(fit), fit.weighted(np.ones(fit.n))
        self._roots = self._roots / math.sqrt(np.mean(self._roots * self._roots))
        squares = self._misses * self._misses
        sums, own = self._sums(np.array([self._misses, squares]))
        self.random_effect_z = float(
            (sums @ sums - own.sum()) / math.sqrt(2 * max(own @ own - squares @ squares, 1e-30))
        )
        """How far the misses of one unit agree, in standard errors: a score test for a random effect."""

    def _sums(self, rows: Floats) -> Floats:
        return np.array([np.bincount(self.units.codes, row) for row in rows])

    @cached_property
    def _held_out_misses(self) -> Floats:
        """Each row's miss, had the fit not seen its unit."""
        misses, codes = self._misses.copy(), self.units.codes
        ordered, ends = np.argsort(codes, kind="stable"), np.append(0, np.bincount(codes).cumsum())
        for unit in np.flatnonzero(np.bincount(codes, self._leverage) > _LEAST_LEVERAGE):
            rows = ordered[ends[unit] : ends[unit + 1]]
            misses[rows] = _without_leverage(self._design[rows], misses[rows])
        return misses

    def variances(self, pulls: Floats) -> Variances:
        # A unit's part in the variance: from its rows one by one, and from a level that they share.
        squares = pulls * pulls
        within, between = self._sums(squares), self._sums(pulls * self._roots) ** 2
        variances = (self._sums(pulls * self._held_out_misses) ** 2).sum(axis=1)
        # The misses of the others need not agree for a giant unit, or a slope for each, to matter.
        by_rows = np.maximum(squares @ (self._misses * self._misses), 1)
        excess = (variances / by_rows - 1) / np.sqrt(2 * (within * within).sum(axis=1))
        has_sign: Flags = np.maximum(excess, self.random_effect_z) > _SIGN
        shares = (within + between) / (1 + between.sum(axis=1))[:, None]
        return Variances(np.maximum(variances, 1) * has_sign, _effective_df(shares, self.units.size))


class RowOrder(NamedTuple):
    rows: Indices
    name: str = ""
    """Of the column of times, or empty for the rows' own order."""
    series: int = 1
    """How many units' series are laid end to end."""


class CarryOver:
    """Misses as AR(1) plus noise, up to a random walk, averaged over the forms that the data allows.

    Cosine waves nearly diagonalise every such form, so this is Whittle's likelihood over bands of them.
    """

    _BANDS, _MEMORIES, _LONG = 80, 14, 20_000
    _LASTING_SHARES = np.array([0.02, 0.08, 0.25, 0.5, 0.75, 0.9, 0.97, 1.0])

    def __init__(self, fit: LeastSquares, order: RowOrder) -> None:
        self.order, self._df = order, fit.df_residual
        self.reason = f"misses that carry over from one {order.name or 'row'} to the next"
        n = fit.n
        self._starts = np.unique(np.geomspace(1, n + 1, self._BANDS).astype(np.intp)[:-1] - 1)
        counts = np.diff(self._starts, append=n)
        cosines = np.cos(np.pi * (self._starts + (counts - 1) / 2) / n)
        # Nothing carries over from one unit's series to the next.
        least_fading = 0.5 / n if order.series == 1 else min(2 * order.series / n, 0.5)
        memory = 1 - np.geomspace(0.85, least_fading, self._MEMORIES)[:, None]
        lasting = (1 - memory * memory) / (1 + memory * memory - 2 * memory * cosines)
        shares = self._LASTING_SHARES[:, None, None]
        self._spectra = (shares * lasting + 1 - shares).reshape(-1, len(counts))
        # An awkward length is up to 20 times slower to transform. Rows with no pull on any estimate make it
        # a quick one, and move a standard error by 1% or so. After the misses they would be a jump.
        self._length = scipy.fft.next_fast_len(n) if n > self._LONG else n
        blocks = (fit.orthonormal_design.T[block] for block in row_blocks(fit.rank, n))
        spare = counts - sum(self._power(columns, self._length).sum(axis=0) for columns in blocks)
        self._scales = (self._power(scaled_residuals(fit)[None], n) / self._spectra).sum(axis=1) / self._df
        likelihoods = -(np.log(self._spectra) @ spare + self._df * np.log(self._scales)) / 2
        # The grid crowds towards a random walk, so beforehand its forms count for less the nearer they are.
        prior = np.tile((1 - memory[:, 0]) ** 0.7, len(shares))
        chances = prior * np.exp(likelihoods - likelihoods.max())
        self._chances = chances / chances.sum()

    def _power(self, rows: Floats, length: int) -> Floats:
        """The sum of squares in each band, by the orthonormal discrete cosine transform."""
        waves = scipy.fft.dct(rows.take(self.order.rows, axis=1), n=length, norm="ortho", overwrite_x=True)
        return np.add.reduceat(waves * waves, self._starts * length // rows.shape[1], axis=1)

    def variances(self, pulls: Floats) -> Variances:
        logs = np.log(np.maximum(self._power(pulls, self._length) @ self._spectra.T * self._scales, 1e-300))
        mean = logs @ self._chances
        doubt = (logs - mean[:, None]) ** 2 @ self._chances
        # The log of a variance on df degrees of freedom itself varies by 2 / df.
        return Variances(np.exp(mean), np.maximum(1 / (1 / self._df + doubt / 2), _FEWEST_DF))


class Widened(NamedTuple):
    """One entry for each estimate."""

    factors: Floats
    """What multiplies the textbook standard error."""
    df: Floats
    chosen: Indices
    """The place of the allowance that gave the widest range, or -1 for the textbook."""


def widen(fit: LeastSquares, allowances: Sequence[Allowance], directions: Floats) -> Widened:
    """Each row of `directions` is an estimate, over the orthonormal design. The choice is made at 95%."""
    count, lengths = len(directions), row_norms(directions)
    factors, df, chosen = np.ones(count), np.full(count, float(fit.df_tests)), np.full(count, -1)
    margins = _WIDER * t_multipliers(0.95, df)
    usable = np.flatnonzero(np.isfinite(lengths) & (lengths > 0))
    found = _variances(fit, allowances, directions[usable] / lengths[usable, None])
    for place, (variances, own_df) in enumerate(found):
        own_margins = np.sqrt(variances) * t_multipliers(0.95, own_df)
        wider = own_margins > margins[usable]
        at = usable[wider]
        factors[at], df[at], chosen[at] = np.sqrt(variances[wider]), own_df[wider], place
        margins[at] = own_margins[wider]
    return Widened(factors, df, chosen)


@weakly_cached
def _known(allowance: Allowance) -> dict[bytes, tuple[float, float]]:
    """The variance and df of each direction so far. A summary asks of the same slopes several times."""
    return {}


def _variances(fit: LeastSquares, allowances: Sequence[Allowance], directions: Floats) -> list[Variances]:
    """For each allowance. `directions` have length 1."""
    # Adding zero makes -0.0 the same key as 0.0.
    keys, tables = [row.tobytes() for row in directions + 0.0], list(map(_known, allowances))
    new = [at for at, key in enumerate(keys) if not all(key in table for table in tables)]
    # Each block is a pass over the design, so a wide one takes larger blocks.
    for block in row_blocks(len(new), fit.n, least=fit.rank // _MOST_PASSES):
        pulls = directions[new[block]] @ fit.orthonormal_design.T
        for allowance, table in zip(allowances, tables, strict=True):
            for at, variance, df in zip(new[block], *allowance.variances(pulls), strict=True):
                table[keys[at]] = variance, df
    return [Variances(*np.reshape([table[key] for key in keys], (-1, 2)).T) for table in tables]
