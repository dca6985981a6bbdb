"""The report of several models of one outcome, side by side."""

import math
from collections.abc import Callable, Iterator

from slopewise.core.analyses.models import Comparison, NamedFit
from slopewise.core.cells import Unit
from slopewise.core.data.source import Source
from slopewise.core.model import Fit
from slopewise.core.report.sections import Bars, Findings, Part, Report, TableSection
from slopewise.core.report.tables import Cell, Field, ReportTable
from slopewise.core.words import Finding, count_of, listing, show_share
from slopewise.core.words.numbers import show_amount

_MOST_NAMES, _FEW_LINES = 12, 40
_LIMIT = Finding(
    "Limit", "This judges predictions alone. Each summary says whether its effects can be relied on."
)
_MISS = "Out-of-sample miss"


def models_table(comparison: Comparison, *, in_brief: bool = False) -> ReportTable:
    """A column for each model: its coefficients and fit. In brief, it lacks the rows and the SEs."""
    models = comparison.models

    def row(label: str, figure: Callable[[Fit], Cell]) -> list[Cell]:
        return [label, *(figure(m.fit) if isinstance(m.fit, Fit) else None for m in models)]

    def per_term(prefix: str, figures: Callable[[Fit], list[float]]) -> Iterator[list[Cell]]:
        own = {fit: dict(zip(fit.names, figures(fit), strict=True)) for fit in comparison.fits}
        for name in dict.fromkeys(name for fit in comparison.fits for name in fit.names):
            yield [prefix + name, *(own[m.fit].get(name) if isinstance(m.fit, Fit) else None for m in models)]

    rows: list[list[Cell]] = [
        row("Outcome", lambda fit: fit.spec.link.text(fit.data.outcome.name)),
        *per_term("", lambda fit: fit.coefficients.tolist()),
        *([] if in_brief else [row("Rows", lambda fit: float(fit.n))]),
        row("R²", lambda fit: fit.r_squared),
        row("Adjusted R²", lambda fit: None if fit.is_logistic else fit.adjusted_r_squared),
        [_MISS, *(model.error for model in models)],
        *([] if in_brief else per_term("SE of ", lambda fit: fit.standard_errors.tolist())),
    ]
    return ReportTable([Field("model", "Model", "text"), *(Field(m.name, m.name) for m in models)], rows)


def models_report(comparison: Comparison, source: Source, *, date1904: bool = False) -> Report:
    models, fits = comparison.models, comparison.fits
    outcome, unit = fits[0].data.outcome, fits[0].response.unit
    rows = count_of(fits[0].n, "row")
    numbered = comparison._replace(models=[m._replace(name=f"Model {at}") for at, m in enumerate(models, 1)])
    findings = [
        Finding(short.name, f"{_description(model)} From the sheet {model.name}.")
        for short, model in zip(numbered.models, models, strict=True)
    ]
    seen = f"the last {comparison.held_out:,} rows" if comparison.held_out else "each row in turn"
    method = (
        f"Each model was fitted again to the {rows} that they all can use, and judged by its typical miss on "
        f"{seen}, fitted without {'them' if comparison.held_out else 'it'}."
    )
    table = models_table(numbered)
    sections = [
        Findings(headline=_headline(numbered), findings=findings),
        Findings(title="Can I trust it?", findings=[Finding("Method", method), _LIMIT]),
        Bars(
            title="Chart",
            name=f"{_MISS}: a shorter bar is better",
            part=Part.FIRST_PAGE,
            bars=[(model.name, model.error) for model in numbered.models],
            unit=Unit() if unit.kind == "date" else unit,
        ),
        TableSection(
            title="Side by side",
            note="R² compares only between models with the same outcome and the same units held fixed. "
            "The out-of-sample miss compares between them all.",
            part=Part.FIRST_PAGE if len(table.rows) + 3 * len(models) <= _FEW_LINES else Part.DETAILS,
            table=table,
        ),
    ]
    return Report(
        name=f"Models of {outcome.name}",
        title=f"{count_of(len(models), 'model')} of {outcome.name}",
        subtitle=f"{rows} from {source}",
        sections=sections,
        user_names=[name for fit in fits for c in fit.data.inputs.columns for name in (c.name, *c.levels)],
        date1904=date1904,
    )


def _description(model: NamedFit) -> str:
    if not isinstance(fit := model.fit, Fit):
        return f"It cannot be fitted. {model.fit}"
    weights = fit.data.inputs.weights
    extras = "; ".join(filter(None, [str(fit.options), weights and f"weighted by {weights.name}"]))
    text = listing(fit.data.inputs.roles.names, most=_MOST_NAMES) + f" ({extras})" * bool(extras)
    if math.isnan(model.error):
        return f"{text}. It has too few rows to predict one that it has not seen."
    return f"{text}. It misses by about {show_amount(model.error, fit.response.unit)}."


def _headline(comparison: Comparison) -> str:
    if not (best := comparison.best):
        return "There are too few rows to tell which model predicts best."
    others = sorted((m for m in comparison.models if m is not best and m.error >= 0), key=lambda m: m.error)
    if not others:
        return f"Only {best.name} can be judged on these rows."
    if not (close := [model for model in others if model.is_close]):
        gain = show_share(1 - best.error / others[0].error)
        return f"{best.name} predicts best: it misses by {gain} less than the next, {others[0].name}."
    simplest = min([best, *close], key=_size)
    names = listing([model.name for model in close])
    tie = f"{best.name} predicts best, but chance could explain its lead over {names}."
    return tie + f" {simplest.name} is the simplest of these." * (simplest is not best)


def _size(model: NamedFit) -> float:
    return model.fit.rank if isinstance(model.fit, Fit) else math.inf
