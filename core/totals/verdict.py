"""Weighing the signs against each row.

A label alone is not enough, since a company may be called Total. Nor is any sum, since 3 is 1 plus 2. A row
is left out on two independent signs, or on arithmetic that chance cannot explain.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from slopewise.core.cells import Column
from slopewise.core.totals.arithmetic import by_arithmetic
from slopewise.core.totals.clues import LEAST_ROWS, Clues, NotData, noun_of, set_apart, surest
from slopewise.core.totals.forecasts import rows_on_the_line
from slopewise.core.totals.leftovers import first_row_passed_over, hidden_subtotals, small_sums
from slopewise.core.totals.place import at_the_foot, at_the_head, under_the_total
from slopewise.core.totals.screen import may_hold_totals
from slopewise.core.totals.signs import CALLED_TOTAL, CERTAIN, DOUBTFUL
from slopewise.core.totals.words import Meaning, meaning_of

# A few columns tell as much as many, and a line through many predictors is costly.
_MOST_COLUMNS, _MOST_ON_A_LINE = 8, 20
_LARGEST = 1e100
_NO_CLUES = Clues()


def names_in(columns: Sequence[Column]) -> dict[int, str]:
    """The categories, and the words among numbers, that may name a total."""
    names: dict[int, str] = {}
    for column in columns:
        names.update((at, str(text)) for at, text in column.faults.items() if meaning_of(str(text)))
        for code, level in enumerate(column.levels):
            if meaning_of(level):
                names.update(dict.fromkeys(np.flatnonzero(column.values == code).tolist(), level))
    return names


def screen_for_totals(outcome: Column, predictors: Sequence[Column]) -> dict[int, NotData]:
    """`find_totals` for bare columns, in microseconds where the numbers give no cause to look."""
    if outcome.levels or _holds_only_bits(outcome):
        return {}
    columns = [outcome, *predictors[: _MOST_COLUMNS - 1]]
    values, names = [column.values for column in columns], {}
    for column in columns:
        if column.levels or len(column.gaps):
            names = names_in(columns)
            values = [each.values[~np.isnan(each.values)] for each in columns if not each.levels]
            break
    if names or (values and min(map(len, values)) > LEAST_ROWS and may_hold_totals(values)):
        return find_totals(outcome, predictors, Clues(names))
    return {}


def _holds_only_bits(column: Column) -> bool:
    """A yes or a no is no total, though sums of a few neighbours match it everywhere."""
    values = column.values
    if not len(values) or values.item(0) not in (0, 1):
        return False
    return int(np.count_nonzero((values == 0) | (values == 1))) + len(column.gaps) == len(values)


def find_totals(
    outcome: Column, predictors: Sequence[Column], clues: Clues = _NO_CLUES
) -> dict[int, NotData]:
    """The rows that are not data, or may not be, by position."""
    numbers = [column for column in (outcome, *predictors) if not column.levels]
    amounts = [column.values for column in numbers[:_MOST_COLUMNS] if column.unit.kind != "date"]
    amounts = [values for values in amounts if not (np.abs(values) > _LARGEST).any()]
    if not amounts:
        return dict(clues.known)
    values = np.array(amounts).T
    rows = np.flatnonzero(~np.isnan(values).all(axis=1))
    if len(rows) < LEAST_ROWS:
        return dict(clues.known)
    with np.errstate(all="ignore"):
        # Totals and averages may come once for each group. Any other word that comes twice is a category.
        uses = Counter(clues.names.values())
        words = {name: meaning for name in uses if (meaning := meaning_of(name))}
        words = {
            name: each for name, each in words.items() if each in ("total", "average") or uses[name] == 1
        }
        meanings = {at: words[name] for at, name in clues.names.items() if name in words}
        near_foot = clues._replace(after_gaps=set_apart(rows, clues))
        found = by_arithmetic(values, rows, meanings, near_foot) or small_sums(values, rows)
        # At the ends, only a label that comes once is a sign.
        rare = {at: each for at, each in meanings.items() if uses[clues.names[at]] == 1}
        if head := at_the_head(values, rows, rare, clues, {at for at, each in found.items() if each.certain}):
            # Such a row may have hidden a total that leaves it out.
            with_head = near_foot._replace(known=surest(head, clues.known))
            found = surest(by_arithmetic(values, rows, meanings, with_head), found)
        below = under_the_total(values, rows, rare, found)
        found = surest(found, below, at_the_foot(values, rows, rare, near_foot))
        if len(numbers) == len(predictors) + 1 <= _MOST_ON_A_LINE and amounts[0] is outcome.values:
            found = surest(_forecasts(outcome, predictors, found, rare), found)
        found |= first_row_passed_over(values, rows, found)
        found |= hidden_subtotals(values, rows, meanings, found)
    return dict(sorted(found.items()))


def _forecasts(
    outcome: Column,
    predictors: Sequence[Column],
    found: Mapping[int, NotData],
    meanings: Mapping[int, Meaning],
) -> dict[int, NotData]:
    table = np.array([column.values for column in (outcome, *predictors)]).T
    usable = ~np.isnan(table).any(axis=1)
    usable[[at for at, each in found.items() if each.noun != noun_of("comparison")]] = False
    rows = np.flatnonzero(usable)
    if len(rows) <= LEAST_ROWS:
        return {}
    count, odds = rows_on_the_line(table[rows, 1:], table[rows, 0])
    odds *= CALLED_TOTAL if meanings.get(int(rows[-1])) == "comparison" else 1
    verdict = NotData("a forecast", "y lies exactly on the line of the other rows", odds >= CERTAIN)
    return dict.fromkeys(rows[-count:].tolist(), verdict) if odds >= DOUBTFUL else {}
