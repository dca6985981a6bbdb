"""The parts shared by the starters that fit one line."""

from collections.abc import Callable, Sequence

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

from slopewise import udfs
from slopewise.templates import style
from slopewise.templates.starters import charts
from slopewise.templates.starters.page import LEFT, Live, Sample, StarterPage, X, Y, call, figure
from slopewise.udfs.definition import Result

_CURVE_POINTS = 25


class LineSheet:
    """Asks for the confidence level, then writes the figures of y on x."""

    def __init__(self, page: StarterPage, x: Sample, y: Sample, options: str = "") -> None:
        self.page, self.x, self.y = page, x, y
        self._options = page.options(options)
        self._points = charts.chart_points(page, x, y)
        self.used_x = f"INDEX({self._points.text}#, 0, 1)"

    def call(self, function: Callable[..., Result], *more: Live) -> Live:
        return call(function, Live(X, self.x.cells), Live(Y, self.y.cells), *more, self._options)

    def _row(
        self, label: str, function: Callable[..., Result], number_format: str, *, bold: bool = False
    ) -> int:
        row = self.page.label(label)
        self.page.spill(row, LEFT + 1, self.call(function), figure(number_format, bold=bold))
        return row

    def slope(self, label: str, number_format: str) -> None:
        row = self._row(label, udfs.LR_SLOPE, number_format, bold=True)
        self.page.spill(row, LEFT + 2, self.call(udfs.LR_CI), *[figure(number_format)] * 2)
        self._bounds = xl_rowcol_to_cell(row, LEFT + 2), xl_rowcol_to_cell(row, LEFT + 3)

    def intercept(self, label: str, number_format: str) -> None:
        row = self._row(label, udfs.LR_INTERCEPT, number_format, bold=True)
        table = self.page.working("Coefficients", self.call(udfs.LR_COEFS), 110)
        for column, heading in enumerate(("Low", "High"), start=LEFT + 2):
            self.page.spill(row, column, table.first(heading), figure(number_format))

    def closeness(self, r_squared_format: str = "0%") -> None:
        self._row("Variation explained (R²)", udfs.LR_R2, r_squared_format)
        self._row("Rows used", udfs.LR_N, "#,##0")

    def reading(self, pivot: int, below: str, above: str, unclear: str) -> None:
        """A sentence on which side of `pivot` the slope's whole range lies."""
        low, high = map(float, self.call(udfs.LR_CI).table[0])
        least, most = self._bounds
        formula = f'IF({most} < {pivot}, "{below}", IF({least} > {pivot}, "{above}", "{unclear}"))'
        text = below if high < pivot else above if low > pivot else unclear
        self.page.formula(self.page.row, LEFT, f'IFERROR({formula}, "")', text, {"bold": True})
        self.page.row += 1

    def what_if(self, heading: str, columns: tuple[str, str], tried: Sequence[float], y_format: str) -> None:
        """Yellow cells for x, each with its prediction and range."""
        page = self.page
        page.section(heading, *columns, "Low", "High", "Outside data?")
        intervals = self.call(udfs.LR_INTERVAL, page.entries(tried, num_format=self.x.number_format))
        looks = [figure(y_format, bold=True), figure(y_format), figure(y_format), figure("General")]
        page.spill(page.row, LEFT + 1, intervals, *looks)
        self.mark_outside(page.row, page.row + len(tried) - 1)
        page.row += len(tried)

    def mark_outside(self, first: int, last: int) -> None:
        warning = self.page.book.add_format(style.WARNING)
        rule = {"type": "cell", "criteria": "==", "value": "TRUE", "format": warning}
        self.page.sheet.conditional_format(first, LEFT + 4, last, LEFT + 4, rule)

    def chart_and_words(self, title: str, *, from_zero: bool = False) -> None:
        page, used = self.page, self.used_x
        start, start_formula = (0.0, "0") if from_zero else (self.x.values.min(), f"MIN({used})")
        steps = np.arange(_CURVE_POINTS)[:, None] / (_CURVE_POINTS - 1)
        along = (start * (1 - steps) + self.x.values.max() * steps).tolist()
        formula = f"""LET(share, SEQUENCE({_CURVE_POINTS}, 1, 0) / {_CURVE_POINTS - 1},
            {start_formula} * (1 - share) + MAX({used}) * share)"""
        x = page.working("x of the line", Live(formula, along))
        page.working("Line, low, high", self.call(udfs.LR_INTERVAL, x.whole))
        dots = charts.series("Data", self._points.place, style.dots(size=6))
        line = charts.line_with_range("Fitted line", x.place, _CURVE_POINTS, y_offset=2)
        codes = ("0.0%" if "%" in each.number_format else charts.AXIS_NUMBER for each in (self.x, self.y))
        charts.draw(page, title, [dots, *line], *codes)
        page.words(self.call(udfs.LR_EXPLAIN), self.call(udfs.LR_WHY))
