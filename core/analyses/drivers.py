"""What matters most: each column's share of R², with one test for the whole column."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from slopewise.core.analyses.effects import Effect, average_effects
from slopewise.core.analyses.inflation import variance_inflation
from slopewise.core.analyses.shapley import average_over_orders, shapley_shares
from slopewise.core.arrays import Floats, row_norms, unit_rows
from slopewise.core.caching import weakly_cached
from slopewise.core.distributions import f_tail
from slopewise.core.errors import NotEnoughDataError
from slopewise.core.model import Fit, LogisticFit, fit_model
from slopewise.core.model.answer import answer_fit

# A part this small of a term, or of an exact fit, is rounding.
_ROUNDING = 1e-10
# Logistic refits are kept to about a third of a second.
_MOST_REFIT_CELLS, _ROWS_OF_OVERHEAD = 4_000_000, 2_000


class Driver(NamedTuple):
    """A column of x, with its lags, powers, levels and interactions."""

    name: str
    predictors: tuple[int, ...]
    """The column itself, and then its lags."""
    terms: tuple[int, ...]
    share: float
    p: float
    """The answer's, for all its terms together."""


class Ranking(NamedTuple):
    drivers: list[Driver]
    """Largest share first."""
    method: str
    """Says how the shares were estimated. Empty if they are exact."""


def _columns(fit: Fit) -> dict[int, tuple[int, ...]]:
    """The predictors of each column of x. A product or square of others counts as their term."""
    columns: dict[int, tuple[int, ...]] = {}
    for predictor, (place, _) in enumerate(fit.data.inputs.roles.sources):
        if predictor not in fit.handmade:
            columns[place] = (*columns.get(place, ()), predictor)
    return columns


def rank_drivers(fit: Fit) -> Ranking:
    return _ranking(answer_fit(fit))


@weakly_cached
def _ranking(fit: Fit) -> Ranking:
    columns = _columns(fit)
    owner = {predictor: at for at, own in enumerate(columns.values()) for predictor in own}
    needs = [frozenset(map(owner.__getitem__, parts)) for parts in fit.term_predictors]
    shares, method = _shares(fit, needs, len(columns))
    terms = [tuple(term for term, needed in enumerate(needs) if at in needed) for at in range(len(columns))]
    names = [fit.data.inputs.roles.x[place].name for place in columns]
    drivers = map(Driver, names, columns.values(), terms, shares.tolist(), fit.joint_p_values(terms))
    # Equal shares keep their order, whatever the rounding.
    return Ranking(sorted(drivers, key=lambda driver: -round(driver.share, 10)), method)


def _shares(fit: Fit, needs: list[frozenset[int]], columns: int) -> tuple[Floats, str]:
    if columns == 1 or not fit.r_squared > 0:
        return np.full(columns, fit.r_squared), ""
    if isinstance(fit, LogisticFit) and _can_refit(fit, 2**columns):
        deviances = [
            _refit(fit, [at for at, needed in enumerate(needs) if all(subset >> c & 1 for c in needed)])[0]
            for subset in range(2**columns)
        ]
        shares, method = average_over_orders(np.array(deviances), columns), ""
    else:
        shares, orders = shapley_shares(_gram(fit), needs[fit.spec.slope_places], columns)
        method = f"estimated from {orders:,} random orders of entry" if orders else ""
        method = method or "estimated from the last step of the logistic fit" * fit.is_logistic
    shares = shares.clip(min=0)
    return shares * (fit.r_squared / shares.sum()), method


def _can_refit(fit: Fit, times: int) -> bool:
    return times * (fit.n + _ROWS_OF_OVERHEAD) * len(fit.spec.terms) <= _MOST_REFIT_CELLS


def _refit(fit: LogisticFit, places: Sequence[int]) -> tuple[float, int]:
    """The deviance and the model's degrees of freedom with just these terms."""
    spec = fit.spec._replace(terms=tuple(fit.spec.terms[at] for at in places))
    if any(term.variables for term in spec.terms):
        with suppress(NotEnoughDataError):
            smaller = LogisticFit(fit.data, fit.options, spec)
            return smaller.deviance, smaller.df_model
    return fit.null_deviance, 0


def textbook_p(fit: Fit, drivers: Sequence[Driver]) -> list[float]:
    """Of the model against the same without each column: by F, or for a logistic fit by likelihood ratio."""
    if not (isinstance(fit, LogisticFit) and not fit.covariance.is_robust and _can_refit(fit, len(drivers))):
        return fit.joint_p_values(driver.terms for driver in drivers)
    p_values = []
    for driver in drivers:
        deviance, df = _refit(fit, [at for at in range(len(fit.spec.terms)) if at not in driver.terms])
        lost = fit.df_model - df
        p_values.append(f_tail(max(deviance - fit.deviance, 0) / lost, lost, math.inf) if lost else math.nan)
    return p_values


def _gram(fit: Fit) -> Floats:
    """The correlations of the slopes' terms and, last, of the fitted values."""
    terms = fit.centred_coordinates
    for at in np.flatnonzero(fit.redundant).tolist():
        (left,), (whole,) = row_norms(terms[at, None]), row_norms(fit.weighted(fit.term_column(at))[None])
        terms[at] *= left > _ROUNDING * whole
    rows = unit_rows(np.vstack([terms[fit.spec.slope_places], fit.centred.coefficients @ terms]))
    return rows @ rows.T


def overlaps(fit: Fit, drivers: list[Driver]) -> list[float]:
    """Each column's variance inflation factor. NaN for one that is redundant."""
    inflation = variance_inflation(fit)
    return [max((inflation[at] for at in d.predictors if at in inflation), default=math.nan) for d in drivers]


def focus_predictors(fit: Fit) -> list[int]:
    """The one that the option `focus` names or, if that is a product of others, its parts."""
    if not fit.options.focus:
        return []
    place = fit.data.inputs.roles.find(fit.options.focus[0], "focus")[0]
    return [v.predictor for v in fit.handmade[place].term.variables] if place in fit.handmade else [place]


def focus_of(fit: Fit) -> Driver | None:
    found = (d for place in focus_predictors(fit) for d in rank_drivers(fit).drivers if place in d.predictors)
    return next(found, None)


def without_controls(fit: Fit, effect: Effect) -> Effect | None:
    """The same effect, in a model that has nothing else."""
    if fit.spec.through_zero:
        return None
    terms = (*fit.spec.terms[: fit.spec.has_intercept], effect.variable)
    return average_effects(fit_model(fit.data, fit.options, fit.spec._replace(terms=terms)))[0]


def is_clear(fit: Fit, driver: Driver) -> bool:
    if not fit.is_exact:
        return driver.p < 1 - fit.options.level
    parts = [abs(fit.centred.coefficients[at]) * np.ptp(fit.term_column(at)) for at in driver.terms]
    return bool(max(parts) > _ROUNDING * np.ptp(fit.model_fitted))


def main_drivers(fit: Fit) -> list[Driver]:
    """The focus, then those with a clear effect, and then the rest, each by their shares."""
    focus = focus_of(fit)
    return sorted(
        rank_drivers(fit).drivers, key=lambda driver: (driver is not focus, not is_clear(fit, driver))
    )
