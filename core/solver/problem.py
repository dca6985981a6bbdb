"""What the solver is asked, and what it answers."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from slopewise.core.arrays import Floats

Decimals: TypeAlias = NDArray[Any]
Numbers: TypeAlias = NDArray[Any]
"""Floats or decimals."""


class Problem(NamedTuple):
    columns: Sequence[Floats]
    """One that holds only 0 and 1 may be bytes."""
    y: Floats
    weights: Floats | None
    intercept: bool
    tails: Sequence[Floats | None] = ()
    """What rounding to float64 took from each column, where a column is a computed power."""
    expansion: Sequence[tuple[int, int, Decimal]] = ()
    """Where the columns are centred products: each raw term, a term that holds it, and by what factor."""
    stored_norms: Floats | None = None
    """Where the columns and y are what is left of larger ones, those lengths, which set the rounding."""

    def expand(self, centred: Numbers, factor_as: Callable[[Decimal], Any] = float) -> Numbers:
        """Coefficients of [1, *columns] become those of the raw terms."""
        raw = centred * factor_as(Decimal(0)) if self.expansion else centred
        for row, column, factor in self.expansion:
            raw[row] += factor_as(factor) * centred[column]
        return raw


class Solution(NamedTuple):
    """A least-squares solution. Its basis is a column of ones, if asked for, then `columns - shift`.

    Sums of squares are kept as their square roots, so that data near 1e200 or 1e-200 does not overflow.
    """

    coefficients: Floats
    """As reported: intercept first, NaN for a redundant term."""
    unit_errors: Floats
    """Their classic standard errors for a residual SE of 1: the row lengths of `raw_whitener`."""
    raw_whitener: Floats
    """Times its own transpose, this is the unscaled covariance of `coefficients`."""
    shift: Floats
    y_shift: float
    centred: Floats
    """`y_shift + basis @ centred` is the fitted value, free of the cancellation in `coefficients`."""
    whitener: Floats
    """`basis @ whitener` has orthonormal columns under the weights, one for each coefficient estimated."""
    residual_norm: float
    """Zero for an exact fit."""
    explained_norm: float
