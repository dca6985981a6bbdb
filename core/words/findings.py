"""The answer in plain sentences, shared by the formulas, the sheet and the terminal."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from slopewise.core.analyses.drivers import rank_drivers
from slopewise.core.analyses.effects import average_effects
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.model.answer import answer_fit
from slopewise.core.model.covariance import hac_lags
from slopewise.core.model.separation import LARGE_LEVEL, down_to_one_level, left_out_levels
from slopewise.core.words.columns import column_sentences
from slopewise.core.words.headlines import driver_headline, focus_headline
from slopewise.core.words.interactions import interaction_sentences
from slopewise.core.words.logistic import pure_levels_sentence, ranking_sentence, rate_sentence
from slopewise.core.words.miss import miss_sentence, show_miss
from slopewise.core.words.numbers import (
    show,
    show_number,
    show_p,
    show_share,
    show_span,
)
from slopewise.core.words.phrases import count_of, listing
from slopewise.core.words.slopes import direction_sentence

_MOST_INTERACTIONS, _MOST_NAMES = 4, 4


class Finding(NamedTuple):
    topic: str
    text: str


def headline(fit: Fit) -> str:
    """The main finding in one sentence."""
    finding = _main_finding(answer_fit(fit))
    for level, rows in left_out_levels(fit.data).most_common(1):
        if rows >= LARGE_LEVEL * fit.n:
            return f"{level}. In the other rows: {finding}"
    return f"{finding[:-1]}, within each {_units(fit)}." if fit.units else finding


def _main_finding(fit: Fit) -> str:
    outcome, predictors = fit.data.outcome.name, _predictor_names(fit)
    if math.isnan(fit.r_squared):
        return f"{outcome} is the same in every row, so there is nothing to explain."
    if fit.df_residual and (about_focus := focus_headline(fit)):
        return about_focus
    if fit.f_p_value >= _threshold(fit) and not _own_levels(fit):
        return f"This data does not show a clear {_shape(fit)}link between {outcome} and {predictors}."
    if fit.has_one_slope and not _own_levels(fit):
        return direction_sentence(fit)
    if not fit.df_residual and not fit.is_logistic:
        return f"There are too few rows to judge a model of {outcome} in {predictors}."
    if not fit.options.intercept and not fit.is_logistic:
        return f"A model in {predictors} misses {outcome} by about {show_miss(fit, fit.typical_miss)}."
    return driver_headline(fit)


def explain(fit: Fit) -> tuple[Finding, ...]:
    fit = answer_fit(fit)
    if isinstance(fit, LogisticFit):
        whole = [
            *[Finding("Never varies", text) for text in [pure_levels_sentence(fit)] if text],
            Finding("Overall rate", rate_sentence(fit)),
            *_chance(fit),
            Finding("Ranking", ranking_sentence(fit)),
            Finding("Typical miss", miss_sentence(fit)),
        ]
    else:
        whole = [*_chance(fit), *_closeness(fit), _intercept(fit)]
    if _joint_caveat(fit):
        whole = [finding for finding in whole if finding.topic != "Chance"]
    return (*_slopes(fit), *whole, *_method(fit))


def intercept_aside(fit: Fit) -> Finding | None:
    """The intercept's finding, where it means nothing or is beside the point."""
    if not fit.spec.has_intercept or fit.is_logistic:
        return None
    # No row may be anywhere near all the zeros at once, and in logs they stand for values of 1.
    is_unseen = fit.spec.logged or fit.predict_at(np.zeros((1, len(fit.x)))).extrapolated[0]
    return _intercept(fit) if is_unseen or _has_controls(fit) else None


def _threshold(fit: Fit) -> float:
    return 1 - fit.options.level


def _own_levels(fit: Fit) -> str:
    """The predictor whose categories each stand in for the intercept, if there is one."""
    place = fit.spec.without_baseline
    return "" if place is None else fit.data.predictors[place].name


def _shape(fit: Fit) -> str:
    has_numbers = not all(column.is_category for column in fit.data.predictors)
    return (
        "straight-line "
        if fit.spec.is_straight and has_numbers and not (fit.handmade or fit.is_logistic)
        else ""
    )


def _predictor_names(fit: Fit) -> str:
    handmade = {fit.data.predictors[place].name for place in fit.handmade}
    names = [name for name in fit.data.inputs.roles.names if name not in handmade]
    return listing(names) if len(names) <= _MOST_NAMES else f"these {len(names)} predictors"


def _slopes(fit: Fit) -> Iterator[Finding]:
    effects = average_effects(fit)
    yield from (Finding(*each) for each in column_sentences(fit, effects))
    yield from (Finding(*each) for each in islice(interaction_sentences(fit, effects), _MOST_INTERACTIONS))
    if len(rank_drivers(fit).drivers) > 1:
        each = "With controls, each figure" if _has_controls(fit) else "Each figure above"
        text = f"{each} compares rows that are alike in the other predictors. {_joint_caveat(fit)}"
        yield Finding("Together", text.strip())
    if fit.handmade:
        made = [f"{fit.data.predictors[at].name} is {each.text}" for at, each in fit.handmade.items()]
        yield Finding(
            "Recognised", f"{listing(made)}. Such a column moves with its parts, and counts in their effects."
        )
    emptied = set(down_to_one_level(fit.data))
    terms = zip(fit.names, fit.term_predictors, fit.redundant, strict=True)
    if names := [name for name, parts, redundant in terms if redundant and emptied.isdisjoint(parts)]:
        verb, others = (
            "is" if len(names) == 1 else "are",
            f" and the levels of {_units(fit)}" * bool(fit.units),
        )
        text = (
            f"{listing(names)} {verb} redundant, and left out: the other terms{others} already say the same."
        )
        yield Finding("Redundant", text)


def _has_controls(fit: Fit) -> bool:
    return bool(fit.options.focus) and len(rank_drivers(fit).drivers) > 1


def _joint_caveat(fit: Fit) -> str:
    """With several columns, stands in for the finding on chance where that has little to add."""
    if len(rank_drivers(fit).drivers) == 1 or not fit.residual_se > 0 or fit.spec.through_zero:
        return ""
    if fit.options.focus:
        # A test of the whole model would read as one of the focus.
        return "That does not prove cause: something left out may account for it."
    if fit.f_p_value < _threshold(fit):
        p = show_p(fit.f_p_value)
        return f"Chance is unlikely to explain them all ({p}), but that does not prove cause."
    return ""


def _units(fit: Fit) -> str:
    return " and ".join(column.name for column in fit.data.within)


def _chance(fit: Fit) -> Iterator[Finding]:
    outcome, predictors = fit.data.outcome.name, _predictor_names(fit)
    if fit.df_residual == 0:
        text = (
            f"With only {count_of(fit.n, 'row')} the fit passes through every one, so chance "
            "cannot be judged."
        )
    elif math.isnan(fit.r_squared):
        text = f"{outcome} never varies, so this is an exact fit with nothing to explain."
    elif fit.is_exact:
        text = (
            "This is an exact fit: every row lies on the line. "
            f"That usually means that {outcome} was calculated from {predictors}."
        )
    elif _own_levels(fit):
        null = "the odds are even" if fit.is_logistic else f"{outcome} is zero"
        text = (
            f"With no intercept, the overall test only asks whether {null}. "
            "To test for a link, remove intercept=no."
        )
    elif fit.has_one_slope and fit.options.null:
        text = _against_null(fit)
    elif math.isnan(fit.f_p_value):
        few = f"values of {fit.data.cluster.name}" if fit.data.cluster else "rows"
        text = f"There are too few {few} to test all the slopes together."
    elif fit.f_p_value < _threshold(fit):
        text = (
            f"Chance alone is unlikely to explain a link this strong ({show_p(fit.f_p_value)}). "
            f"That does not prove that a change in {predictors} causes a change in {outcome}."
        )
    else:
        text = (
            f"Chance alone could explain a link this strong ({show_p(fit.f_p_value)}). That does "
            f"not rule a link out: these {count_of(fit.n, 'row')} cannot tell."
        )
    yield Finding("Chance", text)


def _against_null(fit: Fit) -> str:
    p, null = float(fit.p_values[-1]), fit.options.null
    if p < _threshold(fit):
        side = "above" if fit.slope > null else "below"
        return f"The slope is {side} {null:g} by more than chance is likely to explain ({show_p(p)})."
    return (
        f"Chance could explain the slope's distance from {null:g} ({show_p(p)}), so it may well be {null:g}."
    )


def _closeness(fit: Fit) -> Iterator[Finding]:
    if not fit.residual_se > 0 or math.isnan(fit.adjusted_r_squared):
        return
    outcome = fit.data.outcome.name
    fitted = fit.spec.link.text(outcome)
    model = "line" if fit.has_one_slope else "model"
    if not fit.options.intercept:
        text = (
            f"The uncentred R² is {show_share(fit.r_squared)}. It measures {fitted} from zero, so "
            "it runs high and cannot be compared with an ordinary R²."
        )
    else:
        text = f"The {model} accounts for {show_share(fit.r_squared)} of the variation in {fitted}"
        text += f" within each {_units(fit)} (R²)" if fit.units else " (R²)"
        adjusted = show_share(max(fit.adjusted_r_squared, 0.0))
        differs = not fit.has_one_slope and adjusted != show_share(fit.r_squared)
        text += f", or {adjusted} after allowing for the number of terms." if differs else "."
    yield Finding("Explained", text)
    yield Finding("Typical miss", miss_sentence(fit))


def _intercept(fit: Fit) -> Finding:
    outcome = fit.data.outcome
    if fit.units:
        each = " and each ".join(f"{column.name} ({len(column.levels):,})" for column in fit.data.within)
        text = (
            f"Each {each} has a level of its own, so lasting differences between them explain nothing here."
        )
        return Finding("Within", text)
    if not fit.options.intercept:
        if category := _own_levels(fit):
            return Finding("Intercept", f"There is no shared intercept: each {category} has its own.")
        in_logs = " in logs, where zero stands for a value of 1" * bool(
            fit.spec.link.is_log or fit.spec.logged
        )
        return Finding("Intercept", f"There is no intercept: the fit is made to pass through zero{in_logs}.")
    if outside := _zeros_outside(fit):
        in_units = not fit.spec.link.is_log and outcome.unit.kind != "date"
        value = show(fit.intercept, outcome.unit, 4) if in_units else show_number(fit.intercept, 4)
        text = (
            f"The intercept ({value}) is an extrapolation: {outside[0]}. "
            "It places the line, but may mean nothing by itself."
        )
    else:
        value = show(float(fit.spec.link.invert(np.array(fit.intercept))), outcome.unit, 4)
        conditions = [f"{column.name} is {_zero(fit, at)}" for at, column in enumerate(fit.data.predictors)]
        where = listing(conditions) if len(conditions) <= 4 else "every predictor is 0 or at its baseline"
        text = f"When {where}, the fit puts {outcome.name} at {value}."
    return Finding("Intercept", text)


def _zero(fit: Fit, place: int) -> str:
    """The value of a predictor at which the intercept holds."""
    column = fit.data.predictors[place]
    return column.levels[0] if column.is_category else show(int(place in fit.spec.logged), column.unit)


def _zeros_outside(fit: Fit) -> list[str]:
    logged = fit.spec.logged
    return [
        f"{column.name} = {_zero(fit, at)} lies outside the data, "
        f"which runs from {show_span(low, high, column.unit)}"
        for at, (column, (low, high)) in enumerate(zip(fit.data.predictors, fit.ranges.tolist(), strict=True))
        if not low <= int(at in logged) <= high
    ]


def _method(fit: Fit) -> Iterator[Finding]:
    if fit.spec.link.is_log:
        yield Finding(
            "Logs",
            f"{fit.data.outcome.name} was fitted in logs, so a prediction is a median: "
            "somewhat less than the mean.",
        )
    roles = fit.data.inputs.roles
    if timeline := roles.timeline:
        order = " and ".join(roles.x[place].name for place in timeline.clock) or "the order of the rows"
        unit = "" if timeline.unit is None else f", within each {roles.x[timeline.unit].name}"
        yield Finding("Lags", f"Periods follow {order}{unit}. A row with no such earlier period is left out.")
    if reasons := [allowance.reason for allowance in fit.allowances]:
        yield Finding(
            "Ranges",
            f"The ranges and p-values here allow for {', and for '.join(reasons)}. "
            "The coefficient table keeps the textbook ones.",
        )
    if cluster := fit.data.cluster:
        text = f"The ranges and p-values allow for rows of one {cluster.name} being alike"
        yield Finding("Method", f"{text} (CR1, with {len(cluster.levels):,} clusters).")
    if fit.options.se == "hc3":
        yield Finding("Method", "The ranges of the slopes and their p-values allow for uneven spread (HC3).")
    if fit.options.se == "hac":
        yield Finding(
            "Method",
            "The ranges of the slopes and their p-values allow for uneven spread and for misses "
            "that carry over "
            f"between rows up to {hac_lags(fit.n)} apart (HAC). The rows must be in time order.",
        )
