"""Dates as Excel's day numbers, and the common ways to spell them."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from slopewise.core.cells.numerals import plain_script

DateOrder: TypeAlias = Literal["dmy", "mdy"]

EPOCH = datetime(1899, 12, 30)
DAYS_1900_TO_1904 = 1462
LAST_DAY = 2_958_465
_DAY = timedelta(days=1)
# Excel reads a two-digit year below this as 20xx.
_CENTURY_PIVOT = 30

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "januar februar mars april mai juni juli august september oktober november desember",
)
MONTHS = {
    spelling: number
    for language in _MONTH_NAMES
    for number, name in enumerate(language.split(), start=1)
    for spelling in (name, name[:3], name[:4])
    if spelling != "jui"
} | {"mrz": 3, "mrt": 3}

_CLOCK = (
    r"(?P<hour>\d{1,2}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:\.\d+)?))?\s*(?P<half>[ap]m)?"
    r"\s*(?:z|utc|[-+]\d\d:?\d\d)?"
)
_WITH_CLOCK = re.compile(rf"(?:(?P<day>.*?\d)(?:t|,?\s+))?{_CLOCK}")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+")
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY_OF_MONTH = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?"
_NAME = r"(?P<name>[a-zäçéû]{3,10})\.?"
_EITHER_ORDER = re.compile(rf"(?P<first>\d{{1,2}})(?P<mark>[-/.])(?P<second>\d{{1,2}})(?P=mark){_YEAR}")
_DAY_OR_YEAR = re.compile(rf"{_NAME}[- ](?:[0-2]\d|3[01])")
_FISCAL_YEAR = re.compile(r"(\d{4})[-/](\d\d)")
# These words are also months in Italian or Portuguese.
_NUMBERED_THING = re.compile(r"(?:set|gen|out) ?\d+")
_ONE_ORDER = [
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d{1,2})(?P=mark)(?P<day>\d{1,2})",
        r"(?P<year>\d{4})[-/m](?P<month>\d{1,2})",
        r"(?P<month>\d{1,2})[-/](?P<year>\d{4})",
        rf"{_DAY_OF_MONTH}(?:[-/ ]| de | of )?{_NAME}(?:[-/]|,? | de )?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY_OF_MONTH}(?:[-/]|, ?| ){_YEAR}",
        rf"{_NAME}(?:[-/]|,? ?'?){_YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY_OF_MONTH})?",
        r"(?P<year>\d{4})[年년] ?(?P<month>\d{1,2})[月월](?: ?(?P<day>\d{1,2})[日일])?",
        r"(?P<year>\d{4})[- ]?q(?P<quarter>[1-4])",
        rf"q(?P<quarter>[1-4])[-/ ]{_YEAR}",
    )
]


class DateText(NamedTuple):
    """A text's day number with the day first and with the month first; None where that is no date."""

    dmy: float | None
    mdy: float | None

    def under(self, order: DateOrder) -> float | None:
        return self.dmy if order == "dmy" else self.mdy

    @property
    def evidence(self) -> DateOrder | None:
        """The order that this text alone proves."""
        if self.mdy is None:
            return "dmy"
        return "mdy" if self.dmy is None else None


def day_number(moment: date | time | timedelta) -> float:
    """Excel's number for a date, a time of day or a duration, in the 1900 system."""
    if isinstance(moment, timedelta):
        return moment / _DAY
    if isinstance(moment, time):
        moment = datetime.combine(EPOCH, moment)
    if isinstance(moment, datetime):
        return (moment.replace(tzinfo=None) - EPOCH) / _DAY
    return float(moment.toordinal() - EPOCH.toordinal())


def to_datetime(day: float) -> datetime:
    """The moment that a day number stands for, to the second."""
    return EPOCH + timedelta(seconds=round(day * 86_400))


def read_date(text: str) -> DateText | None:
    """Read one cell's text as a date with an optional time, or a time alone; None if it is neither."""
    text = _WEEKDAY.sub("", " ".join(plain_script(text).lower().removeprefix("'").split()))
    fraction = 0.0
    if ":" in text:
        clock = _WITH_CLOCK.fullmatch(text)
        if clock is None:
            return None
        fraction = _day_fraction(clock)
        if clock["day"] is None:
            return DateText(fraction, fraction)
        text = clock["day"]
    dmy, mdy = (None if day is None else day + fraction for day in _read_day(text))
    return None if dmy is None and mdy is None else DateText(dmy, mdy)


def month_before_day_or_year(text: str) -> str:
    """The month of a text such as "Jan 24", whose number may be a day or a year; otherwise empty."""
    match = _DAY_OR_YEAR.fullmatch(text.strip().lower())
    return match["name"] if match else ""


def fiscal_year(text: str) -> int | None:
    """The year in which one such as 2009-10 starts."""
    match = _FISCAL_YEAR.fullmatch(text.strip())
    return int(match[1]) if match and (int(match[1]) + 1) % 100 == int(match[2]) else None


def _day_fraction(clock: re.Match[str]) -> float:
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] == "pm" else 0)
    return (hour * 3600 + int(clock["minute"]) * 60 + float(clock["second"] or 0)) / 86_400


@lru_cache(maxsize=1024)
def _read_day(text: str) -> DateText:
    if match := _EITHER_ORDER.fullmatch(text):
        first, second = int(match["first"]), int(match["second"])
        return DateText(_day(match["year"], second, first), _day(match["year"], first, second))
    if _NUMBERED_THING.fullmatch(text):
        return DateText(None, None)
    for pattern in _ONE_ORDER:
        if match := pattern.fullmatch(text):
            part = match.groupdict()
            if "quarter" in part:
                month = 3 * int(part["quarter"]) - 2
            else:
                month = MONTHS.get(part["name"], 0) if "name" in part else int(part["month"])
            day = _day(part["year"], month, int(part.get("day") or 1))
            return DateText(day, day)
    return DateText(None, None)


def _day(year_text: str, month: int, day: int) -> float | None:
    year = int(year_text)
    if len(year_text) == 2:
        year += 2000 if year < _CENTURY_PIVOT else 1900
    try:
        return day_number(date(year, month, day))
    except ValueError:
        return None
