"""The outcome and what was fitted, over time."""

from typing import Any

import numpy as np

from slopewise.core.data.structure import Times
from slopewise.core.model import Fit
from slopewise.core.report.regression import OverTime
from slopewise.templates import style
from slopewise.templates.page import Drawing, Page, write_section
from slopewise.templates.sheet.plot import Plot, fitted_axis, place_charts

_MOST_PERIODS = 400
_HEIGHT = 320


@write_section.register
def write_over_time(section: OverTime, page: Page) -> Drawing:
    page.heading(section.title, section.note)
    row = page.gap(_HEIGHT)
    yield
    place_charts(page, row, [time_chart(page, section.fit, section.times, ticks=8)], _HEIGHT)


def time_chart(page: Page, fit: Fit, times: Times, *, ticks: int) -> Any:
    """Rows of one period are averaged, and so are neighbouring periods where there are too many to draw."""
    y = fit.data.outcome
    periods, places = np.unique(times.values, return_inverse=True)
    places //= -(-len(periods) // _MOST_PERIODS)
    when, actual, fitted = (
        np.bincount(places, values) / np.bincount(places) for values in (times.values, y.values, fit.fitted)
    )
    x_axis = fitted_axis(page, times.name, when, times.unit, ticks=ticks)
    name = f"Average {y.name}" if len(when) < fit.n else y.name
    y_axis = fitted_axis(page, name, np.append(actual, fitted), fit.response.unit, ticks=4)
    plot = Plot(page, "Actual and fitted over time", x_axis, y_axis)
    plot.add("Actual", when, actual, style.stroke(style.MID_BLUE, width=1.5))
    plot.add("Fitted", when, fitted, style.stroke(style.NAVY, width=1.25, dash="dash"))
    plot.show_legend("bottom")
    return plot.chart
