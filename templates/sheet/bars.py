"""Named figures as bars, or as ranges, read from the top down."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from slopewise.core.cells import Unit
from slopewise.core.report.sections import Bars, Ranges
from slopewise.templates import style
from slopewise.templates.numbers import decimals_for, number_code
from slopewise.templates.page import Drawing, Page, write_section
from slopewise.templates.runs import Numbers, Texts
from slopewise.templates.sheet.axes import number_scale
from slopewise.templates.sheet.plot import BLANK_LABELS, Axis, Plot, place_charts
from slopewise.templates.style import printable, shorten
from slopewise.templates.xlsx import label_points

_LONGEST_NAME = 26
_FRAME, _BAR, _RANGE = 100, 30, 17
_TALLEST = 540
_MOST_NAMED = 26


def bar_chart(
    page: Page, title: str, bars: Sequence[tuple[str, float]], unit: Unit, strong: Sequence[bool] = ()
) -> Any:
    """Bars that are not `strong` are pale."""
    names = [printable(shorten(name, _LONGEST_NAME)) for name, _ in bars]
    values = np.array([value for _, value in bars])
    largest = float(values.max())
    chart = page.book.chart("bar", title)
    code = "0.0%" if unit.kind == "percent" else number_code(largest, decimals_for(largest, 3), unit)
    chart.add_series(
        {
            "name": title,
            "categories": [page.sheet.name, *page.stash(len(names), Texts(names.__getitem__)).corners],
            "categories_data": names,
            "values": [page.sheet.name, *page.stash(len(names), Numbers(values)).corners],
            "values_data": values.tolist(),
            "fill": {"color": style.BLUE},
            "points": [None if each else {"fill": {"color": style.PALE_BLUE}} for each in strong],
            "gap": 45,
            "data_labels": {"value": True, "num_format": code, "font": style.chart_font(9, style.INK)},
        }
    )
    chart.set_y_axis(style.axis("", reverse=True, major_tick_mark="none", interval_unit=1))
    chart.set_x_axis(style.axis("", visible=False, min=0, max=1.2 * largest or 1))
    return chart


@write_section.register
def write_bars(section: Bars, page: Page) -> Drawing:
    if bars := [(name, value) for name, value in section.bars if math.isfinite(value)]:
        page.heading(section.title, section.note)
        height = min(_FRAME // 2 + _BAR * len(bars), _TALLEST)
        row = page.gap(height)
        yield
        place_charts(page, row, [bar_chart(page, section.name, bars, section.unit)], height)


@write_section.register
def write_ranges(section: Ranges, page: Page) -> Drawing:
    figures = section.figures
    if not np.isfinite(figures).any():
        return
    is_named = len(figures) <= _MOST_NAMED
    page.heading(section.title, "" if is_named else "Highest first. The table names each group.")
    height = min(max(_FRAME + _RANGE * len(figures), 2 * _FRAME), _TALLEST)
    row = page.gap(height)
    yield
    if not is_named:
        figures = figures[np.isfinite(figures[:, 0])]
        figures = figures[np.argsort(-figures[:, 0])]
    values, places = figures[:, 0], -np.arange(len(figures), dtype=np.float64)
    # The range of one small group must not flatten the rest.
    margins = (figures[:, 2] - values)[np.isfinite(figures[:, 2])]
    overhang = 4 * float(np.median(margins)) if len(margins) else 0.0
    shown = figures.clip(np.nanmin(values) - overhang, np.nanmax(values) + overhang)
    x_axis = Axis(section.axis, number_scale(np.append(shown[np.isfinite(shown)], 0.0), ticks=8))
    ends = np.array([0.7, places[-1] - 0.7])
    scale = {"min": ends[1], "max": ends[0], "major_unit": len(places) + 1, "num_format": BLANK_LABELS}
    plot = Plot(page, section.name, x_axis, Axis("", scale))
    plot.add("Zero", np.zeros(2), ends, style.GUIDE_LINE)
    spans = np.column_stack([figures[:, 1:], np.full_like(values, np.nan)]).clip(*plot.x_ends).ravel()
    look = style.stroke(style.MID_BLUE if is_named else style.PALE_BLUE, width=2 if is_named else 0.75)
    heights = np.where(np.isnan(values), np.nan, places)
    dots = style.dots(style.NAVY, size=8 if is_named else 2)
    # LibreOffice draws the first series on top and Excel the last, so the dots are both.
    plot.add("Effect", values, heights, dots)
    plot.add("Range", spans, np.where(np.isnan(spans), np.nan, places.repeat(3)), look)
    plot.add("Effect", values, heights, dots)
    if is_named:
        plot.add("Names", np.full_like(places, plot.x_ends[0]), places, {"marker": {"type": "none"}})
        label_points(plot.chart, [shorten(name, _LONGEST_NAME) for name in section.names], "left")
        layout = {"x": 0.2, "y": 42 / height, "width": 0.76, "height": 1 - _FRAME / height}
        plot.chart.set_plotarea({"layout": layout})
    place_charts(page, row, [plot.chart], height)
