"""A forecast's charts. Periods stand evenly along the axis, so closed days and nights take no room."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Unit
from slopewise.core.forecast import Forecast
from slopewise.core.forecast.backtest import Backtest
from slopewise.core.forecast.profile import Profile, season_profiles
from slopewise.core.forecast.spacing import Spacing
from slopewise.core.report.forecast import ForecastCharts, GroupCharts
from slopewise.core.words import show_level
from slopewise.templates import style
from slopewise.templates.numbers import date_offset
from slopewise.templates.page import PAGE_WIDTH, Drawing, Page, write_section
from slopewise.templates.sheet.plot import GUTTER, fitted_axis, series_data
from slopewise.templates.style import Look, shorten
from slopewise.templates.xlsx import keep_labels_level

_LARGE, _SMALL = 340, 240
_WIDTH = PAGE_WIDTH - 2
_HALF = (_WIDTH - GUTTER) // 2
_LEAST_SHOWN, _TIMES_THE_HORIZON, _MOST_SHOWN = 72, 4, 2_000
_LONGEST_TITLE = 45
_PIXELS_A_LABEL = 85
_ACTUAL, _FORECAST = style.stroke(style.BLUE, width=1.5), style.stroke(style.ORANGE, width=2)
_Periods = tuple[Floats, Look]
_Lines = Mapping[str, tuple[Floats, Look]]


@write_section.register
def write_forecast_charts(section: ForecastCharts, page: Page) -> Drawing:
    forecast = section.forecast
    profiles, test = season_profiles(forecast), forecast.backtest
    page.heading(section.title, section.note)
    large_row = page.gap(_LARGE + GUTTER)
    row = page.gap(_SMALL + 1) if profiles or test else 0
    width = _HALF if profiles and test else _WIDTH
    yield
    title = f"{shorten(forecast.data.outcome.name, _LONGEST_TITLE)}: history and forecast"
    page.place_chart(_fan_chart(page, forecast, title, _WIDTH), large_row, _WIDTH, _LARGE)
    if test:
        page.place_chart(_backtest_chart(page, forecast, test, width), row, width, _SMALL)
    if profiles:
        chart = _season_chart(page, forecast, profiles[-1], width)
        page.place_chart(chart, row, width, _SMALL, left=_WIDTH - width)


@write_section.register
def write_group_charts(section: GroupCharts, page: Page) -> Drawing:
    page.heading(section.title, section.note)
    rows = [page.gap(_SMALL + GUTTER) for _ in range(math.ceil(len(section.forecasts) / 2))]
    yield
    for at, (name, forecast) in enumerate(section.forecasts.items()):
        chart = _fan_chart(page, forecast, shorten(name, _LONGEST_TITLE), _HALF)
        page.place_chart(chart, rows[at // 2], _HALF, _SMALL, left=at % 2 * (_WIDTH - _HALF))


def _fan_chart(page: Page, forecast: Forecast, title: str, width: int) -> Any:
    ahead, past = len(forecast.values), forecast.history.values
    shown = past[-min(max(_LEAST_SHOWN, _TIMES_THE_HORIZON * ahead), _MOST_SHOWN) :]
    places = np.arange(len(past) - len(shown), len(past) + ahead)
    # The fan opens from the last value.
    joined = np.append(np.full(len(shown) - 1, np.nan), shown[-1])
    lines = {
        "Actual": (np.append(shown, np.full(ahead, np.nan)), _ACTUAL),
        "Forecast": (np.append(joined, forecast.values), _FORECAST),
    }
    low, high = (np.append(np.full(len(shown), shown[-1]), end) for end in (forecast.low, forecast.high))
    return _band_chart(page, forecast, title, _periods(page, forecast, places, width), lines, low, high)


def _backtest_chart(page: Page, forecast: Forecast, test: Backtest, width: int) -> Any:
    lines = {
        "Actual": (test.actual, _ACTUAL),
        "Forecast": (test.bands[0], _FORECAST),
        test.naive_name.capitalize(): (test.naive, style.GUIDE_LINE),
    }
    periods = _periods(page, forecast, test.places, width)
    return _band_chart(page, forecast, "Tried on the last periods", periods, lines, *test.bands[1:])


def _band_chart(
    page: Page, forecast: Forecast, title: str, periods: _Periods, lines: _Lines, low: Floats, high: Floats
) -> Any:
    """The band is an area that is stacked on an unseen one."""
    chart, on_top = page.book.chart("area", title, subtype="stacked"), page.book.chart("line", title)
    x, x_axis = periods
    chart.add_series({"name": "Low", **series_data(page, x, low), "fill": {"none": True}})
    band = {"name": f"{show_level(forecast.options.level)} range", **series_data(page, x, high - low)}
    chart.add_series({**band, "fill": {"color": style.ORANGE, "transparency": 82}})
    for name, (values, look) in lines.items():
        lone = style.dots(look["line"]["color"]) if len(values) == 1 else {}
        on_top.add_series({"name": name, **series_data(page, x, values), **look, **lone})
    chart.combine(on_top)
    drawn = np.concatenate([low, high, *(values for values, _ in lines.values())])
    _set_axes(page, chart, x_axis, drawn, forecast.data.outcome.unit)
    chart.set_legend({"position": "bottom", "font": style.chart_font(9), "delete_series": [0]})
    return chart


def _season_chart(page: Page, forecast: Forecast, profile: Profile, width: int) -> Any:
    chart = page.book.chart("column", f"The season, {profile.cycle.name}")
    x, x_axis = _periods(page, forecast, profile.places, width, within=profile.cycle.length)
    bars = {"fill": {"color": style.MID_BLUE}, "gap": 40 if len(x) < 60 else 0}
    chart.add_series({"name": "Season", **series_data(page, x, profile.effects), **bars})
    _set_axes(page, chart, x_axis, np.append(profile.effects, 0), profile.unit)
    return chart


def _set_axes(page: Page, chart: Any, x_axis: Look, values: Floats, unit: Unit) -> None:
    chart.set_x_axis(
        style.axis("", text_axis=True, major_tick_mark="none", position_axis="between", **x_axis)
    )
    keep_labels_level(chart)
    chart.set_y_axis(style.axis("", grid=True, **fitted_axis(page, "", values, unit).scale))


def _periods(page: Page, forecast: Forecast, places: Indices, width: int, within: float = 0) -> _Periods:
    """The categories, and their labels on a chart of this width. `within` is a cycle that they stay in."""
    spacing, x = forecast.history.spacing, forecast.history.dates(places)
    offset = date_offset(x, Unit("date"), page.book.date_1904) if spacing.is_calendar else None
    least = len(x) * _PIXELS_A_LABEL / width / (2 if within and within <= 24 else 1)
    step = _label_step(least, spacing)
    code = "General" if offset is None else _date_code(spacing, step, within)
    return x - (offset or 0), {"num_format": code, "interval_unit": step}


def _label_step(least: float, spacing: Spacing) -> int:
    """So many periods that the labels fall at the same place in the day, week or year."""
    for cycle in (spacing.per_day, spacing.per_week, spacing.per_year):
        if cycle % 1 == 0 and least <= cycle:
            return next(step for step in range(math.ceil(least), int(cycle) + 1) if cycle % step == 0)
    cycle = spacing.per_week or (int(spacing.per_year) if spacing.per_year % 1 == 0 else 0) or 1
    return cycle * math.ceil(least / cycle)


def _date_code(spacing: Spacing, step: int, within: float) -> str:
    if within == spacing.per_year:
        return "mmm" if within <= 12 else "d mmm"
    time = " hh:mm" * bool(step % spacing.per_day)
    if within:
        return ("ddd" * (within > spacing.per_day) + time).strip()
    if spacing.per_year <= 12:
        return "mmm yyyy" if spacing.per_year > 1 else "yyyy"
    return f"d mmm{time}" if spacing.per_day > 1 else "d mmm yyyy"
