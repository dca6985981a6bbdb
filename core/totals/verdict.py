"""Weighing the signs against each row.

A label alone is not enough, since a company may be called Total. Nor is any sum, since 3 is 1 plus 2. A row
is left out on two independent signs, or on arithmetic that chance cannot explain.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column
from slopewise.core.totals.arithmetic import by_arithmetic
from slopewise.core.totals.clues import (
    LEAST_ROWS,
    MOST_COLUMNS,
    NO_CLUES,
    Clues,
    NotData,
    runs_back_in_time,
    set_apart,
    surest,
)
from slopewise.core.totals.forecasts import forecasts
from slopewise.core.totals.leftovers import first_row_passed_over, hidden_subtotals
from slopewise.core.totals.place import (
    amid_the_data,
    at_the_foot,
    at_the_head,
    by_label_alone,
    under_the_total,
    weighted_mean,
    without_names,
)
from slopewise.core.totals.placeholders import zeros_to_come
from slopewise.core.totals.rates import ends_of_groups
from slopewise.core.totals.size import giants, like_a_sum, of_another_scale
from slopewise.core.totals.words import meaning_of

# A line through many predictors is costly.
_MOST_ON_A_LINE = 20
_LARGEST = 1e100


def find_totals(
    outcome: Column, predictors: Sequence[Column], clues: Clues = NO_CLUES, weights: Column | None = None
) -> dict[int, NotData]:
    """The rows that are not data, or may not be, by position."""
    numbers = [each for each in (outcome, weights, *predictors) if each and not each.levels]
    amounts = [column.values for column in numbers[:MOST_COLUMNS] if column.unit.kind != "date"]
    amounts = [values for values in amounts if not (np.abs(values) > _LARGEST).any()]
    if not amounts or len(outcome.values) - len(outcome.gaps) < LEAST_ROWS:
        return dict(clues.known)
    values = np.array(amounts).T
    rows = np.flatnonzero(~np.isnan(values).all(axis=1))
    if len(rows) < LEAST_ROWS:
        return dict(clues.known)
    has_outcome = amounts[0] is outcome.values
    line = [outcome, *predictors] if has_outcome and len(predictors) < _MOST_ON_A_LINE else []
    clues = clues._replace(is_newest_first=clues.is_newest_first or any(map(runs_back_in_time, predictors)))
    with np.errstate(all="ignore"):
        found = _weigh(values, rows, clues, line)
        if has_outcome:
            left = np.setdiff1d(rows, list(found), assume_unique=True)
            found |= zeros_to_come(values, left[::-1] if clues.is_newest_first else left)
    return dict(sorted(surest(found, by_label_alone(clues.names, len(rows))).items()))


def _weigh(values: Floats, rows: Indices, clues: Clues, line: Sequence[Column]) -> dict[int, NotData]:
    """`line` is the outcome and its predictors, if forecasts could lie on it."""
    uses = Counter(clues.names.values())
    meanings = {at: each for at, name in clues.names.items() if (each := meaning_of(name))}
    near_foot = clues._replace(after_gaps=set_apart(rows, clues))
    found = by_arithmetic(values, rows, meanings, near_foot) or like_a_sum(values, rows, clues.in_series)

    # With no arithmetic to bear it out, only a label that comes once is a sign.
    rare = {at: each for at, each in meanings.items() if uses[clues.names[at]] == 1}
    if meanings and len(plain := np.delete(rows, np.isin(rows, [*meanings, *found]))):
        rare = without_names(plain, rare, clues.names, found.keys())
        of_groups = ends_of_groups(values, rows, meanings, clues.names, found.keys())
        found = surest(found, of_groups, amid_the_data(values, plain, rare, clues.names))
    if head := at_the_head(values, rows, rare, clues, found.keys()):
        # Such a row may have hidden a total that leaves it out.
        with_head = near_foot._replace(known=surest(head, clues.known))
        found = surest(by_arithmetic(values, rows, meanings, with_head), found)
    below = under_the_total(values, rows, rare, found)
    foot = at_the_foot(values, rows, rare, clues)
    tiny = of_another_scale(values, rows) | of_another_scale(values, rows[::-1])
    found = surest(found, below, foot, weighted_mean(values, rows), tiny)
    if line:
        found = surest(forecasts(np.array([column.values for column in line]).T, found, clues), found)
    found = surest(found, giants(values, rows, found.keys()))
    found |= first_row_passed_over(values, rows, found)
    return found | hidden_subtotals(values, rows, meanings, found)
