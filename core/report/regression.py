"""The report of one fit: its sections, in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from slopewise.core.analyses.classification import RankedCases
from slopewise.core.analyses.effects import average_effects, repeats_coefficients
from slopewise.core.checks import diagnose
from slopewise.core.data.source import Source
from slopewise.core.data.structure import Times, row_times
from slopewise.core.forecast.pointer import season_findings
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.report import Part, Report, Section
from slopewise.core.report.drivers import DriverCharts, charted_drivers, driver_sections, fits_one_chart
from slopewise.core.report.groups import groups_report
from slopewise.core.report.logistic import LogisticCharts, classification_section, odds_section
from slopewise.core.report.regression_tables import (
    anova_table,
    coefficient_table,
    effect_table,
    fit_statistics,
    held_out_table,
    miss_figure,
    prediction_table,
)
from slopewise.core.report.sections import Equation, Figures, Findings, TableSection, Trust
from slopewise.core.report.tables import Cell
from slopewise.core.suggestion import suggest
from slopewise.core.words import (
    Finding,
    count_of,
    equation,
    explain,
    headline,
    left_out_notice,
    listing,
    show_level,
)
from slopewise.core.words.findings import intercept_aside
from slopewise.core.words.ranges import prediction_note, range_names

_LONGEST_TITLE = 70
# Longer predictions would push the tables out of sight, and wider ones out of the print area.
_FEW_PREDICTIONS, _FEW_PREDICTORS = 40, 3
_MOST_LINES, _MOST_HELD_OUT = 12, 60


@dataclass(frozen=True, kw_only=True)
class FitCharts(Section):
    fit: Fit
    flags: Mapping[int, str]
    times: Times | None = None
    """With these, a chart over time takes the place of the normal plot."""


@dataclass(frozen=True, kw_only=True)
class OverTime(Section):
    fit: Fit
    times: Times


@dataclass(frozen=True, kw_only=True)
class FitCalculator(Section):
    fit: Fit


@dataclass(frozen=True, kw_only=True)
class PredictedRows(TableSection):
    """The sheet lists each row's predictors beside the table."""

    fit: Fit


@dataclass(frozen=True, kw_only=True)
class FittedRows(Section):
    fit: Fit
    flags: Mapping[int, str]
    all_rows: bool


def regression_report(fit: Fit, source: Source, *, all_rows: bool = False, date1904: bool = False) -> Report:
    if fit.options.by:
        return groups_report(fit, source, date1904=date1904)
    checks, verdict, flags = diagnose(fit)
    classic = "The classic table, which does not use robust standard errors." * fit.covariance.is_robust
    facts: dict[str, Cell]
    aside, miss = intercept_aside(fit), miss_figure(fit)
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
    anova = f"Analysis of {'deviance' if fit.is_logistic else 'variance'}"
    sections = (
        Findings(headline=headline(fit), findings=findings, asides=asides, warning=notice),
        Trust(title="Can I trust it?", part=Part.FIRST_PAGE, verdict=verdict, checks=checks),
        FitCalculator(title="Prediction calculator", note=prediction_note(fit), part=Part.WHAT_IF, fit=fit),
        *driver_sections(fit),
        *own,
        _effects(fit),
        _coefficients(fit, aside),
        Figures(title="Fit statistics", figures=[*fit_statistics(fit), miss]),
        TableSection(title=anova, note=classic, table=anova_table(fit)),
        _equation(fit, date1904),
        _predictions(fit),
        *_held_out(fit),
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


def _effects(fit: Fit) -> Section:
    effects, level = average_effects(fit), show_level(fit.options.level)
    return TableSection(
        key="effects",
        title="Effects",
        note=f"What goes with each change, averaged over the rows. Low to High is the {level} range.",
        caption=f"Effects{' in probability' * fit.is_logistic}, averaged over the rows, with {level} ranges",
        table=effect_table(fit, effects),
        json_only=fit.is_logistic or fit.has_one_slope or repeats_coefficients(fit, effects),
    )


def _coefficients(fit: Fit, aside: Finding | None) -> Section:
    level, several = show_level(fit.options.level), len(fit.data.predictors) > 1
    notes = [
        f"Low to High is the {level} range.",
        f"{'z' if fit.is_logistic else 't'} and p test each slope against {fit.options.null:g}.",
    ]
    if fit.covariance.is_robust:
        notes.append(f"Standard errors are {fit.covariance.name}.")
    if isinstance(fit, LogisticFit):
        notes.append(f"They are in log-odds of {fit.event}.")
    elif (fitted := fit.spec.link.text(fit.data.outcome.name)) != fit.data.outcome.name:
        notes.append(f"The outcome is {fitted}.")
    notes += [
        f"The baseline of {column.name} is {column.levels[0]}."
        for place, column in enumerate(fit.data.predictors)
        if len(column.levels) > 1 and place != fit.spec.without_baseline
    ]
    if any(len(set(parts)) > 1 for parts in fit.term_predictors):
        notes.append(
            "A predictor in an interaction has this slope only where the other is 0 or at its baseline."
        )
    if several and not fit.is_logistic:
        notes.append("VIF is 1 for a term that overlaps no other.")
    if aside:
        notes.append(aside.text)
    return TableSection(
        key="terms",
        title="Coefficients",
        note=" ".join(notes),
        caption=f"Coefficients{' in log-odds' * fit.is_logistic}, with {level} ranges",
        table=coefficient_table(fit, with_vif=several),
    )


def _equation(fit: Fit, date1904: bool) -> Section:
    notes = ["At full precision."]
    if any(column.is_category for column in fit.data.predictors):
        notes.append("A name in square brackets is 1 for that category and 0 for the others.")
    if fit.units:
        notes.append("Each unit's level is in the calculator and the fitted values, not here.")
    if any(column.unit.kind == "date" for column in fit.data.predictors):
        notes.append(f"A date is Excel's day number{', plus 1,462 in this workbook' * date1904}.")
    return Equation(title="Equation", note=" ".join(notes), text=equation(fit))


def _predictions(fit: Fit) -> Section:
    table, outcome = prediction_table(fit), fit.data.outcome.name
    of_mean = fit.options.interval == "mean" or fit.is_logistic
    note = f"For the {count_of(len(table.rows), 'row')} of the source with no {outcome}."
    if fit.df_residual:
        note += f" Low to High is the {range_names(fit)[of_mean]}."
    ranges = f"{show_level(fit.options.level)} ranges{' for the mean' * (of_mean and not fit.is_logistic)}"
    is_small = len(table.rows) <= _FEW_PREDICTIONS and len(fit.data.x_columns) <= _FEW_PREDICTORS
    return PredictedRows(
        key="predictions",
        title="Predictions",
        note=f"{note} {prediction_note(fit)}",
        caption=f"Predictions for rows with no {outcome}, with {ranges}",
        part=Part.WHAT_IF if is_small else Part.APPENDIX,
        table=table,
        most_lines=_MOST_LINES,
        fit=fit,
    )


def _held_out(fit: Fit) -> Iterator[Section]:
    if held := fit.data.held_out:
        note = "The fit did not see these rows."
        note += f" These are the first {_MOST_HELD_OUT} of {held.n:,}." * (held.n > _MOST_HELD_OUT)
        yield TableSection(title="Held-out rows", note=note, table=held_out_table(fit, _MOST_HELD_OUT))
