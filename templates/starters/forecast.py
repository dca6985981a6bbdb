"""Sales forecast: LR_FORECAST beside a chart of the history and the periods to come."""

from datetime import date

import numpy as np

from slopewise import udfs
from slopewise.core.cells import day_number
from slopewise.core.forecast import MAX_PERIODS
from slopewise.templates import style
from slopewise.templates.starters import charts
from slopewise.templates.starters.page import (
    AMOUNT,
    LEFT,
    NEEDS_ADD_IN,
    Live,
    Sample,
    StarterPage,
    X,
    Y,
    call,
)
from slopewise.templates.style import Look

_AHEAD = 12
# Small numbers are period numbers or years, and must not be shown as dates in 1900.
_DATE = "[<10000]0;d mmm yyyy"
_SEASON = [0.84, 0.82, 0.93, 0.98, 1.03, 1.07, 1.02, 0.96, 0.99, 1.03, 1.12, 1.24]


def _sample() -> tuple[Sample, Sample]:
    months = [day_number(date(2023 + at // 12, 1 + at % 12, 1)) for at in range(48)]
    misses = np.convolve(np.random.RandomState(6).normal(0, 0.015, 50), [1, 0.6, 0.3], "valid")
    sales = ((30_000 + 780 * np.arange(48)) * np.tile(_SEASON, 4) * np.exp(misses)).round(-1)
    return Sample("Month", np.array(months), _DATE), Sample("Sales", sales)


def fill(page: StarterPage) -> None:
    months, sales = _sample()
    page.paste_area(
        [months, sales], "Column A: one date for each day, week, month or quarter. Column B: its figure."
    )
    page.steps(
        "On the Data sheet, paste dates and figures. Leave out a period that is not over yet.",
        "Set how far to look ahead. To find a yearly season, give two years of history or more.",
        "Plan on Low to High, not on the forecast alone. It assumes that the past pattern goes on.",
    )
    rule = {"validate": "integer", "minimum": 1, "maximum": MAX_PERIODS}
    rule["error_message"] = f"Type a whole number from 1 to {MAX_PERIODS:,}."
    ahead = page.setting("Periods to forecast", _AHEAD, "0", rule)
    arguments = Live(X, months.cells), Live(Y, sales.cells), Live(ahead, [[float(_AHEAD)]]), page.options()
    page.paragraph(NEEDS_ADD_IN, style.NOTE)

    page.section("The forecast")
    row = page.row
    amount: Look = {"num_format": AMOUNT, "align": "right"}
    looks: list[Look] = [{"num_format": _DATE, "align": "left"}, amount | {"bold": True}, amount, amount]
    page.ready_to_grow(looks)
    page.spill(row, LEFT, call(udfs.LR_FORECAST, *arguments), *looks)
    page.highlight((row, LEFT, row, LEFT + 4), "TRUE", style.TABLE_HEAD)

    history = charts.series(
        "History", charts.chart_points(page, months, sales).place, style.stroke(style.BLUE)
    )
    future = charts.line_with_range("Forecast", ("Answer", row + 1, LEFT), MAX_PERIODS, y_offset=1)
    charts.draw(page, "History and forecast", [history, *future], "[<10000]0;mmm yyyy", charts.AXIS_NUMBER)
    page.words(call(udfs.LR_FORECAST_WHY, *arguments))
