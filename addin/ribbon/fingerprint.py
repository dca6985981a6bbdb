"""A native formula whose value changes when a summary's source data does.

Each column gets a hidden name that hashes its cells. Names are worked out as array formulas in every version
of Excel, and follow the cells when rows are inserted or the sheet is renamed. All the arithmetic is on whole
numbers below 2^53, so a file gives the same value on every machine.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from slopewise.addin.tables import Area, Grid
from slopewise.addin.tables.area import LAST_COLUMN, column_letter
from slopewise.core.limits import MAX_ROWS

_NAME_PREFIX = "sw_check"
# Just above a sheet's row count, so no two rows share a weight and a swap cannot cancel out.
_PRIME = 1_048_583
# A column's largest number is compared to this many binary digits, which is about 12 decimal ones.
_NUMBER_BITS = 40
_MOST_CHARACTERS = 40
# Excel recalculates the hash on each edit to the column, so long text columns compare fewer characters.
_CHARACTER_BUDGET = 1_000_000


def fingerprint(grid: Grid, columns: Sequence[Area]) -> tuple[str, dict[str, str]]:
    """The formula, and what each name in it refers to. For data that runs across, `columns` are rows."""
    names = {
        f"{_NAME_PREFIX}{number}": f"=IFERROR({_column_hash(grid, column, number)},-1)"
        for number, column in enumerate(columns, start=1)
    }
    return "=" + "+".join(names), names


def reference(sheet: str, area: Area) -> str:
    """An absolute reference, with the sheet's name quoted so that it cannot be read as formula text."""
    quoted = sheet.replace("'", "''")
    first = f"${column_letter(area.left)}${area.top}"
    return f"'{quoted}'!{first}" + ("" if area.is_cell else f":${column_letter(area.right)}${area.bottom}")


def _column_hash(grid: Grid, column: Area, salt: int) -> str:
    cells = _cells(grid, column)
    largest = max(map(abs, [cell for cell in cells if type(cell) is float]), default=1.0)
    shift = min(_NUMBER_BITS - math.frexp(largest)[1], 1000)
    across = len(column.columns) > 1
    # The next cell is watched too, to notice data added at the end.
    watched = reference(grid.sheet, _part(column, 0, len(cells), across))
    number = f"IFERROR(MOD(ROUND({watched}*2^({shift}),0),{_PRIME}),1)+9"
    other = f"LEN({watched})*ISTEXT({watched})+ISLOGICAL({watched})*(3+({watched}=TRUE))"
    hashes = f"IF(ISNUMBER({watched}),{number},IFERROR({other},7))"
    total = _weighted_sum(hashes, watched, salt, across)

    text_at = [place for place, cell in enumerate(cells) if type(cell) is str]
    if text_at:
        span = reference(grid.sheet, _part(column, text_at[0], text_at[-1], across))
        longest = max(len(cells[place]) for place in text_at)
        count = min(longest, _MOST_CHARACTERS, _CHARACTER_BUDGET // (text_at[-1] - text_at[0] + 1))
        total += "+" + _weighted_sum(_text_hashes(span, max(count, 1), across), span, salt, across)
    return total


def _cells(grid: Grid, area: Area) -> list[Any]:
    rows = slice(area.top - grid.top, area.bottom - grid.top + 1)
    return [cell for column in area.columns for cell in grid.columns[column - grid.left][rows]]


def _part(area: Area, first: int, last: int, across: bool) -> Area:
    if across:
        return replace(area, left=area.left + first, right=min(area.left + last, LAST_COLUMN))
    return replace(area, top=area.top + first, bottom=min(area.top + last, MAX_ROWS))


def _text_hashes(cells: str, count: int, across: bool) -> str:
    """Hashes the last characters, where labels such as "Store 12" and numbers stored as text differ."""
    separator = ";" if across else ","
    places = separator.join(str(place) for place in range(1, count + 1))
    weights = separator.join(str(pow(257, place, _PRIME)) for place in range(1, count + 1))
    characters = f"IFERROR(UNICODE(RIGHT({cells},{{{places}}}))*ISTEXT({cells}),0)"
    return f"MOD({characters}*{{{weights}}},{_PRIME})"


def _weighted_sum(hashes: str, cells: str, salt: int, across: bool) -> str:
    position = f"COLUMN({cells})" if across else f"ROW({cells})"
    return f"SUMPRODUCT(MOD({hashes}*({position}-MIN({position})+{salt}),{_PRIME}))"
