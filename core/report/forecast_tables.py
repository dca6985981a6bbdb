"""A forecast's tables."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column, Unit, to_datetime
from slopewise.core.forecast.answer import range_sentence
from slopewise.core.forecast.profile import season_profiles
from slopewise.core.forecast.result import Forecast
from slopewise.core.report.sections import Section, TableSection
from slopewise.core.report.tables import Cell, Field, Kind, ReportTable
from slopewise.core.words.phrases import count_of, sentence_case

_MOST_PLACES = 31
_DATE = Field("date", "Date", "count")
_BANDS = {"value": "Forecast", "low": "Low", "high": "High"}


class IsoDate(str):
    """Text for people and programs to read. The sheet writes its `day`, which is Excel's number for it."""

    day: float


class PeriodTable(TableSection):
    """A long table whose amounts share one format."""

    outcome: Column
    detail: float
    """A difference that the sheet shows to three digits."""
    most_lines: int | None = 24


def forecast_table(forecast: Forecast) -> ReportTable:
    """With the periods as the history gives them: Excel's day numbers, period numbers or names."""
    pairs = zip(forecast.labels(forecast.future), forecast.bands.T.tolist(), strict=True)
    return ReportTable([_DATE, *_amounts(Unit(), _BANDS)], [[date, *row] for date, row in pairs])


def _amounts(unit: Unit, labels: Mapping[str, str]) -> list[Field]:
    kind: Kind = "number" if unit == Unit() else "amount"
    return [Field(key, label, kind, unit) for key, label in labels.items()]


def _listed(
    key: str, title: str, note: str, table: ReportTable, outcome: Column, forecasts: Iterable[Forecast]
) -> PeriodTable:
    width = float(np.median([np.median(each.high - each.low) for each in forecasts]))
    return PeriodTable(key=key, title=title, note=note, table=table, outcome=outcome, detail=width)


def _dated(forecast: Forecast, places: Indices, columns: Floats) -> Iterator[list[Cell]]:
    spacing = forecast.history.spacing
    length = len("2027-01-31T09:30" if spacing.per_day > 1 else "2027-01-31")
    for label, figures in zip(forecast.labels(places), columns.T.tolist(), strict=True):
        if spacing.is_calendar:
            date = IsoDate(to_datetime(float(label)).isoformat()[:length])
            date.day = float(label)
            yield [date, *figures]
        else:
            yield [int(label) if isinstance(label, float) and label.is_integer() else label, *figures]


def periods_section(made: Mapping[str, Forecast], outcome: Column, by: str = "") -> Section:
    """With `by`, each row starts with its group."""
    rows: list[list[Cell]] = []
    for name, forecast in made.items():
        rows += ([*[name] * bool(by), *row] for row in _dated(forecast, forecast.future, forecast.bands))
    fields = [Field("group", by, "text")] * bool(by) + [_DATE, *_amounts(outcome.unit, _BANDS)]
    table = ReportTable(fields, rows)
    return _listed("forecast", "The forecast", range_sentence(forecast), table, outcome, made.values())


def total_section(forecast: Forecast) -> Section:
    count = len(forecast.values)
    rows = [["Total", *forecast.total.tolist()], ["Average", *(forecast.total / count).tolist()]]
    return TableSection(
        key="total",
        title=f"Over the {count_of(count, 'period')}",
        note="Misses partly cancel, so this range is narrower than the sum of the periods' ranges.",
        table=ReportTable([Field("of", "", "text"), *_amounts(forecast.data.outcome.unit, _BANDS)], rows),
    )


def drivers_section(forecast: Forecast) -> Iterator[Section]:
    terms, outcome = forecast.history.terms, forecast.data.outcome
    figures = np.vstack([forecast.effects, forecast.contributions]).T.tolist()
    labels = {"effect": "Effect", "low": "Low", "high": "High", "adds": "Adds to total"}
    fields = [
        Field("driver", "Driver", "text"),
        Field("step", "Step", "text"),
        *_amounts(outcome.unit, labels),
    ]
    if rows := [[term.name, term.step_name, *own] for term, own in zip(terms, figures, strict=True)]:
        yield TableSection(
            key="drivers",
            title="Drivers",
            note=f"Effect is the change in {outcome.name} for one step. Adds to total compares the plan "
            "with the driver's past average or, for a 0 or 1 or a category, with going without.",
            table=ReportTable(fields, rows),
        )


def season_section(forecast: Forecast) -> Iterator[Section]:
    for profile in season_profiles(forecast)[:1]:
        if len(profile.names) <= _MOST_PLACES:
            effects = Column("Effect", np.nan_to_num(profile.effects), unit=profile.unit)
            fields = [Field("period", "Period", "text"), *_amounts(profile.unit, {"effect": "Effect"})]
            shown = profile.effects.round(3) if profile.unit.kind == "percent" else profile.effects
            pairs = zip(profile.names, shown.tolist(), strict=True)
            rows = [(sentence_case(name), effect) for name, effect in pairs if not np.isnan(effect)]
            yield PeriodTable(
                key="season",
                title="The season",
                note="How far each period stands from the usual level, on average over the history.",
                table=ReportTable(fields, rows),
                outcome=effects,
                detail=float(np.ptp(effects.values)),
                most_lines=None,
            )


def backtest_section(forecast: Forecast) -> Iterator[Section]:
    if test := forecast.backtest:
        rows = list(_dated(forecast, test.places, np.vstack([test.actual, test.bands, test.naive])))
        labels = {"actual": "Actual", **_BANDS, "naive": sentence_case(test.naive_name)}
        table = ReportTable([_DATE, *_amounts(forecast.data.outcome.unit, labels)], rows)
        note = "The same method on the last periods, from the earlier ones alone."
        yield _listed("backtest", "Track record", note, table, forecast.data.outcome, [forecast])


def totals_section(made: Mapping[str, Forecast], by: str, statuses: Mapping[str, str]) -> PeriodTable:
    rows: list[list[Cell]] = []
    for name, forecast in made.items():
        test = forecast.backtest
        misses = [test.miss(test.bands[0]), test.miss(test.naive)] if test else [np.nan, np.nan]
        rows.append([name, forecast.spell(), *forecast.total.tolist(), *misses, statuses[name]])
    labels = {"total": "Total", "low": "Low", "high": "High", "miss": "Miss", "naive_miss": "Naive miss"}
    fields = [Field("group", by, "text"), Field("from", "From", "text")]
    fields += [*_amounts(forecast.data.outcome.unit, labels), Field("status", "Checks", "text")]
    note = (
        "Miss is the method's average miss on the last periods, from earlier ones alone. Naive miss "
        "is that of repeating the last year, week or value."
    )
    return _listed("groups", "Totals", note, ReportTable(fields, rows), forecast.data.outcome, made.values())
