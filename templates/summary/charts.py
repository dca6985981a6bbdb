"""The chart section: one large chart over three small ones."""

from typing import Any, NamedTuple

from slopewise.core.report.regression import FitCharts
from slopewise.templates import style
from slopewise.templates.page import FIRST, LAST, Drawing, Page, Span, width_of, write_section
from slopewise.templates.sheet.plot import GUTTER
from slopewise.templates.sheet.printing import FIRST_PAGE_HEIGHT
from slopewise.templates.summary.data_chart import data_chart
from slopewise.templates.summary.residual_charts import ResidualCharts
from slopewise.templates.summary.sample import drawn_rows, marked_rows
from slopewise.templates.summary.time_chart import time_chart

_THIRDS = ((FIRST, 3), (4, 6), (7, LAST))
_CAPTIONS = (
    "Look for a level, even band with no pattern.",
    "Look for one hump, centred on zero.",
    "Look for points that stay near the line.",
)
_TIME_CAPTION = "Look for a fit that keeps up throughout."
# The charts take what the first page has left, within these limits.
_LEAST_HEIGHT, _MOST_HEIGHT = 520, 660
_SMALL_SHARE = 0.42
_CAPTION_HEIGHT = 24
CAPTION = {**style.NOTE, "align": "center"}


class ChartRow(NamedTuple):
    row: int
    height: int

    def place(self, page: Page, chart: Any, first: int = FIRST, last: int = LAST) -> None:
        width = width_of(first, last) - (2 if last == LAST else GUTTER)
        page.place_chart(chart, self.row, width, self.height, column=first)


def chart_rows(page: Page, small_share: float) -> tuple[ChartRow, ChartRow]:
    """Room for one large chart, and for small ones under it."""
    height = min(max(FIRST_PAGE_HEIGHT - page.height - _CAPTION_HEIGHT, _LEAST_HEIGHT), _MOST_HEIGHT)
    small = int(height * small_share)
    return ChartRow(page.gap(height - small), height - small - GUTTER), ChartRow(page.gap(small), small - 1)


@write_section.register
def write_charts(section: FitCharts, page: Page) -> Drawing:
    fit, times, marked = section.fit, section.times, marked_rows(section.fit, section.flags)
    drawn = drawn_rows(fit, marked)
    note = (
        f"The points are a sample of {len(drawn) + len(marked):,} of the {fit.n:,} rows that keeps the "
        "extremes. The fit, the checks and the histogram use every row."
    )
    page.heading(section.title, note * (len(drawn) + len(marked) < fit.n))
    large, small = chart_rows(page, _SMALL_SHARE)
    if fit.residual_se > 0:
        texts = (*_CAPTIONS[:2], _TIME_CAPTION) if times else _CAPTIONS
        captions = [Span(*third, text) for third, text in zip(_THIRDS, texts, strict=True)]
    else:
        captions = [Span(FIRST, LAST, "The line passes through every row, so every residual is zero.")]
    page.add(*captions, look=CAPTION)
    yield
    large.place(page, data_chart(page, fit, drawn, marked).chart)
    residuals = ResidualCharts(page, fit, marked)
    small.place(page, residuals.against_fitted(drawn), *_THIRDS[0])
    small.place(page, residuals.histogram(), *_THIRDS[1])
    small.place(
        page, time_chart(page, fit, times, ticks=2) if times else residuals.normal_plot(), *_THIRDS[2]
    )
