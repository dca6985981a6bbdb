"""First or last rows that are in doubt for their size alone."""

from collections.abc import Set
from itertools import product

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import LEAST_ROWS, ROWS_TO_COMPARE, NotData, noun_of

TINY = 50
"""How many times smaller than all the others a row must be."""
_ALONE, _LAST_FEW = 4, 3
_MOST_GIANTS, _GIANT, _GIANTS_APART, _LEAST_PARTS = 4, 3, 1.75, 8
_NEAR_THE_SUM, _ANY_LARGER = (0.95, 1.05), (0.9, np.inf)
# A whole of which only some parts are listed.
_FAR_LARGER = 2.5


def like_a_sum(values: Floats, rows: Indices, in_series: Set[int]) -> dict[int, NotData]:
    """A first or last row that is the sum of the rest, however likely, or that stands alone as a sum does."""
    table, found = values[rows], {}
    for place in (0, -1) if len(rows) > LEAST_ROWS + 1 else ():
        row, rest = table[place], np.delete(table, place, axis=0)
        # A capital city or a key account often starts a list, and ends one that is sorted upwards.
        rises = np.diff(rest, axis=0)
        is_sorted = ((rises >= 0).all(axis=0) & (np.ptp(rises, axis=0) > 0)).any()
        least, most = _ANY_LARGER if place and not is_sorted else _NEAR_THE_SUM
        sums, times = np.nansum(rest, axis=0), np.abs(row) / np.nansum(np.abs(rest), axis=0)
        second, largest = np.partition(np.fmax(0, np.abs(rest)), -2, axis=0)[-2:]
        # In a series of dilutions, the next largest stands as far apart.
        is_alone = np.abs(row) / largest > np.maximum(_ALONE, 2 * largest / second)
        is_whole = not place and len(rest) >= _LEAST_PARTS and (times > _FAR_LARGER).all()
        if np.allclose(row, sums, rtol=1e-6, atol=0) and np.count_nonzero(sums) > 1:
            found[rows.item(place)] = "it is the sum of the other rows"
        elif is_alone.all() and (((times > least) & (times < most)).all() or is_whole):
            found[rows.item(place)] = "it is as large as all the other rows together"
    return {at: NotData(noun_of("total"), why, False) for at, why in found.items() if at not in in_series}


def giants(values: Floats, rows: Indices, found: Set[int]) -> dict[int, NotData]:
    """First or last rows that each outweigh half of the rest, as the UK and England do over the regions."""
    orders = [order for order in (rows, rows[::-1]) if order[0] not in found]
    for order, count in product(orders, range(min(_MOST_GIANTS, len(rows) - _LEAST_PARTS), 1, -1)):
        block, rest = values[order[:count]], values[order[count:]]
        least = np.maximum(np.nansum(np.abs(rest), axis=0) / 2, _GIANT * np.fmax.reduce(np.abs(rest)))
        # In a long tail or a series of dilutions, the giants too are far apart.
        if (block > least).all() and (block.max(axis=0) < _GIANTS_APART * block.min(axis=0)).all():
            verdict = NotData(noun_of("total"), "each is more than half of the other rows together", False)
            return dict.fromkeys(order[:count].tolist(), verdict)
    return {}


def of_another_scale(values: Floats, rows: Indices) -> dict[int, NotData]:
    """A tiny row near the end, such as growth rates under amounts, and any rows beyond it."""
    for place in range(max(ROWS_TO_COMPARE, len(rows) - _LAST_FEW), len(rows)):
        row, above = np.abs(values[rows[place]]), values[rows[:place]]
        highest, lowest = np.fmax.reduce(above), np.fmin.reduce(above)
        # A long tail, or a series of dilutions, already spans several scales.
        if row.all() and (row * np.fmax(TINY, highest / lowest) < lowest).all():
            why = "the other rows are on another scale"
            return dict.fromkeys(rows[place:].tolist(), NotData(noun_of(None), why, False))
    return {}
