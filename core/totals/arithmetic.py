"""Taking out the likeliest rows that sum up others, and looking again, until chance explains the rest."""

from collections.abc import Iterator, Mapping

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import LEAST_ROWS, Clues, NotData, noun_of
from slopewise.core.totals.signs import CERTAIN, DOUBTFUL, Reading, Signs
from slopewise.core.totals.subtotals import after_groups
from slopewise.core.totals.sums import Sums
from slopewise.core.totals.whole import at_foot, sorted_in
from slopewise.core.totals.words import Meaning

_LARGER = 1.25
_NO_SIGN, _UPWARDS, _SIGNED_LEAST = 6.0, 0.7, 0.5


def by_arithmetic(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> dict[int, NotData]:
    found: dict[int, NotData] = {}
    while len(rows) > LEAST_ROWS:
        (odds, matches, signed), closes = max(
            _readings(values, rows, meanings, clues), key=lambda each: each[0].odds
        )
        if odds < DOUBTFUL:
            break
        is_certain = odds >= CERTAIN * (1 if signed or len(matches) > 1 else _NO_SIGN)
        for at, match in matches.items():
            noun = noun_of(meanings.get(at) or ("average" if match.is_mean else "total"))
            # The rows bear each other out, but each must have some odds of its own.
            certain = is_certain and match.odds >= (_SIGNED_LEAST if at in signed else DOUBTFUL)
            found[at] = NotData(noun, "the numbers follow from the other rows", certain, closes)
        rows = np.setdiff1d(rows, list(matches), assume_unique=True)
    return found


def _readings(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> Iterator[tuple[Reading, bool]]:
    """Each way to read the table, and whether its rows sum up only those above. Most totals do."""
    for order, prior in ((rows, 1.0), (rows[::-1], _UPWARDS)):
        table = Sums(values[order], Signs(order, meanings, clues))
        for search in (at_foot, after_groups, sorted_in) if order is rows else (at_foot, after_groups):
            odds, matches, signed = search(table)
            reading = Reading(
                prior * odds,
                {order.item(at): match for at, match in matches.items()},
                set(map(order.item, signed)),
            )
            yield reading, order is rows and search is not sorted_in


def small_sums(values: Floats, rows: Indices, clues: Clues) -> dict[int, NotData]:
    """However likely among small numbers, a first or last row that is the sum of the rest gets a question."""
    sums, signed = np.nansum(values[rows], axis=0), {*clues.names, *clues.odd_labels}
    return {
        at: NotData(noun_of("total"), "it is the sum of the other rows", False)
        for at in rows[[0, -1]].tolist()
        if np.allclose(2 * values[at], sums, rtol=1e-6) and (np.count_nonzero(sums) > 1 or at in signed)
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
