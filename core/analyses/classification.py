"""How well a logistic fit's probabilities rank the rows, and how near they come to the actual rates."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.model import LogisticFit

# Rows with the same predictors must tie, though rounding may differ with their place in the table.
_DECIMALS = 10
_MOST_GROUPS, _LEAST_GROUPS, _GROUP_ROWS = 10, 3, 10


class RateBins(NamedTuple):
    """One entry for each group of rows, from the lowest values to the highest."""

    cases: Floats
    value: Floats
    """The mean of what the rows were grouped by."""
    predicted: Floats
    actual: Floats
    variance: Floats
    """Of the actual rate, if the fit is right."""


class RankedCases:
    """The cases from the likeliest down. Those that tie are taken together."""

    def __init__(self, fit: LogisticFit) -> None:
        scores, ranks = np.unique(-fit.log_odds.round(_DECIMALS), return_inverse=True)
        self._probabilities = fit.spec.link.invert(-scores)
        y = fit.data.outcome.values
        self._yes, self._no = (np.append(0, np.bincount(ranks, fit.counts * v).cumsum()) for v in (y, 1 - y))

    @cached_property
    def auc(self) -> float:
        """How often a yes outranks a no, with a tie as half."""
        return float(np.trapezoid(self._yes / self._yes[-1], self._no / self._no[-1]))

    def gain(self, shares: Floats) -> Floats:
        """The share of all the yeses that is found in each top share of the cases."""
        cases = self._yes + self._no
        found: Floats = np.interp(shares, cases / cases[-1], self._yes / self._yes[-1])
        return found

    def confusion(self, cut_off: float) -> tuple[float, float, float, float]:
        """Hits, misses, false alarms and correct rejections, if cases that reach the cut-off are flagged."""
        flagged = np.count_nonzero(self._probabilities >= cut_off)
        caught, false_alarms = float(self._yes[flagged]), float(self._no[flagged])
        return caught, float(self._yes[-1]) - caught, false_alarms, float(self._no[-1]) - false_alarms


def grouped_rates(fit: LogisticFit, values: Floats) -> RateBins:
    """In up to ten groups of about equal size. Equal values stay together."""
    distinct, ranks = np.unique(values, return_inverse=True)
    most = min(max(int(fit.counts.sum()) // _GROUP_ROWS, _LEAST_GROUPS), _MOST_GROUPS)
    if len(distinct) > most:
        sizes = np.bincount(ranks, fit.counts)
        middles = (sizes.cumsum() - sizes / 2) / sizes.sum()
        ranks = np.unique((middles * most).astype(np.intp), return_inverse=True)[1][ranks]
    cases, p = np.bincount(ranks, fit.counts).astype(np.float64), fit.fitted
    value, predicted, actual, variance = (
        np.bincount(ranks, fit.counts * each) / cases
        for each in (values, p, fit.data.outcome.values, p * (1 - p))
    )
    return RateBins(cases, value, predicted, actual, variance / cases)


def calibration(fit: LogisticFit) -> RateBins:
    return grouped_rates(fit, fit.log_odds.round(_DECIMALS))


def brier_score(fit: LogisticFit) -> float:
    return float(np.average(fit.residuals**2, weights=fit.counts))
