"""The sections and tables that a logistic fit has in place of a linear one's."""

import math
from collections.abc import Sequence

from slopewise.core.analyses.classification import RankedCases, brier_score
from slopewise.core.analyses.effects import average_effects, odds_ratio
from slopewise.core.cells import Unit
from slopewise.core.model import LogisticFit
from slopewise.core.model.least_squares import ratio
from slopewise.core.report.sections import Part, Section, TableSection
from slopewise.core.report.tables import LOW_AND_HIGH, Cell, Field, Figure, P, ReportTable
from slopewise.core.words import show_level
from slopewise.core.words.numbers import show_amount
from slopewise.core.words.slopes import step_of, unit_step

_PERCENT = Unit("percent")
_CUT_OFFS = (0.5, 0.25, 0.75)
_CLASSIFICATION_FIELDS = (
    Field("cut_off", "Flag from", "amount", _PERCENT),
    Field("caught", "Caught", "count"),
    Field("missed", "Missed", "count"),
    Field("false_alarms", "False alarms", "count"),
    Field("cleared", "Cleared", "count"),
    Field("sensitivity", "Share caught", "share"),
    Field("precision", "Flags right", "share"),
    Field("accuracy", "Rows right", "share"),
)
_ODDS_FIELDS = (
    Field("predictor", "Predictor and change", "text"),
    Field("points", "Points", "estimate"),
    *LOW_AND_HIGH,
    P,
    Field("odds_ratio", "Odds ratio"),
    Field("odds_low", "Low"),
    Field("odds_high", "High"),
)
_DEVIANCE_FIELDS = (Field("source", "Source", "text"), Field("df", "df"), Field("deviance", "Deviance"), P)


class LogisticCharts(Section):
    fit: LogisticFit


def classification_section(fit: LogisticFit) -> Section:
    """At the overall rate too, since few rows of a rare outcome ever reach 50%."""
    ranking, rows = RankedCases(fit), []
    for cut_off in sorted({*_CUT_OFFS, float(f"{fit.base_rate:.2g}")}):
        caught, missed, false_alarms, cleared = cases = ranking.confusion(cut_off)
        sensitivity, precision = caught / (caught + missed), ratio(caught, caught + false_alarms)
        rows.append([cut_off, *map(round, cases), sensitivity, precision, (caught + cleared) / sum(cases)])
    no, yes = fit.data.classes
    note = (
        f"What happens if every row that reaches a probability is flagged. Caught and Missed are those where "
        f"{fit.data.outcome.name} is {yes}; False alarms and Cleared are those where it is {no}."
    )
    return TableSection(
        key="classification",
        title="Classification",
        note=note,
        caption="Classification, if every row that reaches a probability is flagged",
        part=Part.WHAT_IF,
        table=ReportTable(_CLASSIFICATION_FIELDS, rows),
    )


def logistic_statistics(fit: LogisticFit) -> list[Figure]:
    robust = fit.covariance.is_robust
    return [
        Figure("Overall rate", fit.base_rate, "share"),
        Figure("AUC", RankedCases(fit).auc, short_label="AUC"),
        Figure("McFadden's R²", fit.r_squared, short_label="McFadden's R²"),
        Figure("Brier score", brier_score(fit), short_label="Brier score"),
        Figure("Deviance", fit.deviance),
        Figure("Null deviance", fit.null_deviance),
        Figure("AIC", fit.deviance + 2 * fit.rank),
        Figure("Likelihood ratio", fit.likelihood_ratio),
        Figure(f"p of all slopes{f' ({fit.covariance.name})' * robust}", fit.f_p_value, "p"),
    ]


def deviance_table(fit: LogisticFit) -> ReportTable:
    rows = [
        ("Regression", fit.df_model, fit.likelihood_ratio, fit.likelihood_ratio_p),
        ("Residual", fit.df_residual, fit.deviance, None),
        ("Total", fit.df_model + fit.df_residual, fit.null_deviance, None),
    ]
    return ReportTable(_DEVIANCE_FIELDS, rows)


def odds_section(fit: LogisticFit) -> Section:
    """Percentage points beside odds ratios, for the steps that the answer's sentences use."""
    rows: list[list[Cell]] = []
    for effect in (effects := average_effects(fit)):
        column = fit.data.predictors[effect.variable.predictor]
        size = step_of(effect.variable, fit, effect.value).size
        points = [100 * size * figure for figure in (effect.value, effect.low, effect.high)]
        usual, label = unit_step(effect.variable, fit)
        name = f"{column.name}: {label if size == usual else f'+{show_amount(size, column.unit)}'}"
        odds: Sequence[Cell] = odds_ratio(fit, effect, size) or (None, None, None)
        rows.append([name, *points, effect.p, *odds])
    table = ReportTable(_ODDS_FIELDS, rows, {at for at, each in enumerate(effects) if math.isnan(each.value)})
    note = (
        f"Points is the change in {fit.response.name}, in percentage points, averaged over the rows. An odds "
        f"ratio multiplies the odds, not the probability. "
        f"Low to High is the {show_level(fit.options.level)} range."
    )
    if any(effect.is_average for effect in effects):
        note += " A predictor with a curve or an interaction has no single odds ratio."
    return TableSection(title="Effects and odds ratios", note=note, table=table)
