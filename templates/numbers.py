"""Number formats that suit the size and the unit of what they show."""

import math
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats
from slopewise.core.cells import Column, Unit
from slopewise.core.cells.dates import DAYS_1900_TO_1904, LAST_DAY
from slopewise.templates.style import Look

PLAIN = Unit()
DAY = "d mmm yyyy"
_MOMENT = "yyyy-mm-dd hh:mm"
_MOST_DIGITS = 12
_MOST_DECIMALS = 8
_YEARS = (1800, 2200)
_ROWS_TO_JUDGE_BY = 2000


class Display(NamedTuple):
    code: str
    """An Excel number format."""
    offset: int = 0
    """What to take from a value before it is written: a 1904 workbook counts its days from a later start."""

    @property
    def look(self) -> Look:
        # Shrinking is the last resort against ####, as when a user types a huge input.
        return {"num_format": self.code, "align": "right", "shrink": True}


def magnitude(value: float) -> int:
    """The power of ten of the first digit; 0 for zero or NaN."""
    return math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0


def decimals_for(value: float, digits: int) -> int:
    """The decimal places that show this many of the value's digits. Negative if it has more to spare."""
    return digits - 1 - magnitude(value)


def number_code(largest: float, decimals: int, unit: Unit = PLAIN, *, commas: bool = True) -> str:
    """A format with these decimal places, or a scientific one where that would be too long."""
    percent = unit.kind == "percent"
    size = magnitude(largest) + 2 * percent
    decimals -= 2 * percent
    if max(size, 0) + 1 + max(decimals, 0) > _MOST_DIGITS or decimals > _MOST_DECIMALS:
        digits = f"0.{'0' * min(max(size + 2 * percent * (size < 0) + decimals, 1), 7)}E+00"
        return with_symbol(digits, unit)
    digits = ("#,##0" if commas else "0") + ("." + "0" * decimals if decimals > 0 else "")
    return with_symbol(digits + "%" * percent, unit)


def with_symbol(code: str, unit: Unit) -> str:
    symbol = unit.symbol.replace('"', "")
    if not symbol:
        return code
    return f'"{symbol}{" " * symbol[-1].isalpha()}"{code}'


def entry_code(display: Display, unit: Unit) -> str:
    """A format for a cell to type in. The data's own could show a typed 3.5 as 4."""
    if unit.kind == "percent":
        return "0.0#####%"
    if "yy" in display.code:
        return display.code
    return with_symbol("#,##0.00######", unit) if unit.symbol else "General"


def figure_code(value: float) -> str:
    """A format for one statistic, to five digits."""
    whole = value == round(value) and abs(value) < 10**5
    return number_code(value, 0 if whole else decimals_for(value, 5))


def are_years(values: Floats) -> bool:
    return bool(_YEARS[0] <= values.min() and values.max() <= _YEARS[1])


def date_offset(values: Floats, unit: Unit, date1904: bool) -> int | None:
    """The `Display.offset` for dates; None if these are not dates that Excel can show."""
    offset = DAYS_1900_TO_1904 * date1904
    return offset if unit.kind == "date" and offset <= values.min() and values.max() <= LAST_DAY else None


def data_decimals(values: Floats) -> int:
    """The decimal places that the data was typed with, or enough to tell its values apart."""
    some = values[:: len(values) // _ROWS_TO_JUDGE_BY + 1]
    sizes = np.abs(some[some != 0])
    if not len(sizes):
        return 0
    enough = max(decimals_for(float(np.ptp(some)) or sizes[0], 4), decimals_for(np.median(sizes), 4))
    if sizes.max() < 10**_MOST_DIGITS:
        for decimals in range(min(max(enough, 2), _MOST_DECIMALS) + 1):
            if np.allclose(some, some.round(decimals), rtol=1e-14, atol=0):
                return decimals
    return enough


def decimals_to_show(column: Column, detail: float | None) -> int:
    """For estimates of a column: three digits of a difference, but at most two more places than the data."""
    typed = data_decimals(column.values)
    decimals = typed + 2 if detail is None else min(decimals_for(detail, 3), max(typed, 0) + 2)
    # Money is written with two decimals or none.
    return 2 if decimals == 1 and column.unit.symbol else decimals


def display_for(values: Floats, unit: Unit, date1904: bool, decimals: int | None = None) -> Display:
    """How to show a column of the data or, given `decimals`, estimates of it."""
    offset = date_offset(values, unit, date1904)
    if offset is not None:
        # An estimate can fall before the first date that Excel can show.
        return Display(f"{_MOMENT if (values % 1).any() else DAY};-0", offset)
    decimals = data_decimals(values) if decimals is None else decimals
    largest = float(np.abs(values).max())
    return Display(number_code(largest, decimals, unit, commas=unit != PLAIN or not are_years(values)))
