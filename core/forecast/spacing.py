"""Finds how dates are spaced, numbers their periods, and carries them on into the future."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column, Unit, cell_text, to_datetime
from slopewise.core.cells.dates import LAST_DAY
from slopewise.core.errors import InputError
from slopewise.core.forecast.months import day_of_month, day_rules, month_of, weekday_of
from slopewise.core.words import show

DAYS_A_YEAR = 365.25
# A formula sees a date as a bare number. These are the day numbers of 1927 to 2201.
_SURELY_DATES = (10_000, 110_000)
# Excel counts a 29 February 1900 that never was, so earlier day numbers are not the calendar's.
_FIRST_TRUE_DAY = 61
_ALMOST_MIDNIGHT = 1e-6
_MINUTES_A_DAY = 1_440
_YEARS = (1800, 2200)
_YEAR_CODES = ((190_001, 220_053), (19_000_101, 22_001_231))
# Holidays move a weekly or monthly figure off its usual day now and then.
_USUAL_SHARE = 0.75
_WANDER_DAYS = 10
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MINUTE_STEPS = {1: "every minute", 60: "hourly"}
_DAY_STEPS = {1: "daily", 7: "weekly"}
_MONTH_STEPS = {1: "monthly", 3: "quarterly", 6: "half-yearly", 12: "yearly"}


class Spacing(NamedTuple):
    name: str
    """Completes "The data is ..."."""
    periods: Indices
    """Each row's period. Neighbouring periods differ by 1."""
    date_of: Callable[[Indices], Floats]
    per_year: float = 0.0
    """0 for period numbers, which do not say."""
    per_week: int = 0
    """How many periods a week has, where they are days or parts of days."""
    per_day: int = 1
    is_calendar: bool = True
    name_of: Callable[[float], str] | None = None
    """Where the periods have names, such as "Jan" or "Week 7", the name of each number."""
    noun: str = ""
    """Otherwise, what stands before a bare number in a sentence."""
    year_of: Callable[[int], str] | None = None
    """Where a column of years stands beside such names or numbers, each period's year."""

    @property
    def year_back(self) -> int:
        """The periods since the same one last year, on the same day of the week."""
        week = self.per_week or 1
        return int(self.per_year / week + 0.25) * week

    def quarter(self, date: float) -> str:
        """Such as "Q1", for quarterly dates that open or close a calendar quarter. Otherwise empty."""
        if not (self.is_calendar and self.per_year == 4):
            return ""
        moment = to_datetime(date)
        is_edge = moment.month % 3 == 1 if moment.day < 15 else moment.month % 3 == 0
        return f"Q{(moment.month + 2) // 3}" * is_edge

    def spell_period(self, period: int) -> str:
        text = self.spell(float(self.date_of(np.array([period]))[0]))
        return f"{text}{' ' if self.name_of else ' of '}{self.year_of(period)}" if self.year_of else text

    def spell(self, date: float) -> str:
        if self.name_of:
            return self.name_of(date)
        if self.is_calendar and self.per_day > 1:
            return f"{_spell(date // 1, is_date=True)} {to_datetime(date):%H:%M}"
        if self.is_calendar and self.per_year in (1, 2, 4, 12):
            return f"{to_datetime(date):{self.quarter(date) or '%b'} %Y}"
        return f"{self.noun} {_spell(date, self.is_calendar)}".strip()


def find_spacing(dates: Column, rows: Indices) -> Spacing:
    """`dates` must be in rising order, and `rows` are their source rows."""
    values = dates.values
    low, high = values[0], values[-1]
    may_be_dates = low >= _FIRST_TRUE_DAY and high <= LAST_DAY
    is_dates = may_be_dates and (
        dates.unit.kind == "date" or _SURELY_DATES[0] <= low <= high <= _SURELY_DATES[1]
    )
    if is_dates:
        minutes = np.round(values * _MINUTES_A_DAY).astype(np.intp)
        # With one row a day, its time does not matter, nor does rounding just short of midnight.
        values = np.floor(values + _ALMOST_MIDNIGHT)
        if np.median(np.diff(values)) < 1 and (spacing := _through_the_day(dates.name, minutes, rows)):
            return spacing
    else:
        _refuse_year_codes(dates, rows)
    _refuse_repeats(dates.name, values, rows, is_dates)
    spacings = _calendars(values.astype(np.intp)) if is_dates else _numberings(values, may_be_dates)
    with np.errstate(over="ignore", invalid="ignore"):
        for spacing in spacings:
            if is_regular(spacing.periods):
                return spacing
        raise _irregular(dates.name, values, rows, is_dates)


def _spell(value: float, is_date: bool) -> str:
    return show(value, Unit("date")) if is_date else cell_text(float(value))


def _refuse_year_codes(dates: Column, rows: Indices) -> None:
    if any(low <= dates.values[0] and dates.values[-1] <= high for low, high in _YEAR_CODES):
        raise InputError(
            f"Row {rows[0]} of {dates.name} is {dates.values[0]:.15g}, which looks like a year joined to a "
            "month, week or day. Turn such codes into real dates with DATE, or number the periods 1, 2, 3."
        )


def _refuse_repeats(name: str, values: Floats, rows: Indices, is_dates: bool) -> None:
    repeats = np.flatnonzero(values[1:] == values[:-1])
    if len(repeats):
        at = int(repeats[0])
        raise InputError(
            f"Rows {rows[at]} and {rows[at + 1]} of {name} are both {_spell(values[at], is_dates)}. "
            "A forecast needs one row for each period: add such rows together, or take one series at a time."
        )


def is_regular(periods: Indices) -> bool:
    """One row to a period, with gaps as the exception."""
    steps = np.diff(periods)
    return bool(steps.min() == 1 and 2 * np.sum(steps == 1) >= len(steps) and steps.sum() < 2 * len(periods))


def _irregular(name: str, values: Floats, rows: Indices, is_dates: bool) -> InputError:
    steps = np.diff(values)
    usual = np.sort(steps)[(len(steps) - 1) // 2]
    is_hole = 2 * steps.max() > steps.sum()
    at = int(np.argmax(steps if is_hole else np.abs(np.maximum(np.round(steps / usual), 1) * usual - steps)))
    if not is_hole and steps[at] == usual:
        at = int(np.argmax(steps))
    first, second = (f"{_spell(values[i], is_dates)} (row {rows[i]})" for i in (at, at + 1))
    return InputError(
        f"{name} is not evenly spaced, or most periods are missing: {first} is followed by {second}. "
        "Mend a wrong date, or total the rows by week or month."
    )


def _numberings(values: Floats, may_be_dates: bool) -> Iterator[Spacing]:
    start = float(values[0])
    counts = (values - start) / np.diff(values).min()
    if counts[-1] < 2 * len(values) and np.abs(counts - np.round(counts)).max() < 1e-3:
        periods = np.round(counts).astype(np.intp)
        step = (float(values[-1]) - start) / int(periods[-1])
        is_years = step >= 1 and _YEARS[0] <= start and values[-1] <= _YEARS[1]
        name = "yearly" if is_years and step == 1 else f"numbered in steps of {step:.6g}"
        noun = "" if is_years else "period"
        yield Spacing(
            name, periods, lambda at: start + step * at, is_years / step, is_calendar=False, noun=noun
        )
    if may_be_dates and np.diff(values).min() >= 28 and (values == np.floor(values)).all():
        yield from _monthly(values.astype(np.intp), exactly=True)


def _calendars(days: Indices) -> Iterator[Spacing]:
    """Every way to read the dates, the most exact first."""
    yield from _monthly(days, exactly=True)
    step = int(np.gcd.reduce(np.diff(days)))
    if step > 1:
        yield _every_few_days(days, step, int(days[0]))
    yield from _monthly(days, exactly=False)
    offsets = np.bincount(days % 7)
    if offsets.max() >= _USUAL_SHARE * len(days):
        yield _every_few_days(days, 7, int(offsets.argmax()))
    yield _daily(days)


def _monthly(days: Indices, *, exactly: bool) -> Iterator[Spacing]:
    """Months that are dated by one day of the month or, unless `exactly`, by any rule or by none."""
    months = month_of(days)
    if np.diff(months).min() == 0:
        return
    rules = list(day_rules(days))[: 2 if exactly else None]
    shares = [np.mean(rule(months) == days) for rule in rules]
    if exactly and max(shares) < 1:
        return
    if max(shares) < _USUAL_SHARE and np.ptp(day_of_month(days)) > _WANDER_DAYS:
        return
    rule = rules[int(np.argmax(shares)) if max(shares) >= _USUAL_SHARE else 1]
    start, step = int(months[0]), int(np.gcd.reduce(np.diff(months)))
    name = _MONTH_STEPS.get(step, f"every {step} months")
    yield Spacing(
        name, (months - start) // step, lambda at: rule(start + step * at).astype(np.float64), 12 / step
    )


def _every_few_days(days: Indices, step: int, anchor: int) -> Spacing:
    name = _DAY_STEPS.get(step, f"every {step} days" if step % 7 else f"every {step // 7} weeks")
    periods = (days - anchor + step // 2) // step
    return Spacing(name, periods, lambda at: (anchor + step * at).astype(np.float64), DAYS_A_YEAR / step)


def _through_the_day(name: str, minutes: Indices, rows: Indices) -> Spacing | None:
    """Hours or other even parts of a day. A time that came round twice and never has a row is closed."""
    distinct = np.unique(minutes)
    step = int(np.gcd.reduce(np.diff(distinct)))
    if not step or _MINUTES_A_DAY % step:
        return None
    _refuse_repeats(name, minutes / _MINUTES_A_DAY, rows, is_dates=True)
    days, times = np.divmod(minutes, _MINUTES_A_DAY)
    every_time = np.arange(times[0] % step, _MINUTES_A_DAY, step)
    chances = (minutes[-1] - every_time) // _MINUTES_A_DAY - (minutes[0] - 1 - every_time) // _MINUTES_A_DAY
    open_times = every_time[np.isin(every_time, times) | (chances < 2)]
    count, daily = len(open_times), _daily(days)
    periods = daily.periods * count + np.searchsorted(open_times, times)
    if not is_regular(periods):
        return None

    def date_of(at: Indices) -> Floats:
        dates: Floats = daily.date_of(at // count) + open_times[at % count] / _MINUTES_A_DAY
        return dates

    kind = _MINUTE_STEPS.get(step, f"every {step} minutes" if step % 60 else f"every {step // 60} hours")
    kind += f", {count} times a day" * (count < len(every_time)) + daily.name.removeprefix("daily")
    return Spacing(kind, periods, date_of, daily.per_year * count, daily.per_week * count, count)


def _daily(days: Indices) -> Spacing:
    """A day of the week is closed if it never has a row, though it came round twice or is at the weekend."""
    chances = np.bincount(weekday_of(np.arange(days[0], days[-1] + 1)), minlength=7)
    is_open = np.bincount(weekday_of(days), minlength=7) > 0
    if not is_open[5:].any() and chances[5:].all():
        chances[5:] = 2
    is_open |= chances < 2
    open_days = np.flatnonzero(is_open)
    count = len(open_days)
    periods = (days - 2) // 7 * count + np.searchsorted(open_days, weekday_of(days))
    name = "daily"
    if open_days.tolist() == [0, 1, 2, 3, 4]:
        name += ", on weekdays only"
    elif count < 7:
        name += ", without " + ", ".join(f"{WEEKDAYS[day]}s" for day in np.flatnonzero(~is_open))

    def date_of(at: Indices) -> Floats:
        return (at // count * 7 + open_days[at % count] + 2).astype(np.float64)

    return Spacing(name, periods, date_of, DAYS_A_YEAR * count / 7, count)
