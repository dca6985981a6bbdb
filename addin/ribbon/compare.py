"""The Compare button: the workbook's summaries of one outcome, fitted again side by side."""

from functools import partial

from slopewise.addin.analysis import analyse
from slopewise.addin.ribbon.exchange import Exchange
from slopewise.addin.ribbon.settings import Settings, read_settings
from slopewise.addin.ribbon.summary import stored_request
from slopewise.addin.tables import Area, Request, RowsInDoubtError
from slopewise.core.analyses.models import NamedFit, check_count, compare_models
from slopewise.core.errors import InputError
from slopewise.core.report.models import models_report
from slopewise.templates.report import write_report

_TOO_FEW = (
    "Compare needs two or more different summaries of one outcome, from the same table. Make another with "
    "other columns or options, and click Compare on either."
)


def compare(exchange: Exchange) -> list[str]:
    """VBA sends every summary of one sheet's data. The active one, or else the first, names the outcome."""
    grid, (active,), summaries = exchange.grid, exchange.values("active"), _summaries(exchange)
    outcome = _outcome_cell(summaries.get(active) or next(iter(summaries.values())))
    chosen = [(sheet, each) for sheet, each in summaries.items() if _outcome_cell(each) == outcome]
    check_count(len(chosen))
    models: dict[Request, NamedFit] = {}
    sources = []
    for sheet, settings in chosen:
        try:
            analysis = analyse(grid, stored_request(settings, exchange))
        except RowsInDoubtError:
            raise
        except InputError as obstacle:
            models.setdefault(settings.request, NamedFit(sheet, obstacle))
        else:
            models.setdefault(analysis.repeat, NamedFit(sheet, analysis.fit))
            sources.append(analysis.source)
    if len(models) < 2:
        raise InputError(_TOO_FEW)
    report = models_report(compare_models(list(models.values())), sources[0], date1904=grid.date1904)
    return exchange.reply(partial(write_report, report))


def _outcome_cell(settings: Settings) -> tuple[int, int]:
    """Only the first, as the table may have grown between two summaries."""
    outcome = settings.columns[len(settings.request.x)]
    return outcome.top, outcome.left


def _summaries(exchange: Exchange) -> dict[str, Settings]:
    """By their sheets. A forecast is not one model, and nor is a fit for each group."""
    found = {}
    for sheet, text, tracked in (block.cells for block in exchange.message["summary"]):
        settings = read_settings(text).moved_to([Area.parse(each) for each in tracked.split()])
        if not (settings.horizon or settings.request.options.by):
            found[sheet] = settings
    if not found:
        raise InputError(_TOO_FEW)
    return found
