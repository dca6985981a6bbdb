"""From a sheet and a request to a fit and its report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from slopewise.addin.tables import Area, Grid, Request, read_table
from slopewise.core.analyses.omitted import find_omitted
from slopewise.core.data.dataset import reassemble
from slopewise.core.data.source import Source
from slopewise.core.data.structure import structural_columns
from slopewise.core.errors import InputError, LimitError, OptionError
from slopewise.core.limits import FITS_IN_CHECKS, MAX_TERMS, check_size, repeated
from slopewise.core.model import Fit, fit_model
from slopewise.core.model.separation import without_pure_levels
from slopewise.core.model.specification import is_flag, specify
from slopewise.core.options import Options
from slopewise.core.report import Report
from slopewise.core.report.improvement import with_before_and_after
from slopewise.core.report.regression import regression_report
from slopewise.core.suggestion import check_searchable, suggest

NOTHING_BETTER = "No log, curve, interaction or lag predicts clearly better, so the model stays as it is."


@dataclass(frozen=True)
class Analysis:
    """A `TableData` whose data set has been fitted."""

    fit: Fit
    source: Source
    repeat: Request
    used: tuple[Area, ...]
    beside: Mapping[str, Area]
    improved_from: Options | None = None
    """The options before the suggestion was applied, if it was."""

    @property
    def relied_on(self) -> list[Area]:
        """The columns that are not fitted, but that the ranges or the verdict may rest on."""
        names = structural_columns(self.fit.data)
        if not self.fit.options.by and (omitted := find_omitted(self.fit)):
            names.add(omitted.name)
        return [area for name, area in self.beside.items() if name in names]

    def report(self, *, all_rows: bool, settings: str = "", date1904: bool = False) -> Report:
        source = replace(self.source, settings=settings)
        report = regression_report(self.fit, source, all_rows=all_rows, date1904=date1904)
        if self.improved_from is None:
            return report
        return with_before_and_after(report, self.fit, self.improved_from)


def analyse(sheets: Grid | Iterable[Grid], request: Request) -> Analysis:
    dataset, source, repeat, used, beside = read_table(sheets, request)
    options = repeat.options
    if dataset.classes:
        # Said outright, the options give a formula the same model, and Refresh keeps it.
        options = replace(options, model="logistic")
        repeat = replace(repeat, options=replace(repeat.options, model="logistic"))
        dataset = without_pure_levels(dataset, options)
    elif not is_flag(dataset.outcome):
        options = replace(options, model="auto")
    with repeated(FITS_IN_CHECKS):
        return Analysis(fit_model(dataset, options), source, repeat, used, beside)


def improve(analysis: Analysis) -> Analysis | None:
    """With the suggestion applied. None if there is none."""
    fit, repeat = analysis.fit, analysis.repeat
    if fit.options.by:
        raise OptionError("A suggestion is for one model, not for one in each group. Remove by.")
    check_searchable(fit)
    if not (suggestion := suggest(fit)):
        return None
    options = suggestion.options
    better = fit_model(reassemble(fit.data, options), options)
    return replace(analysis, fit=better, repeat=replace(repeat, options=options), improved_from=fit.options)


def refuse_if_too_large(head: Grid, rows: int, request: Request) -> None:
    """Raise LimitError if the first rows of a sheet of `rows` rows already show a model past a limit."""
    try:
        dataset, _, _, (table, *_), _ = read_table(head, request)
    except LimitError:
        raise
    except InputError:
        # The whole sheet may read differently, and will raise this again if it does not.
        return
    if any(len(column.levels) > MAX_TERMS for column in dataset.predictors):
        try:
            specify(dataset, request.options)
        except LimitError as error:
            raise LimitError(f"At the top of the table alone, {error}") from None
    if table.bottom == head.area.bottom and len(table.columns) == 1:
        first = int(dataset.inputs.rows[0])
        last = min([rows, *(area.bottom for area in request.areas if request.is_selection)])
        usable = (last - first + 1) * dataset.n // (table.bottom - first + 1)
        check_size(usable, sum(max(1, len(column.levels) - 1) for column in dataset.predictors))
