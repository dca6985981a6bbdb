"""A fit as tidy tables: per term, per model and per row."""

from collections.abc import Sequence

import numpy as np

from slopewise.core.analyses.effects import Effect
from slopewise.core.analyses.out_of_sample import out_of_sample
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.report.logistic import deviance_table, logistic_statistics
from slopewise.core.report.tables import LOW_AND_HIGH, Cell, Field, Figure, P, ReportTable
from slopewise.core.words.phrases import row_name, sentence_case
from slopewise.core.words.slopes import unit_step

_COEFFICIENT_FIELDS = (
    Field("name", "Term", "text"),
    Field("estimate", "Estimate", "estimate"),
    Field("se", "SE", "error"),
    Field("t", "t", "t"),
    P,
    *LOW_AND_HIGH,
)
_VIF = Field("vif", "VIF", "ratio", sheet_only=True)
_EFFECT_FIELDS = (
    Field("predictor", "Predictor", "text"),
    Field("change", "Change", "text"),
    Field("effect", "Effect", "estimate"),
    *LOW_AND_HIGH,
    P,
)


def coefficient_table(fit: Fit, *, with_vif: bool = False) -> ReportTable:
    figures = (fit.coefficients, fit.standard_errors, fit.t_values, fit.p_values, *fit.confidence_intervals.T)
    columns: list[list[Cell]] = [list(fit.names), *(column.tolist() for column in figures)]
    fields = [f._replace(label="z") if f.key == "t" and fit.is_logistic else f for f in _COEFFICIENT_FIELDS]
    if isinstance(fit, LogisticFit):
        columns.append([None] * fit.spec.has_intercept + fit.odds_ratios.tolist())
        fields.append(Field("odds_ratio", "Odds ratio"))
    elif with_vif:
        columns.append([None] * fit.spec.has_intercept + fit.vif.tolist())
        fields.append(_VIF)
    return ReportTable(fields, list(zip(*columns, strict=True)), set(fit.redundant.nonzero()[0].tolist()))


def effect_table(fit: Fit, effects: Sequence[Effect]) -> ReportTable:
    """In y's units, in percent where y is logged, or in probability."""
    rows: list[list[Cell]] = []
    for variable, *figures, p, _ in effects:
        column = fit.data.predictors[variable.predictor]
        size, change = unit_step(variable, column)
        changes = size * np.array(figures)
        if fit.spec.link.is_log:
            with np.errstate(over="ignore"):
                changes, change = 100 * np.expm1(changes), f"{change}, effect in %"
        rows.append([variable.name if column.is_category else column.name, change, *changes.tolist(), p])
    return ReportTable(_EFFECT_FIELDS, rows, {at for at, each in enumerate(effects) if np.isnan(each.value)})


def fit_statistics(fit: Fit) -> list[Figure]:
    rows = Figure("Rows used", fit.n), Figure("Rows left out", len(fit.data.left_out))
    if isinstance(fit, LogisticFit):
        return [*rows, *logistic_statistics(fit)]
    kind = fit.spec.r_squared_kind
    robust = f" ({fit.covariance.name})" * fit.covariance.is_robust
    several = not fit.has_one_slope
    return [
        *rows,
        Figure(f"Multiple R{kind}" if several else "R", fit.r, short_label="R"),
        Figure(f"R²{kind}", fit.r_squared, short_label=f"R²{kind}"),
        Figure(f"Adjusted R²{kind}", fit.adjusted_r_squared, short_label="Adjusted R²" * several),
        Figure("Residual SE", fit.residual_se, short_label="Residual SE"),
        Figure("Residual df", fit.df_residual),
        Figure("RSS", fit.rss),
        Figure(f"TSS{kind}", fit.tss),
        Figure(f"F{robust}", fit.f_statistic),
        Figure(f"p of F{robust}", fit.f_p_value, "p"),
    ]


def miss_figure(fit: Fit) -> Figure:
    return Figure("Out-of-sample miss", out_of_sample(fit).error())


def held_out_table(fit: Fit, most: int) -> ReportTable:
    held, predictions = out_of_sample(fit)
    amounts = (Field(label.lower(), label, "amount", fit.response.unit) for label in ("Actual", "Predicted"))
    figures = np.column_stack([held.outcome.values, predictions, held.outcome.values - predictions])
    rows = [[sentence_case(row_name(held, at)), *row] for at, row in enumerate(figures[:most].tolist())]
    return ReportTable([Field("row", "Row", "text"), *amounts, Field("miss", "Miss")], rows)


def anova_table(fit: Fit) -> ReportTable:
    if isinstance(fit, LogisticFit):
        return deviance_table(fit)
    anova, total = fit.anova, f"Total{fit.spec.r_squared_kind}"
    rows = [
        ("Regression", anova.df_model, anova.ss_model, anova.ms_model, anova.f, anova.p),
        ("Residual", anova.df_residual, anova.ss_residual, anova.ms_residual, None, None),
        (total, anova.df_model + anova.df_residual, fit.tss, None, None, None),
    ]
    figures = (Field(label.lower(), label) for label in ("df", "SS", "MS", "F"))
    return ReportTable([Field("source", "Source", "text"), *figures, P], rows)


def prediction_table(fit: Fit) -> ReportTable:
    """For each row that has x but no y."""
    waiting, outcome = fit.data.unanswered, fit.response
    amounts = {"prediction": "Probability" if fit.is_logistic else outcome.name, "low": "Low", "high": "High"}
    fields = (
        Field("row", "Row", "count"),
        *(Field(key, label, "amount", outcome.unit) for key, label in amounts.items()),
        Field("extrapolated", "extrapolation", "flag"),
    )
    if not len(waiting.rows):
        return ReportTable(fields, [])
    found = fit.predict_at(waiting.x)
    columns = (waiting.rows, found.values, *fit.bounds(found), found.extrapolated)
    return ReportTable(fields, list(zip(*(column.tolist() for column in columns), strict=True)))
