"""The report of one forecast, or of one for each group: its sections, in order."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import mode

import numpy as np

from slopewise.core.data.source import Source
from slopewise.core.forecast.answer import answer, headline
from slopewise.core.forecast.checks import check_forecast, verdict_of
from slopewise.core.forecast.groups import GroupForecasts
from slopewise.core.forecast.result import Forecast
from slopewise.core.report import forecast_tables as tables
from slopewise.core.report.sections import (
    Findings,
    Part,
    Report,
    Section,
    Trust,
    by_group,
)
from slopewise.core.words import Finding, count_of, listing, show

_MOST_CHARTS = 6
_Made = Forecast | GroupForecasts


class ForecastCharts(Section):
    forecast: Forecast


class GroupCharts(Section):
    forecasts: Mapping[str, Forecast]


def forecast_report(forecast: Forecast, source: Source, *, date1904: bool = False) -> Report:
    checks, first = check_forecast(forecast), Part.FIRST_PAGE
    sections = [
        Findings(key="findings", headline=headline(forecast), findings=list(answer(forecast))),
        Trust(title="Can I trust it?", part=first, verdict=verdict_of(checks), checks=checks),
        ForecastCharts(title="Charts", part=first, forecast=forecast),
        tables.periods_section({"": forecast}, forecast.data.outcome),
        tables.total_section(forecast),
        *tables.drivers_section(forecast),
        *tables.season_section(forecast),
        *tables.backtest_section(forecast),
    ]
    return _report(forecast, len(forecast.values), sections, source, date1904)


def group_forecast_report(groups: GroupForecasts, source: Source, *, date1904: bool = False) -> Report:
    data, made, by = groups.data, groups.made, groups.data.predictors[-1].name
    largest = dict(sorted(made.items(), key=lambda pair: -abs(pair[1].total[0]))[:_MOST_CHARTS])
    checks = {name: check_forecast(forecast) for name, forecast in made.items()}
    warnings = {name: " ".join(c.text for c in own if c.status == "Warning") for name, own in checks.items()}
    warned = [name for name, text in warnings.items() if text]
    top, forecast = next(iter(largest.items()))
    size, periods = show(float(forecast.total[0]), data.outcome.unit, 3), len(forecast.values)
    findings = [Finding("Largest", f"{top} is the largest, with {size} over {count_of(periods, 'period')}.")]
    findings += _other_starts(made)
    if warned:
        findings.append(Finding("Use with care", f"See the warnings below for {listing(warned)}."))
    if refused := list(groups.refused):
        findings.append(Finding("No forecast", f"There is none for {listing(refused)}: see why below."))
    claim = f"{count_of(len(made), 'forecast')} of {data.outcome.name}, one for each {by}."
    totals = tables.totals_section(made, by, {name: verdict_of(own).status for name, own in checks.items()})
    note = f"The {_MOST_CHARTS} largest." * (len(made) > _MOST_CHARTS)
    sections = [
        Findings(key="findings", headline=claim, findings=findings),
        replace(totals, part=Part.FIRST_PAGE if len(made) <= 2 * _MOST_CHARTS else Part.DETAILS),
        GroupCharts(title="Charts", note=note, part=Part.FIRST_PAGE, forecasts=largest),
        *by_group("warnings", "Warnings", warnings),
        *by_group("refused", "No forecast", groups.refused),
        tables.periods_section(made, data.outcome, by),
    ]
    return _report(groups, periods, sections, source, date1904)


def _other_starts(made: Mapping[str, Forecast]) -> Iterator[Finding]:
    """A product that was dropped is forecast from its own last figure, for periods that may be long past."""
    starts = {name: each.spell() for name, each in made.items()}
    usual = mode(starts.values())
    if others := [f"{name} ({start})" for name, start in starts.items() if start != usual]:
        text = (
            f"Each forecast starts after its own last figure. That is {usual}, except for {listing(others)}"
        )
        yield Finding("Different periods", f"{text}, so the totals cover different periods.")


def _report(made: _Made, periods: int, sections: list[Section], source: Source, date1904: bool) -> Report:
    data, options = made.data, made.options
    by = f" by {data.predictors[-1].name}" * isinstance(made, GroupForecasts)
    # Rows that are waiting for their figure are what a forecast is for.
    waiting = dict.fromkeys(np.searchsorted(data.inputs.rows, data.unanswered.rows).tolist(), "no figure yet")
    data = replace(data, inputs=data.inputs._replace(skipped=waiting | dict(data.inputs.skipped)))
    name, ahead = f"Forecast of {data.outcome.name}", f"{count_of(periods, 'period')} ahead"
    facts = {"periods": periods, "level": options.level}
    report = Report(name=name, title=name + by, subtitle=ahead, sections=sections, facts=facts)
    report = report.made_from(data, options, source, date1904)
    return report if report.notice_is_warning else replace(report, notice="")
