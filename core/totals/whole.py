"""Rows that sum up the whole table: a block at its foot, or one that was sorted in among the rest."""

import math
from collections.abc import Iterator

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import FOOT_ROWS
from slopewise.core.totals.descriptives import ORDER_STATISTICS, SPREADS, above_each
from slopewise.core.totals.signs import (
    CERTAIN_ALONE,
    DOUBTFUL,
    NO_HYPOTHESIS,
    Hypothesis,
    Match,
    Signs,
)
from slopewise.core.totals.sums import MEAN, NEAR_SUM, Sums
from slopewise.core.totals.words import Meaning

_UNSIGNED_ROWS = 12
_KINDS: tuple[Meaning, ...] = ("total", "average", "statistic")
# The prior odds of each statistic where no label names it, and of a row in the block that is none of them.
_UNNAMED, _UNMATCHED, _PARTIAL = 0.05, 0.03, 0.3
# Those of a block with no sign, sum or mean, of a recap, of one that misses a row, and of a stale total.
_NO_LEAD, _RECAP, _PASSES_OVER, _STALE = 0.01, 0.01, 0.1, 0.01
# Enough to be a sign, and too little to leave a row out.
_RECAP_ROW = DOUBTFUL
_ENOUGH_ROWS, _TOO_FEW, _TIES = 5, 0.4, 30


def at_foot(table: Sums) -> Hypothesis:
    """The likeliest place for the data to stop, with the rows below that follow from it."""
    count = signed = len(table.values)
    while signed - 1 in table.signs.rows:
        signed -= 1
    foot = np.arange(max(2, count // 3, signed - _UNSIGNED_ROWS, count - FOOT_ROWS), count)
    odds = _odds_by_stop(table, foot)
    best, partial = NO_HYPOTHESIS, set(foot[np.isnan(table.values[foot]).any(axis=1)].tolist())
    for place in np.flatnonzero(np.triu(odds.max(axis=-1) > 1).any(axis=1))[::-1].tolist():
        block = _block(table.signs, partial, dict(enumerate(odds[place, place:].tolist(), foot.item(place))))
        best = block if block.odds > best.odds else best
    return best


def _odds_by_stop(table: Sums, foot: Indices) -> Floats:
    """By the row where the data stops and a row below: as a total, a mean and another statistic."""
    rows = table.chance.of(foot)
    odds = list(table.odds(foot, rows, *table.between(0, foot[:, None])))
    meanings = [table.signs.meanings.get(at) for at in foot.tolist()]
    priors = [[_prior(name, meaning) for meaning in meanings] for name in (*SPREADS, *ORDER_STATISTICS)]
    others = rows.odds(above_each(table.values, len(foot))[:, :, None]).prod(axis=-1)
    # Data often repeats a value, which is all that it takes to match an order statistic.
    others[:, len(SPREADS) :] = np.minimum(others[:, len(SPREADS) :], _TIES * len(table.values))
    return np.dstack([*odds, (others * priors).max(axis=1)])


def _prior(name: Meaning, meaning: Meaning | None) -> float:
    return 1 if meaning == name else _UNNAMED


def _block(signs: Signs, partial: set[int], block: dict[int, list[float]]) -> Hypothesis:
    """`partial` are the rows that lack a number, as workings often do."""
    stop = min(block)
    found = {at: max(map(Match, odds, _KINDS)) for at, odds in block.items() if max(odds) > 1}
    unmatched = block.keys() - found.keys()
    odds = math.prod(match.odds for match in found.values())
    # Among ratings, a true median is no surprise, and yet it is no misfit.
    misfits = [at for at in unmatched if at not in signs.rows or signs.may_be_a_name(at)]
    odds *= math.prod(max(_PARTIAL if at in partial else _UNMATCHED, *block[at]) for at in misfits)
    # Two or three rows add up to the next far more often than many do.
    odds *= _TOO_FEW ** max(0, _ENOUGH_ROWS - stop)
    if stop not in signs.rows:
        if all(max(total, mean) < DOUBTFUL for total, mean, _ in block.values()):
            odds *= _NO_LEAD
        if stop in unmatched:
            odds *= _UNMATCHED
    hypothesis = signs.weigh(odds, found, sorted(unmatched))
    # To stand under a row that is beyond doubt is a sign too.
    under = list(found)[1:] if found[min(found)].odds > CERTAIN_ALONE else []
    return hypothesis._replace(signed={*hypothesis.signed, *under})


def sorted_in(table: Sums) -> Iterator[Hypothesis]:
    """A total is the largest in some column, and a mean the most central. Either could be in any row."""
    count, (sums, counts) = len(table.values), table.between(0, len(table.values))
    central = int(np.nansum(np.abs(table.values - sums / counts) / table.chance.step, axis=1).argmin())
    at = np.append(np.fmax(0, np.abs(table.values)).argmax(axis=0), central)
    rows = table.chance.of(at, table.values[(at + 1) % count])
    totals = rows.odds(sums - np.nan_to_num(rows.values)).prod(axis=1)
    yield table.signs.weigh(totals.max() / count, {at.item(totals.argmax()): Match(totals.max())})
    is_named = table.signs.meanings.get(central) == "average" and not table.signs.may_be_a_name(central)
    mean = Match(rows.odds(sums / counts)[-1].prod() * (1 if is_named else MEAN), "average")
    yield table.signs.weigh(mean.odds / count, {central: mean})


def stale(table: Sums) -> Hypothesis:
    """A last row that adds up only the first rows, as a SUM does when rows are put in above it."""
    last = len(table.values) - 1
    first = max(_ENOUGH_ROWS, 2 * last // 3)
    if first >= last or table.signs.meanings.get(last) == "comparison":
        return NO_HYPOTHESIS
    row, sums = table.chance.of(np.array([last])), table.between(0, slice(first, last))[0]
    stop = first + int(np.nansum(np.abs(sums - row.values) / table.chance.step, axis=1).argmin())
    match = Match(row.odds(sums[stop - first]).prod())
    return table.signs.weigh(_STALE * match.odds / (last - first), {last: match}, range(stop, last))


def recap(table: Sums) -> Hypothesis:
    """Last rows that add up to the same as the others, as totals by region do."""
    count = len(table.values)
    whole, first = table.between(0, count)[0], count - count // 3
    # Deviations add up to nothing in any group.
    if first >= count - 1 or (np.abs(whole) <= 2 * np.fmax.reduce(np.abs(table.values))).any():
        return NO_HYPOTHESIS
    misses = whole - 2 * table.between(0, slice(first, count - 1))[0]
    # At the far end, a row may be in no region, as Puerto Rico is.
    misses = np.array([misses, misses + np.nan_to_num(table.values[0])])
    skips, place = np.unravel_index(np.abs(misses / whole).sum(axis=-1).argmin(), misses.shape[:2])
    stop = first + int(place)
    row = table.chance.of(np.array([stop]))
    odds = _RECAP * _PASSES_OVER**skips * row.odds(row.values - misses[skips, place], NEAR_SUM).prod()
    block = dict.fromkeys(range(stop, count), Match(_RECAP_ROW))
    # Two groups of data may be shares of one whole, so only a sign above the block makes it certain.
    return Hypothesis(odds, block, block.keys() if stop in table.signs.rows else set(), ())
