"""How far a fit misses rows that it has not seen."""

import math
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats
from slopewise.core.data.categories import recoded
from slopewise.core.data.dataset import Dataset
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.model.influence import Influence
from slopewise.core.model.link import IDENTITY, Link


class Unseen(NamedTuple):
    """Rows, each with a prediction in y's units that was made without it. NaN where there can be none."""

    data: Dataset
    predictions: Floats

    @property
    def known(self) -> Flags:
        return ~np.isnan(self.predictions)

    @np.errstate(all="ignore")
    def error(self, scale: Link = IDENTITY) -> float:
        """The root mean square miss on the rows that have a prediction."""
        misses = scale.apply(self.data.outcome.values) - scale.apply(self.predictions)
        rows, weights = ~np.isnan(misses), self.data.weights
        return root_mean_square(misses[rows], None if weights is None else weights[rows])


def root_mean_square(values: Floats, weights: Floats | None) -> float:
    size = float(np.abs(values).max()) if len(values) else math.nan
    if not 0 < size < math.inf:
        return size
    return size * math.sqrt(np.average((values / size) ** 2, weights=weights))


def leave_one_out(fit: Fit) -> Unseen:
    if isinstance(fit, LogisticFit):
        return Unseen(fit.data, fit.held_out_probabilities)
    return Unseen(fit.data, fit.spec.link.invert(fit.model_outcome - Influence(fit).held_out_residuals))


def out_of_sample(fit: Fit) -> Unseen:
    """The rows of the option `holdout` or, without it, each row in turn."""
    if held := fit.data.held_out:
        pairs = zip(held.x_columns, fit.data.x_columns, strict=True)
        x = np.column_stack([recoded(column.values, column, like) for column, like in pairs])
        return Unseen(held, fit.predict_at(x).values)
    return leave_one_out(fit)


def held_out_error(fit: Fit) -> float:
    """The leave-one-out miss, by which forms are compared. NaN when the fit cannot do without some row."""
    unseen = leave_one_out(fit)
    return unseen.error() if unseen.known.all() else math.nan
