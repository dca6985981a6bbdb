"""Rows that sum up the whole table: a block at its foot, or a total that was sorted in among the rest."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.totals.chance import Candidates, column_counts, column_means
from slopewise.core.totals.clues import FOOT_ROWS
from slopewise.core.totals.signs import CERTAIN, DOUBTFUL, Hypothesis, Match
from slopewise.core.totals.sums import Sums

_STATISTICS: dict[str, Callable[[Floats], Any]] = {
    "min": lambda rows: np.fmin.reduce(rows),
    "max": lambda rows: np.fmax.reduce(rows),
    "median": lambda rows: [
        np.median(known) if len(known := each[~np.isnan(each)]) else np.nan for each in rows.T
    ],
    "count": column_counts,
    "sd": lambda rows: np.sqrt(_squares(rows) / (column_counts(rows) - 1)),
    "variance": lambda rows: _squares(rows) / (column_counts(rows) - 1),
    "sum of squares": lambda rows: np.nansum(rows**2, axis=0),
    "squared deviations": lambda rows: _squares(rows),
}
_UNSIGNED_ROWS, _UNBEATABLE = 6, 1e15
# The prior odds of each statistic where no label names it, and of a row in the block that is none of them.
_UNNAMED, _UNMATCHED = 0.05, 0.03
_ENOUGH_ROWS, _TOO_FEW = 5, 0.4


def at_foot(table: Sums) -> Hypothesis:
    """The likeliest place for the data to stop, with the rows below that follow from it."""
    count = signed = len(table.values)
    while signed - 1 in table.signs.rows:
        signed -= 1
    first = max(2, count // 3, signed - _UNSIGNED_ROWS, count - FOOT_ROWS)
    foot = table.chance.of(np.arange(first, count))
    best = Hypothesis(0.0, {}, set(), ())
    for stop in reversed(range(first, count)):
        hypothesis = _block(table, stop, Candidates(*(each[stop - first :] for each in foot)))
        best = hypothesis if hypothesis.odds > best.odds else best
        if best.odds > _UNBEATABLE:
            break
    return best


def _block(table: Sums, stop: int, rows: Candidates) -> Hypothesis:
    signs = table.signs
    matches = table.match(np.arange(stop, len(table.values)), rows, *table.between(0, stop))
    # An empty row is a sign only above the whole block.
    signed = {at for at in matches if at in signs.rows and (at == stop or at in signs.labelled)}
    # Other statistics are looked for only beside a sign, a sum or a mean.
    if (
        any(at in signed or match.odds > DOUBTFUL for at, match in matches.items())
        and min(matches.values()).odds < _UNBEATABLE
    ):
        for name, statistic in _STATISTICS.items():
            each_odds = rows.odds(statistic(table.values[:stop])).prod(axis=1).tolist()
            for at, odds in zip(matches, each_odds, strict=True):
                matches[at] = max(
                    matches[at], Match(odds * (1 if signs.meanings.get(at) == name else _UNNAMED))
                )
    found = {at: match for at, match in matches.items() if match.odds > 1}
    unmatched = set(range(stop, len(table.values))) - found.keys()
    odds = math.prod(match.odds for match in found.values()) * _UNMATCHED ** len(unmatched - table.signs.rows)
    strays = [
        at
        for at in unmatched
        if (at in signed and at in signs.labelled) or min(found, default=at) < at < max(found, default=at)
    ]
    # Two or three rows add up to the next far more often than many do.
    hypothesis = table.signs.weigh(odds * _TOO_FEW ** max(0, _ENOUGH_ROWS - stop), found, strays)
    # To stand under a row that is beyond doubt is a sign too.
    under = list(found)[1:] if found and found[min(found)].odds > CERTAIN else []
    return hypothesis._replace(signed={*hypothesis.signed, *under})


def sorted_in(table: Sums) -> Hypothesis:
    """Such a total is the largest in some column, and could have been in any row."""
    count, at = len(table.values), np.unique(np.fmax(0, np.abs(table.values)).argmax(axis=0))
    rows = table.chance.of(at, table.values[(at + 1) % count])
    odds = rows.odds(table.between(0, count)[0] - np.nan_to_num(rows.values)).prod(axis=1)
    best, match = at.item(odds.argmax()), Match(odds.max())
    return table.signs.weigh(match.odds / count, {best: match})


def _squares(rows: Floats) -> Floats:
    return np.asarray(np.nansum((rows - column_means(rows)) ** 2, axis=0))
