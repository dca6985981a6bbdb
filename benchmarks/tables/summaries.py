"""Rows that sum up other rows, as people label, type and calculate them."""

import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from benchmarks.tables.material import words
from benchmarks.tables.table import Cell, Formula, Row, Span, Table, is_number

TOTAL = words("Total|Total|Total|TOTAL|Totals|Grand Total|Total:|Sum|All|Overall|Total (all sites)")
FOREIGN_TOTAL = words("Summe|Gesamt|Total général|Totale|Totaal|Suma|Razem|Итого|合計|总计|Yhteensä|Toplam")
ODD_TOTAL = words("Company|Group|Full year|YTD|Europe|Portfolio|Consolidated|Σ|FY24|Whole chain")
AVERAGE = words("Average|Average|Mean|Avg|Avg.|Class average|Mittelwert|Moyenne|Promedio|平均")

FUNCTIONS: dict[str, Callable[[Sequence[float]], float]] = {
    "SUM": sum,
    "AVERAGE": statistics.fmean,
    "MEDIAN": statistics.median,
    "STDEV": statistics.stdev,
    "VAR": statistics.variance,
    "MIN": min,
    "MAX": max,
    "COUNT": len,
    "SUMSQ": lambda values: sum(v * v for v in values),
    "DEVSQ": lambda values: statistics.pvariance(values) * len(values),
}


@dataclass
class Habit:
    """How one author makes a calculated cell: as a formula, or typed to so many decimals."""

    formulas: bool
    places: int = 9

    @classmethod
    def draw(cls, rng: Random) -> "Habit":
        return cls(True) if rng.random() < 0.55 else cls(False, rng.choice([2, 2, 1, 9]))

    def cell(self, text: str, spans: list[Span], result: float) -> Cell:
        return Formula(text, spans, result) if self.formulas else round(result, self.places)

    def statistic(self, function: str, column: int, rows: list[Row], text: str | None = None) -> Cell:
        values = [row[column] for row in rows if is_number(row.cells[column])]
        if not values:
            return None
        return self.cell(
            text or function + "({0})", [Span(column, rows[0], rows[-1])], FUNCTIONS[function](values)
        )


def summary(
    table: Table,
    habit: Habit,
    label: str | None,
    function: str = "SUM",
    rows: list[Row] | None = None,
    text: str | None = None,
) -> Row:
    """The function of each numeric column over `rows`, by default all of the data. Rates are not summed."""
    cells: dict[int, Cell] = {}
    for column in table.numeric_columns:
        is_rate = function == "SUM" and column in table.rates
        rate_text = "SUBTOTAL(1,{0})" if text and text.startswith("SUBTOTAL") else None
        cells[column] = habit.statistic(
            "AVERAGE" if is_rate else function, column, rows or table.data, rate_text if is_rate else text
        )
    if label is not None:
        cells[0] = label
    return table.extra_row(cells)


def append(rng: Random, table: Table, *rows: Row) -> Table:
    """Put rows under the table, now and then after a gap."""
    table.rows += [*(table.extra_row() for _ in range(rng.choice([0, 0, 0, 1]))), *rows]
    return table


def with_totals_row(table: Table) -> Table:
    """As an Excel table with its own totals row."""
    table.rows.append(summary(table, Habit(True), "Total"))
    table.excel_table = table.has_totals_row = True
    return table
