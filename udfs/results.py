"""Numbers and sentences in the shapes that Excel spills. Only here does NaN become an Excel error."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np

from slopewise.core.arrays import Floats, Indices, all_finite
from slopewise.core.data.ranges import RangeLayout
from slopewise.core.errors import DIV0, NA, NUM
from slopewise.core.model import Fit
from slopewise.core.report import ReportTable
from slopewise.core.report.regression_tables import fit_statistics, miss_figure
from slopewise.core.words import listing

Value: TypeAlias = float | int | str | bool
"""An Excel error is its integer code, so every number is a float."""
Spill: TypeAlias = list[list[Value]]

# Longer text inside a spilled array can turn the whole array into #VALUE!.
MAX_TEXT = 255


def number(value: float, undefined: int = DIV0) -> float | int:
    """A float, or the error that stands in for NaN or for an overflow."""
    if math.isfinite(value):
        return float(value)
    return undefined if math.isnan(value) else NUM


def numbers(values: Iterable[float], undefined: int = DIV0) -> list[Value]:
    return [number(value, undefined) for value in values]


def spill(table: ReportTable, undefined: int = DIV0) -> Spill:
    """A table under its labels. A redundant term's numbers are #N/A."""
    rows: Spill = [[field.label for field in table.fields]]
    for at, row in enumerate(table.rows):
        error = NA if at in table.redundant else undefined
        rows.append(["" if c is None else c if isinstance(c, str | bool) else number(c, error) for c in row])
    return rows


def lines(sentences: Iterable[str]) -> Spill:
    """One row for each sentence; a long one runs on to further rows."""
    return [[line] for sentence in sentences for line in textwrap.wrap(sentence, MAX_TEXT)]


def per_slope(fit: Fit, figures: Floats) -> Spill:
    """One row for each slope, from figures that have one entry or row for each coefficient."""
    rows: Floats = figures.reshape(len(figures), -1)
    table: Spill = rows.tolist() if all_finite(rows) else with_errors(rows, np.where(fit.redundant, NA, DIV0))
    return table[fit.spec.has_intercept :]


def with_errors(figures: Floats, undefined: Indices) -> Spill:
    """Rows of floats, with each row's own error code in place of NaN, and #NUM! for an overflow."""
    bad = ~np.isfinite(figures)
    table: Spill = figures.tolist()
    rows, columns = np.nonzero(bad)
    codes = np.where(np.isnan(figures[bad]), undefined[rows], NUM)
    for row, column, code in zip(rows.tolist(), columns.tolist(), codes.tolist(), strict=True):
        table[row][column] = code
    return table


def beside_input(figures: Floats, positions: Indices, layout: RangeLayout, headings: Sequence[str]) -> Spill:
    """Rows that line up with the input: #N/A where a row has no figures, and headings beside its header."""
    count = layout.length - layout.first
    spread = np.full((count, figures.shape[1]), np.nan)
    spread[positions] = figures
    undefined = np.full(count, NA)
    undefined[positions] = DIV0
    above: Spill = [[""] * len(headings) for _ in range(layout.first - 1)]
    if layout.first:
        above.append(list(headings))
    return [*above, *with_errors(spread, undefined)]


def with_header(table: Spill, layout: RangeLayout, headings: Sequence[str]) -> Spill:
    """A table from `beside_input` with its headings, even where the input has no header."""
    return table if layout.first else [list(headings), *table]


def laid_like(column: Spill, across: bool) -> Spill:
    return [[row[0] for row in column]] if across else column


def statistics(fit: Fit, *, with_miss: bool = False) -> Spill:
    table: Spill = [["Statistic", "Value"], *([f.label, number(f.value)] for f in fit_statistics(fit))]
    if len(fit.data.predictors) > 1:
        pairs = zip(fit.spec.slope_terms, fit.vif, strict=True)
        table += [[f"VIF of {term.name}", number(vif, NA)] for term, vif in pairs]
    if with_miss or fit.options.holdout:
        label, miss, *_ = miss_figure(fit)
        table.append([label, number(miss)])
    return table


def titled(table: Spill, fit: Fit) -> Spill:
    """R², F and p are the same when x and y are swapped, so the first heading says which is which."""
    (corner, *headings), *rows = table
    predictors = listing([column.name for column in fit.data.predictors])
    return [[f"{corner} ({fit.data.outcome.name} on {predictors})", *headings], *rows]


def rectangle(table: Spill) -> Spill:
    width = max(map(len, table))
    return [row + [""] * (width - len(row)) for row in table]
