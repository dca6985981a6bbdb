"""Taking out the likeliest rows that sum up others, and looking again, until chance explains the rest."""

import math
from collections.abc import Iterator, Mapping
from itertools import takewhile

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import Chance
from slopewise.core.totals.clues import FOOT_ROWS, LEAST_ROWS, Clues, NotData, noun_of, surest
from slopewise.core.totals.descriptives import SPREADS
from slopewise.core.totals.signs import (
    CERTAIN,
    CERTAIN_ALONE,
    DOUBTFUL,
    DOUBTFUL_ALONE,
    SIGN,
    Hypothesis,
    Signs,
)
from slopewise.core.totals.subtotals import after_groups
from slopewise.core.totals.sums import Sums
from slopewise.core.totals.whole import at_foot, recap, sorted_in, stale
from slopewise.core.totals.words import Meaning, meaning_of

# What each row of several needs by itself.
_OWN_ODDS = 40.0
_ADDED = (noun_of("total"), noun_of(None))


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
        is_alone = not hypothesis.signed and len(hypothesis.matches) <= 1
        if not hypothesis.signed and clues.in_series >= set(order[list(hypothesis.matches)].tolist()):
            hypothesis = hypothesis._replace(odds=hypothesis.odds / SIGN ** len(hypothesis.matches))
        if hypothesis.odds < (DOUBTFUL_ALONE if is_alone else DOUBTFUL):
            break
        is_certain = bool(_is_certain(hypothesis))
        for place, match in hypothesis.matches.items():
            noun = noun_of(meanings.get(order.item(place)) or match.meaning)
            # The rows bear each other out, but each must have a sign or odds of its own.
            certain = is_certain and (place in hypothesis.signed or match.odds >= _OWN_ODDS)
            found[order.item(place)] = NotData(
                noun, "the numbers follow from the other rows", certain, closes
            )
        for at in order[list(hypothesis.strays)].tolist():
            certain = is_certain and (
                at in clues.odd_labels or meaning_of(clues.names.get(at, "")) in SPREADS
            )
            passed_over[at] = NotData(
                noun_of(meanings.get(at)), "the totals or statistics near it pass it over", certain
            )
    return surest(found, worked, passed_over)


def _is_certain(hypothesis: Hypothesis) -> bool:
    each_odds = [match.odds for match in hypothesis.matches.values()]
    if hypothesis.signed:
        # Labels alone are one sign, however many rows have them.
        least = CERTAIN_ALONE if hypothesis.is_weak else CERTAIN
        return hypothesis.odds >= least and (len(each_odds) == 1 or math.prod(each_odds) >= DOUBTFUL)
    return hypothesis.odds >= (CERTAIN if sum(each >= _OWN_ODDS for each in each_odds) > 1 else CERTAIN_ALONE)


def _hypotheses(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> Iterator[tuple[Hypothesis, Indices, bool]]:
    """Each way to read the table, the order of its rows, and whether they sum up only those above."""
    # Column by column, numpy adds up long tables several times faster.
    left = values.T.take(rows, axis=1).T
    down, up = Sums(left, Signs(rows, meanings, clues)), Sums(left[::-1], Signs(rows[::-1], meanings, clues))
    for each in sorted_in(down):
        yield each, rows, False
    for search in (at_foot, stale, recap, after_groups):
        yield search(down), rows, True
        yield search(up), rows[::-1], False


def _from_totals(values: Floats, rows: Indices, found: Mapping[int, NotData]) -> dict[int, NotData]:
    """A row just under a total that repeats it, or is its sum with or difference from the one before."""
    # A subtotal that heads its group is repeated by an only member. Under thousands, some row will match.
    totals = sorted(at for at, each in found.items() if each.certain and each.closes and each.noun in _ADDED)
    chance, worked = Chance(values, rows), {}
    last = np.full(values.shape[1], np.nan)
    for place in np.flatnonzero(np.isin(rows, totals[-FOOT_ROWS:])).tolist():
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
