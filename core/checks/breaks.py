"""Where to split the rows, when no one form suits them all: Quandt's search over Chow's tests."""

import math
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column
from slopewise.core.checks.result import LEAST_SPARE_ROWS
from slopewise.core.model import Fit
from slopewise.core.model.residuals import Residuals
from slopewise.core.words import show, show_share

_MOST_TERMS, _MOST_ROWS = 40, 5_000
_QUANTILES = np.linspace(0.05, 0.95, 19)
_LEAST_GAIN = 0.05


class _Break(NamedTuple):
    gain: float
    """The share by which the typical miss falls."""
    column: Column
    last: float
    """The highest value of the lower part."""


def advice_to_split(fit: Fit) -> str:
    """Empty unless two fits would do clearly better than one."""
    if fit.is_logistic or fit.rank > _MOST_TERMS:
        return ""
    found = [
        each for column in fit.data.predictors if not column.is_category for each in _breaks(fit, column)
    ]
    best = max(found, key=lambda each: each.gain, default=None)
    if not (best and best.gain >= _LEAST_GAIN):
        return ""
    return (
        f"Fit the rows with {best.column.name} up to {show(best.last, best.column.unit)} apart from the "
        f"rest, which would miss by about {show_share(best.gain)} less."
    )


def _breaks(fit: Fit, column: Column) -> list[_Break]:
    rows = np.argsort(column.values, kind="stable")[:: math.ceil(fit.n / _MOST_ROWS)]
    values, count, fewest = column.values[rows], len(rows), fit.rank + LEAST_SPARE_ROWS
    cuts: Indices = np.unique(np.searchsorted(values, np.quantile(values, _QUANTILES), side="right"))
    table = np.column_stack([fit.orthonormal_design[rows], Residuals.of(fit).values[rows]])
    whole, found = table.T @ table, []
    for cut in cuts[(cuts >= fewest) & (cuts <= count - fewest)]:
        lower = table[:cut].T @ table[:cut]
        left = (_residual_squares(lower) + _residual_squares(whole - lower)) / _residual_squares(whole)
        gain = 1 - math.sqrt(left * (count - fit.rank) / (count - 2 * fit.rank))
        found.append(_Break(gain, column, float(values[cut - 1])))
    return found


def _residual_squares(products: Floats) -> float:
    """Of the last column on the others, from the products of each pair."""
    slopes = np.linalg.lstsq(products[:-1, :-1], products[:-1, -1], rcond=1e-10)[0]
    return max(float(products[-1, -1] - slopes @ products[:-1, -1]), 1e-300)
