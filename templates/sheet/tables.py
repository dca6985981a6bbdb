"""Tables, a set of statistics and an equation."""

import math
import sys
from collections.abc import Sequence
from itertools import zip_longest

import numpy as np

from slopewise.core.cells import Unit
from slopewise.core.report import Field, Figure
from slopewise.core.report.forecast_tables import IsoDate, PeriodTable
from slopewise.core.report.sections import Correlations, Equation, Figures, TableSection
from slopewise.core.report.tables import Cell
from slopewise.core.words import show
from slopewise.core.words.equation import equation_lines
from slopewise.templates import style
from slopewise.templates.numbers import (
    DAY,
    Display,
    decimals_for,
    decimals_to_show,
    display_for,
    figure_code,
    number_code,
)
from slopewise.templates.page import FIRST, LAST, Page, Span, write_section
from slopewise.templates.sheet.listing import Listing

_FIGURES = 3
_SECOND_HALF = 5
_CODES = {"p": '[<0.0001]"< 0.0001";0.0000', "ratio": "#,##0.00", "count": "#,##0", "share": "0.0%"}
_LONGEST_FORMULA = 8_000
_SHADES = {"min": style.PALE_ORANGE, "mid": style.WHITE, "max": style.MID_BLUE}


def _cell(column: int, cell: Cell, code: str = "", missing: str = "n/a") -> Span:
    if cell is None or isinstance(cell, str) or not math.isfinite(cell):
        # An error value would look like a fault in the sheet, and spread to any formula that touched it.
        text = (missing if math.isnan(cell) else "too large") if isinstance(cell, float) else str(cell or "")
        return Span(column, column, text, {**style.NOTE, "align": "right"})
    # Excel has no numbers smaller than this.
    value = float(cell) if abs(cell) >= sys.float_info.min else 0.0
    return Span(column, column, value, Display(code or figure_code(value)).look)


def _add_row(page: Page, name: str, figures: Sequence[Span], look: style.Look = style.RULED) -> None:
    rest = [Span(column, column) for column in range(_FIGURES + len(figures), LAST + 1)]
    page.add(Span(FIRST, _FIGURES - 1, name, style.INSET), *figures, *rest, look=look)


def _estimate_code(fields: Sequence[Field], row: Sequence[Cell]) -> str:
    """One format for an estimate, its SE and its range: enough digits for both the size and the doubt."""
    pairs = reversed(list(zip(fields, row, strict=True)))
    first = {field.kind: cell if isinstance(cell, float) else math.nan for field, cell in pairs}
    estimate = first.get("estimate", math.nan)
    error = first.get("error", abs(estimate))
    if not (math.isfinite(estimate) and math.isfinite(error) and error):
        return ""
    largest = max(abs(estimate), error)
    return number_code(
        largest, min(max(decimals_for(largest, 4), decimals_for(error, 3)), decimals_for(largest, 9))
    )


def _code(field: Field, cell: Cell, estimate_code: str) -> str:
    if field.kind in ("estimate", "error"):
        return estimate_code
    if field.kind == "t" and isinstance(cell, float):
        return number_code(cell, 2)
    if field.kind == "amount" and isinstance(cell, float):
        return DAY if field.unit.kind == "date" else number_code(cell, decimals_for(cell, 4), field.unit)
    return _CODES.get(field.kind, "")


@write_section.register
def write_table(section: TableSection, page: Page) -> None:
    """The first field names each row."""
    if section.json_only:
        return
    (naming, *fields), rows, redundant = section.table
    page.heading(section.title, section.note)
    page.widen(_FIGURES + len(fields) - 1)
    labels = [Span(at, at, field.label, {"align": "right"}) for at, field in enumerate(fields, _FIGURES)]
    _add_row(page, naming.label, labels, style.TABLE_HEAD)
    for index, (name, *cells) in enumerate(rows):
        shared, missing = _estimate_code(fields, cells), "redundant" if index in redundant else "n/a"
        spans = []
        for at, (field, cell) in enumerate(zip(fields, cells, strict=True), _FIGURES):
            shown = field.label * bool(cell) if field.kind == "flag" else cell
            spans.append(_cell(at, shown, _code(field, cell, shared), missing))
        _add_row(page, name if isinstance(name, str) else show(name or 0, naming.unit), spans)


@write_section.register
def write_correlations(section: Correlations, page: Page) -> None:
    write_table(section, page)
    fields, rows, _ = section.table
    scale = {"type": "3_color_scale"}
    for value, (end, colour) in enumerate(_SHADES.items(), start=-1):
        scale |= {f"{end}_type": "num", f"{end}_value": str(value), f"{end}_color": colour}
    corners = page.row - len(rows), _FIGURES, page.row - 1, _FIGURES + len(fields) - 2
    page.sheet.conditional_format(*corners, scale)


@write_section.register
def write_periods(section: PeriodTable, page: Page) -> None:
    """A line for each period, whose dates are Excel's own."""
    fields, rows, _ = section.table
    amounts = page.display(section.outcome, decimals_to_show(section.outcome, section.detail))
    listing = Listing(page)
    for field, cells in zip(fields, zip(*rows, strict=True), strict=True):
        days = [cell.day for cell in cells if isinstance(cell, IsoDate)]
        if len(days) < len(cells) and any(isinstance(cell, str) for cell in cells):
            listing.texts(field.label, [page.brief(str(cell)) for cell in cells].__getitem__)
        elif field.key == "date":
            values = np.array(days or cells, np.float64)
            display = display_for(values, Unit("date") if days else Unit(), page.book.date_1904)
            listing.numbers(field.label, values, display, style.INSET if field is fields[0] else {})
        else:
            listing.numbers(field.label, np.array(cells, np.float64), amounts)
    listing.write(section.title, section.note, len(rows))


@write_section.register
def write_equation(section: Equation, page: Page) -> None:
    page.heading(section.title, section.note)
    look = {"font_size": 11, "bg_color": style.GREY_TINT, **style.INSET}
    one_line = Span(FIRST, LAST, "", look).height()
    lines = equation_lines(
        page.brief(section.text), lambda line: Span(FIRST, LAST, line, look).height() <= one_line
    )
    parts = lines[:1]
    for line in lines[1:]:
        if len(parts[-1]) + len(line) < _LONGEST_FORMULA:
            parts[-1] += f"\n{line}"
        else:
            parts.append(line)
    for part in parts:
        page.paragraph(part, look, padding=12)


def _figure(first: int, figure: Figure | None) -> list[Span]:
    if figure is None:
        return []
    last = _FIGURES if first == FIRST else LAST - 1
    label = Span(first, last - 1, figure.label, style.INSET)
    return [label, _cell(last, figure.value, _CODES.get(figure.kind, ""))]


@write_section.register
def write_figures(section: Figures, page: Page) -> None:
    """In two halves, side by side."""
    page.heading(section.title, section.note)
    half = (len(section.figures) + 1) // 2
    for left, right in zip_longest(section.figures[:half], section.figures[half:]):
        page.add(*_figure(FIRST, left), *_figure(_SECOND_HALF, right), look=style.RULED)
