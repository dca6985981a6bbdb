"""The formulas that give a value for each row, old or new."""

from typing import Annotated, Any

import numpy as np

from slopewise.core.analyses.calibration import inverse
from slopewise.core.arrays import Floats
from slopewise.core.data.new_rows import NewRows, read_new_x, read_new_y
from slopewise.core.data.ranges import RangeLayout
from slopewise.core.errors import DIV0, NUM
from slopewise.core.model import Fit
from slopewise.core.model.influence import Influence
from slopewise.udfs.definition import Help, OptionText, Result, Weights, X, Y, formula
from slopewise.udfs.inputs import fit_of, fitted
from slopewise.udfs.results import Spill, Value, beside_input, laid_like, with_errors, with_header

NewX = Annotated[
    Any,
    Help("The x values to predict for: one row each, with the same columns as x. A header is fine.", "cells"),
]
NewY = Annotated[Any, Help("The measured y values to read backwards from, one row each.", "cells")]


def _per_new_row(fit: Fit, new: NewRows, figures: list[Floats]) -> Spill:
    """An estimate and any bounds for each new row. A bad input's own error comes first."""
    no_spread = ~np.isnan(figures[0]) & (fit.df_residual == 0)
    return with_errors(
        np.column_stack(figures), np.where(new.errors, new.errors, np.where(no_spread, DIV0, NUM))
    )


def _for_each_row(fit: Fit, layout: RangeLayout, values: Floats, heading: str) -> Spill:
    return laid_like(beside_input(values[:, None], fit.data.positions, layout, [heading]), layout.across)


def _under(headings: list[Value], new: NewRows, table: Spill) -> Spill:
    return [list(headings), *table] if new.has_header else table


@formula
def LR_PREDICT(x: X, y: Y, new_x: NewX, options: OptionText = None, weights: Weights = None) -> Result:
    """The predicted y for each new x. x comes first, then y, then the new values.

    Under log=y the prediction is back in y's units, and is a median. A blank or a category that the data
    never had gives #N/A for that row alone. Under lag, the new rows carry on from the data.
    """
    fit = fit_of(x, y, options, weights)
    new = read_new_x(new_x, fit.data, fit.options)
    column = _per_new_row(fit, new, [fit.predict_at(new.values).values])
    return laid_like(_under([fit.response_label], new, column), new.across)


@formula
def LR_INTERVAL(x: X, y: Y, new_x: NewX, options: OptionText = None, weights: Weights = None) -> Result:
    """For each new x: the prediction, low, high, and TRUE where it lies outside the data. x comes first.

    The range is for one new observation, of average weight if there are weights. With interval=mean it is
    for the line itself.
    """
    fit = fit_of(x, y, options, weights)
    new = read_new_x(new_x, fit.data, fit.options)
    at = fit.predict_at(new.values)
    table = _per_new_row(fit, new, [at.values, *fit.bounds(at)])
    for row, outside in zip(table, at.extrapolated.tolist(), strict=True):
        row.append(outside if isinstance(row[0], float) else row[0])
    return _under([fit.response_label, "Low", "High", "Extrapolated"], new, table)


@formula
def LR_INVERSE(x: X, y: Y, new_y: NewY, options: OptionText = None, weights: Weights = None) -> Result:
    """Calibration: for each new y, the x that gives it, low and high. x comes first, then y.

    It takes one predictor. Low and high are #NUM! when the slope is too uncertain to bound x. A curve must
    only rise or only fall across the data.
    """
    fit = fit_of(x, y, options, weights)
    new = read_new_y(new_y, fit.data, fit.options)
    table = _per_new_row(fit, new, list(inverse(fit, new.values[:, 0])))
    return _under([fit.data.predictors[0].name, "Low", "High"], new, table)


@formula
def LR_FITTED(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """The fitted y for each row of the data, lined up with it. x comes first.

    A row that was left out gives #N/A, and a header gives a heading.
    """
    fit, layout = fitted(x, y, options, weights)
    return _for_each_row(fit, layout, fit.fitted, f"Fitted {fit.data.outcome.name}")


@formula
def LR_RESIDUALS(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """The miss in each row of the data, actual y minus fitted y, lined up with it. x comes first.

    A row that was left out gives #N/A, and a header gives a heading. Misses are in y's units, also under
    log=y.
    """
    fit, layout = fitted(x, y, options, weights)
    return _for_each_row(fit, layout, fit.residuals, "Residual")


@formula
def LR_INFLUENCE(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """For each row: leverage, studentized residual, Cook's distance and the slope without it. x comes first.

    Put it beside the data's header row, or one row above data that has no header.
    """
    fit, layout = fitted(x, y, options, weights)
    rows = Influence(fit)
    slopes = ["Slope"] if fit.has_one_slope else [f"Slope of {term.name}" for term in fit.spec.slope_terms]
    headings = [
        "Leverage",
        "Studentized residual",
        "Cook's distance",
        *(f"{s} without this row" for s in slopes),
    ]
    studentized = np.where(np.isinf(rows.studentized), np.nan, rows.studentized)
    figures = np.column_stack(
        [rows.leverage, studentized, rows.cooks_distance, rows.slopes_without(np.arange(fit.n))]
    )
    return with_header(beside_input(figures, fit.data.positions, layout, headings), layout, headings)
