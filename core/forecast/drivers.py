"""Drivers such as price or promotions become terms, with a value for each period past and to come."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, Indices
from slopewise.core.cells import Column, quote
from slopewise.core.data.categories import as_category, in_order
from slopewise.core.data.names import find_column
from slopewise.core.errors import InputError, LimitError, NotEnoughDataError, OptionError
from slopewise.core.model.link import logarithm
from slopewise.core.options import Options
from slopewise.core.words import count_of
from slopewise.core.words.numbers import show_amount

MAX_TERMS = 40
_SPARE_VALUES = 3
_SHARE_STEP = 0.1


class DriverTerm(NamedTuple):
    driver: Column
    """With one value for each period, from the first of the history to the last of the forecast."""
    lag: int = 0
    is_logged: bool = False
    level: int | None = None
    """Of a category, the level that this term marks."""
    baseline: str = ""

    @property
    def name(self) -> str:
        level = "" if self.level is None else f": {self.driver.levels[self.level]}"
        return self.driver.name + level + f", {count_of(self.lag, 'period')} earlier" * bool(self.lag)

    @property
    def is_switch(self) -> bool:
        """Whether it is only ever 0 or 1."""
        return bool(np.isin(self.values[~np.isnan(self.values)], (0, 1)).all())

    @property
    def step(self) -> float:
        """A round change, of about the size that the driver moves by."""
        if self.is_logged:
            return math.log1p(_SHARE_STEP)
        spread = np.nanmax(self.driver.values) - np.nanmin(self.driver.values)
        return 1.0 if self.is_switch else float(10 ** np.floor(np.log10(spread / 2)))

    @property
    def step_name(self) -> str:
        return f"{_SHARE_STEP:.0%}" if self.is_logged else show_amount(self.step, self.driver.unit)

    @property
    def change(self) -> str:
        """That step in words, as the subject of a sentence."""
        if self.level is not None:
            return f"{self.name}, against {self.baseline},"
        amount = "" if self.is_switch else f"Each {self.step_name} more in "
        return (amount or "A period with ") + self.name + "," * bool(self.lag)

    @property
    def values(self) -> Floats:
        values = np.append(np.full(self.lag, np.nan), self.driver.values)[: len(self.driver.values)]
        if self.is_logged:
            return np.log(values)
        return values if self.level is None else np.where(np.isnan(values), np.nan, values == self.level)


def choose_drivers(
    columns: Sequence[Column], rows: Indices, options: Options, outcome: str
) -> list[DriverTerm]:
    """One for each column and lag, by the options that name columns. `make_terms` lays them out by period."""
    names = [column.name for column in columns]
    logged = [name for name in options.log if name not in ("x", "y")]
    if not columns and (options.columns or options.log_x):
        raise OptionError(
            "A forecast's options can name only drivers, and it has none. Use log=y for y itself."
        )

    def place(name: str, option: str) -> int:
        return find_column(name, names, option, outcome)

    dropped = {place(name, "drop") for name in options.drop}
    categories = {place(name, "category") for name in options.category}
    logs = {place(name, "log") for name in logged}
    baselines = {place(name, "baseline"): level for name, level in options.baseline}
    lags = [(place(name, "lag"), lag) for name, lag in options.lag]
    drivers: list[DriverTerm] = []
    for at, column in enumerate(columns):
        if at in dropped:
            continue
        column = as_category(column) if at in categories else column
        filled = np.flatnonzero(~np.isnan(column.values))
        is_amount = not (column.is_category or np.isin(column.values[filled], (0, 1)).all())
        if (at in logs and column.is_category) or (at in baselines and not column.is_category):
            raise OptionError(f"{column.name} must be numbers for log, and categories for baseline.")
        if is_logged := at in logs or (options.log_x and is_amount):
            logarithm(column.take(filled), rows[filled])
        own = sorted({0, *(lag for source, lag in lags if source == at)})
        drivers += [DriverTerm(column, lag, is_logged, baseline=baselines.get(at, "")) for lag in own]
    return drivers


def make_terms(
    drivers: Sequence[DriverTerm], by_period: Callable[[Floats], Floats], history: int
) -> list[DriverTerm]:
    """`by_period` lays a column out with a value for each period, of which the first `history` are past."""
    terms = [term for each in drivers for term in _terms_of(each, by_period(each.driver.values), history)]
    if len(terms) > MAX_TERMS:
        raise LimitError(
            f"The drivers make {len(terms):,} terms, counting each level and each lag, and the limit is "
            f"{MAX_TERMS}. Use fewer."
        )
    return terms


def _terms_of(chosen: DriverTerm, values: Floats, history: int) -> Iterator[DriverTerm]:
    driver = chosen.driver._replace(values=values)
    if (driver.values == driver.values[0]).all():
        return
    past = driver.values[:history]
    seen = np.unique(past[~np.isnan(past)])
    if len(seen) < 2:
        raise NotEnoughDataError(
            f"{driver.name} never changes in the history, so its effect cannot be told. "
            "If a blank means none, type 0 or None. Otherwise leave it out."
        )
    if not driver.is_category:
        yield chosen._replace(driver=driver)
        return
    if len(new := np.setdiff1d(driver.values[~np.isnan(driver.values)], seen)):
        raise InputError(
            f"{driver.name} is {quote(driver.levels[int(new[0])])} in a period to forecast, but never in the "
            "history, so its effect cannot be told. Use a value that the history has."
        )
    counted = driver.take(np.flatnonzero(~np.isnan(past)))
    # An event is compared with an ordinary period, so the commonest level is the usual baseline.
    usual = in_order(counted)
    commonest = usual.levels[int(np.bincount(usual.values.astype(np.intp)).argmax())]
    baseline, *levels = in_order(counted, chosen.baseline or commonest).levels
    for level in levels:
        yield DriverTerm(driver, chosen.lag, level=driver.levels.index(level), baseline=baseline)


def refuse_missing_future(terms: Sequence[DriverTerm], history: int, spell: Callable[[int], str]) -> None:
    """`spell` names the period at a place in the series."""
    for term in terms:
        if len(missing := np.flatnonzero(np.isnan(term.values[history:]))):
            first = int(missing[0])
            fewer = f", or forecast only {count_of(first, 'period')}" if first else ""
            raise InputError(
                f"{term.driver.name} has no value for {spell(history + first - term.lag)}, and the forecast "
                f"needs one. Type each driver's planned values below the history, beside their dates{fewer}."
            )


def first_redundant(rows: Floats, known: Flags) -> int | None:
    """The first term that a constant and the terms before it account for, over the `known` periods."""
    columns = np.vstack([np.ones(known.sum()), rows[:, np.flatnonzero(known)]]).T
    if len(columns) < len(rows) + _SPARE_VALUES:
        return max(len(columns) - _SPARE_VALUES, 0)
    left = np.abs(np.diagonal(np.linalg.qr(columns, mode="r")))[1:]
    redundant = np.flatnonzero(left <= 1e-6 * np.linalg.norm(columns[:, 1:], axis=0))
    return int(redundant[0]) if len(redundant) else None


def standardise(terms: Sequence[DriverTerm], known: Flags, length: int) -> Floats:
    """Each term's distance from its usual value, in steps.

    The usual value is 0 for a term of 0s and 1s, and otherwise its average over the `known` periods.
    """
    if terms and known.sum() < len(terms) + _SPARE_VALUES:
        raise NotEnoughDataError(
            f"The drivers need at least {len(terms) + _SPARE_VALUES} periods with a value for each of them, "
            f"and the data has {known.sum()}. If a blank means none, type 0 or None. Or use fewer drivers."
        )
    values = np.array([term.values for term in terms]).reshape(len(terms), length)
    usual = np.where([term.is_switch for term in terms], 0, values[:, np.flatnonzero(known)].mean(axis=1))
    rows: Floats = (values - usual[:, None]) / np.array([term.step for term in terms])[:, None]
    if terms and (place := first_redundant(rows, known)) is not None:
        raise NotEnoughDataError(
            f"In the history, {terms[place].name} never changes, or changes only with the other drivers, "
            "so its effect cannot be told. Leave it out."
        )
    return rows
