"""The Forecast button: its questions, and the draft that VBA copies in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from slopewise.addin.forecast import read_series, report_forecast, without_groups
from slopewise.addin.forecast_columns import DriversOfferedError, ForecastColumns, GroupNeededError
from slopewise.addin.ribbon.exchange import Exchange, ask_for_column, key_of
from slopewise.addin.ribbon.settings import Horizon, Settings
from slopewise.addin.tables import Candidate, OutcomeNeededError, Request, TableData
from slopewise.core.cells import fold, quote
from slopewise.core.errors import OptionError
from slopewise.templates.report import write_report

_USUAL_PERIODS = 12
_WHICH_FIGURES = "Which column should be forecast? Type its letter or header."
_WHICH_DRIVERS = (
    "These columns run on below the history, so they can drive the forecast. Type the letters of those to "
    "use, with commas between them, or None."
)


def make_forecast(exchange: Exchange) -> list[str]:
    """VBA sends the request again after each question, with every answer so far."""
    answers: Iterator[str] = iter(exchange.values("answer"))
    request, by = without_groups(exchange.request()[0])
    columns = ForecastColumns(drivers=None, by=by)
    while True:
        try:
            table = read_series(exchange.grid, request, columns)
            break
        except GroupNeededError as found:
            columns = replace(columns, by=found.key)
        except OutcomeNeededError as question:
            if (answer := next(answers, None)) is None:
                return ask_for_column(_WHICH_FIGURES, question.candidates, question.candidates[-1].letter)
            request = replace(request, y=key_of(answer, question.candidates))
        except DriversOfferedError as offer:
            if (answer := next(answers, None)) is None:
                letters = ", ".join(each.letter for each in offer.candidates)
                return ask_for_column(_WHICH_DRIVERS, offer.candidates, letters)
            columns = replace(columns, drivers=_drivers(answer, offer.candidates))
    if (answer := next(answers, None)) is None:
        return _ask_for_periods(table, columns)
    if not answer.strip().isdecimal() or len(answer) > 9:
        raise OptionError(f"{quote(answer)} is not a number of periods. Type a whole number, such as 12.")
    return _draft(exchange, table, Horizon(int(answer), columns.by is not None))


def _drivers(answer: str, candidates: Sequence[Candidate]) -> tuple[str, ...]:
    names = [] if fold(answer) == "none" else answer.replace(";", ",").split(",")
    return tuple(key_of(name.strip(), candidates) for name in names if name.strip())


def _ask_for_periods(table: TableData, columns: ForecastColumns) -> list[str]:
    """The rows that wait for a figure below the history suggest how many."""
    data, each = table.dataset, ""
    count = int((data.unanswered.rows > data.rows.max()).sum())
    if columns.by:
        by = data.predictors[-1]
        count, each = len(data.unanswered.rows) // len(set(by.values.tolist())), f" for each {quote(by.name)}"
    question = f"How many periods of {quote(data.outcome.name)} should be forecast{each}?"
    return ["ask", question, str(count or _USUAL_PERIODS)]


def _draft(exchange: Exchange, table: TableData, horizon: Horizon) -> list[str]:
    settings = Settings(table.repeat, table.used, all_rows=False, horizon=horizon)
    table = table._replace(source=replace(table.source, settings=str(settings)))
    report = report_forecast(table, *horizon, date1904=exchange.grid.date1904)
    return exchange.reply(partial(write_report, report), settings.tracked, settings.columns)


def refresh_forecast(exchange: Exchange, request: Request, horizon: Horizon) -> list[str]:
    date, *drivers = request.x
    by = drivers.pop() if horizon.by_group and drivers else None
    table = read_series(exchange.grid, request, ForecastColumns(date, tuple(drivers), by))
    return _draft(exchange, table, horizon)
