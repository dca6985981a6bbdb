"""What a cell's formula says about its row: one that is worked out from the other rows is not data."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from slopewise.addin.tables.area import Area, column_number
from slopewise.addin.tables.grid import Formula
from slopewise.addin.tables.marks import is_value
from slopewise.addin.tables.table import Table
from slopewise.core.totals import NotData, surest

_CORNER = r"(\$?)([A-Z]{1,3})(\$?)(\d{1,7})"
# Text, and cells on other sheets, are matched only to be passed over.
_REFERENCE = re.compile(rf'"[^"]*"|![\w$:]+|(?<![\w.]){_CORNER}(?::{_CORNER})?(?![\w(])')
_PREDICTS = re.compile(r"\b(?:FORECAST|TREND|GROWTH)[.\w]*\(")
_LOOKS_UP = re.compile(r"[:\[]|(?:LOOKUP|INDEX|[A-Z]IFS?|SUMPRODUCT|GETPIVOTDATA|CUBEVALUE|INDIRECT)\(")
_PRODUCT = re.compile(r"[=+]*[\w$.!%]+(?:[*/][\w$.!%]+)+")
_MOST_SUBTOTALS = 0.55
_SAMPLE_ROWS = 300
_LEAST_TYPED = 3


def derived_rows(table: Table, outcome: int, predictors: Sequence[int]) -> dict[int, NotData]:
    """By row number: rows with a formula over the rest of its column, or with y worked out from x."""
    formulas = table.sheet.grid.formulas
    found = _projections(table, outcome, predictors) if formulas.get(outcome) else {}
    height = np.count_nonzero(is_value(table.marks(outcome)))
    for column in (*predictors, outcome):
        worked = sorted(row for row in formulas.get(column, ()) if table.first <= row <= table.last)
        # A running total or a moving average has such a formula all the way down.
        sample = worked[:_SAMPLE_ROWS]
        share = sum(bool(_own_column(table, row, column)) for row in sample) / max(1, len(sample))
        is_rule = share * len(worked) > _MOST_SUBTOTALS * height
        for row in worked:
            text = formulas[column][row].text
            predicts = bool(_PREDICTS.search(text))
            # Beside a typed outcome, or one to come, x may be anything.
            is_data = row not in formulas.get(outcome, ())
            if is_data or (is_rule and not predicts) or not (parts := _own_column(table, row, column)):
                continue
            # The mean of its neighbours, or a total from elsewhere less the rest, stands in for a real value.
            is_filler = parts[0].top < row < parts[-1].top or _is_a_remainder(table, row, column)
            noun = "a forecast" if predicts else "an estimate" if is_filler else "a totals row"
            why, closes = "a formula works from the other rows", parts[0].top < row
            found[row] = NotData(noun, why, predicts or not is_filler, closes)
    if _is_from_totals(table, table.last, outcome) and not _is_from_totals(table, table.last - 1, outcome):
        rate = NotData("a totals row", "a formula works from the totals beside it", True)
        found = surest(found, {table.last: rate})
    # What is worked out from such a row, as a yearly rate is from a total, is no more data than it is.
    for row in sorted(formulas.get(outcome, ())) if found else ():
        if table.first <= row <= table.last and not (row in found and found[row].certain):
            sources = {
                each.top
                for each in _references(table, row, outcome)
                if each.columns == range(outcome, outcome + 1)
            }
            if sources and all(each in found and found[each].certain for each in sources):
                found[row] = NotData("a row of workings", "a formula works from a row that is not data", True)
    return found


def _own_column(table: Table, row: int, column: int) -> list[Area]:
    """What the cell's formula takes in of the rest of its column, if that is a range or several cells."""
    body = Area(table.first, column, table.last, column)
    areas = {each for each in _references(table, row, column) if each.overlap(body) and row not in each.rows}
    return sorted(areas) if len(areas) > 1 or not all(each.is_cell for each in areas) else []


def _is_from_totals(table: Table, row: int, column: int) -> bool:
    """Whether each cell that the formula takes from its own row sums up a column, as for an overall rate."""
    inputs = [each.left for each in _references(table, row, column) if each.rows == range(row, row + 1)]
    return bool(inputs) and all(_own_column(table, row, each) for each in inputs)


def _is_a_remainder(table: Table, row: int, column: int) -> bool:
    """Whether the formula takes its column's rows from something else, as in Q4 = year - SUM(Q1:Q3)."""
    formula = table.sheet.grid.formulas[column][row]
    whole, minus, _ = formula.text.lstrip("=+").partition("-")
    taken_from = _areas(table, formula._replace(text=whole))
    return bool(whole and minus) and all(column not in each.columns for each in taken_from)


def _projections(table: Table, outcome: int, predictors: Sequence[int]) -> dict[int, NotData]:
    """Under typed outcomes, last rows whose y comes from their x, or from an earlier y."""
    formulas, found = table.sheet.grid.formulas[outcome], {}
    rows = (np.flatnonzero(is_value(table.marks(outcome))) + table.first).tolist()
    if sum(row not in formulas for row in rows) < _LEAST_TYPED:
        return {}
    for row in reversed(rows):
        areas, text = list(_references(table, row, outcome)), formulas.get(row, Formula("")).text
        beside = {column for area in areas if row in area.rows for column in area.columns}
        # With a range in the formula, or a function that takes one, x is only the key of a lookup.
        is_lookup = bool(_LOOKS_UP.search(text)) and not _PREDICTS.search(text)
        if _own_column(table, row, outcome):
            continue
        if beside and beside <= set(predictors) and not is_lookup:
            # It may be real, as price times quantity is, or hours times a rate.
            is_a_line = len(beside) == 1 and not _PRODUCT.fullmatch(text)
            found[row] = NotData("a forecast", "a formula works y out from x", is_a_line)
        elif not beside and any(area.left == outcome and table.first <= area.top < row for area in areas):
            found[row] = NotData("a forecast", "a formula works y out from an earlier y", False)
        else:
            break
    return found


def _references(table: Table, row: int, column: int) -> Iterator[Area]:
    """The cells of this sheet that a cell's formula names, in the table's own rows and columns."""
    sheet = table.sheet
    formula = sheet.grid.formulas.get(column, {}).get(row, Formula(""))
    # Under an Excel table, Sales[Units] is the column above.
    if table.header and any(each.area.bottom < row for each in sheet.grid.excel_tables):
        is_named = f"[{sheet.text(table.header[-1], column)}]" in formula.text
        yield from [Area(table.first, column, row - 1, column)] if is_named else []
    yield from _areas(table, formula)


def _areas(table: Table, formula: Formula) -> Iterator[Area]:
    sheet, text = table.sheet, formula.text
    if "!" in text:
        bare, quoted = re.escape(sheet.grid.sheet), re.escape(sheet.grid.sheet.replace("'", "''"))
        text = re.sub(rf"(?<![\w\]]){bare}!|'{quoted}'!", "", text)
    for corners in _corners(text):
        rows = [number + formula.rows_down * (not fixed) for _, _, fixed, number in corners]
        columns = [number + formula.columns_right * (not fixed) for fixed, number, _, _ in corners]
        yield sheet.on_sheet(Area(min(rows), min(columns), max(rows), max(columns)))


@lru_cache(maxsize=256)
def _corners(text: str) -> list[list[tuple[bool, int, bool, int]]]:
    return [
        [(bool(a), column_number(b), bool(c), int(d)) for a, b, c, d in (match[:4], match[4:]) if b]
        for match in _REFERENCE.findall(text)
        if match[1]
    ]
