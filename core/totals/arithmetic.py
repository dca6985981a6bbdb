"""Taking out the likeliest rows that sum up others, and looking again, until chance explains the rest."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import Chance
from slopewise.core.totals.clues import FOOT_ROWS, LEAST_ROWS, Clues, NotData, noun_of, surest
from slopewise.core.totals.signs import CERTAIN, DOUBTFUL, Reading, Signs
from slopewise.core.totals.subtotals import after_groups
from slopewise.core.totals.sums import Sums
from slopewise.core.totals.whole import at_foot, sorted_in
from slopewise.core.totals.words import Meaning

_NO_SIGN, _OWN_ODDS = 6.0, 40.0
_LARGER = 1.25
_FOLLOW = "the numbers follow from the other rows"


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
        reading, order, closes = max(_readings(values, left, meanings, clues), key=lambda each: each[0].odds)
        odds = reading.odds / (1 if reading.signed or len(reading.matches) > 1 else _NO_SIGN)
        if odds < DOUBTFUL:
            break
        is_certain = odds >= CERTAIN
        for place, match in reading.matches.items():
            noun = noun_of(meanings.get(order.item(place)) or ("average" if match.is_mean else "total"))
            # The rows bear each other out, but each must have a sign or odds of its own.
            certain = is_certain and (place in reading.signed or match.odds >= _OWN_ODDS)
            found[order.item(place)] = NotData(noun, _FOLLOW, certain, closes)
        for at in order[list(reading.strays)].tolist():
            certain = is_certain and at in clues.odd_labels
            passed_over[at] = NotData(noun_of(meanings.get(at)), "the totals near it pass it over", certain)
    return surest(found, worked, passed_over)


def _readings(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> Iterator[tuple[Reading, Indices, bool]]:
    """Each way to read the table, the order of its rows, and whether they sum up only those above."""
    down, up = (Sums(values[order], Signs(order, meanings, clues)) for order in (rows, rows[::-1]))
    yield sorted_in(down), rows, False
    for search in (at_foot, after_groups):
        yield search(down), rows, True
        yield search(up), rows[::-1], False


def _from_totals(values: Floats, rows: Indices, found: Mapping[int, NotData]) -> dict[int, NotData]:
    """A row just under a total that repeats it, or is its sum with or difference from the one before."""
    totals = {at for at, each in found.items() if each.certain and each.noun != noun_of("average")}
    chance, worked = Chance(values[rows], np.arange(len(rows))), {}
    before = last = np.full(values.shape[1], np.nan)
    for above, at in pairwise([-1, *rows.tolist()]):
        if above in totals and at not in found:
            row, rounding = values[at], chance.rounding(values[at], 2)
            misses = np.abs(row - np.array([last, before + last, before - last, last - before]))
            odds = np.prod(np.abs(row) / np.fmax(rounding, chance.step)) / CERTAIN
            if (misses <= rounding).all(axis=1).any() and odds >= 1:
                worked[at] = NotData(
                    noun_of(None), "the numbers follow from the totals above", odds >= _OWN_ODDS
                )
                totals.add(at)
        if at in totals:
            before, last = last, values[at]
    return worked


def first_row_passed_over(values: Floats, rows: Indices, found: Mapping[int, NotData]) -> dict[int, NotData]:
    """Marks out of 100, or a header of years, over rows whose total or mean leaves that row out."""
    data = np.setdiff1d(rows, list(found), assume_unique=True)
    if len(data) <= LEAST_ROWS or data[-1] == rows[-1]:
        return {}
    foot = Chance(values, data).of(rows[rows > data[-1]][:FOOT_ROWS])
    with_it, without = (
        max(foot.odds(target).prod(axis=1).max() for target in (sums, sums / (~np.isnan(part)).sum(axis=0)))
        for part in (values[data], values[data[1:]])
        for sums in [np.nansum(part, axis=0)]
    )
    verdict = NotData(noun_of(None), "the table's own total or mean leaves it out", False)
    return {data.item(0): verdict} if without > DOUBTFUL * max(with_it, _NO_SIGN) else {}


def small_sums(values: Floats, rows: Indices, clues: Clues) -> dict[int, NotData]:
    """However likely among small numbers, a first or last row that is the sum of the rest gets a question."""
    sums, signed = np.nansum(values[rows], axis=0), {*clues.names, *clues.odd_labels}
    return {
        at: NotData(noun_of("total"), "it is the sum of the other rows", False)
        for at in rows[[0, -1]].tolist()
        if len(rows) > LEAST_ROWS + 1
        and np.allclose(2 * values[at], sums, rtol=1e-6)
        and (np.count_nonzero(sums) > 1 or at in signed)
    }


def hidden_subtotals(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], found: Mapping[int, NotData]
) -> dict[int, NotData]:
    """Where the other rows add up to two or three times a total, those left must add up to it once."""
    totals = [at for at, each in found.items() if each.noun == noun_of("total")]
    at = max((*totals, *rows[[0, -1]].tolist()), key=lambda each: np.nansum(np.abs(values[each])))
    is_multiple = np.isin(np.round(np.nansum(values, axis=0) / values[at], 3), (3, 4))
    left = np.nansum(np.delete(values, [at, *found], axis=0), axis=0) / values[at]
    is_largest = values[at] > _LARGER * np.fmax.reduce(np.delete(values, at, axis=0))
    if (
        np.count_nonzero(is_multiple & (np.abs(left - 1) > 1e-3))
        + (at in totals or meanings.get(at) == "total")
        + is_largest[is_multiple].any()
        < 3
    ):
        return {}
    why = "the rows add up to more than it, so some are subtotals that cannot be told apart. Hide those first"
    return {at: NotData(noun_of("total"), why, False)}
