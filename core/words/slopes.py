"""What each slope means, in the user's names and units and with no claim of cause."""

import math
import re
from functools import singledispatch
from typing import NamedTuple

import numpy as np

from slopewise.core.analyses.effects import Effect, odds_ratio
from slopewise.core.analyses.partial import curve_points
from slopewise.core.cells import Column
from slopewise.core.model import Fit
from slopewise.core.model.specification import is_flag
from slopewise.core.model.terms import Level, Log, Variable
from slopewise.core.words.miss import show_miss
from slopewise.core.words.numbers import digits_to_tell_apart, show, show_amount, show_level, show_number
from slopewise.core.words.phrases import sentence_case

_DAYS_IN = {"year": 365.25, "month": 365.25 / 12, "day": 1.0, "hour": 1 / 24}
_ONE_PERCENT = math.log(1.01)


class Step(NamedTuple):
    """A change in a predictor that a reader can picture."""

    size: float
    """In the units of the term."""
    opening: str
    label: str
    """In a table of effects."""
    follow_on: str = ""
    tabled: float | None = None
    """The size that the label is for, where that is another."""


@singledispatch
def step_of(term: Variable, fit: Fit, slope: float) -> Step:
    column = fit.data.predictors[term.predictor]
    if is_flag(column):
        return Step(1, f"When {column.name} is 1 rather than 0", "1 vs 0")
    low, high = fit.ranges[term.predictor].tolist()
    if column.unit.kind == "date":
        return _date_step(column, slope, high - low)
    size = _readable_size(high - low, slope, 0.01 if column.unit.kind == "percent" else 1.0)
    return Step(size, f"When {column.name} is {show_amount(size, column.unit)} higher", "+1", tabled=1.0)


@step_of.register
def _(term: Level, fit: Fit, slope: float) -> Step:
    column = fit.data.predictors[term.predictor]
    level, baseline = column.levels[term.code], column.levels[0]
    return Step(1, f"When {column.name} is {level} rather than {baseline}", f"{level} vs {baseline}")


@step_of.register
def _(term: Log, fit: Fit, slope: float) -> Step:
    return Step(_ONE_PERCENT, f"When {fit.data.predictors[term.predictor].name} is 1% higher", "+1%")


def unit_step(term: Variable, fit: Fit) -> tuple[float, str]:
    """The step that a table of effects is for, in the units of the term, and its label."""
    step = step_of(term, fit, 1.0)
    return step.tabled or step.size, step.label


def _date_step(column: Column, slope: float, span: float) -> Step:
    period = next((name for name, days in _DAYS_IN.items() if span >= 3 * days), "hour")
    per_day = "" if period == "day" else f" The slope itself is for one day: {show_number(slope)}."
    return Step(_DAYS_IN[period], f"When {column.name} is one {period} later", "+1 day", per_day, 1.0)


def _readable_size(span: float, slope: float, usual: float) -> float:
    """One unit, unless that is more than the data spans, or moves y too little to read."""
    if not 0 < span < math.inf:
        return usual
    tenth = 10.0 ** math.floor(math.log10(span) - 1)
    if span < usual:
        return tenth
    return tenth if tenth > usual and abs(slope) * usual < 0.01 else usual


def direction(fit: Fit, change: float) -> str:
    if fit.response.unit.kind == "date":
        return "earlier" if change < 0 else "later"
    return "lower" if change < 0 else "higher"


def change_words(fit: Fit, change: float, digits: int = 3) -> str:
    return f"{show_miss(fit, change, digits)} {direction(fit, change)}" if change else "the same"


def subject(fit: Fit) -> str:
    """To open a sentence. A user's own header keeps its case."""
    return sentence_case(fit.response.name) if fit.is_logistic else fit.response.name


def direction_sentence(fit: Fit) -> str:
    """Which way a fit with one term runs."""
    column, outcome = fit.data.predictors[0], subject(fit)
    way = direction(fit, fit.slope)
    if column.is_category or is_flag(column):
        return f"{outcome} is {way} w{step_of(fit.spec.terms[-1].variables[0], fit, fit.slope).opening[1:]}."
    if column.unit.kind == "date":
        return f"{outcome} is getting {way} over time."
    if fit.is_logistic:
        return f"{outcome} is {way} where {column.name} is higher."
    return f"Higher {column.name} goes with {way} {outcome}."


def starting_level_sentence(fit: Fit, effect: Effect) -> str:
    """For a level of the category that stands in for the intercept."""
    digits, level = digits_to_tell_apart(effect.low, effect.high), show_level(fit.options.level)
    figures = fit.spec.link.invert(np.array([effect.value, effect.low, effect.high]))
    start, low, high = (show(value, fit.response.unit, digits) for value in figures)
    spread = f" ({level} range: {low} to {high})" * (effect.low < effect.high)
    return f"{effect.variable.name} has a starting level of its own, {start}{spread}."


def slope_sentence(fit: Fit, effect: Effect, condition: str = "") -> str:
    term, slope, low, high, *_ = effect
    level, digits = show_level(fit.options.level), digits_to_tell_apart(low, high)
    step = step_of(term, fit, slope)
    change = change_words(fit, slope * step.size, digits)
    claim = f"{step.opening}{condition}, {fit.response.name} is {change}"
    claim += "" if fit.is_exact and not effect.is_average else " on average"
    if isinstance(term, Log) and fit.spec.link.is_log:
        spread = f" ({level} range: {show_number(low, digits)} to {show_number(high, digits)})" * (low < high)
        return f"The elasticity is {show_number(slope, digits)}{spread}. {claim}."
    odds = odds_ratio(fit, effect, step.size)
    ending = (
        f" The odds ratio is {show_number(odds[0], digits_to_tell_apart(odds[0], 1))}."
        if odds
        else step.follow_on * (not fit.is_logistic)
    )
    return f"{claim}{range_words(fit, effect, step.size)}.{ending}"


def range_words(fit: Fit, effect: Effect, size: float) -> str:
    """In brackets after a space, for a step of this size. Empty where there is no range."""
    low, high, level = effect.low, effect.high, show_level(fit.options.level)
    if not low < high:
        return ""
    if low <= 0 <= high:
        return f" ({level} range: {change_words(fit, low * size)} to {change_words(fit, high * size)})"
    (near, far), digits = sorted([low * size, high * size], key=abs), digits_to_tell_apart(low, high)
    # "0.2 to 0.4 percentage points" names the unit once.
    start = re.sub(" (percentage point|day)s?$", "", show_miss(fit, near, digits))
    return f" ({level} range: {start} to {change_words(fit, far, digits)})"


def curve_sentence(fit: Fit, predictor: int) -> str:
    """Where a polynomial starts, turns and ends, as its chart draws it."""
    column, outcome = fit.data.predictors[predictor], fit.response
    low, high = fit.ranges[predictor].tolist()
    x, line = curve_points(fit, predictor)
    y = fit.spec.link.invert(line)
    x_digits = digits_to_tell_apart(low, high, 4)
    y_digits = digits_to_tell_apart(y.min(), y.max())

    def point(index: int) -> str:
        at = show(x[index], column.unit, x_digits)
        return f"{show(y[index], outcome.unit, y_digits)} ({column.name} {at})"

    turns = [
        f", {name} near {point(index)}"
        for index, name in sorted([(int(y.argmax()), "peaks"), (int(y.argmin()), "bottoms out")])
        if low < x[index] < high
    ]
    others = ", averaged over the other predictors" * (len(fit.data.predictors) - len(fit.handmade) > 1)
    return (
        f"{subject(fit)} is fitted as a curve in {column.name}, so no one slope describes it: "
        f"it starts at {point(0)}{''.join(turns)} and ends at {point(-1)}{others}."
        f"{_needless_power(fit, predictor)}"
    )


def _needless_power(fit: Fit, predictor: int) -> str:
    degree, top = max(
        (len(parts), at) for at, parts in enumerate(fit.term_predictors) if set(parts) == {predictor}
    )
    low, high = fit.confidence_intervals[top].tolist()
    if not low < 0 < high:
        return ""
    if degree == 2:
        return " Chance could explain the bend, so a straight line may do as well."
    return " Chance could explain the highest power, so a lower degree may do as well."
