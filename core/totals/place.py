"""Rows that add up to nothing, but that their label, place or size sets apart."""

from collections import Counter
from collections.abc import Mapping, Set

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.chance import column_means
from slopewise.core.totals.clues import (
    ANOTHER_KIND,
    FOOT_ROWS,
    ROWS_TO_COMPARE,
    Clues,
    NotData,
    noun_of,
    set_apart,
)
from slopewise.core.totals.digits import last_digit
from slopewise.core.totals.words import (
    SUMS_UP,
    TOTALS,
    Meaning,
    is_only_a_total,
    may_be_a_name,
    meaning_of,
    says_no_more,
    says_of_what,
)

_FAR_RANGES, _FAR_TIMES, _VERY_FAR_TIMES, _NEARER_SHARE = 3, 2, 5, 0.5
_LARGER, _RARE = 2, 0.2
_ROWS_FOR_DIGITS, _FINER = 1_000, 50
_UNCHECKABLE = ("statistic", "comparison")


def under_the_total(
    values: Floats,
    rows: Indices,
    meanings: Mapping[int, Meaning],
    found: Mapping[int, NotData],
) -> dict[int, NotData]:
    """A total closes its table. With subtotals, though, the last rows may be an unfinished group."""
    if not found or not found[total := min(found)].closes:
        return {}
    place = int(np.searchsorted(rows, total))
    below = rows[place + 1 :].tolist()
    if len(below) >= min(place, FOOT_ROWS):
        return {}
    # Two plain rows and then another total are a group.
    if "..T" in "".join("T" if at in found else "." for at in below):
        return {}
    return {
        at: NotData(
            noun_of(meanings.get(at)),
            "the table's total stands above",
            found[total].certain and (at in meanings or _is_unlike(values[at], values[:total])),
        )
        for at in below
    }


def at_the_foot(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues
) -> dict[int, NotData]:
    gaps = set_apart(rows, clues)
    gap, signed = max(gaps, default=len(values)), len(rows)
    # In a table of sections, the last section is like any other.
    has_sections = bool(clues.after_gaps - gaps)
    while signed > 1 and (rows[signed - 1] in meanings or rows[signed - 1] in clues.odd_labels):
        signed -= 1
    last_plain = rows[signed - 1]
    above, verdicts = values[: min(gap, last_plain + 1)], {}
    is_block = len(clues.odd_labels) > 1 and min(clues.odd_labels) > last_plain
    for at in rows[rows >= len(above)][:FOOT_ROWS].tolist():
        # A word or a missing label says little where rows of data follow.
        meaning, is_odd = (meanings.get(at), at in clues.odd_labels) if at > last_plain else (None, False)
        is_apart = at >= gap > last_plain or is_odd
        row, is_unlike = values[at], _is_unlike(values[at], above)
        if meaning in _UNCHECKABLE:
            is_bare = meaning == "statistic" and bool(np.isnan(row).any())
            certain = is_apart or is_bare or _is_out_of_scale(row, above, _VERY_FAR_TIMES)
            verdicts[at] = NotData(noun_of(meaning), "the label says so, and no data follows", certain)
        elif meaning and (total := _as_a_total(row, above, clues.names[at], meaning)):
            verdicts[at] = total
        elif (
            sum(
                (
                    at >= gap and (is_odd or not has_sections),
                    is_odd,
                    is_odd and is_block,
                    is_apart and bool(meaning),
                    is_unlike,
                )
            )
            > 1
        ):
            noun = noun_of(meaning) if meaning else ANOTHER_KIND
            verdicts[at] = NotData(
                noun, "the rows above look different", at >= gap and is_odd and bool(meaning)
            )
    # Above a firm called Total Access, Total may be a firm too.
    if (last := rows.item(-1)) in meanings and last not in verdicts and may_be_a_name(clues.names[last]):
        return {at: each._replace(certain=False) for at, each in verdicts.items()}
    return verdicts


def at_the_head(
    values: Floats, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues, found: Set[int]
) -> dict[int, NotData]:
    first, second = rows[:2].tolist()
    if first not in meanings:
        return {}
    meaning, row, below = meanings[first], values[first], np.delete(values, [first, *found], axis=0)
    is_apart = clues.after_gaps == {second}
    if meaning == "comparison" or (meaning == "statistic" and is_apart):
        why = "an empty row follows" if is_apart else "it stands above the data"
        return {first: NotData(noun_of(meaning), f"the label says so, and {why}", is_apart)}
    total = _as_a_total(row, below, clues.names[first], meaning)
    return {first: total} if total else {}


def weighted_mean(values: Floats, rows: Indices) -> dict[int, NotData]:
    """A last row with a mean's decimals, as under a pivot table of averages, whose weights do not show."""
    row, above = values[rows[-1]], values[rows[:-1][-_ROWS_FOR_DIGITS:]]
    is_finer = _FINER * last_digit(row) <= np.fmin.reduce(last_digit(above))
    if len(above) < ROWS_TO_COMPARE or is_finer.sum() < 2 or not _is_central(row, values[rows[:-1]]):
        return {}
    why = "it lies near the mean of the others, and has more decimals"
    return {rows.item(-1): NotData(noun_of("average"), why, False)}


def by_label_alone(names: Mapping[int, str], count: int) -> dict[int, NotData]:
    """Parts and wholes, which no arithmetic shows unless all the parts are listed."""
    why = "the label says so. Take out any others of its kind that are not named here"
    # On many rows, OECD or World is a category.
    uses = Counter(names.values())
    return {
        at: NotData(noun_of(each), why, False)
        for at, name in names.items()
        if (each := meaning_of(name)) == "part" or (each == "region" and uses[name] <= max(1, _RARE * count))
    }


def without_names(
    plain: Indices, meanings: Mapping[int, Meaning], names: Mapping[int, str], found: Set[int]
) -> dict[int, Meaning]:
    """Where a row amid the data is called Total protein, such labels are no sign at the ends either."""
    wordy = {at for at in meanings if not says_no_more(names[at])}
    are_names = any(plain[0] < at < plain[-1] and may_be_a_name(names[at]) for at in wordy - found)
    return {at: each for at, each in meanings.items() if not (are_names and at in wordy)}


def amid_the_data(
    values: Floats, plain: Indices, meanings: Mapping[int, Meaning], names: Mapping[int, str]
) -> dict[int, NotData]:
    """Such as a league average that was sorted in among the teams. `plain` are the rows of data."""
    verdicts = {
        at: _as_a_total(values[at], values[plain], names[at], meanings[at])
        for at in [at for at in meanings if says_of_what(names[at])][:FOOT_ROWS]
    }
    return {at: each for at, each in verdicts.items() if each}


def _as_a_total(row: Floats, others: Floats, label: str, meaning: Meaning) -> NotData | None:
    """A row whose label is borne out by its size, though it is no sum or mean of the rows that show."""
    noun, can_compare = noun_of(meaning), len(others) >= ROWS_TO_COMPARE
    if is_only_a_total(label):
        return NotData(noun, "the label says so", _is_central(row, others) or _is_unlike(row, others))
    # A total may have gone stale, or cover more than the table, as the world's does.
    largest, whole = np.fmax.reduce(np.abs(others), initial=0.0), np.nansum(np.abs(others), axis=0)
    if meaning in TOTALS and (row > np.minimum(_LARGER * largest, whole)).all():
        certain = can_compare and says_no_more(label) and (row >= whole).all()
        return NotData(noun, "the label says so, and no other row is nearly as large", bool(certain))
    if meaning in SUMS_UP and can_compare and _is_central(row, others):
        return NotData(noun, "the label says so, and it lies near the mean of the others", False)
    return None


def _is_central(row: Floats, others: Floats) -> bool:
    """A total of rates is a mean under weights that we cannot see, so few rows are nearer the plain one."""
    table = np.vstack([row, others])
    misses = table - column_means(others)
    distances = np.nansum(misses**2 / np.nansum(misses**2, axis=0), axis=1)[~np.isnan(table).all(axis=1)]
    return bool(np.mean(distances[1:] < distances[0]) <= _NEARER_SHARE)


def _is_unlike(row: Floats, others: Floats) -> bool:
    """Far outside the others in one column, or out of scale with them in all."""
    highest, lowest = np.fmax.reduce(others), np.fmin.reduce(others)
    is_far = (np.fmax(row - highest, lowest - row) > _FAR_RANGES * (highest - lowest)).any()
    return len(others) >= ROWS_TO_COMPARE and bool(is_far or _is_out_of_scale(row, others, _FAR_TIMES))


def _is_out_of_scale(row: Floats, others: Floats, times: int) -> bool:
    highest, lowest = np.fmax.reduce(others), np.fmin.reduce(others)
    return bool(((lowest > 0) & ((row > times * highest) | (np.abs(row) < lowest / times))).all())
