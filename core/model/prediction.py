"""Predictions for new rows, with their intervals and a flag for extrapolation."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, frozen, row_blocks, row_norms
from slopewise.core.limits import paced
from slopewise.core.model.least_squares import LeastSquares

_ROUNDING = 1e-6
# Rounding must not make a row of the data itself look like an extrapolation.
_LEVERAGE_SLACK = 1 + 1e-9


@dataclass(frozen=True)
class Predictions:
    """One entry for each new row, in y's own units. Brought back from logs, a value is a median."""

    values: Floats
    low: Floats
    high: Floats
    """`low` to `high` is the range for one new observation."""
    mean_low: Floats
    mean_high: Floats
    """`mean_low` to `mean_high` is the range for the line itself."""
    extrapolated: Flags


class CentredForm(NamedTuple):
    """The fit in the form that predicts with least cancellation, for Python and the sheet's calculator alike.

    A row's basis is its terms' columns less `shifts`. Its prediction is `constant + basis @ coefficients`.
    Under `within`, a unit's row of `UnitLevels.tables` is added to the shifts and the constant.
    """

    shifts: Floats
    constant: float
    coefficients: Floats
    whitener: Floats
    """The squared length of `basis @ whitener` is a row's leverage."""


class Rows(NamedTuple):
    basis: Floats
    line: Floats
    """The prediction on the link's scale."""
    unit_variance: Floats | float
    """Of the level of each row's unit, for a residual SE of 1."""


class Predicting(LeastSquares):
    """What a solution says of new rows. `x` has one row each, with a category as its place in `levels`."""

    @property
    def centred(self) -> CentredForm:
        solution = self.solution
        shifts = np.append([0.0] * self.spec.has_intercept, solution.shift)
        if self.units:
            return CentredForm(
                self.units.means[:-1], self.units.means[-1], solution.centred, solution.whitener
            )
        return CentredForm(shifts, solution.y_shift, solution.centred, solution.whitener)

    def at(self, x: Floats) -> Rows:
        """Under `within`, rows that have only the predictors are those of an average unit."""
        columns = [term.column(x.T) for term in self.spec.slope_terms]
        if not self.units:
            basis = self.basis_of(columns)
            return Rows(basis, self.solution.y_shift + basis @ self.solution.centred, 0.0)
        given = x.T[len(self.data.predictors) :]
        codes = list(np.nan_to_num(given).astype(np.intp))
        levels = np.where(np.isnan(given.sum(axis=0))[:, None], np.nan, self.units.means)
        for table, each in zip(self.units.tables, codes, strict=False):
            levels += table[each]
        basis = np.column_stack(columns) - levels[:, :-1]
        return Rows(
            basis, levels[:, -1] + basis @ self.solution.centred, self.units.absorption.variance(codes)
        )

    def line_at(self, x: Floats) -> Floats:
        """`at(x).line`, for as many rows as the data has."""
        return np.concatenate([self.at(x[rows]).line for rows in row_blocks(len(x), len(self.spec.terms))])

    @property
    def fitted_by_terms(self) -> Floats:
        """`model_fitted` without the units' own levels, which in a short panel carry much of the noise."""
        return self.line_at(np.column_stack(self.x)) if self.units else self.model_fitted

    @cached_property
    def ranges(self) -> Floats:
        """The lowest and highest value of each predictor, one row each."""
        return frozen(np.array([(c.values.min(), c.values.max()) for c in self.data.predictors]))

    @cached_property
    def most_leverage(self) -> float:
        """Of any row of the data, were its weight 1."""
        leverage, weights = self.term_leverage, self.row_weights
        return float((leverage if weights is None else leverage / weights).max()) * _LEVERAGE_SLACK

    @cached_property
    def aliases(self) -> Floats:
        """A column for each redundant term, which the fit ignores. A basis row times it is past 1 in size
        when that term differs from what the other terms imply."""
        own = np.eye(len(self.spec.terms))[:, self.redundant]
        repeats = self.basis_times(own)
        implied = self.solution.whitener @ (self.orthonormal_design.T @ self.weighted(repeats))
        spans = [np.ptp(self.term_column(place)) for place in np.flatnonzero(self.redundant).tolist()]
        slack = _ROUNDING * np.maximum(np.abs(repeats).max(axis=0), spans)
        gaps: Floats = own - implied
        return gaps / np.where(slack > 0, slack, _ROUNDING)

    def _predict(self, x: Floats, spread: Floats, t: float) -> Predictions:
        """The line's standard error is the length of `basis @ spread`, and an interval is `t` of them."""
        blocks = paced(row_blocks(len(x) or 1, len(self.spec.terms)), "Predict for fewer rows at a time.")
        parts = [self._predict_block(x[rows], spread, t) for rows in blocks]
        return Predictions(*map(np.concatenate, zip(*parts, strict=True)))

    @np.errstate(all="ignore")
    def _predict_block(self, x: Floats, spread: Floats, t: float) -> tuple[Floats | Flags, ...]:
        basis, line, unit_variance = self.at(x)
        line_se = np.hypot(row_norms(basis @ spread), self.residual_se * np.sqrt(unit_variance))
        mean_margin, margin = t * line_se, t * np.hypot(line_se, self.typical_miss)
        bounds = (line, line - margin, line + margin, line - mean_margin, line + mean_margin)
        return *map(self.spec.link.invert, bounds), self._extrapolates(x[:, : len(self.ranges)], basis)

    def _extrapolates(self, x: Floats, basis: Floats) -> Flags:
        """A value is outside the data's range, or the combination is farther out than any row's."""
        outside = np.asarray(((x < self.ranges[:, 0]) | (x > self.ranges[:, 1])).any(axis=1))
        if len(self.ranges) > 1:
            outside |= row_norms(basis @ self.solution.whitener) ** 2 > self.most_leverage
            if self.redundant.any():
                outside |= (np.abs(basis @ self.aliases) > 1).any(axis=1)
        return outside
