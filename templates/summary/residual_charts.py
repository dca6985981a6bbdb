"""The three small charts that show how the rows miss the line."""

import math
from typing import Any

import numpy as np

from slopewise.core.arrays import Indices
from slopewise.core.distributions import normal_scores
from slopewise.core.model import Fit
from slopewise.templates import style
from slopewise.templates.numbers import PLAIN
from slopewise.templates.page import Page
from slopewise.templates.sheet.axes import number_scale, round_step, tick_code
from slopewise.templates.sheet.plot import Plot, fitted_axis, series_data
from slopewise.templates.style import shorten
from slopewise.templates.summary.sample import drawn_ranks
from slopewise.templates.xlsx import keep_labels_level

_TICKS = 4
_MOST_BINS = 24
_LONGEST_NAME = 16


class ResidualCharts:
    """Residuals as the checks see them: on the fitted scale, and weighted."""

    def __init__(self, page: Page, fit: Fit, marked: Indices) -> None:
        self.page, self.marked, self.fitted = page, marked, fit.model_fitted
        weights, y, link = fit.data.weights, fit.data.outcome, fit.spec.link
        self.values = fit.weighted_residuals / (1.0 if weights is None else math.sqrt(weights.mean()))
        scale, unit = link.text(shorten(y.name, _LONGEST_NAME)), PLAIN if link.is_log else y.unit
        self.name = f"{'Residual' if weights is None else 'Weighted residual'}, {scale}"
        self.unit = PLAIN if unit.kind == "date" else unit
        self.axis = fitted_axis(page, self.name, np.append(self.values, 0.0), self.unit, ticks=_TICKS + 1)
        self.fitted_axis = fitted_axis(page, f"Fitted {scale}", self.fitted, unit, ticks=_TICKS - 1)

    def against_fitted(self, drawn: Indices) -> Any:
        plot = Plot(self.page, "Residuals against fitted", self.fitted_axis, self.axis)
        plot.add_fit(self.fitted[drawn], self.values[drawn], "Zero", (plot.x_ends, np.zeros(2)), small=True)
        plot.mark(self.fitted[self.marked], self.values[self.marked])
        return plot.chart

    def histogram(self) -> Any:
        page, values = self.page, self.values
        wanted = min(max(2 * len(values) ** (1 / 3), 4) * 1.5, _MOST_BINS)
        width = round_step(float(np.ptp(np.append(values, 0.0))) / wanted or 1.0)
        # Bins are centred on multiples of the width, so that one stands at zero.
        bins = np.floor(values / width + 0.5).astype(np.intp)
        first, last = min(int(bins.min()), -1), max(int(bins.max()), 1)
        bins_per_label = math.ceil((last - first + 1) / (_TICKS + 1))
        first -= first % bins_per_label
        counts = np.bincount(bins - first, minlength=last - first + 1).astype(np.float64)
        centres = np.arange(first, last + 1, dtype=np.float64) * width
        chart = page.book.chart("column", "Histogram of residuals")
        bars = {"fill": {"color": style.PALE_BLUE}, "border": {"color": style.BLUE, "width": 0.5}, "gap": 0}
        chart.add_series({"name": "Rows", **series_data(page, centres, counts), **bars})
        code = tick_code(float(np.abs(centres).max()), width, self.unit)
        chart.set_x_axis(style.axis(self.name, interval_unit=bins_per_label, num_format=code))
        keep_labels_level(chart)
        chart.set_y_axis(style.axis("Rows", grid=True, **number_scale(np.append(counts, 0), ticks=5)))
        return chart

    def normal_plot(self) -> Any:
        page, values = self.page, self.values
        order, scores = np.argsort(values), normal_scores(len(values))
        plot = Plot(page, "Normal probability plot", fitted_axis(page, "Normal score", scores), self.axis)
        flagged = np.flatnonzero(np.isin(order, self.marked))
        ranks = np.setdiff1d(drawn_ranks(len(values)), flagged)
        # Through the quartiles, so that an outlier stands off the line and does not tilt it.
        (left, right), (low, high) = np.quantile(scores, (0.25, 0.75)), np.quantile(values, (0.25, 0.75))
        ends = scores[[0, -1]]
        line = low + (ends - left) * ((high - low) / ((right - left) or 1.0))
        plot.add_fit(scores[ranks], values[order[ranks]], "Normal", (ends, line), small=True)
        plot.mark(scores[flagged], values[order[flagged]])
        return plot.chart
