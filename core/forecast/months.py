"""Month numbers, and the rules by which people date a month's figure."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, TypeAlias

import numpy as np

from slopewise.core.arrays import Indices

DayRule: TypeAlias = Callable[[Indices], Indices]
"""From month numbers to Excel's number for one day in each."""

_DAY_OF_1970 = 25_569
LONGEST_MONTH = 31


def month_of(days: Indices) -> Indices:
    """Months since January 1970."""
    return (days - _DAY_OF_1970).astype("datetime64[D]").astype("datetime64[M]").astype(np.intp)


def weekday_of(days: Indices) -> Indices:
    """0 for Monday to 6 for Sunday."""
    return (days - 2) % 7


def first_day(months: Indices) -> Indices:
    return months.astype("datetime64[M]").astype("datetime64[D]").astype(np.intp) + _DAY_OF_1970


def day_of_month(days: Indices) -> Indices:
    return days - first_day(month_of(days)) + 1


def numbered_day(day: int, months: Indices) -> Indices:
    """That day of each month, or the last day of a month that is too short."""
    return np.minimum(first_day(months) + day - 1, first_day(months + 1) - 1)


def _rolled(day: int, roll: Literal["forward", "backward"], weekdays: str, months: Indices) -> Indices:
    """That day of each month, moved on or back to one of the `weekdays`: a 0 or a 1 for each, from Monday."""
    days = (numbered_day(day, months) - _DAY_OF_1970).astype("datetime64[D]")
    return np.busday_offset(days, 0, roll, weekdays).astype(np.intp) + _DAY_OF_1970


def day_rules(days: Indices) -> Iterator[DayRule]:
    """The rules that these dates might follow, the plainest first."""
    yield partial(numbered_day, LONGEST_MONTH)
    yield partial(numbered_day, int(np.median(day_of_month(days))))
    yield partial(_rolled, 1, "forward", "1111100")
    yield partial(_rolled, LONGEST_MONTH, "backward", "1111100")
    weekday = "".join("01"[int(each == weekday_of(days)[-1])] for each in range(7))
    yield from (partial(_rolled, day, "backward", weekday) for day in (7, 14, 21, LONGEST_MONTH))
