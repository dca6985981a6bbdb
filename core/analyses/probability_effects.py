"""A logistic fit's average marginal effects, with the gradients that give their standard errors."""

from collections.abc import Mapping

import numpy as np

from slopewise.core.arrays import Flags, Floats
from slopewise.core.model import LogisticFit
from slopewise.core.model.link import LOGIT
from slopewise.core.model.specification import is_flag
from slopewise.core.model.terms import Level, Variable


def probability_change(
    fit: LogisticFit,
    variable: Variable,
    held: Mapping[int, float],
    changes: Mapping[int, Floats | float],
    rows: Flags,
) -> Floats:
    """The gradient of the average change in probability over these rows' cases, and then the change itself.

    `changes` are those of the terms' columns. A level or a flag makes the whole step from its baseline, and
    any other variable has a rate of change.
    """
    column = fit.data.predictors[variable.predictor]
    is_step, has_two = isinstance(variable, Level) or is_flag(column), len(column.levels) <= 2
    # Of two values, a row that has made the step is taken back from where it is. That spares building the
    # rows again for each yes/no column.
    made = held.get(variable.predictor, column.values) if is_step and has_two else 0.0
    basis, start, _ = fit.rows_at(held if has_two else {**held, variable.predictor: 0.0})
    shares = fit.counts * rows / (fit.counts @ rows)
    move = sum(change * fit.centred.coefficients[place] for place, change in changes.items())
    if is_step:
        start = start - made * move
        slope = LOGIT.slope(start + move)
        moved, bend = LOGIT.invert(start + move) - LOGIT.invert(start), slope - LOGIT.slope(start)
    else:
        slope = LOGIT.slope(start)
        moved = slope * move
        bend = moved * -np.tanh(start / 2)
    gradient = (shares * bend) @ basis
    pulls = slope - made * bend
    for place, change in changes.items():
        gradient[place] += shares @ (pulls * change)
    return np.append(gradient, shares @ moved)
