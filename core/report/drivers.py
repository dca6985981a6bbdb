"""What matters most, and what moves with what: as tables, and as sections of a summary."""

from collections.abc import Iterator, Sequence

from slopewise.core.analyses.correlation import correlations
from slopewise.core.analyses.drivers import Driver, is_clear, main_drivers, overlaps, rank_drivers, textbook_p
from slopewise.core.cells import Unit
from slopewise.core.data.dataset import Dataset
from slopewise.core.model import Fit
from slopewise.core.model.answer import answer_fit
from slopewise.core.model.link import Link
from slopewise.core.model.terms import Variable
from slopewise.core.report.sections import Bars, Correlations, Section, TableSection
from slopewise.core.report.tables import Field, P, ReportTable

_MOST_LINES = 12
# What a page has room for.
_MOST_ACROSS, _MOST_DOWN = 7, 25
_MOST_LEVELS, _MOST_STRIPS = 4, 12
_MOST_BARS, _MOST_CHARTS = 10, 4


class DriverCharts(Section):
    fit: Fit
    drivers: Sequence[Driver]
    """Those whose effects are drawn."""


def fits_one_chart(fit: Fit) -> bool:
    """Whether one chart can show the raw data with the whole model."""
    columns = [column for place, column in enumerate(fit.data.predictors) if place not in fit.handmade]
    levels = sorted(len(column.levels) for column in columns)
    # Under within, the raw points would show differences between units, which the slopes leave out.
    if fit.units or len(levels) > (1 if fit.is_logistic else 2):
        return False
    return levels[0] <= _MOST_STRIPS if len(levels) == 1 else levels[0] == 0 < levels[1] <= _MOST_LEVELS


def charted_drivers(fit: Fit) -> list[Driver]:
    """None where one chart tells the whole story."""
    if fits_one_chart(fit) or not fit.r_squared > 0:
        return []
    estimated = {term.predictor for at, term in fit.spec.main_effects.items() if not fit.redundant[at]}
    return [
        driver
        for driver in main_drivers(fit)
        if driver.predictors[0] in estimated
        and len(fit.data.predictors[driver.predictors[0]].levels) <= _MOST_STRIPS
    ][:_MOST_CHARTS]


def share_bars(fit: Fit) -> list[tuple[str, float, bool]]:
    """Each column's name and share, and whether its effect is clear. The least are put together."""
    bars = [(d.name, d.share, is_clear(fit, d)) for d in rank_drivers(fit).drivers]
    if len(bars) <= _MOST_BARS:
        return bars
    _, shares, clear = zip(*bars[_MOST_BARS - 1 :], strict=True)
    return [*bars[: _MOST_BARS - 1], (f"The other {len(shares)}", sum(shares), any(clear))]


def driver_table(fit: Fit, *, with_answer: bool = False) -> ReportTable:
    """`with_answer` adds the answer's p, where that is not the textbook one."""
    drivers, method = rank_drivers(fit)
    fields = [
        Field("predictor", "Predictor", "text"),
        Field("share", "Share (estimated)" if method else "Share", "share"),
        P,
        Field("overlap", "Overlap", "ratio", sheet_only=True),
        Field("answer_p", "Answer's p", "p", sheet_only=True),
    ][: 4 + (with_answer and bool(answer_fit(fit).allowances))]
    figures = zip(drivers, textbook_p(fit, drivers), overlaps(fit, drivers), strict=True)
    rows = [(d.name, d.share, p, overlap, d.p)[: len(fields)] for d, p, overlap in figures]
    return ReportTable(
        fields, rows, {at for at, each in enumerate(drivers) if fit.redundant[list(each.terms)].all()}
    )


def correlation_table(
    data: Dataset, link: Link, variables: Sequence[Variable], across: int | None = None
) -> ReportTable:
    names = [link.text(data.outcome.name), *(v.name for v in variables)]
    rows = correlations(data, link, variables)[:, :across].tolist()
    fields = [Field("name", "Correlation", "text"), *(Field(name, name, "ratio") for name in names[:across])]
    return ReportTable(fields, [[name, *row] for name, row in zip(names, rows, strict=True)])


def driver_sections(fit: Fit) -> Iterator[Section]:
    drivers, method = rank_drivers(fit)
    r_squared = "McFadden's R²" if fit.is_logistic else f"R²{fit.spec.r_squared_kind}"
    if len(drivers) > 1 and not charted_drivers(fit):
        bars = [bar[:2] for bar in share_bars(fit)]
        yield Bars(title="Shares", name="Share of the variation explained", bars=bars, unit=Unit("percent"))
    yield TableSection(
        key="drivers",
        title="What matters most",
        note=f"Share is each column's part of {r_squared}, "
        f"{method or 'averaged over all orders of entry'}. It measures how much the column explains, not "
        "how much it would pay to change. p is the textbook test of the whole column. "
        "Overlap (VIF) is 1 where there is none.",
        caption=f"Each column's share of {r_squared}{f', {method}' * bool(method)}"
        + ", with the textbook p" * bool(answer_fit(fit).allowances),
        table=driver_table(fit, with_answer=True),
        most_lines=_MOST_LINES,
        json_only=len(drivers) == 1,
    )
    variables = list(fit.spec.main_effects.values())
    few = [v for v in variables if len(fit.data.predictors[v.predictor].levels) <= _MOST_LEVELS]
    shown = [v for driver in main_drivers(fit) for v in few if v.predictor in driver.predictors][:_MOST_DOWN]
    is_whole = len(shown) == len(variables) < _MOST_ACROSS
    if shown and len(drivers) > 1:
        yield Correlations(
            title="Correlations",
            note="Each pair by itself, with nothing else held equal. Blue pairs rise together, and orange "
            f"ones move apart.{' These are the main ones: LR_CORREL gives them all.' * (not is_whole)}",
            table=correlation_table(fit.data, fit.spec.link, shown, _MOST_ACROSS),
        )
