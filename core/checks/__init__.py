"""Can I trust it? Six checks of a fit, and one verdict.

A warning needs a departure that is both unlikely by chance and big enough to matter. The checks run in an
order that keeps one cause from setting off several: outliers are taken out, then a curve, then a fan.
"""

from collections.abc import Mapping
from typing import NamedTuple

from slopewise.core.caching import weakly_cached
from slopewise.core.checks import independence, linearity, normality, unusual, variance
from slopewise.core.checks.breaks import advice_to_split
from slopewise.core.checks.concerns import find_concerns
from slopewise.core.checks.logistic import check_logistic
from slopewise.core.checks.overlap import check_overlap
from slopewise.core.checks.result import (
    LEAST_SPARE_ROWS,
    NO_BETTER_FORM,
    TOO_FEW_ROWS,
    Check,
    Status,
    Verdict,
)
from slopewise.core.checks.verdict import give_verdict
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.model.answer import answer_fit
from slopewise.core.model.residuals import Residuals
from slopewise.core.suggestion import Suggestion, suggest
from slopewise.core.suggestion.form import OUTCOME, FormChoice

__all__ = ["Check", "Diagnosis", "Status", "Verdict", "diagnose"]

_SHAPE_CHECKS = (normality.NAME, variance.NAME, independence.NAME)
# When a curve or outliers leave less of the squared misses than this, the rest is the data's rounding.
_ROUNDING_SHARE = 1e-4


class Diagnosis(NamedTuple):
    checks: tuple[Check, ...]
    verdict: Verdict
    flags: Mapping[int, str]
    """From the index of a used row to a short flag."""


@weakly_cached
def diagnose(fit: Fit) -> Diagnosis:
    checks, flags = check_logistic(fit) if isinstance(fit, LogisticFit) else _check_linear(fit)
    suggestion = suggest(fit)
    checks = [_with_advice_on_form(check, fit, suggestion) for check in checks]
    verdict = give_verdict(fit, checks, find_concerns(fit, checks, flags, suggestion))
    return Diagnosis(tuple(checks), verdict, flags)


def _with_advice_on_form(check: Check, fit: Fit, suggestion: Suggestion | None) -> Check:
    """No check has advice of its own on logs or curves, so no two can disagree."""
    if check.status != "Warning":
        return check
    is_bent = check.advice == NO_BETTER_FORM
    if not (suggestion and suggestion.changes_shape):
        if linearity.is_slight(fit, check):
            return check._replace(advice=linearity.CAN_BE_LEFT)
        return check._replace(advice=advice_to_split(fit) or check.advice) if is_bent else check
    rescales = FormChoice("log", OUTCOME) in suggestion.before ^ suggestion.after
    if is_bent or (rescales and check.name in (normality.NAME, variance.NAME)):
        instead = f" in place of {fit.options}" * bool(suggestion.before - suggestion.after)
        return check._replace(advice=f"Try {str(suggestion.options) or 'a straight line'}{instead}.")
    return check


def _check_linear(fit: Fit) -> tuple[list[Check], dict[int, str]]:
    checks, flags = _check_residuals(fit)
    if fit.df_residual < LEAST_SPARE_ROWS and not fit.is_exact:
        checks = [c if c.status == "Warning" else Check(c.name, "Not checked", TOO_FEW_ROWS) for c in checks]
    return [*checks, check_overlap(fit)], flags


def _unchecked(names: tuple[str, ...], reason: str) -> list[Check]:
    return [Check(name, "Not checked", reason) for name in names]


def _check_residuals(fit: Fit) -> tuple[list[Check], dict[int, str]]:
    if not fit.residual_se > 0:
        names = (linearity.NAME, *_SHAPE_CHECKS, unusual.NAME)
        return _unchecked(names, "An exact fit leaves no misses to check."), {}
    points, flags, rest, _ = found = unusual.check_unusual(fit)
    if not rest.residual_se > 0:
        reason = "Without the unusual rows, no misses are left to check."
        return [*_unchecked((linearity.NAME, *_SHAPE_CHECKS), reason), points], flags
    curve, residuals = linearity.check_linearity(Residuals.of(rest))
    if residuals.df < LEAST_SPARE_ROWS:
        shape = _unchecked(_SHAPE_CHECKS, TOO_FEW_ROWS)
    elif residuals.values @ residuals.values < _ROUNDING_SHARE * rest.df_residual:
        shape = _unchecked(_SHAPE_CHECKS, "The curve accounts for nearly all of the misses. Mend that first.")
    else:
        spread, levelled = variance.check_variance(residuals)
        bell = normality.check_normality(rest, levelled)
        shape = [bell, spread, independence.check_independence(residuals, answer_fit(fit))]
        if "Warning" in (bell.status, spread.status):
            points = unusual.excuse_long_tail(fit, found)
    return [curve, *shape, points], flags
