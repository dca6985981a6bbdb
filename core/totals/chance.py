"""The odds against chance: how much nearer a number is to a sum or a mean than to any ordinary guess."""

from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, Indices
from slopewise.core.totals.digits import last_digit

_MISMATCH, _MOST_IF_NEAR, _ROUNDED = 0.03, 4, 0.5
# Places by the golden ratio, which no pattern in the rows can keep step with.
_SPREAD = np.arange(32) * 0.618034 % 1
_SERIES_SHARE, _MOST_TIMES, _FAR_ABOVE = 0.5, 10, 2.5
_NEARBY, _REPEATS = np.arange(1, 9), 2
# Numbers come in tens, quarters or cents, and moving averages and monthly rates in thirds or twelfths.
_STEPS = np.outer(10.0 ** np.arange(-11, 1), 1 / np.array([1, 2, 3, 4, 5, 6, 7, 12])).ravel()
_USUAL_SHARE, _FEWEST_DIGITS = 0.75, 5e-4
# Statistics packages export 1.9 as 1.899999976, and a difference of two such numbers as 0.2000008.
_SINGLE_PRECISION, _NOISE = 2e-7, 1e-4


class Candidates(NamedTuple):
    """Some rows, with the last digit of each number and its chance as ordinary data."""

    values: Floats
    step: Floats
    chance: Floats
    oddness: Floats
    """The odds against standing so far above the column, as a sum does, or having a mean's decimals."""
    place: Floats
    """The number's own last decimal, since a sum or a mean may be shown to fewer than the column has."""
    as_rounded: Floats
    """The odds if it is the target, rounded to that place."""

    def odds(self, target: Floats, inexact: Floats | float = 0.0) -> Floats:
        """For each number. `inexact` is the prior odds of a near miss. Any miss may be a cell typed over."""
        miss = np.abs(self.values - target)
        nearness = _nearness(miss, self.step)
        near = inexact * np.minimum(_MOST_IF_NEAR, np.cbrt(self.oddness))
        odds = np.fmax(_MISMATCH, np.where(nearness < 1, near, self.oddness) * nearness / self.chance)
        odds = np.fmax(odds, self.as_rounded * (miss <= 0.5001 * self.place))
        return np.where(np.isnan(self.values), 1.0, odds)


class Chance:
    """An ordinary number is near others in its column, follows those above it, or is in proportion to one
    beside it. Its chance is that of the best of these guesses."""

    def __init__(self, values: Floats, rows: Indices) -> None:
        self._values, self._sampled = values, np.unique((_SPREAD * len(values)).astype(np.intp))
        sample, sizes = values[self._sampled], np.fmax(0, np.abs(values.T))
        self._second, self._largest = np.partition(sizes.take(rows, axis=1), -2).T[-2:]
        self._steps = np.outer(10 ** np.ceil(np.log10(sizes.max(axis=1, initial=1e-250))), _STEPS)
        is_telling = np.abs(sample) > 0
        multiples = (_is_multiple(sample, self._steps) & is_telling[..., None]).sum(axis=0)
        self._is_usual = multiples >= _USUAL_SHARE * is_telling.sum(axis=0)[:, None]
        self.step: Floats = (self._steps * self._is_usual).max(axis=1)
        """For each column, the largest step that most of its numbers are multiples of: 5 for 0, 5, 20."""
        usual = np.take_along_axis(multiples, (self._steps * self._is_usual).argmax(axis=1)[:, None], 1)[:, 0]
        self._finer = len(sample) / np.maximum(1, is_telling.sum(axis=0) - usual)
        # A match in a fine column is no news if it follows from one in a coarser column.
        rank = (self._largest / self.step).argsort().argsort()
        self._is_coarser = rank[:, None] < rank

    def rounding(self, values: Floats, counts: Floats | int) -> Floats:
        """How far a sum of rounded numbers may be from its own rounded value: three standard errors."""
        rounding = np.maximum(0.87 * self.step * np.sqrt(counts + 1), _FEWEST_DIGITS * np.abs(values))
        return np.asarray(np.minimum(rounding, np.abs(values) / 10))

    def of(self, at: Indices, habit: Floats | float = np.nan) -> Candidates:
        """`habit` is one more guess, such as the last subtotal: a pattern that repeats is one coincidence."""
        nearby = (at[:, None] - _NEARBY) % len(self._values)
        others = np.column_stack([nearby, np.tile(self._sampled, (len(at), 1))])
        rows, sample = self._values[at], self._values[others]
        step = (self._steps * (self._is_usual & _is_multiple(rows, self._steps))).max(axis=-1)
        step = np.fmax(step, _SINGLE_PRECISION * np.abs(rows))
        # The rows just below may repeat a total.
        is_other = ((others < at[:, None]) | (others > at[:, None] + _REPEATS))[..., None] & ~np.isnan(sample)
        share = is_other / np.maximum(1, is_other.sum(axis=1, keepdims=True))

        like_others = (share * _nearness(rows[:, None] - sample, step[:, None])).sum(axis=1)
        last, before = sample[:, 0], sample[:, 1]
        # After replicates, the next level is often a multiple of the last.
        is_next_level = (last == before) & (rows == last * np.minimum(np.rint(rows / last), _MOST_TIMES))
        next_level = np.where(is_next_level, rows, np.nan)
        series = np.array([last, 2 * last - before, last * last / before, next_level])
        # A series goes on to the column's own decimals.
        like_series = _SERIES_SHARE * _nearness(rows - np.rint(series / self.step) * self.step, step).max(
            axis=0
        )
        scaled = rows[:, None, :, None] * sample[:, :, None] / sample[..., None]
        nearness = _nearness(rows[:, None, None] - scaled, step[:, None, None])
        in_proportion = ((share[:, :, None] * nearness).sum(axis=1) * self._is_coarser).max(axis=1)
        chance = np.max([like_others, like_series, in_proportion, _nearness(rows - habit, step) == 1], axis=0)

        largest = np.where(np.abs(rows) == self._largest, self._second, self._largest)
        larger = np.fmax(1, np.abs(rows) / np.fmax(largest, step) / _FAR_ABOVE) ** 3
        oddness = larger * np.where(step < self.step, self._finer, 1)
        # Columns are odd together, so they share the credit.
        oddness **= 1 / np.maximum(1, (oddness > 1).sum(axis=1, keepdims=True))
        chance = np.where(chance > 0, chance, 1)

        place = last_digit(rows)
        # In a column with many round numbers, one more is no surprise.
        as_round = np.maximum(step / place, (share * (last_digit(sample) >= place[:, None])).sum(axis=1))
        as_rounded = (
            _ROUNDED * (place > step) * (np.abs(rows) >= 10 * place) * step / place / as_round / chance
        )
        return Candidates(rows, step, chance, oddness, place, as_rounded)


def column_counts(rows: Floats) -> Indices:
    return np.asarray(np.sum(~np.isnan(rows), axis=0))


def column_means(rows: Floats) -> Floats:
    """Unlike `np.nanmean`, it does not warn of an empty column."""
    return np.asarray(np.nansum(rows, axis=0) / column_counts(rows))


def _nearness(miss: Floats, step: Floats) -> Floats:
    """The chance of a number under a guess that misses it by so much, with no scale but its last digit."""
    return np.asarray(np.fmax(0, 1 / (1 + 4 * np.maximum(0, np.abs(miss) / step - 0.5001))))


def _is_multiple(values: Floats, steps: Floats) -> Flags:
    times = np.abs(values[..., None] / steps)
    return np.asarray(np.abs(times - np.rint(times)) <= _SINGLE_PRECISION * times + _NOISE * (times > 0.5))
