"""A starter's chart: the data as it is pasted, with a line and its range."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from slopewise.templates import style
from slopewise.templates.starters.page import (
    CHART_ROWS,
    FIRST_ROW,
    RIGHT,
    RIGHT_PIXELS,
    ROW_PIXELS,
    Live,
    Sample,
    StarterPage,
)
from slopewise.templates.style import Look

CHART_POINTS = 10_000
AXIS_NUMBER = "[>=1000]#,##0;General"
_SIZE = (RIGHT_PIXELS, CHART_ROWS * ROW_PIXELS)
# One header or stray text among a chart's x values would make Excel plot them all as 1, 2, 3.
_POINTS = f"""LET(both, Data!$A$1:$B${CHART_POINTS + 1}, x, INDEX(both, 0, 1), y, INDEX(both, 0, 2),
    SORT(FILTER(both, IFERROR((x <> "") * (y <> "") + 0 * x * y, 0)) + 0))"""


Place: TypeAlias = tuple[str, int, int]
"""The sheet, row and column of a series' first x."""


def chart_points(page: StarterPage, x: Sample, y: Sample) -> Live:
    """The rows that hold two numbers, in order of x, on Workings."""
    table = np.column_stack([x.values, y.values])[np.argsort(x.values, kind="stable")]
    return page.working("Points for the chart", Live(_POINTS, table.tolist()))


def series(name: str, first: Place, look: Look, count: int = CHART_POINTS, y_offset: int = 1) -> Look:
    sheet, row, left = first
    x, y = ([sheet, row, column, row + count - 1, column] for column in (left, left + y_offset))
    return {"name": name, "categories": x, "values": y, **look}


def line_with_range(name: str, first: Place, count: int, y_offset: int) -> list[Look]:
    """Series for three columns: a line, its low and its high."""
    edge = style.stroke(style.ORANGE, width=1.0, dash="dash")
    looks = (name, style.stroke(style.ORANGE)), ("Low to high", edge), ("High", edge)
    return [series(label, first, look, count, at) for at, (label, look) in enumerate(looks, y_offset)]


def draw(page: StarterPage, title: str, plotted: Sequence[Look], x_code: str, y_code: str) -> None:
    """The axes take their names from the Data sheet's headers."""
    chart = page.book.chart("scatter", title)
    for each in plotted:
        chart.add_series(each)
    unlisted = [place for place, each in enumerate(plotted) if each["name"] == "High"]
    chart.set_legend({"position": "bottom", "font": style.chart_font(9), "delete_series": unlisted})
    chart.set_x_axis(style.axis("", num_format=x_code) | {"name": ["Data", 0, 0]})
    chart.set_y_axis(style.axis("", grid=True, num_format=y_code) | {"name": ["Data", 0, 1]})
    page.place_chart(chart, FIRST_ROW, *_SIZE, column=RIGHT)


def draw_bars(
    page: StarterPage, title: str, first: Place, count: int, axes: tuple[str, str], code: str
) -> None:
    """From names and values that stand side by side."""
    chart = page.book.chart("column", title)
    look = {"fill": {"color": style.BLUE}, "gap": 60}
    chart.add_series(series(axes[1], first, look, count))
    chart.set_x_axis(style.axis(axes[0]))
    chart.set_y_axis(style.axis(axes[1], grid=True, num_format=code))
    page.place_chart(chart, FIRST_ROW, *_SIZE, column=RIGHT)
