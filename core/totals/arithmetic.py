"""Taking out the likeliest rows that sum up others, and looking again, until chance explains the rest."""

from collections.abc import Iterator, Mapping
from itertools import takewhile

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import Chance
from slopewise.core.totals.clues import FOOT_ROWS, LEAST_ROWS, Clues, NotData, noun_of, surest
from slopewise.core.totals.signs import CERTAIN, DOUBTFUL, Hypothesis, Signs
from slopewise.core.totals.subtotals import after_groups
from slopewise.core.totals.sums import Sums
from slopewise.core.totals.whole import at_foot, sorted_in
from slopewise.core.totals.words import Meaning

# What one row with no sign needs beyond the usual odds, and what each row of several needs by itself.
_NO_SIGN, _OWN_ODDS = 6.0, 40.0


def by_arithmetic(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> dict[int, NotData]:
    found, passed_over = dict(clues.known), dict[int, NotData]()
    while True:
        worked = _from_totals(values, rows, found) if found else {}
        found |= {at: each for at, each in worked.items() if each.certain}
        left = np.setdiff1d(rows, list(found), assume_unique=True) if found else rows
        if len(left) <= LEAST_ROWS:
            break
        hypothesis, order, closes = max(
            _hypotheses(values, left, meanings, clues), key=lambda each: each[0].odds
        )
        odds = hypothesis.odds / (1 if hypothesis.signed or len(hypothesis.matches) > 1 else _NO_SIGN)
        if odds < DOUBTFUL:
            break
        is_certain = odds >= CERTAIN
        for place, match in hypothesis.matches.items():
            noun = noun_of(meanings.get(order.item(place)) or ("average" if match.is_mean else "total"))
            # The rows bear each other out, but each must have a sign or odds of its own.
            certain = is_certain and (place in hypothesis.signed or match.odds >= _OWN_ODDS)
            found[order.item(place)] = NotData(
                noun, "the numbers follow from the other rows", certain, closes
            )
        for at in order[list(hypothesis.strays)].tolist():
            certain = is_certain and at in clues.odd_labels
            passed_over[at] = NotData(noun_of(meanings.get(at)), "the totals near it pass it over", certain)
    return surest(found, worked, passed_over)


def _hypotheses(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> Iterator[tuple[Hypothesis, Indices, bool]]:
    """Each way to read the table, the order of its rows, and whether they sum up only those above."""
    # Column by column, numpy adds up long tables several times faster.
    left = values.T.take(rows, axis=1).T
    down, up = Sums(left, Signs(rows, meanings, clues)), Sums(left[::-1], Signs(rows[::-1], meanings, clues))
    yield sorted_in(down), rows, False
    for search in (at_foot, after_groups):
        yield search(down), rows, True
        yield search(up), rows[::-1], False


def _from_totals(values: Floats, rows: Indices, found: Mapping[int, NotData]) -> dict[int, NotData]:
    """A row just under a total that repeats it, or is its sum with or difference from the one before."""
    totals = [at for at, each in found.items() if each.certain and each.noun != noun_of("average")]
    chance, worked = Chance(values, rows), {}
    last = np.full(values.shape[1], np.nan)
    for place in np.flatnonzero(np.isin(rows, totals)).tolist():
        before, last = last, values[rows[place]]
        for at in takewhile(lambda at: at not in found, rows[place + 1 : place + FOOT_ROWS].tolist()):
            row, rounding = values[at], chance.rounding(values[at], 2)
            misses = np.abs(row - np.array([last, before + last, before - last, last - before]))
            odds = np.prod(np.abs(row) / np.fmax(rounding, chance.step)) / CERTAIN
            if odds < 1 or not (misses <= rounding).all(axis=1).any():
                break
            worked[at] = NotData(noun_of(None), "the numbers follow from the totals above", odds >= _OWN_ODDS)
            before, last = last, row
    return worked
