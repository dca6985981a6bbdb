"""Residuals, and score tests for a pattern in them."""

import math
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.distributions import f_tail
from slopewise.core.model.fit import Fit
from slopewise.core.model.least_squares import FULL_LEVERAGE

# A candidate pattern with less of its length than this outside the model is already in it.
_NOTHING_NEW = 1e-7


class Pattern(NamedTuple):
    """How well one candidate column accounts for the residuals."""

    place: int
    direction: Floats
    share: float
    f: float
    p: float
    """Already multiplied by the number of candidates tried."""


class Residuals(NamedTuple):
    """Weighted residuals in units of the residual SE."""

    fit: Fit
    values: Floats
    taken_out: Floats
    """Patterns that are out of the residuals, one to a row. With the fit's design they are orthonormal."""

    @classmethod
    def of(cls, fit: Fit) -> "Residuals":
        return cls(fit, fit.weighted_residuals / fit.residual_se, np.empty((0, fit.n)))

    @property
    def df(self) -> int:
        return self.fit.df_residual - len(self.taken_out)

    def design_at(self, rows: Indices) -> Floats:
        """The orthonormal columns that the residuals are free of, one to a row."""
        return np.vstack(
            [part.take(rows, axis=1) for part in (self.fit.orthonormal_design.T, self.taken_out)]
        )

    def standardized(self) -> Floats:
        """Residuals of equal variance; NaN for a row that a term of its own fits."""
        leverage = self.fit.leverage + (self.taken_out**2).sum(axis=0)
        return self.values / np.sqrt(np.where(leverage > FULL_LEVERAGE, np.nan, 1 - leverage))

    def directions(self, candidates: list[Floats]) -> Floats:
        """The part of each that the model lacks, at length 1. All zero where there is none."""
        columns = self.fit.weighted(np.array(candidates).T).T
        lengths = np.linalg.norm(columns, axis=1)
        if self.fit.units:
            columns = self.fit.weighted(np.array(self.fit.within_units(candidates)).T).T
        columns -= (columns @ self.fit.orthonormal_design) @ self.fit.orthonormal_design.T
        if len(self.taken_out):
            columns -= (columns @ self.taken_out.T) @ self.taken_out
        new_lengths = np.linalg.norm(columns, axis=1)
        columns /= np.where(new_lengths > _NOTHING_NEW * lengths, new_lengths, np.inf)[:, None]
        return columns

    def shares(self, candidates: list[Floats]) -> Floats:
        """How much of the squared residuals each would account for, if it alone joined the model."""
        return self._shares(self.directions(candidates))

    def _shares(self, directions: Floats) -> Floats:
        shares: Floats = (directions @ self.values) ** 2 / (self.values @ self.values)
        return shares

    def strongest(self, candidates: list[Floats]) -> Pattern | None:
        """The candidate that would help the model most. None when none adds anything new."""
        directions = self.directions(candidates)
        new = np.flatnonzero(directions.any(axis=1))
        shares = self._shares(directions)[new]
        if not len(new) or self.df < 2 or not np.isfinite(shares).all():
            return None
        place, share = int(new[shares.argmax()]), min(float(shares.max()), 1.0)
        f = share / (1 - share) * (self.df - 1) if share < 1 else math.inf
        return Pattern(place, directions[place], share, f, min(1.0, len(new) * f_tail(f, 1, self.df - 1)))

    def without(self, pattern: Pattern) -> "Residuals":
        values = self.values - pattern.direction * (pattern.direction @ self.values)
        return Residuals(self.fit, values, np.vstack([self.taken_out, pattern.direction]))


def rescaled(values: Floats) -> Floats:
    """The same values, moved and stretched to lie between -1 and 1."""
    low, high = values.min() / 2, values.max() / 2
    moved: Floats = (values - (low + high)) / (high - low or 1.0)
    return moved
