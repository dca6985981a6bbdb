"""A column of years that stands beside months, weeks or quarters, and is part of their date."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column, fold
from slopewise.core.words.numbers import YEARS

_HEADER = re.compile(r"(?:fiscal|financial|calendar)?[ _]?(?:year|yr|fy)")
_TEXT = re.compile(r"(?:fy|year|yr)\W*(\d{1,4})(?:[-/]\d+)?")


def read_years(column: Column) -> Floats | None:
    """Each row's year, where a blank is the year above. None if the column holds something else."""
    years = column.values
    if column.is_category:
        matches = [_TEXT.fullmatch(fold(text)) for text in column.levels]
        numbers = np.array([*(float(match[1]) if match else np.nan for match in matches), np.nan])
        years = numbers[np.nan_to_num(years, nan=-1).astype(np.intp)]
        if 2 * np.sum(~np.isnan(years)) < np.sum(~np.isnan(column.values)):
            return None
    distinct = np.unique(years[~np.isnan(years)])
    # Most years in the span are there, which tells them from a budget of about 2,000.
    if not len(distinct) or (distinct % 1).any() or np.ptp(distinct) > 2 * len(distinct):
        return None
    is_named = column.is_category or _HEADER.fullmatch(fold(column.name))
    if not (is_named or (len(distinct) > 1 and np.isin(distinct, YEARS).all())):
        return None
    return years[np.maximum.accumulate(np.where(np.isnan(years), 0, np.arange(len(years))))]


def find_years(
    others: Sequence[Column], known: Indices, numbers: Floats
) -> tuple[Floats | None, Sequence[str]]:
    """The years of the `known` rows, whose periods have these `numbers`, and any texts for them."""
    for column in others:
        if (years := read_years(column)) is not None and not np.isnan(years := years[known]).any():
            # Where a blank hides a new year, as in the rows of a plan, only the row order can tell.
            has_repeats = len(np.unique([years, numbers], axis=1).T) < len(known)
            return None if has_repeats and np.isnan(column.values[known]).any() else years, column.levels
    return None, ()


def year_namer(
    texts: Sequence[str], years: Floats, numbers: Floats, periods: Indices, length: int
) -> Callable[[int], str] | None:
    """From any period to its year. None until the history shows where a year starts, fiscal or not."""
    firsts = numbers[1:][(np.diff(years) > 0) & (np.diff(periods) % length == 1)]

    def year_of(period: int) -> str:
        before = np.searchsorted(periods, period, side="right") - 1
        into_year = min(numbers[before] - firsts[0] + length * (numbers[before] < firsts[0]), length - 1)
        return _name(int(years[before] + (into_year + period - periods[before]) // length), texts)

    return year_of if len(firsts) else None


def _name(year: int, texts: Sequence[str]) -> str:
    """As the column would write it, such as 2026, FY26 or FY25/26."""
    if not texts:
        return str(year) if year in YEARS else f"year {year}"
    example = next(text for text in texts if _TEXT.fullmatch(fold(text)))
    later = year - int(re.findall(r"\d+", example)[0])
    return re.sub(r"\d+", lambda digits: str(int(digits[0]) + later).zfill(len(digits[0])), example)
