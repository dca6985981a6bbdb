"""A fit as tidy tables: per term, per model and per row. A section gives a table its title and notes."""

from collections.abc import Iterator, Sequence

import numpy as np

from slopewise.core.analyses.effects import Effect, average_effects, repeats_coefficients
from slopewise.core.analyses.out_of_sample import out_of_sample
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.report.logistic import deviance_table, logistic_statistics
from slopewise.core.report.sections import Part, Section, TableSection
from slopewise.core.report.tables import LOW_AND_HIGH, Cell, Field, Figure, P, ReportTable
from slopewise.core.words import Finding, count_of, show_level
from slopewise.core.words.phrases import row_name, sentence_case
from slopewise.core.words.ranges import prediction_note, range_names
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
# Longer predictions would push the tables out of sight, and wider ones out of the print area.
_FEW_PREDICTIONS, _FEW_PREDICTORS = 40, 3
_MOST_LINES, _MOST_HELD_OUT = 12, 60


class PredictedRows(TableSection):
    """The sheet lists each row's predictors beside the table."""

    fit: Fit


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
        size, change = unit_step(variable, fit)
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


def anova_section(fit: Fit) -> Section:
    title = f"Analysis of {'deviance' if fit.is_logistic else 'variance'}"
    note = "The classic table, which does not use robust standard errors." * fit.covariance.is_robust
    return TableSection(title=title, note=note, table=anova_table(fit))


def effects_section(fit: Fit) -> Section:
    effects, level = average_effects(fit), show_level(fit.options.level)
    return TableSection(
        key="effects",
        title="Effects",
        note=f"What goes with each change, averaged over the rows. Low to High is the {level} range.",
        caption=f"Effects{' in probability' * fit.is_logistic}, averaged over the rows, with {level} ranges",
        table=effect_table(fit, effects),
        json_only=fit.is_logistic or fit.has_one_slope or repeats_coefficients(fit, effects),
    )


def coefficients_section(fit: Fit, aside: Finding | None) -> Section:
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


def predictions_section(fit: Fit) -> Section:
    """For each row that has x but no y."""
    waiting, outcome = fit.data.unanswered, fit.data.outcome.name
    amounts = {"prediction": "Probability" if fit.is_logistic else outcome, "low": "Low", "high": "High"}
    fields = (
        Field("row", "Row", "count"),
        *(Field(key, label, "amount", fit.response.unit) for key, label in amounts.items()),
        Field("extrapolated", "extrapolation", "flag"),
    )
    rows = []
    if len(waiting.rows):
        found = fit.predict_at(waiting.x)
        columns = (waiting.rows, found.values, *fit.bounds(found), found.extrapolated)
        rows = list(zip(*(column.tolist() for column in columns), strict=True))
    of_mean = fit.options.interval == "mean" or fit.is_logistic
    note = f"For the {count_of(len(rows), 'row')} of the source with no {outcome}."
    if fit.df_residual:
        note += f" Low to High is the {range_names(fit)[of_mean]}."
    ranges = f"{show_level(fit.options.level)} ranges{' for the mean' * (of_mean and not fit.is_logistic)}"
    is_small = len(rows) <= _FEW_PREDICTIONS and len(fit.data.x_columns) <= _FEW_PREDICTORS
    return PredictedRows(
        key="predictions",
        title="Predictions",
        note=f"{note} {prediction_note(fit)}",
        caption=f"Predictions for rows with no {outcome}, with {ranges}",
        part=Part.WHAT_IF if is_small else Part.APPENDIX,
        table=ReportTable(fields, rows),
        most_lines=_MOST_LINES,
        fit=fit,
    )


def held_out_section(fit: Fit) -> Iterator[Section]:
    if held := fit.data.held_out:
        actual, predicted = held.outcome.values, out_of_sample(fit).predictions
        figures = np.column_stack([actual, predicted, actual - predicted])[:_MOST_HELD_OUT].tolist()
        rows = [[sentence_case(row_name(held, at)), *row] for at, row in enumerate(figures)]
        amounts = (Field(name.lower(), name, "amount", fit.response.unit) for name in ("Actual", "Predicted"))
        table = ReportTable([Field("row", "Row", "text"), *amounts, Field("miss", "Miss")], rows)
        note = "The fit did not see these rows."
        note += f" These are the first {_MOST_HELD_OUT} of {held.n:,}." * (held.n > _MOST_HELD_OUT)
        yield TableSection(title="Held-out rows", note=note, table=table)
