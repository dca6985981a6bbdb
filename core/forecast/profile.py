"""The season in a reader's terms: how far each place in its cycle stands from the usual level."""

import math
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Unit, to_datetime
from slopewise.core.forecast.history import History
from slopewise.core.forecast.result import Forecast
from slopewise.core.forecast.seasons import Cycle


class Profile(NamedTuple):
    cycle: Cycle
    places: Indices
    """Where the history's last turn of the cycle stands in the series."""
    names: list[str]
    effects: Floats
    """Averaged over the history. NaN where the place is closed."""
    unit: Unit
    """A percentage for a multiplicative season."""


def season_profiles(forecast: Forecast) -> list[Profile]:
    """One for each cycle of a clear season, the shortest first. A week of hours includes the day's."""
    season, series = forecast.model.choice.season, forecast.model.series
    cycles = sorted({cycle.name: cycle for cycle in season}.values(), key=lambda cycle: cycle.length)
    pattern, form = forecast.model.choice.pattern, forecast.model.choice.likeliest_form
    profiles = []
    for cycle in cycles if forecast.season != "unclear" else ():
        own = pattern
        if cycle is not cycles[-1]:
            turn = np.arange(len(pattern)) % int(cycle.length)
            own = (np.bincount(turn, pattern) / np.bincount(turn))[turn].astype(np.float64)
            pattern = pattern if series.per_day > 1 else pattern - own
        places = np.arange(len(pattern))[-math.floor(cycle.length) :]
        effects = own[places]
        is_open = ~forecast.model.closures.at(series.start + places)
        level = series.values[series.known][-len(places) :].mean(keepdims=True)
        values = np.where(
            is_open, form.restore(form.transform(level) + effects - effects[is_open].mean()), np.nan
        )
        usual, names = np.nanmean(values), [_name(forecast.history, cycle, at) for at in places.tolist()]
        if forecast.season == "multiplicative":
            profiles.append(Profile(cycle, places, names, values / usual - 1, Unit("percent")))
        else:
            amounts = (values - usual) * forecast.history.scale
            profiles.append(Profile(cycle, places, names, amounts, forecast.data.outcome.unit))
    return profiles


def _name(history: History, cycle: Cycle, place: int) -> str:
    spacing, date = history.spacing, float(history.dates(np.array([place]))[0])
    if not spacing.is_calendar:
        return spacing.spell(date)
    if quarter := spacing.quarter(date):
        return quarter
    moment = to_datetime(date)
    if cycle.length == spacing.per_year:
        return f"{moment:%B}" if cycle.length <= 12 else f"{moment.day} {moment:%b}"
    day, time = f"{moment:%A}" * (cycle.length > spacing.per_day), f"{moment:%H:%M}" * (spacing.per_day > 1)
    return f"{day} {time}".strip()
