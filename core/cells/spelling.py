"""Reads a column's texts together, since one cell often cannot show which spelling it uses."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from slopewise.core.arrays import Flags, Floats, factorise
from slopewise.core.cells.dates import (
    LAST_DAY,
    DateOrder,
    DateText,
    fiscal_year,
    month_before_day_or_year,
    read_date,
    to_datetime,
)
from slopewise.core.cells.numerals import (
    DecimalMark,
    Numeral,
    divisor,
    marked_numerals,
    read_numeral,
    value_of,
)
from slopewise.core.cells.shapes import digits_of, shapes_of
from slopewise.core.errors import AmbiguityError
from slopewise.core.options import Options

_FEW_TEXTS, _SAMPLE = 10, 10_000
_YEAR_1970 = 25_569


class Spelling(NamedTuple):
    """The user's word on ambiguous text, and a hint for columns whose own text cannot tell."""

    decimal: Literal["auto", "point", "comma"] = "auto"
    dates: Literal["auto", "dmy", "mdy"] = "auto"
    likely_decimal: DecimalMark | None = None

    @classmethod
    def of(cls, options: Options) -> "Spelling":
        return cls(options.decimal, options.dates)


@dataclass(frozen=True)
class Unit:
    """How a column's numbers are shown. A percent's value is the share: 5% is 0.05."""

    kind: Literal["number", "date", "percent"] = "number"
    symbol: str = ""


class TextValues(NamedTuple):
    values: Floats
    unit: Unit


def read_texts(texts: Sequence[str], spelling: Spelling, where: Callable[[str], str]) -> TextValues:
    """The number that each text spells, or NaN. `where` names the cell that holds a text."""
    if len(texts) > _SAMPLE and len(set(sample := texts[:: len(texts) // _SAMPLE])) < len(sample) / 2:
        # Dates and categories repeat, and each is read once.
        distinct, codes = factorise(texts)
        values, unit = read_texts(distinct, spelling, where)
        return TextValues(values[codes], unit)
    if len(texts) <= _FEW_TEXTS and not any(map(read_numeral, texts)):
        # A stray "n/a" among numbers is common, and not worth the arrays below.
        meanings, has_dates = _read_others(list(dict.fromkeys(texts)), spelling, where)
        return TextValues(
            np.array([meanings[text] for text in texts]), Unit("date" if has_dates else "number")
        )
    shapes, of_text = shapes_of(texts)
    firsts = np.empty(len(shapes), np.intp)
    firsts[of_text[::-1]] = np.arange(len(texts))[::-1]
    examples = [texts[first] for first in firsts.tolist()]
    mark = _decimal_mark(examples, spelling, where)
    numerals = list(map(read_numeral, shapes))
    unit = _unit(
        {text: each for text, each in zip(examples, numerals, strict=True) if each}, mark, spelling, where
    )

    divisors = np.array(
        [divisor(shape, mark) if each else math.nan for shape, each in zip(shapes, numerals, strict=True)]
    )
    values = digits_of(texts) / divisors[of_text] if any(numerals) else np.full(len(texts), math.nan)
    unread = np.isnan(values)
    is_numeral = np.array([each is not None for each in numerals])[of_text]
    long = np.flatnonzero(unread & is_numeral).tolist()
    values[long] = [value_of(texts[at], mark) for at in long]

    others = [texts[at] for at in np.flatnonzero(~is_numeral).tolist()]
    meanings, has_dates = _read_others(list(dict.fromkeys(others)), spelling, where)
    values[~is_numeral] = list(map(meanings.__getitem__, others))
    return TextValues(values, Unit("date") if has_dates else unit)


def _unit(
    numerals: dict[str, Numeral], mark: DecimalMark, spelling: Spelling, where: Callable[[str], str]
) -> Unit:
    """What the numerals are counted in, provided that they agree on that and on the decimal mark."""
    symbols: dict[str, str] = {}
    for text, numeral in numerals.items():
        if numeral.under(mark) is None and spelling.decimal == "auto":
            raise AmbiguityError(
                f"{where(text)} has a decimal {numeral.evidence}, but other rows have a decimal {mark}. "
                "Spell the whole column one way."
            )
        if numeral.symbol:
            symbols.setdefault(numeral.symbol, text)
    if len(symbols) > 1:
        first, second, *_ = symbols
        raise AmbiguityError(
            f"{where(symbols[second])} is in {second}, but other rows are in {first}. "
            "Convert the column to one currency."
        )
    percent = any(numeral.percent for numeral in numerals.values())
    return Unit("percent" if percent else "number", next(iter(symbols), ""))


def _read_others(
    texts: list[str], spelling: Spelling, where: Callable[[str], str]
) -> tuple[dict[str, float], bool]:
    """The value of each text that is no numeral, and whether any is a date."""
    dates = {text: day for text in texts if (day := read_date(text))}
    meanings = dict.fromkeys(texts, math.nan)
    years = {text: float(year) for text in texts if (year := fiscal_year(text))}
    # 2011-12 is a month only beside other months, or alone.
    if years and dates.keys() <= years.keys() and (len(years) > 1 or not dates):
        return meanings | years, False
    _refuse_days_without_years(dates, where)
    order = _date_order(dates, spelling, where)
    meanings.update(
        (text, math.nan if (value := day.under(order)) is None else value) for text, day in dates.items()
    )
    # A time of day with no date is a plain share of a day.
    return meanings, any(meanings[text] > 5 for text in dates)


def _refuse_days_without_years(dates: dict[str, DateText], where: Callable[[str], str]) -> None:
    """In "Jan 24", 24 is a year only where that gives a run of months, and not after "Jan 17"."""
    doubtful = [(text, month) for text in dates if (month := month_before_day_or_year(text))]
    days = sorted(dates[text].dmy or 0 for text, _ in doubtful)
    if doubtful and (
        days[0] < _YEAR_1970
        or any(later - earlier >= 365 for earlier, later in pairwise(days))
        or any(month == earlier for (_, earlier), (_, month) in pairwise(doubtful))
    ):
        raise AmbiguityError(
            f"{where(doubtful[-1][0])} could be a day with no year, or a month and year. "
            "Write the years in full."
        )


def refuse_bare_percentages(values: Floats, marked: Flags, where: Callable[[int], str]) -> None:
    """Beside 5% and 10%, a bare 12 is more likely 12% than 1,200%. `marked` says which have the sign."""
    if len(bare := np.flatnonzero((np.abs(values) > 1) & ~marked)):
        value = values[bare[0]]
        raise AmbiguityError(
            f"{where(int(bare[0]))} could mean {value:g}% or {100 * value:,g}%, since other rows have a % "
            "sign. Write every row with the sign, or every row without it."
        )


def refuse_half_converted(days: Floats, texts: Sequence[str], where: Callable[[str], str]) -> None:
    """Excel opens another region's dates by swapping day and month where it can, and leaves the rest as text.

    `days` are the cells of a column that were numbers or dates already, and `texts` the others.
    """
    days = days[(days > 0) & (days <= LAST_DAY)]
    if len(days) < 3:
        return
    dates = {text: day for text in set(texts) if (day := read_date(text))}
    if len(dates) < 3 or not all(day.evidence for day in dates.values()):
        return
    moments = list(map(to_datetime, np.unique(days).tolist()))
    if all(each.day <= 12 for each in moments) and any(each.day != each.month for each in moments):
        raise AmbiguityError(
            f"{where(min(dates, key=texts.index))} is text, while no real date in the column has a day "
            "past 12. Excel has probably swapped their days and months. Import the column again as text."
        )


def _decimal_mark(texts: Sequence[str], spelling: Spelling, where: Callable[[str], str]) -> DecimalMark:
    if spelling.decimal != "auto":
        return spelling.decimal
    doubtful = None
    for text, numeral in marked_numerals(texts):
        if numeral.evidence:
            return numeral.evidence
        doubtful = doubtful or (text, numeral)
    if doubtful is None:
        return "point"
    text, numeral = doubtful
    if mark := spelling.likely_decimal or numeral.customary_mark:
        return mark
    raise AmbiguityError(
        f"{where(text)} could mean {numeral.point:g} or {numeral.comma:g}. "
        "Add the option decimal=point for the first, or decimal=comma for the second."
    )


def _date_order(dates: dict[str, DateText], spelling: Spelling, where: Callable[[str], str]) -> DateOrder:
    if spelling.dates != "auto":
        return spelling.dates
    proofs = {day.evidence: text for text, day in reversed(dates.items()) if day.evidence}
    if len(proofs) > 1:
        raise AmbiguityError(
            f"{where(proofs['dmy'])} has the day first, but {where(proofs['mdy'])} has the month first. "
            "Spell the whole column one way."
        )
    if proofs:
        return next(iter(proofs))
    for text, (dmy, mdy) in dates.items():
        if dmy and mdy and dmy != mdy:
            first, second = (f"{(moment := to_datetime(day)).day} {moment:%B}" for day in (dmy, mdy))
            raise AmbiguityError(
                f"{where(text)} could be {first} or {second}. "
                "Add the option dates=dmy for the first, or dates=mdy for the second."
            )
    return "dmy"
