"""Months to come, which a template shows as 0."""

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.totals.clues import LEAST_ROWS, NotData

_RECENT_ROWS, _DISTINCT_SHARE = 12, 2 / 3


def zeros_to_come(outcome: Floats, rows: Indices) -> dict[int, NotData]:
    """Last rows whose outcome is 0, where those before gave no sign of reaching it."""
    rows = rows[~np.isnan(outcome[rows])]
    filled = np.flatnonzero(outcome[rows])
    if len(filled) < LEAST_ROWS:
        return {}
    zeros = rows[filled[-1] + 1 :]
    recent = np.abs(outcome[rows[: filled[-1] + 1][-_RECENT_ROWS:]])
    steps = np.diff(recent)
    # A list that is sorted, or a stock that runs down, does end in zeros.
    if (steps <= 0).all() or recent.min() * len(zeros) ** 2 <= np.median(np.abs(steps)):
        return {}
    # Among small counts or ratings, 0 is one more value.
    if len(set(recent.tolist())) <= _DISTINCT_SHARE * len(recent):
        return {}
    why = "y drops to 0 and stays there, as it does in months to come"
    # Where regions are stacked, each ends with as many.
    edges = np.flatnonzero(np.diff(outcome[rows] == 0, prepend=False, append=False)).reshape(-1, 2)
    runs = edges[np.diff(edges)[:, 0] == len(zeros)] if len(zeros) > 1 else edges[-1:]
    verdict = NotData("a blank that shows as 0", why, False, is_to_come=True)
    return {at: verdict for start, stop in runs.tolist() for at in rows[start:stop].tolist()}
