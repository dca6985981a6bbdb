"""A stepwise search on leave-one-out misses. Each step depends only on the form that it starts from, so the
search ends where searching again would find nothing."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.caching import weakly_cached
from slopewise.core.data.dataset import Dataset, reassemble
from slopewise.core.errors import InputError, LimitError
from slopewise.core.model import Fit, LogisticFit, fit_model
from slopewise.core.model.allowances import CarryOver, RepeatedUnits
from slopewise.core.model.answer import answer_fit
from slopewise.core.model.influence import Influence
from slopewise.core.model.specification import is_flag
from slopewise.core.options import Options
from slopewise.core.suggestion.form import Form, FormChoice, form_of, options_for
from slopewise.core.suggestion.moves import next_forms, restated_columns

_MOST_TERMS = 120
_MOST_ROWS = 3_000
# Only a search whose every fit needs extended precision comes near this. It keeps its best form so far.
_MOST_SECONDS = 10.0
_FEWEST_SPARE_ROWS = 6
# Gains are in the log of the miss. These were tuned on the tuning part of benchmarks/trust.
_LEAST_GAIN, _LEAST_STEP, _COST_OF_TERM, _COST_OF_CHOICE = 0.02, 0.005, 0.002, 2.5
_STANDARD_ERRORS, _STANDARD_ERRORS_TO_DROP, _STANDARD_ERRORS_FOR_GROUPS = 2.0, 1.5, 0.5
_MOST_LEVERAGE = 0.8
_SHARE_OF_FITTED_SCALE = 0.5
# Logs that even out the misses mend the range for one row, which is worth this much of the miss itself.
_MOST_LOSS_IN_UNITS = 0.015
_TIME_BLOCKS = 10
# Misses this small a part of the outcome's spread are its rounding.
_ROUNDING = 1e-6


class Suggestion(NamedTuple):
    options: Options
    before: Form
    after: Form
    gain: float
    """The share by which the out-of-sample miss falls, in y's units."""

    @property
    def changes_shape(self) -> bool:
        """False where it only leaves columns out."""
        new = self.after - self.before
        return not new or any(choice.option != "drop" for choice in new)

    @property
    def text(self) -> str:
        """Never empty, since empty text says that there is no suggestion."""
        return str(self.options) or "log=none"


class _Judged(NamedTuple):
    fit: Fit
    misses: Floats
    """Two rows: the held-out misses in y's units, and on the fitted scale. For a logistic fit they are
    the roots of the Brier score and of the deviance."""


class _Gain(NamedTuple):
    size: float
    in_units: float
    positions: Indices
    parts: Floats
    """Each row's part in the noise of `size`."""


def check_searchable(fit: Fit) -> None:
    """For those who ask outright, and would take no suggestion to mean a good model."""
    if (terms := len(fit.spec.terms)) > _MOST_TERMS:
        raise LimitError(
            f"The model has {terms:,} terms, and the search for a better form stops at {_MOST_TERMS}."
        )


@weakly_cached
@np.errstate(all="ignore")
def suggest(fit: Fit) -> Suggestion | None:
    """None where the present form is as good, or has more than `_MOST_TERMS` terms."""
    if len(fit.spec.terms) > _MOST_TERMS or not fit.residual_se > 0:
        return None
    sample = _sample(fit.data)
    try:
        start = current = _judge(fit if sample is None else fit_model(_rows(fit.data, sample), fit.options))
    except InputError:
        return None
    seen, deadline = {form_of(start.fit)}, time.thread_time() + _MOST_SECONDS
    while (better := _best_step(current, sample)) and form_of(better.fit) not in seen:
        seen.add(form_of(better.fit))
        current = better
        if time.thread_time() > deadline:
            break
    gain = _gain(start, current)
    if not (gain.size >= _LEAST_GAIN and gain.in_units >= -_MOST_LOSS_IN_UNITS):
        return None
    return Suggestion(current.fit.options, form_of(fit), form_of(current.fit), -math.expm1(-gain.in_units))


def _sample(data: Dataset) -> Indices | None:
    """Input rows spread evenly over the outcome, or whole units, whatever the form and the rows' order."""
    inputs = data.inputs
    answered = np.flatnonzero(~np.isnan(inputs.outcome.values))
    if len(answered) <= _MOST_ROWS:
        return None
    step = len(answered) / _MOST_ROWS
    if inputs.roles.within:
        units = inputs.roles.x[inputs.roles.within[0]]
        if len(units.levels) > 10 * step:
            return np.compress(units.values[answered] % math.ceil(step) == 0, answered)
    ranked = answered[np.argsort(inputs.outcome.values[answered], kind="stable")]
    return ranked[((np.arange(_MOST_ROWS) + 0.5) * step).astype(np.intp)]


def _rows(data: Dataset, sample: Indices | None) -> Dataset:
    return data if sample is None else data.subset(np.flatnonzero(np.isin(data.positions, sample)))


def _judge(fit: Fit) -> _Judged:
    y = fit.data.outcome.values
    if isinstance(fit, LogisticFit):
        misses = y - fit.held_out_probabilities
        return _Judged(fit, np.array([misses, np.sqrt(-2 * np.log1p(-np.abs(misses)))]))
    held_out = Influence(fit).held_out_residuals
    if not fit.spec.link.is_log:
        return _Judged(fit, np.array([held_out, held_out]))
    # Times the geometric mean, a miss in logs compares with one in y's units, as in Box and Cox's method.
    return _Judged(fit, np.array([-y * np.expm1(-held_out), held_out * np.exp(np.log(y).mean())]))


def _candidates(fit: Fit, sample: Indices | None) -> Iterator[Fit]:
    present = form_of(fit)
    for form in next_forms(fit):
        options = options_for(form, fit)
        same_columns = all(choice.option in ("log", "curve", "interact") for choice in form ^ present)
        with suppress(InputError):
            other = fit_model(
                fit.data if same_columns else _rows(reassemble(fit.data, options), sample), options
            )
            if (
                other.df_residual >= _FEWEST_SPARE_ROWS
                and len(other.spec.terms) <= _MOST_TERMS
                and other.redundant.sum() <= fit.redundant.sum()
                and other.leverage.max() <= max(_MOST_LEVERAGE, fit.leverage.max() + 1e-9)
            ):
                yield other


def _best_step(current: _Judged, sample: Indices | None) -> _Judged | None:
    fit = current.fit
    if not (fit.is_logistic or fit.residual_se > _ROUNDING * np.ptp(fit.model_outcome)):
        return None
    steps = [(_merit(current, other), other) for other in map(_judge, _candidates(fit, sample))]
    return max((step for step in steps if step[0] > 0), key=lambda step: step[0], default=(0, None))[1]


def _merit(current: _Judged, other: _Judged) -> float:
    """The gain less what a step must pay. A simpler form of the same columns need only be as good."""
    fit, gain = current.fit, _gain(current, other)
    added, new = other.fit.rank - fit.rank, form_of(other.fit) - form_of(fit)
    if all(choice.option in ("curve", "log") and added < 0 for choice in new):
        return gain.size - _COST_OF_TERM * added
    if new and all(choice.option == "drop" and choice.column in restated_columns(fit) for choice in new):
        return gain.size + _COST_OF_TERM
    # With more columns to choose among and fewer rows, more of the best gain is luck.
    luck = _COST_OF_CHOICE * math.log(len(fit.data.inputs.x)) / fit.n
    merit = gain.size - _LEAST_STEP - _COST_OF_TERM * max(added, 0) - luck
    errors = max((_standard_errors(fit, choice) for choice in new), default=_STANDARD_ERRORS)
    return merit - errors * _noise(fit, gain) if merit > 0 else 0.0


def _standard_errors(fit: Fit, choice: FormChoice) -> float:
    """How far its gain must clear its noise. Fewer columns, or a slope for each group, cannot run wild."""
    x = fit.data.inputs.roles.x
    if choice.option == "interact" and any(x[at].is_category or is_flag(x[at]) for at in choice.columns):
        return _STANDARD_ERRORS_FOR_GROUPS
    return _STANDARD_ERRORS_TO_DROP if choice.option == "drop" else _STANDARD_ERRORS


def _gain(before: _Judged, after: _Judged) -> _Gain:
    """On the rows that both use. NaN if `after` cannot predict a row that `before` can."""
    data = before.fit.data
    _, mine, theirs = np.intersect1d(data.positions, after.fit.data.positions, True, return_indices=True)
    known = ~np.isnan(before.misses[0, mine])
    mine, theirs = mine[known], theirs[known]
    misses = np.array([before.misses[:, mine], after.misses[:, theirs]]) / np.abs(data.outcome.values).max()
    squares = misses * misses * (1.0 if data.weights is None else data.weights[mine]) + 1e-300
    totals = squares.sum(axis=2)
    blend = np.array([1 - _SHARE_OF_FITTED_SCALE, _SHARE_OF_FITTED_SCALE])
    gains, shares = np.log(totals[0] / totals[1]) / 2, squares / totals[..., None]
    return _Gain(float(blend @ gains), float(gains[0]), mine, blend @ (shares[0] - shares[1]) / 2)


def _noise(fit: Fit, gain: _Gain) -> float:
    """The gain's standard error. Rows that are alike count as one, or any wiggle in a series would pass."""
    errors = [float(np.linalg.norm(gain.parts))]
    for allowance in answer_fit(fit).allowances:
        if isinstance(allowance, RepeatedUnits):
            blocks = allowance.units.codes
        elif isinstance(allowance, CarryOver):
            blocks = np.argsort(allowance.order.rows) * _TIME_BLOCKS // fit.n
        else:
            continue
        errors.append(float(np.linalg.norm(np.bincount(blocks[gain.positions], gain.parts))))
    return max(errors)
