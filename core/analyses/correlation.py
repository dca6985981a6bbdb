"""Pearson's correlations between the outcome and the predictors, as they are fitted."""

import math
from collections.abc import Iterable

import numpy as np

from slopewise.core.analyses.effects import Effect
from slopewise.core.arrays import Floats, unit_rows
from slopewise.core.data.dataset import Dataset
from slopewise.core.model import Fit
from slopewise.core.model.link import Link
from slopewise.core.model.residuals import rescaled
from slopewise.core.model.terms import Variable

# In standard errors.
_CLEAR_CORRELATION = 3.0


def correlations(data: Dataset, link: Link, variables: Iterable[Variable]) -> Floats:
    """The outcome comes first. NaN for a column that does not vary."""
    x = [column.values for column in data.predictors]
    rows = np.array([rescaled(link.of_outcome(data)), *(rescaled(each.column(x)) for each in variables)])
    varies = rows.min(axis=1) < rows.max(axis=1)
    rows -= np.average(rows, axis=1, weights=data.weights)[:, None]
    rows = unit_rows(rows if data.weights is None else rows * np.sqrt(data.weights))
    matrix = (rows @ rows.T).clip(-1, 1)
    np.fill_diagonal(matrix, 1.0)
    return np.where(np.outer(varies, varies), matrix, np.nan)


@np.errstate(all="ignore")
def correlation_within(fit: Fit, first: Floats, second: Floats) -> float:
    """Within any units. 0 if either column does not vary."""
    pair = fit.within_units([rescaled(first), rescaled(second)])
    return float(np.nan_to_num(np.atleast_2d(np.corrcoef(pair))[0, 1]))


def reverses_alone(fit: Fit, effect: Effect) -> bool:
    """Whether, by itself, the variable goes clearly the other way."""
    alone = correlation_within(fit, fit.spec.link.of_outcome(fit.data), effect.variable.column(fit.x))
    return abs(alone) * math.sqrt(fit.n) > _CLEAR_CORRELATION and alone * effect.value < 0
