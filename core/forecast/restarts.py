"""Periods named with no year, such as months 11, 12, 1, 2: the row order and any years place them."""

import calendar
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, Indices
from slopewise.core.cells import Column, fold, quote
from slopewise.core.cells.dates import MONTHS
from slopewise.core.errors import AmbiguityError, InputError
from slopewise.core.forecast.spacing import DAYS_A_YEAR, WEEKDAYS, Spacing, is_regular
from slopewise.core.forecast.years import find_years, year_namer

_WORD_AND_NUMBER = re.compile(r"(\D+)(\d{1,4})")
_MEND = "Use dates with their year, such as 1 Jan 2025, or number the periods 1, 2, 3."


class Count(NamedTuple):
    """Numbers that run from `first` and then start again."""

    name: str
    noun: str
    length: int
    per_year: float
    per_week: int = 0
    per_day: int = 1
    first: int = 1


_QUARTERS = Count("quarterly", "quarter", 4, 4)
_MONTHS = Count("monthly", "month", 12, 12)
_WEEKS = Count("weekly", "week", 52, DAYS_A_YEAR / 7)
_DAYS = Count("daily", "day", 365, DAYS_A_YEAR, 7)
_HOURS = Count("hourly", "hour", 24, 24 * DAYS_A_YEAR, 24 * 7, 24)
_BY_HIGHEST_NUMBER = {
    4: _QUARTERS,
    7: _DAYS._replace(length=7),
    12: _MONTHS,
    13: Count("in 13 periods a year", "period", 13, 13),
    23: _HOURS._replace(first=0),
    24: _HOURS,
    52: _WEEKS,
    53: _WEEKS,
    365: _DAYS,
    366: _DAYS,
}


class Labels(NamedTuple):
    numbers: Floats
    """One for each row. NaN where it names no period."""
    cycle: Count | None = None
    """Known where the names tell it."""
    name_of: Callable[[float], str] | None = None


def read_labels(dates: Column, wanted: Indices) -> Labels:
    """Month names, weekday names and texts such as "Week 7" as numbers. Each `wanted` row must have one."""
    if not dates.is_category:
        return Labels(dates.values)
    codes = np.nan_to_num(dates.values, nan=-1).astype(np.intp)
    odd_ones = []
    for read in (_month_names, _weekday_names, _numbered_words):
        labels = read(dates.levels, dates.levels[codes[wanted[0]]])
        numbers = np.append(labels.numbers, np.nan)[codes]
        if not (unread := np.isnan(numbers[wanted])).any():
            return labels._replace(numbers=numbers)
        odd_ones.append(wanted[unread.argmax()])
    text = quote(dates.levels[codes[max(odd_ones)]])
    raise InputError(f"{dates.name} holds text that is not a date, such as {text}. {_MEND}")


def _month_names(texts: Sequence[str], example: str) -> Labels:
    numbers = [MONTHS.get(fold(text), np.nan) for text in texts]
    return _named(numbers, texts, _MONTHS, calendar.month_name[1:], example)


def _weekday_names(texts: Sequence[str], example: str) -> Labels:
    def number(word: str) -> float:
        found = [at for at, day in enumerate(WEEKDAYS, 1) if fold(day).startswith(word)]
        return found[0] if len(found) == 1 else np.nan

    numbers = [number(fold(text)) for text in texts]
    length = 7 if 7 in numbers else 6 if 6 in numbers else 5
    return _named(
        numbers, texts, Count("daily", "day", length, DAYS_A_YEAR * length / 7, length), WEEKDAYS, example
    )


def _named(
    numbers: list[float], texts: Sequence[str], count: Count, english: Sequence[str], example: str
) -> Labels:
    """Periods to come are spelled as the history spells them, where it does."""
    names: dict[float, str] = {
        at: name[: 3 if len(example) <= 3 else None] for at, name in enumerate(english, 1)
    }
    names.update(zip(numbers, texts, strict=True))
    return Labels(np.array(numbers, np.float64), count, names.__getitem__)


def _numbered_words(texts: Sequence[str], example: str) -> Labels:
    word = example.rstrip("0123456789")
    matches = map(_WORD_AND_NUMBER.fullmatch, texts)
    numbers = np.array([float(m[2]) if m and fold(m[1]) == fold(word) else np.nan for m in matches])
    is_quarters = fold(word) in ("q", "qtr", "quarter") and not (numbers > 4).any()
    return Labels(numbers, _QUARTERS if is_quarters else None, lambda number: f"{word}{number:.0f}")


def _years_skipped(years: Floats, restarts: Flags) -> Floats:
    """Between each row and the next. A fiscal year turns where the count does not start again."""
    turns = np.diff(years)
    is_calendar = restarts.any() and turns[restarts].all()
    return np.maximum(turns - (restarts if is_calendar else 1), 0)


def spacing_by_row_order(
    labels: Labels, name: str, rows: Indices, wanted: Indices, others: Sequence[Column]
) -> Spacing | None:
    """The periods of the `wanted` rows, or None where the numbers do not start again and can be sorted.

    The other rows matter too: a December with no value still shows where the count starts again.
    If one of the table's `others` holds years, the row order counts only within each year.
    """
    known = np.flatnonzero(~np.isnan(labels.numbers))
    numbers = labels.numbers[known]
    if (numbers % 1).any() or numbers.min() < 0 or numbers.max() > max(_BY_HIGHEST_NUMBER):
        return None
    highest = int(numbers.max())
    count = labels.cycle or _BY_HIGHEST_NUMBER.get(highest)
    # The newest row may be the first.
    if np.sum(np.diff(numbers) == -1) > np.sum(np.diff(numbers) == 1):
        known, numbers = known[::-1], numbers[::-1]
    is_of_a_year = count and count.length == int(count.per_year)
    years, texts = find_years(others if is_of_a_year else (), known, numbers)
    if years is not None:
        order = np.argsort(years, kind="stable")
        known, numbers, years = known[order], numbers[order], years[order]
    steps = np.diff(numbers)
    restarts = np.flatnonzero(steps < 0)
    # Some years have a week 53.
    steps[restarts] += np.maximum(count.length if count else highest, numbers[restarts])
    if count and years is not None:
        steps += count.length * _years_skipped(years, np.diff(numbers) < 0)
    periods = np.append(0, steps.cumsum()).astype(np.intp)
    has_repeats = len(np.unique(numbers)) < len(numbers)
    runs_on = is_regular(periods) and bool(has_repeats or periods[-1] <= np.ptp(numbers))
    if labels.cycle is None and not (runs_on and len(restarts)):
        return None
    if count is None and has_repeats:
        return None
    if count is None:
        raise AmbiguityError(
            f"{name} starts again after {numbers[restarts[0]]:g}, in row {rows[known[restarts[0] + 1]]}, "
            f"and that ends no usual count of months or weeks. {_MEND} "
            "If the rows are just out of order, sort them."
        )
    if years is not None and (over := periods - periods[np.searchsorted(years, years)] > count.length).any():
        raise AmbiguityError(
            f"{name} goes round more than once in a year, by row {rows[known[over.argmax()]]}. "
            f"A year needs one row for each {count.noun}, in order: sort the rows, total them, or take one "
            "series at a time."
        )
    if not is_regular(periods):
        at = int(np.argmax(np.abs(steps - 1) + count.length * (steps == 0)))
        raise AmbiguityError(
            f"{name} is not a full date, so its rows must be in time order, one for each period. "
            f"Row {rows[known[at + 1]]} does not follow row {rows[known[at]]}. {_MEND}"
        )
    placed = np.zeros(len(rows), np.intp)
    placed[known] = periods

    def date_of(at: Indices) -> Floats:
        """Onwards from the nearest row before, so that a week 53 is not counted twice."""
        before = np.searchsorted(periods, at, side="right") - 1
        ahead, start = at - periods[before], numbers[before]
        onward = np.minimum(start - count.first, count.length - 1) + ahead
        return np.where(ahead == 0, start, onward % count.length + count.first)

    kind = f"{count.name}, taken {'in row order' if years is None else 'year by year'}"
    return Spacing(
        kind,
        placed[wanted],
        date_of,
        count.per_year,
        count.per_week,
        count.per_day,
        False,
        labels.name_of,
        count.noun,
        None if years is None else year_namer(texts, years, numbers, periods, count.length),
    )
