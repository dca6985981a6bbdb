"""Seeded tables whose true slope is known, each with one kind of trouble for the textbook range."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from slopewise.core import Fit, Options
from slopewise.core.arrays import Floats
from slopewise.core.cells import Column, Unit
from slopewise.core.data.dataset import assemble

Generator = np.random.Generator
SLOPE = 1.0


class Draw(NamedTuple):
    x: Floats
    misses: Floats
    others: tuple[Column, ...] = ()

    def fit(self, slope: float = SLOPE, order: object = slice(None)) -> Fit:
        x, y = np.atleast_2d(self.x), slope * np.atleast_2d(self.x)[0] + self.misses
        predictors = [Column(f"x{place}", values[order]) for place, values in enumerate(x, 1)]
        others = [column._replace(values=column.values[order]) for column in self.others]
        return Fit(assemble(predictors, Column("y", y[order]), others=others), Options())


def dates(days: Floats) -> Column:
    return Column("Date", 45_000.0 + days, unit=Unit("date"))


def carried(rng: Generator, shape: int | tuple[int, int], memory: float) -> Floats:
    values = rng.normal(size=shape)
    values[0] /= np.sqrt(1 - memory**2) if memory < 1 else 1
    for step in range(1, len(values)):
        values[step] += memory * values[step - 1]
    return values


def _series(memory: float, noise: float = 0.0, trend: bool = False) -> Callable[[Generator, int], Draw]:
    def draw(rng: Generator, n: int) -> Draw:
        x = np.arange(n, dtype=float) if trend else carried(rng, n, memory)
        return Draw(x, carried(rng, n, memory) + noise * rng.normal(size=n), (dates(np.arange(n)),))

    return draw


def _fan(rng: Generator, n: int) -> Draw:
    x = rng.lognormal(0, 0.7, n)
    return Draw(x, x * rng.normal(size=n))


def _lone_row(rng: Generator, n: int) -> Draw:
    x, misses = rng.normal(size=(2, n))
    x[0], misses[0] = 2 * np.sqrt(n), 5 * misses[0]
    return Draw(x, misses)


def panel(rng: Generator, units: int, periods: int, lasting: float = 1.0, skew: float = 0.0) -> Draw:
    """Sorted by period. x and the misses both have a level for each unit, and carry over within it."""
    sizes = rng.lognormal(0, skew, units)
    x, misses = (
        lasting * rng.normal(size=units) + carried(rng, (periods, units), 0.5 * lasting) for _ in "xy"
    )
    firms = Column("Firm", np.tile(np.arange(units, dtype=float), periods))
    years = Column("Year", np.repeat(2000.0 + np.arange(periods), units))
    return Draw((x * sizes).ravel(), (misses * sizes).ravel(), (firms, years))


WELL_BEHAVED: dict[str, Callable[[Generator, int], Draw]] = {
    "x spread evenly": lambda rng, n: Draw(rng.uniform(size=n), rng.normal(size=n)),
    "x bell-shaped": lambda rng, n: Draw(*rng.normal(size=(2, n))),
    "five predictors": lambda rng, n: Draw(rng.normal(size=(5, n)), rng.normal(size=n)),
    "a dated trend": _series(0.0, trend=True),
}
# The textbook range is right here too, but there are more ways to suspect it.
FRAGILE: dict[str, Callable[[Generator, int], Draw]] = {
    "x skewed": lambda rng, n: Draw(rng.lognormal(1, 0.5, n), rng.normal(size=n)),
    "five rows for each firm": lambda rng, n: panel(rng, n // 5, 5, lasting=0),
}
TROUBLED: dict[str, Callable[[Generator, int], Draw]] = {
    "spread in proportion to a skewed x": _fan,
    "one far row with a bigger miss": _lone_row,
    "carry-over of 0.5": _series(0.5),
    "carry-over of 0.9": _series(0.9),
    "carry-over of 0.9 under noise": _series(0.9, noise=2.0),
    "a trend with carry-over of 0.7": _series(0.7, trend=True),
    "random walks": _series(1.0),
}
