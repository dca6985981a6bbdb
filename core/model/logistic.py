"""Logistic regression: a fit of the log-odds of a yes/no outcome."""

import math
from collections.abc import Mapping
from functools import cached_property
from typing import NoReturn

import numpy as np

from slopewise.core.arrays import Floats, frozen, row_norms
from slopewise.core.cells import Column, Unit
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.outcome import event_name
from slopewise.core.data.tally import is_tally
from slopewise.core.distributions import f_tail
from slopewise.core.errors import DomainError, LinearOnlyError, OptionError
from slopewise.core.model.fit import Fit
from slopewise.core.model.least_squares import FULL_LEVERAGE
from slopewise.core.model.link import LOGIT
from slopewise.core.model.prediction import Rows
from slopewise.core.model.separation import refuse_pure_levels, separation_error
from slopewise.core.model.specification import Specification
from slopewise.core.options import Options
from slopewise.core.solver import solve_float64
from slopewise.core.solver.newton import Separated, log_loss, maximise_likelihood

# Keeps a row whose outcome is all but certain from dividing zero by zero.
_LEAST_VARIANCE = 1e-150
# Past this, adding one case no longer changes a sum.
_MOST_CASES = 10**15
# Leaves room for the sums and the ranges that are made from a slope.
_LARGEST = 1e290


def _check_scale(*arrays: Floats) -> None:
    if not np.abs(np.concatenate(arrays, axis=None)).max() < _LARGEST:
        raise DomainError("A slope is too large or too small for Excel to hold. Give x in other units.")


def fit_model(data: Dataset, options: Options, spec: Specification | None = None) -> Fit:
    """A least-squares or a logistic fit, as was settled when the data was assembled."""
    return (LogisticFit if data.classes else Fit)(data, options, spec)


class LogisticFit(Fit):
    """A maximum likelihood fit. It cannot be changed.

    At the maximum it is a weighted least-squares fit whose residual SE is known to be 1, so it shares that
    fit's inference. Coefficients are in log-odds, and their tests and ranges are Wald's, on the normal curve.
    Fitted values and predictions are probabilities.
    """

    is_logistic = True
    log_odds: Floats
    _last_rows: list[tuple[Mapping[int, float], Rows]]
    _solve = staticmethod(solve_float64)

    @np.errstate(all="ignore")
    def __init__(self, data: Dataset, options: Options, spec: Specification | None = None) -> None:
        # Least squares finds the redundant terms, and a design in which Newton's steps are well conditioned.
        super().__init__(data, options, spec)
        if options.se != "classic" and self.has_counts:
            raise OptionError(
                f"se={options.se} takes each row as one case, and these weights count cases. "
                "Remove se, or add weighting=relative if they do not."
            )
        refuse_pure_levels(data)
        if data.weights is not None:
            self._check_counts()
        linear = self.solution
        signs, signed = 2.0 * data.outcome.values - 1.0, self.basis_times(linear.whitener).T
        signed *= signs
        _check_scale(np.array([signed.min(), signed.max()]))
        found = maximise_likelihood(signed, None if data.weights is None else self.counts)
        if isinstance(found, Separated):
            moves = np.abs(linear.whitener @ found.direction)[self.spec.slope_places]
            raise separation_error(data, self.spec, moves * list(map(np.ptp, self.problem.columns)))
        kept, raw_whitener = ~self.redundant, linear.raw_whitener @ found.whitener
        coefficients = np.where(kept, linear.raw_whitener @ found.coefficients, np.nan)
        solution = linear._replace(
            coefficients=coefficients,
            unit_errors=np.where(kept, row_norms(raw_whitener), np.nan),
            raw_whitener=raw_whitener,
            y_shift=0.0,
            centred=linear.whitener @ found.coefficients,
            whitener=linear.whitener @ found.whitener,
        )
        spreads = solution.unit_errors[kept], 1 / row_norms(solution.whitener[kept])
        _check_scale(solution.whitener, solution.centred, coefficients[kept], *spreads)
        vars(self).update(
            solution=solution,
            coefficients=frozen(coefficients),
            log_odds=frozen(found.margins * signs),
            residual_se=1.0,
            is_exact=False,
            _last_rows=[],
        )

    def _check_counts(self) -> None:
        if self.counts.sum() > _MOST_CASES:
            raise DomainError(
                f"The weights count more than {_MOST_CASES:,} cases. "
                "If they are not counts, use weighting=relative."
            )
        if not 1 / _MOST_CASES < self.base_rate < 1 - 1 / _MOST_CASES:
            raise DomainError(
                f"All but a trace of the weight is on one value of {self.data.outcome.name}. "
                "Check the weights."
            )

    def _statistics_text(self) -> str:
        return f"logistic, deviance {self.deviance:.6g}"

    @property
    def event(self) -> str:
        """What the probabilities are of."""
        return event_name(self.data.outcome.name, self.data.classes[1])

    @property
    def response(self) -> Column:
        return self.data.outcome._replace(name=f"the probability of {self.event}", unit=Unit("percent"))

    @property
    def response_label(self) -> str:
        return f"Probability of {self.event}"

    @cached_property
    def has_counts(self) -> bool:
        """Whether weights count cases. A survey's, taken so, would claim the certainty of a census."""
        weighting = self.options.weighting
        if self.data.weights is None or weighting == "relative":
            return False
        return weighting == "counts" or is_tally(self.data.inputs)

    @cached_property
    def counts(self) -> Floats:
        """How many cases each row stands for. Relative weights average 1."""
        if (weights := self.data.weights) is None:
            return np.ones(self.n)
        if not self.has_counts:
            weights = weights / weights.max()
            weights /= weights.mean()
        return weights

    @property
    def base_rate(self) -> float:
        return float(np.average(self.data.outcome.values, weights=self.counts))

    @cached_property
    def _variances(self) -> Floats:
        return np.maximum(LOGIT.slope(self.log_odds), _LEAST_VARIANCE)

    @cached_property
    def row_weights(self) -> Floats:
        return frozen(self.counts * self._variances)

    @property
    def df_tests(self) -> float:
        return math.inf

    @property
    def model_fitted(self) -> Floats:
        return self.log_odds

    @cached_property
    def residuals(self) -> Floats:
        """1 or 0, minus the probability."""
        signs = 2 * self.data.outcome.values - 1
        return frozen(signs * LOGIT.invert(-signs * self.log_odds))

    @cached_property
    def model_residuals(self) -> Floats:
        """Working residuals. Weighted, they are Pearson's."""
        return frozen(self.residuals / self._variances)

    @property
    def model_outcome(self) -> Floats:
        return self.log_odds + self.model_residuals

    @property
    def typical_miss(self) -> float:
        """A probability has a range of its own, and no further one for a single row."""
        return 0.0

    @cached_property
    def held_out_probabilities(self) -> Floats:
        """For each row, had the fit not seen one of its cases: one Newton step from the whole fit."""
        leverage = np.minimum(self.leverage / np.maximum(self.counts, 1), FULL_LEVERAGE)
        return LOGIT.invert(self.log_odds - self.model_residuals * leverage / (1 - leverage))

    @cached_property
    def row_deviances(self) -> Floats:
        return 2 * self.counts * log_loss((2 * self.data.outcome.values - 1) * self.log_odds)

    @property
    def deviance(self) -> float:
        return float(self.row_deviances.sum())

    @property
    def null_deviance(self) -> float:
        """With no predictors, which under intercept=no means even odds."""
        rate = self.base_rate if self.spec.has_intercept else 0.5
        return -2 * float(self.counts.sum()) * (rate * math.log(rate) + (1 - rate) * math.log1p(-rate))

    @property
    def likelihood_ratio(self) -> float:
        """The chi-squared statistic for all the slopes together."""
        return max(self.null_deviance - self.deviance, 0.0)

    @property
    def likelihood_ratio_p(self) -> float:
        return f_tail(self.likelihood_ratio / self.df_model, self.df_model, math.inf)

    @property
    def f_p_value(self) -> float:
        """Tests that every slope is zero: by the likelihood ratio, or by Wald's test under robust errors."""
        if self.covariance.is_robust or self.allowances:
            return self.joint_p(range(len(self.spec.terms))[self.spec.slope_places])
        return self.likelihood_ratio_p

    @property
    def r_squared(self) -> float:
        """McFadden's: the share of the null deviance that the predictors remove."""
        return self.likelihood_ratio / self.null_deviance

    @property
    def odds_ratios(self) -> Floats:
        """One for each slope."""
        with np.errstate(over="ignore"):
            return np.exp(self.slopes)

    def rows_at(self, held: Mapping[int, float]) -> Rows:
        """The used rows, were some predictors to have these values. A category asks once for each level."""
        if not self._last_rows or self._last_rows[0][0] != held:
            x = [np.full(self.n, held[at]) if at in held else values for at, values in enumerate(self.x)]
            self._last_rows[:] = [(held, self.at(np.array(self.completed(x)).T))]
        return self._last_rows[0][1]

    def _no_meaning(self) -> NoReturn:
        raise LinearOnlyError("A sum of squares, and all that is made from one,")

    r = adjusted_r_squared = rss = tss = residual_norm = anova = f_statistic = property(_no_meaning)
