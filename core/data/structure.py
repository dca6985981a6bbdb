"""What a table's columns, used or not, say of its rows: their order in time, and the units they repeat."""

from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, Indices
from slopewise.core.caching import weakly_cached
from slopewise.core.cells import Unit
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.lags import clocks, names_a_unit

FEWEST_UNITS = 10
# In a panel with a few rows missing, this share of the rows is still in units of the usual size.
_BALANCED = 0.8
# In groups of under four rows, the outcome may be in order by chance.
_MOST_GROUP_ENDS = 0.25


class Times(NamedTuple):
    name: str
    values: Floats
    """One for each used row. A larger one is later. A year with its month is a year and a fraction."""
    unit: Unit


class Grouping(NamedTuple):
    name: str
    codes: Indices
    """One for each used row, from 0 with no number skipped."""
    is_panel: bool = False
    """Whether each group has at most one row for each time."""

    @property
    def size(self) -> int:
        return int(self.codes.max()) + 1


def is_sorted(values: Floats | Indices) -> bool:
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())


@weakly_cached
def is_sorted_by_outcome(data: Dataset) -> bool:
    """As a whole or in groups, as by Region and then by Sales.

    Then neighbouring rows are alike whatever the model, and their order says nothing about time.
    """
    y = data.outcome.values
    turns = min(np.count_nonzero(y[1:] > y[:-1]), np.count_nonzero(y[1:] < y[:-1]))
    if turns > _MOST_GROUP_ENDS * data.n:
        return False
    inside = ~_group_ends(data) if turns else np.ones(data.n - 1, bool)

    def directions(values: Floats) -> int:
        return sum(
            bool((steps & inside).any()) for steps in (values[1:] > values[:-1], values[1:] < values[:-1])
        )

    # Where a predictor runs one way too, the rows may well be in its order.
    return directions(y) < 2 and all(directions(column.values) != 1 for column in data.predictors)


def _group_ends(data: Dataset) -> Flags:
    """For each row but the last, whether the next differs in a column that the table is sorted by."""
    columns = [
        np.nan_to_num(each.values[data.positions], nan=np.inf)
        for each in (*data.inputs.x, *data.inputs.others)
    ]
    ends = np.zeros(data.n - 1, bool)
    for values in sorted(columns, key=lambda values: np.count_nonzero(values[1:] != values[:-1])):
        finer = ends | (values[1:] != values[:-1])
        if finer.mean() <= _MOST_GROUP_ENDS:
            firsts = np.append(0, np.flatnonzero(finer) + 1)
            # Inside a group, no value of the next sort key comes back.
            keys = np.append(0, ends.cumsum())[firsts] + 1j * _codes(values[firsts])
            ends = finer if len(np.unique(keys)) == len(keys) else ends
    return ends


def time_order(data: Dataset, times: Times) -> Indices:
    """Rows of one time keep their order, unless that is the outcome's."""
    rows = np.random.default_rng(0).permutation(data.n) if is_sorted_by_outcome(data) else np.arange(data.n)
    return rows[np.argsort(times.values[rows], kind="stable")]


def row_times(data: Dataset) -> Times | None:
    """By the first date, year or period that every used row has."""
    columns = [*data.inputs.x, *data.inputs.others]
    for clock in clocks(columns):
        values = np.sum([columns[at].values[data.positions] * factor for at, factor in clock.items()], axis=0)
        if np.ptp(values) > 0:
            first, factor = next(iter(clock.items()))
            return Times(" and ".join(columns[at].name for at in clock), values / factor, columns[first].unit)
    return None


def structural_columns(data: Dataset) -> set[str]:
    """The names of those that may give the rows their times or their units."""
    columns = [*data.inputs.x, *data.inputs.others]
    times = {columns[at].name for clock in clocks(columns) for at in clock}
    return times | {each.name for each in groupings(data)}


@weakly_cached
def groupings(data: Dataset) -> list[Grouping]:
    """The columns that may name a unit which several rows share, such as a firm or a repeated date."""
    times, found = row_times(data), []
    periods = Grouping(times.name, _codes(times.values)) if times else None
    if periods and periods.size == data.n:
        periods = None
    roles = data.inputs.roles
    predictors = {place for place, _ in roles.sources}
    for place, column in enumerate((*data.inputs.x, *data.inputs.others)):
        values = column.values[data.positions]
        if column.unit.kind != "number" or (values != np.floor(values))[~np.isnan(values)].any():
            continue
        codes = _codes(values)
        # Gaps are no units, or two sexes and eight blanks would make ten.
        counts, is_used = np.bincount(codes[~np.isnan(values)]), place in predictors
        is_named = names_a_unit(column.name)
        if len(counts) < 2 or codes.max() + 1 > (data.n - 2 if is_named else data.n / 2):
            continue
        is_panel = periods is not None and bool(np.diff(np.sort(codes * periods.size + periods.codes)).all())
        has_terms = is_used and roles.x[place].is_category
        is_balanced = counts[counts == np.bincount(counts).argmax()].sum() >= _BALANCED * data.n
        is_unit = is_named or (not is_used and (column.is_category or is_balanced))
        is_panel_unit = is_panel and (not is_used or is_named or has_terms or is_balanced)
        if is_panel_unit or (is_unit and len(counts) >= FEWEST_UNITS):
            found.append(Grouping(column.name, codes, is_panel))
    return [*found, periods] if periods and periods.size >= FEWEST_UNITS else found


def _codes(values: Floats) -> Indices:
    """Each gap is a group by itself."""
    return np.unique(values, return_inverse=True, equal_nan=False)[1]
