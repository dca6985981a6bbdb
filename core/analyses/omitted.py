"""A column of the table that is not in the model, though it would change the answer."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from slopewise.core.analyses.effects import Effect, average_effects
from slopewise.core.arrays import Floats
from slopewise.core.caching import weakly_cached
from slopewise.core.cells import Column, fold
from slopewise.core.data.categories import as_category
from slopewise.core.data.dataset import reassemble
from slopewise.core.data.lags import names_a_unit
from slopewise.core.errors import InputError
from slopewise.core.model import Fit, LogisticFit, fit_model
from slopewise.core.model.answer import answer_fit
from slopewise.core.model.residuals import Residuals, rescaled
from slopewise.core.model.separation import LARGE_LEVEL, without_pure_levels

_MOST_TERMS, _MOST_LEVELS, _MOST_FITTED = 120, 30, 3
_FEWEST_ROWS_PER_LEVEL, _MOST_GAPS = 3, 0.1
_LEAST_SCORE, _FALSE_ALARM_RATE = 6.0, 0.005
# An effect has changed when it moves by both this share of itself and this share of its range's width.
_LEAST_SHIFT, _LEAST_SHIFT_IN_WIDTHS = 0.25, 0.25
_LEAST_GAIN = 0.2
# A column that goes with the outcome or a predictor this closely is that column in another guise.
_SAME_THING, _GIVES_AWAY = 0.98, 0.95


class Omitted(NamedTuple):
    name: str
    gain: float
    """The share by which the typical miss falls."""
    change: tuple[Effect, Effect] | None
    """The effect that it moves most, without it and with it. None if it only sharpens the predictions."""


@weakly_cached
@np.errstate(all="ignore")
def find_omitted(fit: Fit) -> Omitted | None:
    if not fit.data.inputs.others or len(fit.spec.terms) > _MOST_TERMS or not fit.residual_se > 0:
        return None
    residuals, scored = Residuals.of(fit), []
    for column in fit.data.inputs.others:
        with suppress(InputError):
            column_to_add = as_category(column) if names_a_unit(column.name) else column
            if terms := _terms(fit, column_to_add):
                scored.append((residuals.shares(terms).sum() * fit.df_residual - len(terms), column_to_add))
    scored = sorted((each for each in scored if each[0] > _LEAST_SCORE), key=lambda each: -each[0])
    found = []
    for _, column in scored[:_MOST_FITTED]:
        with suppress(InputError):
            found.append(None if _is_a_copy(fit, column) else _with(fit, column))
    return max(filter(None, found), key=lambda each: (bool(each.change), each.gain), default=None)


def _terms(fit: Fit, column: Column) -> list[Floats]:
    """Its columns in a design, with gaps at the average. Empty if it could not be a predictor."""
    values = column.values[fit.data.positions]
    gaps = np.isnan(values)
    if gaps.mean() > _MOST_GAPS or len(column.levels) > min(_MOST_LEVELS, fit.n / _FEWEST_ROWS_PER_LEVEL):
        return []
    if column.is_category:
        return [(values == code).astype(np.float64) for code in range(len(column.levels))]
    return [rescaled(np.where(gaps, np.nanmean(values), values))]


def _is_a_copy(fit: Fit, column: Column) -> bool:
    """Such as the log of Sales, Sales in thousands, or Sales per head."""
    outcome = fold(fit.data.outcome.name)
    if len(outcome) > 3 and outcome in fold(column.name):
        return True
    values = column.values[fit.data.positions]
    rows = np.flatnonzero(~np.isnan(values))[:2_000]
    numbers = [each.values for each in (fit.data.outcome, *fit.data.predictors) if not each.is_category]
    ranks = [np.unique(each[rows], return_inverse=True)[1] for each in (values, *numbers)]
    return not column.is_category and bool(
        (np.abs(np.atleast_2d(np.corrcoef(ranks))[0, 1:]) > _SAME_THING).any()
    )


def _is_fixed_by(fit: Fit, column: Column, effect: Effect) -> bool:
    """As a store's size is by Store. Beside that column, the effect has no value of its own."""
    if not column.is_category:
        return False
    codes = column.values[fit.data.positions]
    known = ~np.isnan(codes)
    levels, values = codes[known].astype(np.intp), effect.variable.column(fit.x)[known]
    value_of = np.empty(len(column.levels))
    value_of[levels] = values
    return np.array_equal(value_of[levels], values)


def _with(fit: Fit, column: Column) -> Omitted | None:
    if not (effects := [each for each in average_effects(fit) if not _is_fixed_by(fit, column, each)]):
        return None
    data = reassemble(fit.data, fit.options, [column])
    wider = fit_model(without_pure_levels(data, fit.options) if fit.is_logistic else data, fit.options)
    if (
        isinstance(fit, LogisticFit)
        and isinstance(wider, LogisticFit)
        and wider.n < (1 - LARGE_LEVEL) * data.n
    ):
        # The effects are now averaged over other rows, and those left out are told without a miss.
        return Omitted(column.name, 1 - float(np.sqrt(wider.deviance / fit.deviance)), None)
    roles = wider.data.inputs.roles
    own = [
        at
        for at, parts in enumerate(wider.term_predictors)
        if any(roles.predictors[p].name == column.name for p in parts)
    ]
    gain = 1 - float(np.sqrt(np.divide(1 - wider.r_squared, 1 - fit.r_squared)))
    if gain > _GIVES_AWAY or not answer_fit(wider).joint_p(own) < _FALSE_ALARM_RATE:
        return None
    after, threshold = {each.variable.name: each for each in average_effects(wider)}, 1 - fit.options.level
    moves = [
        (shift / (old.high - old.low), (old, new))
        for old in effects
        if (new := after.get(old.variable.name)) and min(old.p, new.p) < threshold and old.low < old.high
        if (shift := abs(new.value - old.value)) > _LEAST_SHIFT * abs(old.value)
    ]
    size, change = max(moves, key=lambda move: move[0], default=(0.0, None))
    if size > _LEAST_SHIFT_IN_WIDTHS:
        return Omitted(column.name, gain, change)
    return Omitted(column.name, gain, None) if gain > _LEAST_GAIN else None
