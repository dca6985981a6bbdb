"""The checks made for a logistic fit. A yes/no outcome has no bell curve or even spread to check."""

import math

import numpy as np

from slopewise.core.analyses.classification import RankedCases, calibration
from slopewise.core.arrays import Floats
from slopewise.core.checks.overlap import check_overlap
from slopewise.core.checks.result import FALSE_ALARM_RATE, NO_BETTER_FORM, Check
from slopewise.core.distributions import f_tail
from slopewise.core.model import LogisticFit
from slopewise.core.model.influence import Influence
from slopewise.core.model.residuals import Residuals, rescaled
from slopewise.core.model.terms import Level
from slopewise.core.words import count_of, show_number, show_p, show_share
from slopewise.core.words.logistic import cases
from slopewise.core.words.phrases import row_names, sentence_case

SHAPE = "Shape"
_CASES_A_TERM = 10
# A bend or a gap that moves the probability by less than this share of its own spread changes nothing.
_LEAST_BEND, _LEAST_GAP = 0.05, 0.1
_NEAR_PERFECT = 0.99
# In standard errors of a slope.
_MOST_PULL = 1.0
_LEAST_EXPECTED = 5


def check_logistic(fit: LogisticFit) -> tuple[list[Check], dict[int, str]]:
    """The checks, and a flag for each row that they name."""
    unusual, flags = _unusual_rows(fit)
    shape = _shape(fit)
    fits_rates = _calibration(fit, is_bent=shape.status == "Warning")
    return [_enough_cases(fit), shape, fits_rates, _too_good(fit), unusual, check_overlap(fit)], flags


def _enough_cases(fit: LogisticFit) -> Check:
    name, rarer = "Enough cases", int(fit.base_rate <= 0.5)
    count = min(fit.base_rate, 1 - fit.base_rate) * float(fit.counts.sum())
    each = round(count, 6) / fit.df_model
    finding = (
        f"The rarer outcome, {fit.data.classes[rarer]}, has {cases(fit, count)} "
        f"for {count_of(fit.df_model, 'term')}"
    )
    if each >= _CASES_A_TERM:
        return Check(name, "OK", f"{finding}.", "", each)
    finding += f". With under {_CASES_A_TERM} for each, effects come out too large and the AUC too high."
    advice = "Add rows, or use fewer predictors." if fit.df_model > 1 else "Add rows."
    return Check(name, "Warning", finding, advice, each)


def _score_p(fit: LogisticFit, scores: Floats) -> float:
    """Rao's test that these add up to zero. Their sum has a variance of 1, or more with clusters."""
    variance = 1.0
    if cluster := fit.data.cluster:
        sums = np.bincount(cluster.values.astype(np.intp), scores)
        variance = max(variance, float(sums @ sums))
    return f_tail(float(scores.sum()) ** 2 / variance, 1, np.inf)


def _shape(fit: LogisticFit) -> Check:
    """Tries the next power of each predictor of numbers."""
    name, powers = SHAPE, {}
    for place, variable in fit.spec.main_effects.items():
        if not (isinstance(variable, Level) or fit.redundant[place] or variable.predictor in fit.handmade):
            degree = fit.spec.degrees.get(variable.predictor, 1) + 1
            powers[variable.predictor] = rescaled(variable.column(fit.x)) ** degree
    residuals, root_of_cases = Residuals.of(fit), math.sqrt(fit.counts.sum())
    directions = residuals.directions(list(powers.values())) if powers else ()
    trials = [
        (_score_p(fit, new * residuals.values), abs(float(new @ residuals.values)) / root_of_cases, place)
        for place, new in zip(powers, directions, strict=True)
        if new.any()
    ]
    if not trials:
        return Check(name, "OK", "No predictor has enough different values to bend.")
    p, bend, place = min([each for each in trials if each[1] > _LEAST_BEND] or trials)
    p, predictor = min(1.0, p * len(trials)), fit.data.predictors[place].name
    if p >= FALSE_ALARM_RATE or bend <= _LEAST_BEND:
        return Check(name, "OK", "The model's curve follows each predictor well enough.", "", bend, p)
    finding = (
        f"The pattern in {predictor} bends away from the model's curve ({show_p(p)}), so the probabilities "
        "are too high for some of its values and too low for others."
    )
    return Check(name, "Warning", finding, NO_BETTER_FORM, bend, p)


def _calibration(fit: LogisticFit, *, is_bent: bool) -> Check:
    """Hosmer and Lemeshow's test, over the groups that expect enough cases of both kinds."""
    name, groups = "Calibration", calibration(fit)
    if np.allclose(groups.actual, groups.predicted):
        return Check(name, "OK", "Each group's probability is its actual rate.")
    usable = groups.cases * np.minimum(groups.predicted, 1 - groups.predicted) >= _LEAST_EXPECTED
    if usable.sum() < 3:
        return Check(
            name, "Not checked", "There are too few cases to compare probabilities with actual rates."
        )
    predicted, actual = groups.predicted[usable], groups.actual[usable]
    squares = (actual - predicted) ** 2 / groups.variance[usable]
    statistic, df = float(squares.sum()), int(min(usable.sum(), len(usable) - 2))
    p, gaps = f_tail(statistic / df, df, np.inf), np.sqrt(squares / groups.cases[usable])
    worst = int(gaps.argmax())
    if p >= FALSE_ALARM_RATE or gaps[worst] < _LEAST_GAP:
        return Check(
            name, "OK", "From low to high, the probabilities match the actual rates.", "", statistic, p
        )
    finding = (
        f"The probabilities stray from the actual rates ({show_p(p)}): where the model says "
        f"{show_share(predicted[worst])}, the rate is {show_share(actual[worst])}."
    )
    advice = "Mend the shape first." if is_bent else NO_BETTER_FORM
    return Check(name, "Warning", finding, advice, statistic, p)


def _too_good(fit: LogisticFit) -> Check:
    name, auc = "Too good", RankedCases(fit).auc
    if auc < _NEAR_PERFECT:
        return Check(name, "OK", "No predictor all but gives the outcome away.", "", auc)
    finding = (
        f"The model tells {fit.data.outcome.name} almost without fail (AUC {auc:.3f}). "
        "The odds ratios and their ranges then rest on a few rows."
    )
    return Check(name, "Warning", finding, "Leave out any predictor that is known only afterwards.", auc)


def _unusual_rows(fit: LogisticFit) -> tuple[Check, dict[int, str]]:
    """Unlikely outcomes do happen. One surprises only if none like it is expected in the whole table."""
    name, total = "Unusual rows", fit.counts.sum()
    chances = 1 - np.abs(fit.residuals)
    surprising = np.flatnonzero(chances * total < FALSE_ALARM_RATE)
    influence = Influence(fit)
    # By Cauchy and Schwarz, no slope moves by more standard errors than this.
    most_moves = np.sqrt(influence.cooks_distance * fit.rank) / np.maximum(fit.counts, 1)
    suspects = np.flatnonzero(most_moves > _MOST_PULL)
    # The slope of a huge column's power, and its error, can both round to zero.
    with np.errstate(invalid="ignore"):
        moves = np.abs(influence.slopes_without(suspects) - fit.slopes)
        moves /= fit.classic_errors[fit.spec.slope_places]
    pulls = np.nan_to_num(moves).max(axis=1) / np.maximum(fit.counts[suspects], 1)
    pulling = suspects[pulls > _MOST_PULL]
    flags = dict.fromkeys(surprising.tolist(), "Surprising") | dict.fromkeys(pulling.tolist(), "Influential")
    if not flags:
        return Check(name, "OK", "No row is far from what the model expects, or moves an effect much."), flags
    findings = []
    if len(pulling):
        findings.append(
            f"{sentence_case(row_names(fit.data, pulling.tolist()))} can move an effect by up to "
            f"{show_number(pulls.max(), 2)} standard errors."
        )
    if len(surprising):
        findings.append(
            f"The model all but rules out what happened in {row_names(fit.data, surprising.tolist())}."
        )
    advice = f"Check {'that row' if len(flags) == 1 else 'those rows'} against the source."
    return Check(name, "Warning", " ".join(findings), advice, float(len(flags))), flags
