"""The formulas that answer in words."""

import math
import textwrap

from slopewise.core.analyses.effects import average_effects, repeats_coefficients
from slopewise.core.checks import diagnose
from slopewise.core.errors import VALUE, InputError
from slopewise.core.limits import FITS_IN_CHECKS, repeated
from slopewise.core.model import Fit
from slopewise.core.report.regression_tables import anova_table, coefficient_table, effect_table
from slopewise.core.words import equation, explain, headline, left_out_notice, why
from slopewise.udfs.definition import OptionText, Result, Weights, X, Y, formula
from slopewise.udfs.inputs import fit_of
from slopewise.udfs.results import MAX_TEXT, Spill, lines, rectangle, spill, statistics

_MAX_CELL_TEXT = 32_767
_fit_to_check = repeated(FITS_IN_CHECKS)(fit_of)


def _checks(fit: Fit) -> Spill:
    table: Spill = [["Check", "Status", "Finding", "Statistic", "p"]]
    for check in diagnose(fit).checks:
        figures = (value if math.isfinite(value) else "" for value in (check.statistic, check.p))
        # The next step matters most, so a finding that is too long for a cell gives way to it.
        finding = textwrap.shorten(check.finding, MAX_TEXT - len(check.advice[:200]) - 1, placeholder="...")
        table.append([check.name, check.status, check._replace(finding=finding).text, *figures])
    return table


def _trust(fit: Fit) -> list[str]:
    verdict = diagnose(fit).verdict
    return [left_out_notice(fit.data), f"{verdict.headline}. {verdict.text}"]


@formula
def LR_EQUATION(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """The fitted equation as text, with enough digits to predict from. x comes first."""
    text = equation(fit_of(x, y, options, weights))
    return text if len(text) <= _MAX_CELL_TEXT else VALUE


@formula
def LR_EXPLAIN(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """What the fit means and whether to trust it, in plain sentences, one to a row. x comes first."""
    fit = _fit_to_check(x, y, options, weights)
    warnings = [check.text for check in diagnose(fit).checks if check.status == "Warning"]
    return lines([*(finding.text for finding in explain(fit)), *_trust(fit), *warnings])


@formula
def LR_EFFECTS(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """What goes with a step in each predictor: Predictor, Change, Effect, Low, High and p. x comes first.

    There is a row for each column of numbers and each level but the baseline. An effect is averaged over the
    rows, so it stays true under curves and interactions, where a coefficient holds only at zero. It is in y's
    units, in percent where Change says so, or in probability for a logistic model.
    """
    fit = fit_of(x, y, options, weights)
    return spill(effect_table(fit, average_effects(fit)))


@formula
def LR_CHECKS(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """Six checks of whether to trust the fit: Check, Status, Finding, Statistic and p. x comes first.

    The status is OK, Warning or Not checked. A warning's finding ends with what to try next.
    """
    return _checks(_fit_to_check(x, y, options, weights))


@formula
def LR_SUMMARY(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """One live block with the answer, verdict, coefficients, statistics and checks. x comes first."""
    fit = _fit_to_check(x, y, options, weights)
    effects = average_effects(fit)
    chosen = f"Options: {fit.options}." if fit.options.changed() else ""
    block = lines([headline(fit), explain(fit)[0].text, *_trust(fit), chosen])
    tables = [] if repeats_coefficients(fit, effects) else [spill(effect_table(fit, effects))]
    tables += [spill(coefficient_table(fit)), statistics(fit, with_miss=True), spill(anova_table(fit))]
    return rectangle(block + [row for table in (*tables, _checks(fit)) for row in ([], *table)])


@formula
def LR_WHY(x: X, y: Y, options: OptionText = None, weights: Weights = None) -> Result:
    """Why these inputs give an error, or which rows were left out. Give it the same x, y and options.

    It names the row, the cause and the mend.
    """
    try:
        return why(fit_of(x, y, options, weights))
    except InputError as error:
        return str(error)
