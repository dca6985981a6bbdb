"""Slopewise against the usual alternatives from Python, side by side in CPU time, on fresh data.

Run with `python benchmarks/speed.py`; add `--formulas` to time every formula at three sizes instead.
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import statsmodels.api as sm
from scipy.stats import linregress

from slopewise import udfs
from slopewise.core import fit
from slopewise.core.arrays import Floats
from slopewise.udfs.catalogue import FORMULAS, CatalogueEntry

RNG = np.random.default_rng()


def arrays(rows: int, predictors: int = 1) -> tuple[Floats, Floats]:
    """A line of random position, steepness and closeness of fit, so that no one case can be tuned to."""
    x = RNG.normal(RNG.uniform(0, 100), RNG.uniform(5, 30), (rows, predictors))
    y = RNG.normal(0, 50) + x @ RNG.normal(0, 2, predictors) + RNG.normal(0, 10 ** RNG.uniform(0, 2), rows)
    return x[:, 0].copy() if predictors == 1 else x, y


def yes_or_no(rows: int, predictors: int) -> tuple[Floats, Floats]:
    """From rare to even outcomes, and from faint predictors to strong ones."""
    x, y = arrays(rows, predictors)
    log_odds = RNG.uniform(-4, 0) + RNG.uniform(0.3, 3) * (y - y.mean()) / y.std()
    outcome = 1.0 * (RNG.logistic(size=rows) < log_odds)
    # With a handful of events, the predictors may separate them, and then there is no fit to time.
    return (x, outcome) if outcome.sum() >= 10 else yes_or_no(rows, predictors)


def cells(rows: int, header: bool = False) -> list[Any]:
    columns = [tuple((value,) for value in column.tolist()) for column in arrays(rows)]
    return [((name,), *column) for name, column in zip("xy", columns, strict=True)] if header else columns


def seconds(function: Callable[..., object], arguments: Any) -> float:
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def race(
    name: str, ours: Callable[..., object], peer: Callable[..., object], make: Callable[[], Any], calls: int
) -> None:
    times = [(seconds(ours, make()), seconds(peer, make())) for _ in range(calls + 1)][1:]
    mine, theirs = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"{name:44}{mine * 1e3:10.3f} ms{theirs * 1e3:10.3f} ms{theirs / mine:7.2f}x")


def p_values(x: Floats, y: Floats) -> object:
    return fit(x, y).p_values


def statsmodels_p_values(x: Floats, y: Floats) -> object:
    return sm.OLS(y, sm.add_constant(x)).fit().pvalues


def plain_formula(x: Any, y: Any, skip: int = 0) -> object:
    return linregress(np.array(x[skip:]).ravel(), np.array(y[skip:]).ravel()).pvalue


def races() -> None:
    print(f"{'Median of each':44}{'Slopewise':>13}{'Peer':>13}{'Ratio':>8}")
    for rows, calls in ((30, 2000), (1000, 2000), (100_000, 200), (1_000_000, 40)):
        race(f"fit, {rows:,} rows / linregress", p_values, linregress, partial(arrays, rows), calls)
    race(
        "fit, 100,000 rows by 20 / statsmodels",
        p_values,
        statsmodels_p_values,
        partial(arrays, 100_000, 20),
        20,
    )
    for rows, predictors, calls in ((200, 3, 300), (100_000, 12, 20)):
        race(
            f"logistic, {rows:,} rows by {predictors} / Logit",
            lambda x, y: fit(x, y, "model=logistic").p_values,
            lambda x, y: sm.Logit(y, sm.add_constant(x)).fit(disp=0).pvalues,
            partial(yes_or_no, rows, predictors),
            calls,
        )
    for rows, calls in ((50, 2000), (100_000, 30)):
        race(
            f"LR_PVALUE, {rows:,} rows / linregress",
            udfs.LR_PVALUE,
            plain_formula,
            partial(cells, rows),
            calls,
        )
    race(
        "The same with a header",
        udfs.LR_PVALUE,
        partial(plain_formula, skip=1),
        partial(cells, 100_000, True),
        30,
    )


def arguments_for(formula: CatalogueEntry, rows: int) -> list[Any]:
    x, y = cells(rows)
    makers: dict[str, Callable[[], Any]] = {
        "x": lambda: x,
        "y": lambda: y,
        "new_x": lambda: x[:100],
        "new_y": lambda: y[:100],
        "groups": lambda: tuple((f"g{row % (rows // 20)}",) for row in range(rows)),
        "window": lambda: 36.0,
        "dates": lambda: tuple((float(row),) for row in range(1, rows + 1)),
        "periods": lambda: 12.0,
        "models": lambda: (("",), ("degree=2",)),
    }
    return [makers[argument.name]() for argument in formula.arguments if not argument.optional]


def every_formula() -> None:
    sizes = (100, 100_000, 1_000_000)
    print(f"{'Milliseconds, median of three':36}", *(f"{rows:10,}" for rows in sizes))
    for formula in FORMULAS:
        if formula.arguments[1].name == "y":
            times = ([seconds(formula.function, arguments_for(formula, n)) for _ in range(3)] for n in sizes)
            print(f"{formula.name:36}", *(f"{statistics.median(each) * 1e3:10.1f}" for each in times))


if __name__ == "__main__":
    every_formula() if "--formulas" in sys.argv else races()
