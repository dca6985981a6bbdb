"""The first page's charts for several predictors: what matters most, and each main driver's effect."""

import numpy as np

from slopewise.core.analyses.drivers import Driver, rank_drivers
from slopewise.core.analyses.partial import Averaging, PartialEffect, moderator_of
from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Unit
from slopewise.core.model.specification import is_flag
from slopewise.core.report.drivers import DriverCharts, share_bars
from slopewise.core.words import show_level
from slopewise.core.words.interactions import moderator_values
from slopewise.templates import style
from slopewise.templates.page import Drawing, Page, write_section
from slopewise.templates.sheet.bars import bar_chart
from slopewise.templates.sheet.plot import Axis, Plot, data_dots, fitted_axis, place_charts
from slopewise.templates.sheet.printing import FIRST_PAGE_HEIGHT
from slopewise.templates.style import shorten
from slopewise.templates.summary.data_chart import GROUP_LOOKS, actual_against_fitted, outcome_axis, spaced
from slopewise.templates.summary.logistic_charts import share_axis
from slopewise.templates.summary.strips import add_levels, jittered, name_strips, strip_axis

# The charts take what the first page has left, within these limits.
_LEAST_HEIGHT, _MOST_HEIGHT = 460, 620
_MOST_POINTS = 1_000
_LINE_POINTS = 25
_LONGEST_NAME = 22
_LETTERS_ACROSS = 102

_Line = tuple[str, PartialEffect, Indices]
"""A value of the moderator: its name, its line, and which of the drawn rows have it."""


@write_section.register
def write_driver_charts(section: DriverCharts, page: Page) -> Drawing:
    fit, bars = section.fit, share_bars(section.fit)
    is_ranked, is_clear = len(bars) > 1, [clear for *_, clear in bars]
    sample = f" (a sample of {_MOST_POINTS:,})" * (fit.n > _MOST_POINTS)
    level = show_level(fit.options.level)
    note = f"Lines show each effect with the rest held equal, and dashes its {level} range."
    note += f" Dots are the rows{sample}, adjusted for the rest." * (not fit.is_logistic)
    note += " A pale bar is one that chance could explain." * (is_ranked and not all(is_clear))
    page.heading(section.title, note)
    height = min(max(FIRST_PAGE_HEIGHT - page.height, _LEAST_HEIGHT), _MOST_HEIGHT) // 2
    count = is_ranked + len(section.drivers)
    # Actual against fitted fills a gap.
    has_filler = count < 4 and not fit.is_logistic
    rows = [page.gap(height) for _ in range(1 + (count + has_filler > 2))]
    yield
    # The residual of a yes or a no shows nothing.
    dots = 0 if fit.is_logistic else min(fit.n, _MOST_POINTS)
    drawn = np.sort(np.random.default_rng(0).choice(fit.n, dots, replace=False))
    averaging, lower = Averaging(fit), max(len(section.drivers) - 1, 2)
    charts = [
        _EffectChart(page, averaging, driver, drawn, lower if at else 2).plot.chart
        for at, driver in enumerate(section.drivers)
    ]
    if is_ranked:
        title = f"Share of the variation explained{' (estimated)' * bool(rank_drivers(fit).method)}"
        charts.insert(0, bar_chart(page, title, [bar[:2] for bar in bars], Unit("percent"), is_clear))
    if has_filler:
        charts.append(actual_against_fitted(page, fit, drawn)[0].chart)
    for row, own in zip(rows, (charts[:2], charts[2:]), strict=False):
        place_charts(page, row, own, height)


class _EffectChart:
    """A partial residual plot. Under an interaction it has a line for each group, or for low and high."""

    def __init__(self, page: Page, averaging: Averaging, driver: Driver, drawn: Indices, across: int) -> None:
        self.fit = fit = averaging.fit
        self.place = place = driver.predictors[0]
        self.column = column = fit.data.predictors[place]
        self.averaging, self.drawn = averaging, drawn
        self.levels = levels = column.levels or ("0", "1") * is_flag(column)
        self.x = jittered(column.values[drawn]) if levels else column.values[drawn]
        self.average = averaging.along(place, self._grid(column.values), {})
        self.heights = self._heights(self.average)
        moderator, lines = self._lines()
        invert, band = fit.spec.link.invert, self._edges(self.average)
        edges = [edge for _, effect, _ in lines for edge in self._edges(effect)] or band
        if fit.is_logistic:
            y_axis = share_axis(page, fit, "Probability", *edges)
        else:
            y_axis = outcome_axis(page, fit, *edges, points=invert(self.heights), ticks=4)
        if levels:
            x_axis = strip_axis("", len(levels))
        else:
            logged = place in fit.spec.logged
            x_axis = fitted_axis(page, "", column.values, column.unit, ticks=7 - across, logged=logged)
        names = [shorten(name, _LONGEST_NAME) for name in (column.name, moderator) if name]
        names[0] += " (log scale)" * ("log_base" in x_axis.scale)
        self.plot = Plot(page, f"Effect of {', by '.join(names)}", Axis("", *x_axis[1:]), y_axis)
        # LibreOffice draws the first series on top and Excel the last, so the lines are both.
        self._add_lines(lines, band, is_last=False)
        self._add_dots(lines)
        self._add_lines(lines, band, is_last=True)
        if levels:
            name_strips(self.plot, levels, _LETTERS_ACROSS // across)
        if lines:
            self.plot.show_legend("bottom")

    def _grid(self, values: Floats) -> Floats:
        is_logged = self.place in self.fit.spec.logged
        return np.unique(values) if self.levels else spaced(values, is_logged, _LINE_POINTS)

    def _edges(self, effect: PartialEffect) -> list[Floats]:
        return [self.fit.spec.link.invert(effect.line + side * effect.margin) for side in (-1, 1)]

    def _heights(self, effect: PartialEffect) -> Floats:
        line: Floats = np.interp(self.column.values[self.drawn], effect.grid, effect.line)
        return line + self.fit.model_residuals[self.drawn]

    def _lines(self) -> tuple[str, list[_Line]]:
        """The moderator's name and its lines. No lines where the average effect is all that is drawn."""
        place = moderator_of(self.fit, self.place)
        if place is None:
            return "", []
        other = self.fit.data.predictors[place]
        settings, is_group = moderator_values(other), other.is_category or is_flag(other)
        # A number's own chart shows how it interacts with a category.
        if len(settings) > len(GROUP_LOOKS) or (self.levels and not is_group):
            return "", []
        lines = []
        for value, name in settings.items():
            own = (other.values == value) & is_group
            grid = self._grid(self.column.values[own]) if is_group else self.average.grid
            effect = self.averaging.along(self.place, grid, {place: value})
            self.heights = np.where(own[self.drawn], self._heights(effect), self.heights)
            lines.append((shorten(name, _LONGEST_NAME), effect, np.flatnonzero(own[self.drawn])))
        return other.name, lines

    def _add_dots(self, lines: list[_Line]) -> None:
        y = self.fit.spec.link.invert(self.heights)
        groups = [(name, rows, *look[:2]) for (name, _, rows), look in zip(lines, GROUP_LOOKS, strict=False)]
        if not any(len(rows) for *_, rows in lines):
            groups = [("Rows", np.arange(len(y)), style.PALE_BLUE, "circle")]
        for name, rows, colour, shape in groups:
            self.plot.add(
                name, self.x[rows], y[rows], data_dots(len(y), colour, shape, small=True), listed=False
            )

    def _add_lines(self, lines: list[_Line], band: list[Floats], *, is_last: bool) -> None:
        invert = self.fit.spec.link.invert
        if self.levels and not lines:
            add_levels(self.plot, "Effect", invert(self.average.line), "Range", band)
            return
        looks = GROUP_LOOKS if lines else [(style.NAVY, "", "solid")]
        effects = [(name, effect) for name, effect, _ in lines] or [("Effect", self.average)]
        for (name, effect), (colour, _, dash) in zip(effects, looks, strict=False):
            line, thin = style.stroke(colour, dash=dash), style.stroke(colour, width=0.75, dash="dash")
            self.plot.add(name, effect.grid, invert(effect.line), line, listed=is_last)
            for edge in self._edges(effect):
                self.plot.add("Range", effect.grid, edge, thin, listed=False)
