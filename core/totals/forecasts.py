"""Last rows that lie on the line of the others: forecasts, typed in under the data."""

from collections.abc import Mapping

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.totals.clues import LEAST_ROWS, Clues, NotData, noun_of
from slopewise.core.totals.digits import last_digit
from slopewise.core.totals.signs import CALLED_TOTAL, CERTAIN, DOUBTFUL
from slopewise.core.totals.words import meaning_of

_LEAST_SPARE_ROWS = 2
_LEAST_ODDS = 5
_MOST_FORECASTS = 1_000
# Few tables end in forecasts. Where one does, the first of them needs odds of its own.
_PRIOR_ODDS, _OWN_ODDS = 0.01, 200.0


def forecasts(table: Floats, found: Mapping[int, NotData], clues: Clues) -> dict[int, NotData]:
    """The outcome is the table's first column."""
    usable = np.asarray(~np.isnan(table).any(axis=1))
    usable[[at for at, each in found.items() if each.noun != noun_of("comparison")]] = False
    rows, names = np.flatnonzero(usable)[:: -1 if clues.is_newest_first else 1], clues.names
    if len(rows) <= LEAST_ROWS:
        return {}
    odds = _odds_on_the_line(table[rows, 1:], table[rows, 0])
    on_line = rows[len(rows) - len(odds) :].tolist()
    # A word that rows off the line have too is a category.
    words = {names.get(at, "") for at in on_line} - {names[at] for at in names.keys() - on_line}
    named = {word for word in words if meaning_of(word) == "comparison"}
    is_named = np.array([names.get(at) in named for at in on_line], np.bool_)
    label = CALLED_TOTAL if is_named.any() else 1
    together = _PRIOR_ODDS * odds.prod() * label
    # The data may end with a row that is on the line by chance. It then lacks the others' label.
    own = np.where(is_named, np.inf, odds).cumprod() / label
    why = "y lies exactly on the line of the other rows"
    return {
        at: NotData("a forecast", why, bool(each >= _OWN_ODDS and together >= CERTAIN))
        for at, each in zip(on_line, own.tolist(), strict=True)
        if each >= 1 and together >= DOUBTFUL
    }


def _odds_on_the_line(x: Floats, y: Floats) -> Floats:
    """For each last row that lies on the least squares line of the rest, the odds against chance."""
    scale = np.ptp(x, axis=0)
    design = np.column_stack([np.ones(len(y)), (x - x.mean(axis=0)) / np.where(scale > 0, scale, 1)])
    if not np.isfinite(design).all():
        return y[:0]
    # Rows on the line do not move it, so the fit of all the rows finds them.
    misses = np.abs(y - design @ np.linalg.lstsq(design.T @ design, design.T @ y)[0])
    tail = y[::-1][: max(0, min(_MOST_FORECASTS, len(y) - design.shape[1] - _LEAST_SPARE_ROWS))]
    rounding = np.maximum(np.minimum.accumulate(last_digit(tail)), 1e-9 * np.abs(y).max())
    count = int(np.append(misses[::-1][: len(tail)] <= rounding, False).argmin())
    if not count or np.linalg.matrix_rank(design[:-count].T @ design[:-count]) < design.shape[1]:
        return y[:0]
    # The median, since a few typos among rows that follow a formula do not make the rest a surprise.
    odds = np.median(misses[:-count]) / rounding[:count]
    # Where y is hardly finer than its misses, any number of rows round to the line.
    odds[odds < _LEAST_ODDS] = 1
    # A row that is repeated is one coincidence.
    odds[1:][np.diff(tail[:count]) == 0] = 1
    # Typed numbers seldom gain decimals at the end.
    typed = y[:-count][-_MOST_FORECASTS:]
    is_finer = last_digit(tail[:count]) < last_digit(typed).min() / 2
    odds[np.flatnonzero(is_finer)[-1:]] *= len(typed)
    return np.asarray(odds[::-1])
