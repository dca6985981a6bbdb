"""A logistic fit's charts: calibration and lift, under the probability itself if it has one predictor."""

from typing import Any

import numpy as np

from slopewise.core.analyses.classification import RankedCases, calibration, grouped_rates
from slopewise.core.arrays import Floats
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.model.prediction import Predictions
from slopewise.core.model.specification import is_flag
from slopewise.core.report.logistic import LogisticCharts
from slopewise.core.words.ranges import range_names
from slopewise.templates import style
from slopewise.templates.page import FIRST, LAST, Drawing, Page, Span, write_section
from slopewise.templates.sheet.plot import Axis, Plot, fitted_axis
from slopewise.templates.style import shorten
from slopewise.templates.summary.charts import CAPTION, ChartRow, chart_rows
from slopewise.templates.summary.data_chart import spaced
from slopewise.templates.summary.strips import LONGEST_LABEL, name_strips, strip_axis

_HALVES = ((FIRST, 4), (5, LAST))
_CAPTIONS = ("Look for points that stay near the line.", "The higher the curve, the better the model ranks.")
_SMALL_SHARE = 0.48
_HEIGHT = 300
_LINE_POINTS = 101
_MOST_LEVELS = 12


@write_section.register
def write_logistic_charts(section: LogisticCharts, page: Page) -> Drawing:
    fit = section.fit
    page.heading(section.title)
    if len(fit.data.predictors) - len(fit.handmade) == 1:
        large, small = chart_rows(page, _SMALL_SHARE)
    else:
        large, small = None, ChartRow(page.gap(_HEIGHT), _HEIGHT - 1)
    page.add(*(Span(*half, text) for half, text in zip(_HALVES, _CAPTIONS, strict=True)), look=CAPTION)
    yield
    if large:
        place = next(at for at in range(len(fit.x)) if at not in fit.handmade)
        column = fit.data.predictors[place]
        plot = (_levels if column.is_category or is_flag(column) else _curve)(page, fit, place)
        plot.show_legend()
        large.place(page, plot.chart)
    small.place(page, _calibration(page, fit), *_HALVES[0])
    small.place(page, _lift(page, fit), *_HALVES[1])


def _along(fit: LogisticFit, values: Floats) -> Predictions:
    return fit.predict_at(np.column_stack(fit.completed([values] * len(fit.x))))


def share_axis(page: Page, fit: Fit, name: str, *shares: Floats) -> Axis:
    axis = fitted_axis(page, name, np.concatenate([[0.0], *shares]), fit.response.unit, ticks=5)
    return Axis(axis.name, axis.scale | {"min": 0, "max": min(axis.scale["max"], 1)})


def _plot(page: Page, fit: LogisticFit, name: str, x_axis: Axis, *shares: Floats) -> Plot:
    title = f"{shorten(fit.response_label, 2 * LONGEST_LABEL)} by {shorten(name, LONGEST_LABEL)}"
    return Plot(page, title, x_axis, share_axis(page, fit, "Probability", *shares))


def _curve(page: Page, fit: LogisticFit, place: int) -> Plot:
    x, is_logged = fit.data.predictors[place], place in fit.spec.logged
    grid = spaced(x.values, is_logged, _LINE_POINTS)
    line, rates = _along(fit, grid), grouped_rates(fit, x.values)
    x_axis = fitted_axis(page, x.name, x.values, x.unit, ticks=8, logged=is_logged)
    plot = _plot(page, fit, x.name, x_axis, line.high, rates.actual)
    plot.add("Fitted probability", grid, line.values, style.stroke())
    plot.add(range_names(fit)[1], grid, line.low, style.GUIDE_LINE)
    plot.add(range_names(fit)[1], grid, line.high, style.GUIDE_LINE, listed=False)
    plot.add("Actual rate in a group of rows", rates.value, rates.actual, style.dots(size=7))
    return plot


def _levels(page: Page, fit: LogisticFit, place: int) -> Plot:
    column = fit.data.predictors[place]
    levels = column.levels or ("0", "1")
    commonest = np.sort(np.argsort(-np.bincount(column.values.astype(np.intp)), kind="stable")[:_MOST_LEVELS])
    name = column.name + f" ({_MOST_LEVELS} commonest)" * (len(levels) > _MOST_LEVELS)
    codes, at = np.arange(len(commonest), dtype=np.float64), _along(fit, commonest.astype(np.float64))
    plot = _plot(page, fit, name, strip_axis(column.name, len(codes)), at.high)
    ends = np.column_stack([at.low, at.high, np.full(len(codes), np.nan)]).ravel()
    plot.add("Fitted probability", codes, at.values, style.dots(style.NAVY, size=9))
    plot.add(range_names(fit)[1], codes.repeat(3), ends, style.stroke(style.MID_BLUE))
    name_strips(plot, [levels[code] for code in commonest])
    return plot


def _calibration(page: Page, fit: LogisticFit) -> Any:
    groups = calibration(fit)
    x_axis = share_axis(page, fit, "Fitted probability", groups.predicted, groups.actual)
    plot = Plot(page, "Calibration, by groups of rows", x_axis, Axis("Actual rate", x_axis.scale))
    diagonal = np.array([0, x_axis.scale["max"]], np.float64)
    plot.add("Perfect", diagonal, diagonal, style.GUIDE_LINE)
    plot.add("Groups", groups.predicted, groups.actual, style.dots(size=7))
    return plot.chart


def _lift(page: Page, fit: LogisticFit) -> Any:
    shares = np.linspace(0, 1, _LINE_POINTS)
    x_axis = share_axis(page, fit, "Share of rows, likeliest first", shares)
    y_axis = share_axis(page, fit, f"Share of {fit.data.classes[1]} found", shares)
    plot = Plot(page, "Lift over picking at random", x_axis, y_axis)
    plot.add("At random", shares[[0, -1]], shares[[0, -1]], style.GUIDE_LINE)
    plot.add("Model", shares, RankedCases(fit).gain(shares), style.stroke())
    return plot.chart
