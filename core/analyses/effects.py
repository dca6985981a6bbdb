"""Average effects: what goes with a step in one predictor, averaged over the rows, whatever its terms."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from slopewise.core.analyses.probability_effects import probability_change
from slopewise.core.arrays import Flags, Floats
from slopewise.core.caching import weakly_cached
from slopewise.core.limits import paced
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.model.answer import answer_fit
from slopewise.core.model.estimates import Estimates
from slopewise.core.model.terms import Level, Log, Variable

TOO_MANY_EFFECTS = "Use fewer rows, or fewer levels in an interaction."


class Effect(NamedTuple):
    """For a level against its baseline, or else for each unit of the variable.

    It is on the link's scale, except that a logistic fit's is a change in probability.
    """

    variable: Variable
    value: float
    low: float
    high: float
    p: float
    is_average: bool = False
    """Whether it differs from row to row, and so is no single coefficient."""


def coefficients(fit: Fit) -> list[Effect]:
    """The coefficient of each variable, as it stands."""
    figures = _figures(fit.estimates)
    return [Effect(variable, *figures[place]) for place, variable in fit.spec.main_effects.items()]


def average_effects(fit: Fit) -> list[Effect]:
    """One for each column of numbers that is not handmade, and each level but the baseline.

    Their ranges are the answer's.
    """
    return list(_average_effects(answer_fit(fit)))


@weakly_cached
def _average_effects(fit: Fit) -> list[Effect]:
    effects, contrasts = list[Effect](), {}
    varying = {place for parts in fit.term_predictors if len(parts) > 1 for place in parts}
    # The first effect sets up rows that the others share, and so would give a false pace.
    steps = coefficients(fit)
    for effect in chain(steps[:1], paced(steps[1:], TOO_MANY_EFFECTS)):
        variable, place = effect.variable, effect.variable.predictor
        if place in fit.handmade or (isinstance(variable, Level) and variable.code == 0):
            continue
        is_coefficient = not (place in varying or fit.is_logistic or place == fit.spec.without_baseline)
        if not (is_coefficient or math.isnan(effect.value)):
            contrasts[len(effects)] = _contrast(fit, variable, {})
        effects.append(effect)
    # Together, since their ranges may take a pass over the rows.
    for at, figures in zip(contrasts, _combined(fit, list(contrasts.values())), strict=True):
        effects[at] = Effect(effects[at].variable, *figures, effects[at].variable.predictor in varying)
    return effects


def repeats_coefficients(fit: Fit, effects: Sequence[Effect]) -> bool:
    """Whether a table of these effects would say nothing that the coefficient table does not."""
    return not (fit.is_logistic or answer_fit(fit).allowances or any(effect.is_average for effect in effects))


def effect_at(fit: Fit, variable: Variable, held: Mapping[int, float]) -> Effect:
    """The average effect, were some predictors to have the `held` values in every row."""
    return _effect(fit, variable, _contrast(fit, variable, held))


def effect_gap(fit: Fit, variable: Variable, held: Mapping[int, float], other: Mapping[int, float]) -> Effect:
    """How much greater the effect is at `held` than at `other`."""
    return _effect(fit, variable, _contrast(fit, variable, held) - _contrast(fit, variable, other))


def _effect(fit: Fit, variable: Variable, contrast: Floats) -> Effect:
    return Effect(variable, *_combined(fit, [contrast])[0], is_average=True)


def _combined(fit: Fit, contrasts: Sequence[Floats]) -> list[tuple[float, float, float, float]]:
    rows = np.reshape(contrasts, (-1, len(fit.spec.terms) + fit.is_logistic))
    return _figures(fit.combine(rows[:, :-1], rows[:, -1]) if fit.is_logistic else fit.combine(rows))


def odds_ratio(fit: Fit, effect: Effect, size: float) -> list[float]:
    """With its low and high, for a step of this size. Empty unless the effect has just one."""
    if not fit.is_logistic or effect.is_average or effect.variable.predictor == fit.spec.without_baseline:
        return []
    place = next(at for at, variable in fit.spec.main_effects.items() if variable is effect.variable)
    estimates = answer_fit(fit).estimates
    with np.errstate(over="ignore"):
        return list(np.exp(size * np.append(estimates.values[place], estimates.intervals[place])).tolist())


@np.errstate(all="ignore")
def _contrast(fit: Fit, variable: Variable, held: Mapping[int, float]) -> Floats:
    """How far each term's column moves, on average. For a logistic fit, see `probability_change`."""
    x = [np.array([held[place]]) if place in held else values for place, values in enumerate(fit.x)]
    changes = _level_changes(fit, variable, x) if isinstance(variable, Level) else _rates(fit, variable, x)
    rows = _estimable(fit, changes)
    if isinstance(fit, LogisticFit):
        return probability_change(fit, variable, held, changes, rows)
    contrast = np.zeros(len(fit.spec.terms))
    if not rows.any():
        return contrast + np.nan
    for place, change in changes.items():
        contrast[place] = np.mean(np.compress(rows, change) if np.size(change) > 1 else change)
    return contrast


def total_effect(fit: Fit, effects: Sequence[Effect]) -> Effect:
    """Of a step in several variables at once that each have a single coefficient, such as a column's lags."""
    contrast = np.sum([_contrast(fit, effect.variable, {}) for effect in effects], axis=0)
    return _effect(fit, effects[0].variable, contrast)


def _figures(estimates: Estimates) -> list[tuple[float, float, float, float]]:
    columns = (estimates.values, *estimates.intervals.T, estimates.p_values)
    return list(zip(*(column.tolist() for column in columns), strict=True))


def _rates(fit: Fit, variable: Variable, x: list[Floats]) -> dict[int, Floats | float]:
    x = fit.completed(x)
    own = variable.predictor
    rates = {own: x[own] if isinstance(variable, Log) else 1 / variable.derivative(x, {own: 1.0})}
    rates |= {place: made.factor * made.term.derivative(x, rates) for place, made in fit.handmade.items()}
    terms = zip(fit.spec.terms, fit.term_predictors, strict=True)
    return {at: term.derivative(x, rates) for at, (term, parts) in enumerate(terms) if own in parts}


def _level_changes(fit: Fit, level: Level, x: list[Floats]) -> dict[int, Floats | float]:
    place = level.predictor
    there, base = (
        fit.completed([*x[:place], np.array([float(code)]), *x[place + 1 :]]) for code in (level.code, 0)
    )
    changes: dict[int, Floats | float] = {}
    for at, (term, parts) in enumerate(zip(fit.spec.terms, fit.term_predictors, strict=True)):
        codes = {v.code for v in term.variables if isinstance(v, Level) and v.predictor == place}
        if place in parts and codes <= {0, level.code}:
            changes[at] = term.column(there) - term.column(base)
    return changes


def _estimable(fit: Fit, changes: Mapping[int, Floats | float]) -> Flags:
    """The rows whose effect does not rest on a redundant interaction, as where two levels never meet."""
    rows = np.ones(fit.n, np.bool_)
    for column, place in enumerate(np.flatnonzero(fit.redundant).tolist()):
        if len(set(fit.term_predictors[place])) > 1:
            rows &= np.abs(sum(change * fit.aliases[at, column] for at, change in changes.items())) <= 1
    return rows
