"""The main chart: the data with what was fitted, in the form that suits the predictors."""

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column
from slopewise.core.model import Fit
from slopewise.core.model.answer import answer_fit, mean_range
from slopewise.core.report.drivers import fits_one_chart
from slopewise.core.words.ranges import range_names
from slopewise.templates import style
from slopewise.templates.page import Page
from slopewise.templates.sheet.plot import Axis, Plot, data_dots, fitted_axis
from slopewise.templates.style import shorten
from slopewise.templates.summary.strips import LONGEST_LABEL, add_levels, jittered, name_strips, strip_axis

_LINE_POINTS = 81
GROUP_LOOKS = (
    (style.BLUE, "circle", "solid"),
    (style.INK, "triangle", "dash"),
    (style.TEAL, "square", "square_dot"),
    ("#A05195", "circle", "long_dash_dot"),
    ("#B08800", "triangle", "long_dash"),
    (style.GREY, "square", "dash_dot"),
)


def data_chart(page: Page, fit: Fit, drawn: Indices, marked: Indices) -> Plot:
    own = [column for place, column in enumerate(fit.data.predictors) if place not in fit.handmade]
    if not fits_one_chart(fit):
        plot, x = actual_against_fitted(page, fit, drawn)
    elif len(own) == 2:
        plot, x = _line_for_each_group(page, fit, drawn, *sorted(own, key=lambda column: column.is_category))
    else:
        plot, x = _strips(page, fit, drawn) if own[0].is_category else _line(page, fit, drawn, own[0])
    plot.mark(x[marked], fit.data.outcome.values[marked], fit.data.rows[marked].tolist())
    plot.show_legend()
    return plot


def _name(column: Column) -> str:
    return shorten(column.name, LONGEST_LABEL)


def outcome_axis(page: Page, fit: Fit, *lines: Floats, points: Floats | None = None, ticks: int = 6) -> Axis:
    """Covers the data or these `points`, and the lines too unless they would flatten it."""
    y = fit.data.outcome
    points = y.values if points is None else points
    span = float(np.ptp(points)) or np.inf
    covered = np.concatenate(
        [points, *(np.clip(line, points.min() - span, points.max() + span) for line in lines)]
    )
    return fitted_axis(page, y.name, covered, y.unit, ticks=ticks, logged=fit.spec.link.is_log)


def _predictor_axis(page: Page, fit: Fit, x: Column) -> Axis:
    return fitted_axis(page, x.name, x.values, x.unit, ticks=8, logged=bool(fit.spec.logged))


def spaced(values: Floats, is_logged: bool, count: int = _LINE_POINTS) -> Floats:
    """Points from the least to the greatest, evenly along their axis."""
    space = np.geomspace if is_logged and values.min() > 0 else np.linspace
    return np.asarray(space(values.min(), values.max(), count))


def _line(page: Page, fit: Fit, drawn: Indices, x: Column) -> tuple[Plot, Floats]:
    y, grid = fit.data.outcome, spaced(x.values, bool(fit.spec.logged))
    points = np.column_stack(fit.completed([grid] * len(fit.data.predictors)))
    line = fit.predict_at(points)
    y_axis = outcome_axis(page, fit, line.values, line.low, line.high)
    plot = Plot(page, f"{_name(y)} against {_name(x)}", _predictor_axis(page, fit, x), y_axis)
    name = "Fitted line" if fit.spec.is_straight and not fit.handmade else "Fitted curve"
    plot.add_fit(x.values[drawn], y.values[drawn], name, (grid, line.values))
    if fit.residual_se > 0:
        for_one, for_average = range_names(fit)
        # Each point of a widened range takes a pass over the rows.
        some = slice(None, None, 4 if answer_fit(fit).allowances else 1)
        for name, at, (low, high), look in (
            (for_average, grid[some], mean_range(fit, points[some]), style.stroke(style.NAVY, width=0.75)),
            (for_one, grid, (line.low, line.high), style.GUIDE_LINE),
        ):
            plot.add(name, at, low, look)
            plot.add(name, at, high, look, listed=False)
    return plot, x.values


def _line_for_each_group(
    page: Page, fit: Fit, drawn: Indices, x: Column, group: Column
) -> tuple[Plot, Floats]:
    y = fit.data.outcome
    title = f"{_name(y)} against {_name(x)}, by {_name(group)}"
    if all(len(set(parts)) < 2 for parts in fit.term_predictors):
        title += f" (the lines were made parallel{' in logs' * fit.spec.link.is_log})"
    plot = Plot(page, title, _predictor_axis(page, fit, x), outcome_axis(page, fit, fit.fitted))
    for code, (level, (colour, shape, dash)) in enumerate(zip(group.levels, GROUP_LOOKS, strict=False)):
        name = shorten(level, LONGEST_LABEL)
        rows = drawn[group.values[drawn] == code]
        plot.add(name, x.values[rows], y.values[rows], data_dots(len(drawn), colour, shape))
        grid = spaced(x.values[group.values == code], bool(fit.spec.logged))
        inputs = [grid if column is x else np.full_like(grid, code) for column in fit.data.predictors]
        line = fit.predict_at(np.column_stack(fit.completed(inputs))).values
        plot.add(f"{name}, fitted", grid, line, style.stroke(colour, dash=dash))
    return plot, x.values


def _strips(page: Page, fit: Fit, drawn: Indices) -> tuple[Plot, Floats]:
    group, y = fit.data.predictors[0], fit.data.outcome
    places = np.arange(len(group.levels), dtype=np.float64)
    means, (low, high) = fit.predict_at(places[:, None]), mean_range(fit, places[:, None])
    y_axis = outcome_axis(page, fit, low, high)
    plot = Plot(page, f"{_name(y)} by {_name(group)}", strip_axis(group.name, len(places)), y_axis)
    x = jittered(group.values)
    plot.add("Data", x[drawn], y.values[drawn], data_dots(len(drawn)))
    ends = [low, high] * (fit.residual_se > 0)
    add_levels(plot, fit.spec.link.centre.capitalize(), means.values, range_names(fit)[1], ends)
    name_strips(plot, group.levels)
    return plot, x


def actual_against_fitted(page: Page, fit: Fit, drawn: Indices) -> tuple[Plot, Floats]:
    y = fit.data.outcome
    x_axis = fitted_axis(page, f"Fitted {y.name}", fit.fitted, y.unit, ticks=8, logged=fit.spec.link.is_log)
    plot = Plot(page, f"Actual against fitted {_name(y)}", x_axis, outcome_axis(page, fit, fit.fitted))
    diagonal = np.linspace(fit.fitted.min(), fit.fitted.max(), _LINE_POINTS)
    plot.add_fit(fit.fitted[drawn], y.values[drawn], "Actual equals fitted", (diagonal, diagonal))
    return plot, fit.fitted
