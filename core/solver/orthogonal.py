"""Gram-Schmidt on cross products, in float64 or in decimals, and the rule for a redundant column."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from slopewise.core.solver.problem import Numbers
from slopewise.core.solver.rounding import STORED_ROUNDING

_LAST_BIT = 2.0**-52
_NOTHING_BESIDE_SPREAD = 1e-8
# Earlier columns are taken off in blocks, which passes over most of the triangle's zeros.
_BLOCK = 64


class Sizes(NamedTuple):
    """The length of each column, which sets its rounding."""

    stored: Numbers
    spread: Numbers
    """About its mean, if there is an intercept."""

    def is_rounding(self, column: int, combination: Numbers, leftover: Any) -> bool:
        """Whether the sum of squares that is left of a column is no more than the rounding of numbers stored
        to Excel's 15 digits, and is also nothing beside the column's own spread."""
        if not (stored := self.stored[column]):
            return True
        parts, spread = float(np.abs(combination) @ self.stored / stored), float(self.spread[column] / stored)
        rounding = min(STORED_ROUNDING * parts, _NOTHING_BESIDE_SPREAD * spread)
        return float(leftover / stored**2) <= max(_LAST_BIT**2 / 2, rounding**2)


def orthogonalise(gram: Numbers, is_explained: Callable[[int, Numbers, Any], Any]) -> tuple[Numbers, Numbers]:
    """In input order: the combination of columns that leaves each one's residual, and that residual's sum of
    squares. It is zero where `is_explained` says, of the column, combination and sum, that nothing is left.

    Many problems may be stacked along a last axis.
    """
    zero = 0 * gram.item(0)
    combinations = np.full(gram.shape, zero)
    leftovers, reciprocals = np.full((2, *gram.shape[1:]), zero)
    for column, combination in enumerate(combinations):
        combination[column] += 1
        leftover = gram[column, column]
        for start in range(0, column, _BLOCK):
            stop = min(start + _BLOCK, column)
            earlier = combinations[start:stop, :stop]
            overlaps = _times(earlier, gram[column, :stop])
            shares = overlaps * reciprocals[start:stop]
            combination[:stop] -= _times(earlier.swapaxes(0, 1), shares)
            leftover = leftover - _times(shares[None], overlaps)[0]
        explained = is_explained(column, combination, leftover)
        np.copyto(leftovers[column, ...], leftover, where=np.logical_not(explained))
        np.divide(1, leftover, reciprocals[column, ...], where=np.logical_not(explained))
    return combinations.swapaxes(0, 1), leftovers


def _times(matrix: Numbers, vector: Numbers) -> Numbers:
    product: Numbers = matrix @ vector if vector.ndim == 1 else np.einsum("ijk,jk->ik", matrix, vector)
    return product
