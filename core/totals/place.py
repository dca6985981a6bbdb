"""Rows that add up to nothing, but whose label, place or size sets them apart."""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import FOOT_ROWS, LEAST_ROWS, Clues, NotData, noun_of
from slopewise.core.totals.words import Meaning, is_only_a_total

_FAR_RANGES = 3
_UNCHECKABLE = ("statistic", "comparison")


def under_the_total(
    rows: Indices, meanings: Mapping[int, Meaning], found: Mapping[int, NotData]
) -> dict[int, NotData]:
    """A total closes its table. With subtotals, though, the last rows may be an unfinished group."""
    if not found or not found[min(found)].closes:
        return {}
    place = int(np.searchsorted(rows, min(found)))
    below = rows[place + 1 :].tolist()
    if len(below) >= min(place, FOOT_ROWS):
        return {}
    if any(at in found and before not in found and before not in meanings for before, at in pairwise(below)):
        return {}
    why, is_closed = "the table's total stands above", found[min(found)].certain
    return {at: NotData(noun_of(meanings.get(at)), why, is_closed and at in meanings) for at in below}


def at_the_foot(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> dict[int, NotData]:
    """Last rows with two signs: a word, no label, an empty row above, or numbers unlike any above."""
    gap, signed = max(clues.after_gaps, default=len(values)), len(rows)
    while signed > 1 and (rows[signed - 1] in meanings or rows[signed - 1] in clues.odd_labels):
        signed -= 1
    last_plain = rows[signed - 1]
    above = values[: min(gap, last_plain + 1)]
    highest, lowest = np.fmax.reduce(above), np.fmin.reduce(above)
    verdicts = {}
    for at in rows[rows >= len(above)][:FOOT_ROWS].tolist():
        row, meaning = values[at], meanings.get(at) if at > last_plain else None
        is_far = (np.fmax(row - highest, lowest - row) > _FAR_RANGES * (highest - lowest)).any()
        # Formulas that were filled down past the data give zeros.
        is_unlike = (is_far and len(above) > LEAST_ROWS + 1) or (
            not values[at:].any() and above.any(axis=1).all()
        )
        is_apart, is_odd = at >= gap > last_plain, at > last_plain and at in clues.odd_labels
        is_block = is_odd and len(clues.odd_labels) > 1 and min(clues.odd_labels) > last_plain
        if meaning in _UNCHECKABLE:
            is_bare = meaning == "statistic" and bool(np.isnan(row).any())
            why = "the label says so, and no data follows"
            verdicts[at] = NotData(noun_of(meaning), why, is_apart or is_bare)
        elif is_only_a_total(clues.names.get(at, "")):
            verdicts[at] = NotData(noun_of("total"), "the label says so", False)
        elif sum((at >= gap, bool(meaning) and is_apart, is_odd, is_block, is_unlike)) > 1:
            verdicts[at] = NotData(noun_of(meaning), "the rows above look different", False)
    return verdicts


def at_the_head(rows: Indices, meanings: Mapping[int, Meaning], clues: Clues) -> dict[int, NotData]:
    first, second = rows[:2].tolist()
    if meanings.get(first) not in _UNCHECKABLE or clues.after_gaps != {second}:
        return {}
    return {first: NotData(noun_of(meanings[first]), "the label says so, and an empty row follows", True)}
