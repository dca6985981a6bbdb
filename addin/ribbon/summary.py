"""Summary, Improve and Refresh: from the sheet that VBA sends to a draft workbook for it to copy in."""

from dataclasses import replace
from functools import partial

from slopewise.addin.analysis import NOTHING_BETTER, Analysis, analyse, improve
from slopewise.addin.ribbon.exchange import Exchange, ask_for_column, key_of
from slopewise.addin.ribbon.forecast import refresh_forecast
from slopewise.addin.ribbon.migration import from_version_1
from slopewise.addin.ribbon.model_sheet import read_model_sheet
from slopewise.addin.ribbon.settings import Settings, read_settings
from slopewise.addin.tables import OutcomeNeededError, Request
from slopewise.core.errors import InputError
from slopewise.templates.report import write_report

_WHICH_OUTCOME = "Which column is the outcome (y)? Type its letter or header. The others become predictors."


def summarise(exchange: Exchange) -> list[str]:
    request, all_rows = exchange.request()
    if exchange.message["model_sheet"]:
        request = read_model_sheet(exchange)
    try:
        return _draft(exchange, analyse(exchange.grid, replace(request, can_ask=True)), all_rows)
    except OutcomeNeededError as question:
        candidates = question.candidates
    if not (answers := exchange.values("answer")):
        return ask_for_column(_WHICH_OUTCOME, candidates, candidates[-1].letter)
    request = replace(request, y=key_of(answers[0], candidates))
    return _draft(exchange, analyse(exchange.grid, request), all_rows)


def refresh(exchange: Exchange) -> list[str]:
    settings, request = _stored(exchange)
    if settings.horizon:
        return refresh_forecast(exchange, request, settings.horizon)
    analysis = replace(analyse(exchange.grid, request), improved_from=settings.improved_from)
    return _draft(exchange, analysis, settings.all_rows)


def improve_summary(exchange: Exchange) -> list[str]:
    settings, request = _stored(exchange)
    if settings.horizon:
        raise InputError("A forecast already chooses its own form. Improve works on a summary sheet.")
    if not (better := improve(analyse(exchange.grid, request))):
        raise InputError(NOTHING_BETTER)
    return _draft(exchange, better, settings.all_rows)


def _stored(exchange: Exchange) -> tuple[Settings, Request]:
    (text,) = exchange.values("settings")
    settings = read_settings(text).moved_to(exchange.areas)
    return settings, stored_request(settings, exchange)


def stored_request(settings: Settings, exchange: Exchange) -> Request:
    """As today's version would say it."""
    request = exchange.confirmed(settings.request)
    return from_version_1(exchange.grid, request) if settings.version == 1 else request


def _draft(exchange: Exchange, analysis: Analysis, all_rows: bool) -> list[str]:
    settings = Settings(analysis.repeat, analysis.used, all_rows, improved_from=analysis.improved_from)
    report = analysis.report(all_rows=all_rows, settings=str(settings), date1904=exchange.grid.date1904)
    watched = [*settings.columns, *analysis.relied_on]
    return exchange.reply(partial(write_report, report), settings.tracked, watched)
