"""Months to come, which a template shows as 0."""

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import LEAST_ROWS, NotData

_RECENT_ROWS, _DISTINCT_SHARE, _WEEKEND = 12, 2 / 3, 2


def zeros_to_come(values: Floats, rows: Indices) -> dict[int, NotData]:
    """Last rows whose outcome, the first column, is 0, where those before gave no sign of reaching it."""
    rows = rows[~np.isnan(values[rows, 0])]
    outcome = values[rows, 0]
    if np.count_nonzero(outcome) < LEAST_ROWS or outcome[-1]:
        return {}
    # Where regions are stacked, each ends with as many.
    edges = np.flatnonzero(np.diff(outcome == 0, prepend=False, append=False)).reshape(-1, 2)
    length = len(rows) - edges[-1, 0]
    runs = edges[np.diff(edges)[:, 0] == length] if length > 1 else edges[-1:]
    zeros = np.concatenate([np.arange(start, stop) for start, stop in runs])
    # Such a run is a precedent if it is a weekend, or if only y is 0, as it is out of season.
    are_alike = length > _WEEKEND and values.shape[1] > 1 and not values[rows[zeros]].any()
    recent = np.abs(np.delete(outcome, zeros if are_alike else zeros[-length:])[-_RECENT_ROWS:])
    steps = np.diff(recent)
    # A list that is sorted, or a stock that runs down, does end in zeros.
    if (steps <= 0).all() or recent.min() * length**2 <= np.median(np.abs(steps)):
        return {}
    # Among small counts or ratings, 0 is one more value.
    if len(set(recent.tolist())) <= _DISTINCT_SHARE * len(recent):
        return {}
    why = "y drops to 0 and stays there, as it does in months to come"
    return dict.fromkeys(
        rows[zeros].tolist(), NotData("a blank that shows as 0", why, False, is_to_come=True)
    )
