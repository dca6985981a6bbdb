"""A native scatter chart whose points are kept in the sheet's hidden rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.cells import Unit
from slopewise.templates import style
from slopewise.templates.numbers import PLAIN, date_offset
from slopewise.templates.page import PAGE_WIDTH, Page
from slopewise.templates.runs import Numbers
from slopewise.templates.sheet.axes import date_scale, log_scale, number_scale
from slopewise.templates.style import Look, shorten
from slopewise.templates.xlsx import label_points

_LONGEST_AXIS_NAME = 34
_MOST_LABELS = 3
_CROWD = 150
GUTTER = 8
BLANK_LABELS = '" ";" ";" "'
"""A scatter chart's axis cannot show text, so it is left blank and points' labels stand in for it."""


class Axis(NamedTuple):
    name: str
    scale: Look
    offset: int = 0


def fitted_axis(
    page: Page, name: str, values: Floats, unit: Unit = PLAIN, *, ticks: int = 6, logged: bool = False
) -> Axis:
    """An axis that covers these values."""
    name = shorten(name, _LONGEST_AXIS_NAME)
    values = values[np.isfinite(values)]
    offset = date_offset(values, unit, page.book.date_1904)
    if offset is not None:
        return Axis(name, date_scale(values, offset, ticks=ticks), offset)
    if logged and (scale := log_scale(values[values > 0], unit)):
        return Axis(f"{name} (log scale)", scale)
    return Axis(name, number_scale(values, unit, ticks=ticks))


def series_data(page: Page, x: Floats, y: Floats) -> Look:
    """Stash a series' points. The chart keeps a copy too, which previews draw from."""
    data: Look = {}
    for role, values in ("categories", x), ("values", y):
        data[role] = [page.sheet.name, *page.stash(len(values), Numbers(values)).corners]
        data[f"{role}_data"] = np.where(np.isfinite(values), values, None).tolist()  # type: ignore[call-overload]
    return data


def data_dots(count: int, colour: str = style.BLUE, shape: str = "circle", *, small: bool = False) -> Look:
    """Markers that get smaller and paler as they crowd."""
    size = 7 if count <= 60 else 5 if count <= _CROWD else 4 if count <= 1000 else 2
    if count > _CROWD and colour == style.BLUE:
        colour = style.MID_BLUE
    return style.dots(colour, size=max(size - 2 * small, min(size, 3)), shape=shape, transparency=15)


def place_charts(page: Page, row: int, charts: Sequence[Any], height: int) -> None:
    """Side by side across the page, in a row of this height."""
    step = (PAGE_WIDTH + GUTTER - 2) // len(charts)
    for at, chart in enumerate(charts):
        page.place_chart(chart, row, step - GUTTER, height - GUTTER, left=at * step)


class Plot:
    def __init__(self, page: Page, title: str, x: Axis, y: Axis) -> None:
        self.page, self.x, self.y = page, x, y
        self.chart: Any = page.book.chart("scatter", title)
        self._listed: list[bool] = []
        # Each axis crosses at the other's low end, so neither runs through the points.
        self.chart.set_x_axis(style.axis(x.name, crossing="min", **x.scale))
        self.chart.set_y_axis(style.axis(y.name, grid=True, crossing="min", **y.scale))

    @property
    def x_ends(self) -> Floats:
        return np.array([self.x.scale["min"], self.x.scale["max"]], np.float64) + self.x.offset

    def add(self, name: str, x: Floats, y: Floats, look: Look, *, listed: bool = True) -> None:
        if not len(x):
            return
        self._listed.append(listed)
        data = series_data(self.page, x - self.x.offset, y - self.y.offset)
        self.chart.add_series({"name": name, **data, **look})

    def add_fit(
        self, x: Floats, y: Floats, name: str, line: tuple[Floats, Floats], *, small: bool = False
    ) -> None:
        """The data's points, and the line that goes with them."""
        look = style.stroke(width=1.25 if small else 2)
        if len(x) > _CROWD:
            # LibreOffice draws the first series on top and Excel the last, so the line is both.
            self.add(name, *line, look, listed=False)
        self.add("Data", x, y, data_dots(len(x), small=small))
        self.add(name, *line, look)

    def mark(self, x: Floats, y: Floats, rows: Sequence[int] = ()) -> None:
        """Mark flagged points, and name them by `rows` if they are few."""
        self.add("Flagged row", x, y, style.dots(style.ORANGE, size=9 if len(x) < 20 else 5, shape="diamond"))
        if 0 < len(rows) <= _MOST_LABELS:
            label_points(self.chart, [f"Row {row}" for row in rows], "above", style.ORANGE)

    def show_legend(self, position: str = "right") -> None:
        unlisted = [at for at, listed in enumerate(self._listed) if not listed]
        self.chart.set_legend({"position": position, "font": style.chart_font(9), "delete_series": unlisted})
