"""A forecast in plain sentences: what it comes to, and what it found and chose."""

import math
from collections.abc import Iterator

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.forecast.checks import check_forecast
from slopewise.core.forecast.drivers import DriverTerm
from slopewise.core.forecast.profile import Profile, season_profiles
from slopewise.core.forecast.result import Forecast
from slopewise.core.words import Finding, count_of, listing, show, show_level, show_number, show_share
from slopewise.core.words.numbers import digits_to_tell_apart

# Misses that differ by less than this share are a tie.
_TIE = 0.05


def headline(forecast: Forecast) -> str:
    return f"{forecast.data.outcome.name} forecast for {_period(forecast, 0)}."


def answer(forecast: Forecast) -> Iterator[Finding]:
    count = len(forecast.values)
    if count > 1:
        yield Finding("Last period", f"For {_period(forecast, count - 1)}.")
        yield _total(forecast)
    if profiles := season_profiles(forecast):
        yield Finding("Season", " ".join(map(season_sentence, profiles)))
    yield from driver_findings(forecast)
    yield Finding("Method", " ".join([*data_sentences(forecast), method_sentence(forecast)]))


def _likely(forecast: Forecast, estimate_low_high: Floats) -> str:
    digits = min(digits_to_tell_apart(*estimate_low_high[1:].tolist()), 6)
    value, low, high = (show(each, forecast.data.outcome.unit, digits) for each in estimate_low_high.tolist())
    return value if low == high else f"{value} (likely {low} to {high})"


def _period(forecast: Forecast, ahead: int) -> str:
    return f"{forecast.spell(ahead)}: {_likely(forecast, forecast.bands[:, ahead])}"


def _total(forecast: Forecast) -> Finding:
    count, history = len(forecast.values), forecast.history
    if forecast.data.outcome.unit.kind == "percent":
        return Finding("Average", f"Over the {count:,} periods: {_likely(forecast, forecast.total / count)}.")
    text = f"The {count:,} periods add up to {_likely(forecast, forecast.total)}."
    start = len(history.values) - history.spacing.year_back
    before = (
        float(history.values[start : start + count].sum()) if 0 <= start <= len(history.values) - count else 0
    )
    if before > 0:
        change = float(forecast.total[0]) / before - 1
        size = show_share(abs(change)) if abs(change) < 0.99 else f"{show_number(100 * abs(change))}%"
        text += f" That is {size} {'more' if change > 0 else 'less'} than the same periods a year before."
    return Finding("Total", text)


def season_sentence(profile: Profile) -> str:
    def place(at: int) -> str:
        effect = float(profile.effects[at])
        return f"{profile.names[at]} ({'+' * (effect > 0)}{show(effect, profile.unit, 2)})"

    high, low = int(np.nanargmax(profile.effects)), int(np.nanargmin(profile.effects))
    return f"{profile.cycle.name.capitalize()}, the high is {place(high)} and the low is {place(low)}."


def describe(forecast: Forecast) -> list[str]:
    """For LR_FORECAST_WHY: the data, the method, the drivers, the track record and any warning."""
    track_record, *others = check_forecast(forecast)
    return [
        *data_sentences(forecast),
        method_sentence(forecast),
        *(finding.text for finding in driver_findings(forecast)),
        track_record.text,
        *(check.text for check in others if check.status == "Warning"),
        range_sentence(forecast),
    ]


def data_sentences(forecast: Forecast) -> Iterator[str]:
    history = forecast.history
    length, count = len(history.values), int(np.sum(~np.isnan(history.values)))
    missing = f", with {count_of(length - count, 'period')} missing" if length > count else ""
    span = f"from {history.spell(0)} to {history.spell(length - 1)}"
    yield f"The data is {history.spacing.name}: {count:,} values {span}{missing}."
    if history.unused:
        yield f"A forecast uses the latest {count:,} values, so {history.unused:,} earlier ones go unused."
    has_driver = ~np.isnan([term.driver.values[:length] for term in history.terms]).any(axis=0)
    if lost := int(np.sum(~np.isnan(history.values) & ~has_driver)):
        yield (
            f"It leaves out {count_of(lost, 'period')} where a driver has no value. "
            "If a blank means none, type 0 or None."
        )
    if idle := [
        c.name for c in forecast.data.inputs.x[1:] if all(t.driver.name != c.name for t in history.terms)
    ]:
        yield f"The forecast does not use {listing(idle)}, being dropped or the same in every period."
    if (closed := forecast.model.closures.closed).any():
        yield (
            f"The same {closed.sum()} of every {len(closed)} periods are always 0, so they are forecast as 0 "
            "and do not count toward the trend."
        )


def method_sentence(forecast: Forecast) -> str:
    repeats = " and ".join(dict.fromkeys(cycle.name for cycle in forecast.model.choice.season))
    season = {
        "none": "no season",
        "unclear": f"some allowance for a season that repeats {repeats}, though none is clear yet",
        "additive": f"an additive season that repeats {repeats}: the swings stay about the same size",
        "multiplicative": f"a multiplicative season that repeats {repeats}: the swings grow with the level",
    }
    return f"The forecast follows the recent level and the long-run trend, with {season[forecast.season]}."


def driver_findings(forecast: Forecast) -> Iterator[Finding]:
    terms, test = forecast.history.terms, forecast.backtest
    for name in dict.fromkeys(term.driver.name for term in terms):
        own = [place for place, term in enumerate(terms) if term.driver.name == name]
        sentences = [_effect(forecast, terms[place], forecast.effects[:, place]) for place in own]
        if test and name in test.without:
            miss, without = test.miss(test.bands[0]), test.miss(test.without[name])
            is_tie = math.isclose(miss, without, rel_tol=_TIE, abs_tol=test.rounding)
            helped = "made little difference" if is_tie else "helped" if miss < without else "did not help"
            sentences.append(
                f"On the last {count_of(test.size, 'period')} it {helped}: the average miss was "
                f"{forecast.amount(miss)} with it and {forecast.amount(without)} without."
            )
        elif test:
            sentences.append("It has too little history to be tried on held-out periods.")
        yield Finding(name, " ".join(sentences))


def _effect(forecast: Forecast, term: DriverTerm, effects: Floats) -> str:
    effect, low, high = effects
    if low < 0 < high:
        return (
            f"{term.change} has no clear effect: between {forecast.amount(low)} and {forecast.amount(high)}."
        )
    near, far = map(forecast.amount, sorted((abs(low), abs(high))))
    return (
        f"{term.change} goes with {forecast.amount(abs(effect))} {'more' if effect > 0 else 'less'} "
        f"{forecast.data.outcome.name} (likely {near} to {far})."
    )


def range_sentence(forecast: Forecast) -> str:
    target = "value" if forecast.options.interval == "prediction" else "expected value"
    plan = " and the drivers go to plan" if forecast.history.terms else ""
    return (
        f"Low to High should hold each period's {target} {show_level(forecast.options.level)} of the time, "
        f"as long as the past pattern goes on{plan}."
    )
