"""Unusual points: rows far from the fit, and lone rows that decide a slope."""

import math
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import quote
from slopewise.core.checks.masked import (
    DECIDING_SHARE,
    classic_errors,
    far_cluster,
    gross_misses,
    gross_size,
)
from slopewise.core.checks.result import FALSE_ALARM_RATE, Check
from slopewise.core.distributions import t_multiplier, two_sided_p
from slopewise.core.model import Fit
from slopewise.core.model.influence import Influence
from slopewise.core.model.specification import is_flag
from slopewise.core.totals import screen_for_totals
from slopewise.core.words.numbers import YEARS, digits_to_tell_apart, show_number, show_share
from slopewise.core.words.phrases import listing, row_names, sentence_case

NAME = "Unusual points"
LEAVE_IT_OUT = "If that is what it is, leave it out."
OUTLIER, DECIDER = "Outlier", "Decides the slope"

_LEAST_SPARE_ROWS = 3
# Outliers matter when they hold this share of the squared misses, or move a slope this many standard errors.
_LEAST_SHARE, _LEAST_SHIFT = 0.05, 0.5
_TELLING_SHIFT = 1.5
# A row decides a slope when it stands apart and, without it, the slope moves by both of these.
_APART, _FAR_APART = 0.5, 0.9
_DECIDING_SHIFT = 2.0
# With this leverage the line all but passes through the row, and a smaller move counts.
_ALONE, _SHARE_IF_ALONE = 0.99, 0.1


class Unusual(NamedTuple):
    check: Check
    flags: dict[int, str]
    rest: Fit
    """The fit that the other checks should look at: without the outliers, if they matter."""
    mild: bool = False
    """Whether the flagged rows could be the end of a long tail."""


def check_unusual(fit: Fit) -> Unusual:
    rows = Influence(fit)
    lone, largest, p = _outliers(rows)
    gross, cluster = gross_misses(fit), far_cluster(fit)
    if is_flag(fit.data.outcome):
        # A rare yes is far from any line, and is no mistake.
        gross = lone = lone[:0]
    outliers, deciders = _joined(gross, lone), _joined(cluster, _deciders(rows))
    flags = {**dict.fromkeys(outliers.tolist(), OUTLIER), **dict.fromkeys(deciders.tolist(), DECIDER)}
    if stray := _not_data(fit, flags):
        index, what = stray
        rest = fit.without(np.array([index]))
        finding = (
            f"{sentence_case(row_names(fit.data, [index]))} looks like {what}, yet it is fitted as data."
        )
        finding += f" Without it, {_effect(fit, rest)}." if rest else ""
        check = Check(NAME, "Warning", finding, LEAVE_IT_OUT, largest, p)
        return Unusual(check, {index: DECIDER}, rest or fit)
    if not flags:
        return Unusual(
            Check(NAME, "OK", "No row stands out or decides the answer alone.", "", largest, p), {}, fit
        )
    rest = fit.without(_joined(outliers, deciders))
    if len(deciders):
        finding, advice = _deciders_in_words(fit, deciders)
        if len(others := outliers[~np.isin(outliers, deciders)]):
            finding += f" {_outliers_in_words(fit, others)}."
        check = Check(NAME, "Warning", finding, advice, largest, p)
        if rest is None and len(others):
            rest = fit.without(others)
        return Unusual(check, flags, rest if rest and len(outliers) + len(cluster) else fit)
    seen, them = _outliers_in_words(fit, outliers), "it" if len(outliers) == 1 else "them"
    if rest and not _matters(fit, rest):
        finding = f"{seen}, but the answer is much the same without {them}."
        return Unusual(Check(NAME, "OK", finding, "", largest, p), flags, fit)
    advice = f"Check {them} for a typing error or a special case."
    check = Check(NAME, "Warning", f"{seen}. Without {them}, {_effect(fit, rest)}.", advice, largest, p)
    mild = not len(gross) and largest < gross_size(fit)
    return Unusual(check, flags, rest or fit, mild)


def excuse_long_tail(fit: Fit, found: Unusual) -> Check:
    """When the misses are lopsided or fan out, mild outliers are that same fault and not a second one."""
    check, flags, rest, mild = found
    if not mild or rest is fit or _shifts(fit, rest).max() >= _TELLING_SHIFT:
        return check
    misses, are = ("miss", "is") if len(flags) == 1 else ("misses", "are")
    rows = row_names(fit.data, list(flags))
    finding = f"The biggest {misses} ({rows}) {are} in keeping with the warning above."
    return check._replace(status="OK", finding=finding, advice="")


def _joined(first: Indices, second: Indices) -> Indices:
    return np.append(first, second[~np.isin(second, first)])


def _outliers_in_words(fit: Fit, outliers: Indices) -> str:
    named = sentence_case(row_names(fit.data, outliers.tolist()))
    return f"{named} {'is an outlier' if len(outliers) == 1 else 'are outliers'}, far from the fit"


def _deciders_in_words(fit: Fit, deciders: Indices) -> tuple[str, str]:
    named = sentence_case(row_names(fit.data, deciders.tolist()))
    one = len(deciders) == 1
    for column in fit.data.predictors:
        codes = column.values.astype(np.intp) if column.is_category else None
        if codes is not None and (np.bincount(codes)[codes[deciders]] == 1).all():
            levels = listing([quote(column.levels[code]) for code in codes[deciders]], most=3)
            return (
                f"{named} {'is the only one' if one else 'are each the only one'} where {column.name} is "
                f"{'' if one else 'one of '}{levels}, so the figure for that category rests on one row.",
                "Check the spelling, or merge it with a similar category.",
            )
    them, s = ("it", "s") if one else ("them", "")
    return (
        f"{named} stand{s} apart from the other rows and decide{s} the slope. "
        f"Without {them}, {_effect(fit, fit.without(deciders))}.",
        f"Check {them} for a typing error, and add rows like {them} before you rely on the slope.",
    )


def _not_data(fit: Fit, flags: dict[int, str]) -> tuple[int, str] | None:
    """A row that may be a total is fitted until the user settles it, and so is a header of years."""
    data = fit.data
    for index, found in screen_for_totals(data.outcome, data.predictors).items():
        if found.certain or fit.options.totals == "auto":
            return index, found.noun
    columns = [column.values for column in (data.outcome, *data.predictors) if not column.is_category]
    if 0 in flags and all(values[0] % 1 == 0 and int(values[0]) in YEARS for values in columns):
        return 0, "a header of years"
    return None


def _outliers(rows: Influence) -> tuple[Indices, float, float]:
    """Rows past the Bonferroni bound, biggest first; the largest studentized residual; its p."""
    fit = rows.fit
    sizes = np.nan_to_num(np.abs(rows.studentized), posinf=np.inf)
    if fit.df_residual < _LEAST_SPARE_ROWS:
        return np.empty(0, np.intp), math.nan, math.nan
    past = np.flatnonzero(sizes > t_multiplier(1 - FALSE_ALARM_RATE / fit.n, fit.df_residual - 1))
    largest = float(sizes.max())
    return (
        past[np.argsort(-sizes[past])],
        largest,
        min(1.0, fit.n * float(two_sided_p(largest, fit.df_residual - 1))),
    )


def _deciders(rows: Influence) -> Indices:
    fit = rows.fit
    apart = np.flatnonzero(fit.term_leverage > min(max(_APART, 3 * fit.rank / fit.n), _FAR_APART))
    if not len(apart) or fit.n < 2 * fit.rank:
        return apart[:0]
    fitted = ~np.isnan(fit.slopes)
    moves = np.abs(rows.slopes_without(apart) - fit.slopes)[:, fitted]
    beyond_noise = (moves > _DECIDING_SHIFT * classic_errors(fit)[fitted]) | (
        fit.term_leverage[apart, None] > _FAR_APART
    )
    share = np.where(fit.term_leverage[apart, None] > _ALONE, _SHARE_IF_ALONE, DECIDING_SHARE)
    decided = np.isnan(moves) | (beyond_noise & (moves > share * np.abs(fit.slopes[fitted])))
    return apart[decided.any(axis=1)]


def _shifts(fit: Fit, rest: Fit) -> Floats:
    """How many standard errors each slope moves."""
    errors = classic_errors(fit)
    return np.nan_to_num(np.abs(rest.slopes - fit.slopes) / np.where(errors > 0, errors, np.nan))


def _matters(fit: Fit, rest: Fit) -> bool:
    share = 1 - (rest.residual_norm / fit.residual_norm) ** 2
    return share >= _LEAST_SHARE or _shifts(fit, rest).max() >= _LEAST_SHIFT


def _effect(fit: Fit, rest: Fit | None) -> str:
    if rest is None:
        return "there is no slope to find" if fit.has_one_slope else "one of the slopes cannot be found"
    place = int(_shifts(fit, rest).argmax())
    before, after = float(fit.slopes[place]), float(rest.slopes[place])
    slope = "the slope" if fit.has_one_slope else f"the slope of {fit.spec.slope_terms[place].name}"
    digits = min(digits_to_tell_apart(before, after), 4)
    if abs(after - before) > 0.02 * abs(before):
        return f"{slope} goes from {show_number(before, digits)} to {show_number(after, digits)}"
    shrink = 1 - rest.typical_miss / fit.typical_miss
    ranges = f", but the ranges are {show_share(shrink)} narrower" if shrink >= 0.01 else ""
    return f"{slope} hardly moves{ranges}"
