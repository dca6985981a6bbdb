"""The report of one forecast, or of one for each group: its sections, in order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column, Unit, to_datetime
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.source import Source
from slopewise.core.forecast.answer import answer, headline
from slopewise.core.forecast.checks import check_forecast, verdict_of
from slopewise.core.forecast.description import range_sentence
from slopewise.core.forecast.groups import GroupForecasts
from slopewise.core.forecast.profile import season_profiles
from slopewise.core.forecast.result import Forecast
from slopewise.core.options import Options
from slopewise.core.report.sections import Findings, Part, Provenance, Report, Section, TableSection, Trust
from slopewise.core.report.tables import Cell, Field, Kind, ReportTable
from slopewise.core.words import Finding, count_of, left_out_notice, listing, show
from slopewise.core.words.phrases import sentence_case

_MOST_LINES = 24
_MOST_PLACES = 31
_MOST_CHARTS = 6
_BANDS = {"value": "Forecast", "low": "Low", "high": "High"}


@dataclass(frozen=True, kw_only=True)
class ForecastCharts(Section):
    forecast: Forecast


@dataclass(frozen=True, kw_only=True)
class GroupCharts(Section):
    forecasts: Mapping[str, Forecast]


@dataclass(frozen=True, kw_only=True)
class PeriodTable(TableSection):
    """A long table whose amounts share one format.

    Any "date" field is ISO text for a calendar, which the sheet replaces with Excel's dates.
    """

    days: Floats | None
    outcome: Column
    detail: float
    """A difference that the sheet shows to three digits."""


def forecast_report(forecast: Forecast, source: Source, *, date1904: bool = False) -> Report:
    checks, first = check_forecast(forecast), Part.FIRST_PAGE
    sections = [
        Findings(
            key="findings",
            title="The answer",
            part=first,
            headline=headline(forecast),
            findings=list(answer(forecast)),
        ),
        Trust(title="Can I trust it?", part=first, verdict=verdict_of(checks), checks=checks),
        ForecastCharts(title="Charts", part=first, forecast=forecast),
        _periods({"": forecast}, forecast.data.outcome),
        _total(forecast),
        *_drivers(forecast),
        *_season(forecast),
        *_track_record(forecast),
    ]
    return _report(forecast.data, forecast.options, forecast, "", sections, source, date1904)


def group_forecast_report(groups: GroupForecasts, source: Source, *, date1904: bool = False) -> Report:
    data, made, by = groups.data, groups.made, groups.data.predictors[-1].name
    largest = dict(sorted(made.items(), key=lambda pair: -abs(pair[1].total[0]))[:_MOST_CHARTS])
    checks = {name: check_forecast(forecast) for name, forecast in made.items()}
    warnings = {name: " ".join(c.text for c in own if c.status == "Warning") for name, own in checks.items()}
    warned = [name for name, text in warnings.items() if text]
    top, forecast = next(iter(largest.items()))
    size = show(float(forecast.total[0]), data.outcome.unit, 3)
    findings = [
        Finding(
            "Largest", f"{top} is the largest, with {size} over {count_of(len(forecast.values), 'period')}."
        )
    ]
    findings += _other_starts(made)
    if warned:
        findings.append(Finding("Use with care", f"See the warnings below for {listing(warned)}."))
    if groups.refused:
        findings.append(
            Finding("No forecast", f"There is none for {listing(list(groups.refused))}: see why below.")
        )
    lead = f"{count_of(len(made), 'forecast')} of {data.outcome.name}, one for each {by}."
    sections = [
        Findings(key="findings", title="The answer", part=Part.FIRST_PAGE, headline=lead, findings=findings),
        _overview(made, by, {name: verdict_of(own).status for name, own in checks.items()}),
        GroupCharts(
            title="Charts",
            note=f"The {_MOST_CHARTS} largest." * (len(made) > _MOST_CHARTS),
            part=Part.FIRST_PAGE,
            forecasts=largest,
        ),
        *_by_group("warnings", "Warnings", {name: warnings[name] for name in warned}),
        *_by_group("refused", "No forecast", groups.refused),
        _periods(made, data.outcome, by),
    ]
    return _report(data, groups.options, forecast, f" by {by}", sections, source, date1904)


def _other_starts(made: Mapping[str, Forecast]) -> Iterator[Finding]:
    """A product that was dropped is forecast from its own last figure, for periods that may be long past."""
    starts = {name: each.history.spell(len(each.history.values)) for name, each in made.items()}
    usual = mode(starts.values())
    if others := [f"{name} ({start})" for name, start in starts.items() if start != usual]:
        text = (
            f"Each forecast starts after its own last figure. That is {usual}, except for {listing(others)}"
        )
        yield Finding("Different periods", f"{text}, so the totals cover different periods.")


def _report(
    data: Dataset,
    options: Options,
    one: Forecast,
    by: str,
    sections: Sequence[Section],
    source: Source,
    date1904: bool,
) -> Report:
    # Rows that are waiting for their figure are what a forecast is for.
    waiting = dict.fromkeys(np.searchsorted(data.inputs.rows, data.unanswered.rows).tolist(), "no figure yet")
    data = replace(data, inputs=data.inputs._replace(skipped=waiting | dict(data.inputs.skipped)))
    is_faulty, name = any(entry.faulty for entry in data.left_out), f"Forecast of {data.outcome.name}"
    provenance = Provenance(title="Where this came from", source=source, data=data, options=str(options))
    ahead = f"{count_of(len(one.values), 'period')} ahead"
    return Report(
        name=name,
        title=name + by,
        subtitle="  ·  ".join(
            filter(None, [ahead, f"{count_of(data.n, 'row')} from {source}", str(options)])
        ),
        sections=[*sections, provenance],
        notice=left_out_notice(data) * is_faulty,
        notice_is_warning=is_faulty,
        facts={"outcome": data.outcome.name, "n": data.n, "periods": len(one.values), "level": options.level},
        user_names=[name for column in data.inputs.columns for name in (column.name, *column.levels)],
        settings=source.settings,
        date1904=date1904,
    )


def _amounts(outcome: Column, labels: Mapping[str, str]) -> list[Field]:
    kind: Kind = "number" if outcome.unit == Unit() else "amount"
    return [Field(key, label, kind, outcome.unit) for key, label in labels.items()]


def _usual_width(forecasts: Iterable[Forecast]) -> float:
    return float(np.median([np.median(each.high - each.low) for each in forecasts]))


def _dates(forecast: Forecast, places: Indices) -> tuple[list[Cell], Floats | None]:
    """The periods for people and programs to read, and as day numbers if they are dates."""
    labels, spacing = forecast.labels(places), forecast.history.spacing
    if not spacing.is_calendar:
        return [int(each) if isinstance(each, float) and each.is_integer() else each for each in labels], None
    days = np.array(labels, np.float64)
    length = len("2027-01-31T09:30" if spacing.per_day > 1 else "2027-01-31")
    return [to_datetime(day).isoformat()[:length] for day in days.tolist()], days


def _periods(forecasts: Mapping[str, Forecast], outcome: Column, by: str = "") -> Section:
    rows: list[list[Cell]] = []
    days: list[float] = []
    for name, forecast in forecasts.items():
        dates, own_days = _dates(forecast, forecast.future)
        bands = np.column_stack([forecast.values, forecast.low, forecast.high]).tolist()
        rows += [[*[name] * bool(by), date, *band] for date, band in zip(dates, bands, strict=True)]
        days += [] if own_days is None else own_days.tolist()
    fields = [
        *[Field("group", by, "text")] * bool(by),
        Field("date", "Date", "count"),
        *_amounts(outcome, _BANDS),
    ]
    return PeriodTable(
        key="forecast",
        title="The forecast",
        note=range_sentence(forecast),
        table=ReportTable(fields, rows),
        most_lines=_MOST_LINES,
        days=np.array(days) if len(days) == len(rows) else None,
        outcome=outcome,
        detail=_usual_width(forecasts.values()),
    )


def _total(forecast: Forecast) -> Section:
    count = len(forecast.values)
    rows = [["Total", *forecast.total.tolist()], ["Average", *(forecast.total / count).tolist()]]
    return TableSection(
        key="total",
        title=f"Over the {count_of(count, 'period')}",
        note="Misses partly cancel, so this range is narrower than the sum of the periods' ranges.",
        table=ReportTable([Field("of", "", "text"), *_amounts(forecast.data.outcome, _BANDS)], rows),
    )


def _drivers(forecast: Forecast) -> Iterator[Section]:
    terms, outcome = forecast.history.terms, forecast.data.outcome
    rows: list[list[Cell]] = [
        [term.name, term.step_name, *effects.tolist(), adds]
        for term, effects, adds in zip(
            terms, forecast.effects.T, forecast.contributions.tolist(), strict=True
        )
    ]
    labels = {"effect": "Effect", "low": "Low", "high": "High", "adds": "Adds to total"}
    if terms:
        yield TableSection(
            key="drivers",
            title="Drivers",
            note=f"Effect is the change in {outcome.name} for one step. Adds to total compares the plan "
            "with the driver's past average or, for a 0 or 1 or a category, with going without.",
            table=ReportTable(
                [
                    Field("driver", "Driver", "text"),
                    Field("step", "Step", "text"),
                    *_amounts(outcome, labels),
                ],
                rows,
            ),
        )


def _season(forecast: Forecast) -> Iterator[Section]:
    for profile in season_profiles(forecast)[:1]:
        if len(profile.names) <= _MOST_PLACES:
            effects = Column("Effect", np.nan_to_num(profile.effects), unit=profile.unit)
            fields = [Field("period", "Period", "text"), *_amounts(effects, {"effect": "Effect"})]
            shown = profile.effects.round(3) if profile.unit.kind == "percent" else profile.effects
            pairs = zip(profile.names, shown.tolist(), strict=True)
            rows = [(sentence_case(name), effect) for name, effect in pairs if not np.isnan(effect)]
            yield PeriodTable(
                key="season",
                title="The season",
                note="How far each period stands from the usual level, on average over the history.",
                table=ReportTable(fields, rows),
                days=None,
                outcome=effects,
                detail=float(np.ptp(effects.values)),
            )


def _track_record(forecast: Forecast) -> Iterator[Section]:
    if test := forecast.backtest:
        dates, days = _dates(forecast, test.places)
        figures = np.vstack([test.actual, test.bands, test.naive]).T.tolist()
        labels = {"actual": "Actual", **_BANDS, "naive": sentence_case(test.naive_name)}
        fields = [Field("date", "Date", "count"), *_amounts(forecast.data.outcome, labels)]
        yield PeriodTable(
            key="backtest",
            title="Track record",
            note="The same method on the last periods, from the earlier ones alone.",
            table=ReportTable(fields, [[date, *row] for date, row in zip(dates, figures, strict=True)]),
            most_lines=_MOST_LINES,
            days=days,
            outcome=forecast.data.outcome,
            detail=_usual_width([forecast]),
        )


def _overview(made: Mapping[str, Forecast], by: str, statuses: Mapping[str, str]) -> Section:
    rows: list[list[Cell]] = []
    for name, forecast in made.items():
        test, start = forecast.backtest, forecast.history.spell(len(forecast.history.values))
        misses = [test.miss(test.bands[0]), test.miss(test.naive)] if test else [np.nan, np.nan]
        rows.append([name, start, *forecast.total.tolist(), *misses, statuses[name]])
    labels = {"total": "Total", "low": "Low", "high": "High", "miss": "Miss", "naive_miss": "Naive miss"}
    fields = [
        Field("group", by, "text"),
        Field("from", "From", "text"),
        *_amounts(forecast.data.outcome, labels),
    ]
    return PeriodTable(
        key="groups",
        title="Totals",
        note="Miss is the method's average miss on the last periods, from earlier ones alone. Naive miss "
        "is that of repeating the last year, week or value.",
        part=Part.FIRST_PAGE if len(made) <= 2 * _MOST_CHARTS else Part.DETAILS,
        table=ReportTable([*fields, Field("status", "Checks", "text")], rows),
        days=None,
        outcome=forecast.data.outcome,
        detail=_usual_width(made.values()),
        most_lines=_MOST_LINES,
    )


def _by_group(key: str, title: str, texts: Mapping[str, str]) -> Iterator[Section]:
    if texts:
        findings = [Finding(name, f"{name}: {text}") for name, text in texts.items()]
        yield Findings(key=key, title=title, findings=findings)
