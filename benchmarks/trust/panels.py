"""Does the answer's range, from a few of a real panel's units, hold the slope of them all?"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from benchmarks.trust import real
from benchmarks.trust.ranges import Trial, choose_columns, trial
from benchmarks.trust.real import Source
from benchmarks.trust.simulated import Draw
from slopewise.core import InputError
from slopewise.core.arrays import Floats
from slopewise.core.cells import Column

_FEWEST_UNITS, _FEWEST_PERIODS = 20, 3
FEWEST_ROWS = _FEWEST_UNITS * _FEWEST_PERIODS
SIZES = (10, 30)
_TIME = re.compile("year|yr|quarter|month|weeks?|days?|period|time|wave|visit|occasion", re.IGNORECASE)
_SAMPLES = 200
# These were tuned on too, with the usual third. The last five are the same data under other names.
_TUNED = (
    *("airfare", "wagepan", "crime4", "Cigar", "Produc", "EmplUK", "LaborSupply", "Fatalities", "Guns"),
    *("gapminder", "gapminder_unfiltered", "Males", "Fatality", "MunExp", "epil"),
)


class Panel(NamedTuple):
    name: str
    unit: str
    is_text: bool
    """Whether the units are named in words."""
    time: str
    units: list[Floats]
    """For each unit, its rows: the time, the predictors and the outcome."""

    @property
    def slope(self) -> float:
        rows = np.vstack(self.units)
        x = rows[:, 1:-1]
        return float(np.linalg.lstsq(x - x.mean(axis=0), rows[:, -1])[0][0])

    def draw(self, rng: np.random.Generator, size: int) -> Draw:
        """Neither the unit nor the time is a predictor, and both keep their own headers."""
        picked = [self.units[at] for at in rng.integers(len(self.units), size=size)]
        times, *x, y = np.vstack(picked).T
        codes = np.repeat(np.arange(size, dtype=float), list(map(len, picked)))
        levels = tuple(f"unit {code}" for code in range(size)) * self.is_text
        return Draw(np.array(x), y, (Column(self.unit, codes, levels), Column(self.time, times)))


def _unit_and_time(source: Source) -> tuple[str, str] | None:
    """The first time column, and the first of text or whole numbers that has one row for each time."""
    frame = source.frame
    for time in (name for name in source.numeric if _TIME.fullmatch(name)):
        for unit in frame.columns.drop(time):
            values = frame[unit]
            is_code = values.notna().all() and (values.dtype.kind != "f" or not (values % 1).any())
            is_sized = _FEWEST_UNITS <= values.nunique() <= len(frame) / _FEWEST_PERIODS
            if is_code and is_sized and not frame.duplicated([unit, time]).any():
                return unit, time
    return None


def panels(sources: Iterable[Source], wild: bool = False) -> Iterator[Panel]:
    """Every set that has a unit and a time. The other columns are chosen as for independent rows."""
    for source in sources:
        if not (found := _unit_and_time(source)):
            continue
        unit, time = found
        measures = source._replace(numeric=[name for name in source.numeric if name not in found])
        if columns := choose_columns(measures, source.rng(), wild):
            frame = source.frame[[unit, time, *columns]].dropna()
            units = [rows.iloc[:, 1:].to_numpy(float) for _, rows in frame.groupby(unit, observed=True)]
            yield Panel(source.name, unit, frame[unit].dtype.kind not in "if", time, units)


def is_for_tuning(panel: Panel) -> bool:
    item = panel.name.partition("::")[2]
    return real.is_for_tuning(item) or item in _TUNED


def trials(panel: Panel, size: int) -> list[Trial]:
    """The rows of each sample are shuffled."""
    rng, truth, found = np.random.default_rng(size), panel.slope, []
    for _ in range(_SAMPLES):
        draw = panel.draw(rng, size)
        with suppress(InputError):
            line = draw.fit(slope=0, order=rng.permutation(len(draw.misses)))
            if not (line.is_exact or line.redundant.any()):
                found.append(trial(line, truth))
    return found
