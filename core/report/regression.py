"""The report of one fit: its sections, in order."""

from collections.abc import Iterator, Mapping

from slopewise.core.analyses.classification import RankedCases
from slopewise.core.checks import diagnose
from slopewise.core.data.source import Source
from slopewise.core.data.structure import Times, row_times
from slopewise.core.forecast.pointer import season_findings
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.report import regression_tables as tables
from slopewise.core.report.drivers import DriverCharts, charted_drivers, driver_sections, fits_one_chart
from slopewise.core.report.groups import groups_report
from slopewise.core.report.logistic import LogisticCharts, classification_section, odds_section
from slopewise.core.report.sections import Equation, Figures, Findings, Part, Report, Section, Trust
from slopewise.core.report.tables import Cell
from slopewise.core.suggestion import suggest
from slopewise.core.words import count_of, equation, explain, headline, left_out_notice, listing
from slopewise.core.words.findings import intercept_aside
from slopewise.core.words.ranges import prediction_note

_LONGEST_TITLE = 70


class FitCharts(Section):
    fit: Fit
    flags: Mapping[int, str]
    times: Times | None = None
    """With these, a chart over time takes the place of the normal plot."""


class OverTime(Section):
    fit: Fit
    times: Times


class FitCalculator(Section):
    fit: Fit


class FittedRows(Section):
    fit: Fit
    flags: Mapping[int, str]
    all_rows: bool


def regression_report(fit: Fit, source: Source, *, all_rows: bool = False, date1904: bool = False) -> Report:
    if fit.options.by:
        return groups_report(fit, source, date1904=date1904)
    checks, verdict, flags = diagnose(fit)
    facts: dict[str, Cell]
    aside, miss = intercept_aside(fit), tables.miss_figure(fit)
    if isinstance(fit, LogisticFit):
        own = [classification_section(fit), odds_section(fit)]
        facts = {"r2": None, "rse": None, "event": fit.data.classes[1], "auc": RankedCases(fit).auc}
    else:
        own = []
        facts = {"r2": fit.r_squared, "rse": fit.residual_se}
    facts["out_of_sample_miss"] = miss.value
    facts["suggestion"] = suggestion.text if (suggestion := suggest(fit)) else ""
    findings = [*(finding for finding in explain(fit) if finding != aside), *season_findings(fit.data)]
    asides, notice = [aside] if aside else [], left_out_notice(fit.data)
    sections = (
        Findings(headline=headline(fit), findings=findings, asides=asides, warning=notice),
        Trust(title="Can I trust it?", part=Part.FIRST_PAGE, verdict=verdict, checks=checks),
        FitCalculator(title="Prediction calculator", note=prediction_note(fit), part=Part.WHAT_IF, fit=fit),
        *driver_sections(fit),
        *own,
        tables.effects_section(fit),
        tables.coefficients_section(fit, aside),
        Figures(title="Fit statistics", figures=[*tables.fit_statistics(fit), miss]),
        tables.anova_section(fit),
        _equation(fit, date1904),
        tables.predictions_section(fit),
        *tables.held_out_section(fit),
        *_charts(fit, flags),
        FittedRows(title="Rows", part=Part.APPENDIX, fit=fit, flags=flags, all_rows=all_rows),
    )
    report = Report(
        name=f"Summary of {fit.data.outcome.name}", title=_title(fit), sections=sections, facts=facts
    )
    return report.made_from(fit.data, fit.options, source, date1904)


def _charts(fit: Fit, flags: Mapping[int, str]) -> Iterator[Section]:
    """Where one chart cannot show the whole model, the drivers take the first page."""
    title, part, times = "Charts", Part.FIRST_PAGE, row_times(fit.data)
    if drivers := charted_drivers(fit):
        yield DriverCharts(title=title, part=part, fit=fit, drivers=drivers)
        title, part = "How well it fits", Part.DETAILS
    elif times and times.name in fit.data.inputs.roles.names and fits_one_chart(fit):
        times = None
    if isinstance(fit, LogisticFit):
        yield LogisticCharts(title=title, part=part, fit=fit)
    elif len(fit.data.predictors) == 1 and not drivers:
        # The simplest summary keeps to four charts.
        yield FitCharts(title=title, part=part, fit=fit, flags=flags, times=times)
        return
    else:
        yield FitCharts(title=title, part=part, fit=fit, flags=flags)
    if times:
        yield OverTime(title="Over time", fit=fit, times=times)


def _title(fit: Fit) -> str:
    names = fit.data.inputs.roles.names
    title = f"{fit.data.outcome.name} against {listing(names, most=len(names))}"
    if len(title) > _LONGEST_TITLE and len(names) > 1:
        return f"{fit.data.outcome.name} against {count_of(len(names), 'predictor')}"
    return title


def _equation(fit: Fit, date1904: bool) -> Section:
    notes = ["At full precision."]
    if any(column.is_category for column in fit.data.predictors):
        notes.append("A name in square brackets is 1 for that category and 0 for the others.")
    if fit.units:
        notes.append("Each unit's level is in the calculator and the fitted values, not here.")
    if any(column.unit.kind == "date" for column in fit.data.predictors):
        notes.append(f"A date is Excel's day number{', plus 1,462 in this workbook' * date1904}.")
    return Equation(title="Equation", note=" ".join(notes), text=equation(fit))
