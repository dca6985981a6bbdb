"""The prediction calculator that the user sees."""

import math
from collections.abc import Sequence

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

from slopewise.core.arrays import Floats
from slopewise.core.cells import Column
from slopewise.core.model import Fit
from slopewise.core.report.regression import FitCalculator
from slopewise.core.words import show
from slopewise.core.words.numbers import digits_to_tell_apart
from slopewise.core.words.ranges import range_names
from slopewise.templates import style
from slopewise.templates.numbers import data_decimals, entry_code
from slopewise.templates.page import FIRST, LAST, Drawing, Page, Span, write_section
from slopewise.templates.summary.estimates import estimate_display
from slopewise.templates.summary.workings import Entry, Workings
from slopewise.templates.xlsx import set_formula

_VALUE, _HIGH, _REMARK = 3, 4, 5
# A longer list is no way to choose, and each unit takes a hidden row of figures.
_MOST_UNITS = 2_000
_WAITING = "Fill in every yellow cell to get a prediction."
_TOO_LARGE = "These inputs are too far from the data to give a prediction."
_OUTSIDE = "Extrapolation: an input is outside the data, where the pattern may not hold."
_UNUSUAL = "Extrapolation: the data has no rows like this combination of inputs."
_INSIDE = "Within the range of the data."
_BEYOND = "Out of range."
_REDUNDANT = "Redundant, so it does not change the prediction."
_NAME_LOOK = {**style.INSET, "bold": True}
_REMARK_LOOK = {**style.INSET, **style.NOTE}


def _literal(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _middle_row(fit: Fit, columns: Sequence[Column]) -> Floats:
    """A row near the middle of the data, to start the calculator with."""
    distance = np.zeros(fit.n)
    for column, (low, high) in zip(fit.data.predictors, fit.ranges, strict=True):
        if not column.is_category and high > low:
            distance += np.abs(column.values - column.values.mean()) / (high - low)
    row = np.array([column.values[distance.argmin()] for column in columns])
    # Rounded as the Rows section shows it, unless that takes it outside the data.
    pairs = zip(columns, row.tolist(), strict=True)
    tidy = np.array([v if c.unit.kind == "date" else round(v, data_decimals(c.values)) for c, v in pairs])
    tidy, row = (np.concatenate(fit.completed(each[:, None])) for each in (tidy, row))
    return row if fit.predict_at(tidy[None, :]).extrapolated[0] else tidy


@write_section.register
def write_calculator(section: FitCalculator, page: Page) -> Drawing:
    calculator = _Calculator(section, page)
    yield
    calculator.connect()


class _Calculator:
    def __init__(self, section: FitCalculator, page: Page) -> None:
        self.page = page
        self.fit = fit = section.fit
        many = any(len(column.levels) > _MOST_UNITS for column in fit.data.within)
        self.columns = fit.data.predictors if many else fit.data.x_columns
        self.x = _middle_row(fit, self.columns)
        self.display = estimate_display(page, fit)
        self.entries: dict[int, Entry] = {}
        terms = zip(fit.term_predictors, fit.redundant, strict=True)
        used = {place for parts, redundant in terms if not redundant for place in parts}
        self.hints = {
            place: _extent(column) if place in used or place >= len(fit.data.predictors) else _REDUNDANT
            for place, column in enumerate(self.columns)
            if place not in fit.handmade
        }
        notes = [f"Change the yellow cell{'s' * (len(self.hints) > 1)}.", section.note]
        if many:
            units = " and ".join(column.name for column in fit.data.within)
            notes.append(f"It is for an average {units}. LR_PREDICT takes any one.")
        page.heading(section.title, " ".join(filter(None, notes)))
        for place, hint in self.hints.items():
            self._add_entry(place, hint)
        page.gap(8)
        median = " (median)" if fit.spec.link.is_log else ""
        self.result_row = page.add(
            Span(FIRST, 2, f"{fit.response_label}{median}", {**_NAME_LOOK, "font_size": 11}),
            Span(_VALUE, _HIGH, look={**self.display.look, "bold": True, "font_size": 14}),
            Span(_REMARK, LAST, _OUTSIDE, _REMARK_LOOK),
            look={"bg_color": style.BLUE_TINT, "font_color": style.NAVY},
            padding=8,
        )
        self.range_rows = self._add_ranges()

    def _add_entry(self, place: int, hint: str) -> None:
        column, value = self.columns[place], float(self.x[place])
        if column.is_category:
            # In a text cell, a choice such as =1+1 stays text when it is picked from the list.
            offset, look = 0, {"num_format": "@", "align": "right", "shrink": True}
            content: str | float = column.levels[int(value)]
        else:
            display = self.page.display(column)
            offset, content = display.offset, value - display.offset
            look = {**display.look, "num_format": entry_code(display, column.unit)}
        name = Span(FIRST, 2, self.page.brief(column.name), _NAME_LOOK)
        entry = Span(_VALUE, _HIGH, content, {**look, **style.INPUT, "font_size": 11})
        remark = Span(_REMARK, LAST, f"{_BEYOND} {hint}", _REMARK_LOOK)
        row = self.page.add(name, entry, remark, verbatim=True)
        self.entries[place] = Entry(row, xl_rowcol_to_cell(row, _VALUE, True, True), offset)

    def _add_ranges(self) -> list[int]:
        if not self.fit.df_residual:
            self.page.paragraph("There are too few rows to give a range for the prediction.", style.NOTE)
            return []
        meanings = (
            "Low and high: where a single new value is likely to fall.",
            f"Low and high: where the {self.fit.spec.link.centre} of many such rows is likely to be.",
        )
        ranges = list(zip(range_names(self.fit), meanings, strict=True))
        if self.fit.is_logistic:
            ranges = [(ranges[1][0], "Low and high: where the rate among many such rows is likely to be.")]
        return [
            self.page.add(
                Span(FIRST, 2, name, style.INSET),
                Span(_VALUE, _VALUE, look=self.display.look),
                Span(_HIGH, _HIGH, look=self.display.look),
                Span(_REMARK, LAST, meaning, _REMARK_LOOK),
                look=style.RULED,
            )
            for name, meaning in ranges
        ]

    def connect(self) -> None:
        workings = Workings(self.page, self.fit, self.entries, self.x)
        self._connect_entries(workings)
        first = self.fit.predict_at(self.x[None, :])
        self._set_result(self.result_row, _VALUE, workings.line, first.values)
        ranges = (
            (workings.margin, first.low, first.high),
            (workings.mean_margin, first.mean_low, first.mean_high),
        )
        for row, (margin, low, high) in zip(self.range_rows, ranges, strict=False):
            self._set_result(row, _VALUE, f"{workings.line}-{margin}", low)
            self._set_result(row, _HIGH, f"{workings.line}+{margin}", high)
        result = xl_rowcol_to_cell(self.result_row, _VALUE)
        cases = (
            (f"COUNT({workings.values})<{len(self.x)}", _WAITING),
            (f"NOT(ISNUMBER({result}))", _TOO_LARGE),
            (f"SUM({workings.outside})>0", _OUTSIDE),
            (workings.unusual, _UNUSUAL),
        )
        status = "".join(f"IF({condition},{_literal(text)}," for condition, text in cases)
        status += _literal(_INSIDE) + ")" * len(cases)
        self._set_remark(self.result_row, f"IFERROR({status},{_literal(_TOO_LARGE)})", _INSIDE)

    def _connect_entries(self, workings: Workings) -> None:
        logged = self.fit.spec.logged
        for place, (row, *_) in self.entries.items():
            column = self.columns[place]
            if column.is_category:
                request = "Choose one from the list."
                self.page.offer(row, _VALUE, f"={workings.levels[place]}")
            elif column.unit.kind == "date":
                request = "Type a date."
            else:
                request = "Type a number above zero." if place in logged else "Type a number."
            hint = self.hints[place]
            usable = f'IF({workings.outside.cell(place)}=1,"{_BEYOND} ","")&{_literal(hint)}'
            self._set_remark(row, f'IF(ISNUMBER({workings.values.cell(place)}),{usable},"{request}")', hint)

    def _set_result(self, row: int, column: int, formula: str, first: Floats) -> None:
        formula = self.fit.spec.link.inverse_text(formula).upper()
        if self.display.offset:
            formula += f"-{self.display.offset}"
        stored = float(first[0]) - self.display.offset
        result = stored if math.isfinite(stored) else ""
        set_formula(self.page.sheet, row, column, f'IFERROR({formula},"")', result)

    def _set_remark(self, row: int, formula: str, calm: str) -> None:
        """A remark that stands out whenever it is not the calm one."""
        set_formula(self.page.sheet, row, _REMARK, formula, calm)
        remark = xl_rowcol_to_cell(row, _REMARK, True, True)
        self.page.highlight((row, _REMARK, row, LAST), f"={remark}<>{_literal(calm)}", style.WARNING)


def _extent(column: Column) -> str:
    if column.is_category:
        return f"One of {len(column.levels):,}: click the cell for the list."
    ends = float(column.values.min()), float(column.values.max())
    low, high = (show(end, column.unit, digits_to_tell_apart(*ends, 6)) for end in ends)
    return f"The data runs from {low} to {high}."
