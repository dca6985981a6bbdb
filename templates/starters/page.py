"""The three sheets that every starter has, and formulas written with their stored results.

Answer has the steps and figures on the left, and the chart and words on the right. Data is a sheet of its
own, read by whole columns, so that pasting or deleting rows there can break nothing.
"""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from numpy.typing import NDArray
from xlsxwriter.utility import xl_cell_to_rowcol, xl_range, xl_rowcol_to_cell

from slopewise.templates import style
from slopewise.templates.page import FIRST, Page, Span
from slopewise.templates.starters.notation import stored_form
from slopewise.templates.style import Look
from slopewise.templates.xlsx import Book, SpillSheet
from slopewise.udfs.definition import Result
from slopewise.udfs.results import Spill, Value

X, Y = "Data!$A:$A", "Data!$B:$B"
NEEDS_ADD_IN = "The formulas need the Slopewise add-in, in Excel 2021 or later for Windows."
AMOUNT = "[>=100]#,##0;#,##0.00"
_LEVEL = 0.95
FIRST_ROW, CHART_ROWS = 4, 17
LEFT, RIGHT = FIRST, 7
ROW_PIXELS, RIGHT_PIXELS = 20, 620
_LEFT_PIXELS = (180, 90, 90, 90, 90)
_MOST_SENTENCES = 28
_LETTERS_A_LINE = 94
WRAPPED: Look = {"text_wrap": True, "valign": "top"}
_ONE_LINE: Look = {"text_wrap": False}


class Sample(NamedTuple):
    """A column of made-up data."""

    name: str
    values: NDArray[Any]
    """Numbers, or the texts of a category."""
    number_format: str = "General"

    @property
    def cells(self) -> Spill:
        return [[self.name], *self.values[:, None].tolist()]


class Live(NamedTuple):
    """A formula or a reference, with what it gives for the sample."""

    text: str
    table: Spill

    @property
    def whole(self) -> "Live":
        """All that spills from this cell."""
        return Live(f"{self.text}#", self.table)

    @property
    def place(self) -> tuple[str, int, int]:
        """This cell's sheet, row and column."""
        sheet, _, cell = self.text.partition("!")
        row, column = xl_cell_to_rowcol(cell)
        return sheet, row, column

    def first(self, heading: str) -> "Live":
        """What stands under a heading of the table that spills from this cell."""
        at = self.table[0].index(heading)
        return Live(f"INDEX({self.text}#, 2, {at + 1})", [[self.table[1][at]]])


def call(function: Callable[..., Result], *arguments: Live) -> Live:
    result = function(*(argument.table for argument in arguments))
    text = f"{function.__name__}({', '.join(argument.text for argument in arguments)})"
    return Live(text, result if isinstance(result, list) else [[result]])


def figure(number_format: str, *, bold: bool = False) -> Look:
    return {**style.RULED, "num_format": number_format, "align": "right", "bold": bold}


class StarterPage(Page):
    """The Answer sheet, which also fills the other two."""

    widths = (16, *_LEFT_PIXELS, 24, RIGHT_PIXELS)
    last = len(_LEFT_PIXELS)

    def __init__(
        self, target: str | Path | BinaryIO, title: str, description: str, needs_add_in: bool
    ) -> None:
        book = Book(target)
        book.set_properties({"title": title})
        if needs_add_in:
            book.mark_unbound()
        sheets = [book.add_worksheet(name, SpillSheet) for name in ("Answer", "Data", "Workings")]
        for sheet in sheets:
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)
        answer, self.data, self._workings = sheets
        super().__init__(book, answer)
        self.row = FIRST_ROW
        note = "These formulas feed the Answer sheet and its chart. There is nothing to change here."
        self._workings.write(0, 0, note, self.book.style(style.NOTE))
        self._workings_column = 0
        self.sheet.hide_gridlines(2)
        self.sheet.set_margins(0.4, 0.4, 0.4, 0.4)
        self.sheet.set_row_pixels(0, 40)
        self.sheet.write(0, LEFT, title, self.book.style(style.TITLE))
        self.sheet.write(1, LEFT, description, self.book.style(style.NOTE, font_size=11))

    def _make_room(self, spans: Sequence[Span], padding: int) -> None:
        """Rows keep their usual height for the chart beside them, so a long paragraph takes several."""
        self.row += max(1, math.ceil(len(str(spans[0].content)) / _LETTERS_A_LINE))

    def paste_area(self, samples: Sequence[Sample], note: str) -> None:
        """Fill the Data sheet, and say on Answer that the data is made up for as long as it is there."""
        self.data.set_tab_color("#F2C811")
        self.data.freeze_panes(1, 0)
        for column, sample in enumerate(samples):
            look = {"bg_color": style.INPUT_TINT, "border": 1, "border_color": style.RULE, "align": "right"}
            cells = self.book.style(look, num_format=sample.number_format)
            self.data.set_column_pixels(column, column, 130, cells)
            self.data.write(0, column, sample.name, self.book.style(look, bold=True))
            self.data.write_column(1, column, sample.values.tolist(), cells)
        text = (
            "Paste your data into the yellow columns\n\n"
            "First select those columns and press Delete. Then paste as values, with the headers in row 1. "
            f"Any number of rows will do.\n\n{note}\n\nThe rows that came with this workbook are synthetic."
        )
        box = {"width": 380, "height": 240, "x_offset": 24, "y_offset": 8, "object_position": 3}
        box_look = {"font": style.chart_font(11, style.INK), "line": {"color": style.RULE}}
        self.data.insert_textbox(1, len(samples), text, box | box_look | {"fill": {"color": style.BLUE_TINT}})
        warning = "These figures come from a synthetic sample. Paste your own data on the Data sheet."
        numbers, sample = (X, samples[0]) if isinstance(samples[1].values[0], str) else (Y, samples[1])
        unchanged = f"ABS(SUM({numbers}) - ({sum(sample.values):.10g})) < 1/10^6"
        self.formula(2, LEFT, f'IF(IFERROR({unchanged}, FALSE), "{warning}", "")', warning, style.WARNING)

    def section(self, text: str, *columns: str) -> None:
        """Start a section on the left, with headings over the columns of figures."""
        self.row += self.row > FIRST_ROW
        self._across([text], style.HEADING)
        if columns:
            self._across(columns, style.TABLE_HEAD, {"align": "right"})

    def _across(self, texts: Sequence[str], look: Look, after_first: Look | None = None) -> int:
        first, *rest = *texts, *[""] * (self.last - len(texts))
        spans = [Span(at, at, text, after_first or {}) for at, text in enumerate(rest, LEFT + 1)]
        return self.add(Span(LEFT, LEFT, first), *spans, look=look | _ONE_LINE)

    def steps(self, *steps: str) -> None:
        self.section("How to use it")
        for number, step in enumerate(steps, start=1):
            self.paragraph(f"{number}. {step}")

    def cautions(self, *texts: str) -> None:
        self.section("Take care")
        for text in texts:
            self.paragraph(text)
        self.paragraph(NEEDS_ADD_IN, style.NOTE)

    def label(self, text: str) -> int:
        """Start a ruled row of figures, and give its number."""
        return self._across([text], style.RULED)

    def setting(self, label: str, value: float | str, number_format: str, rule: Look | None = None) -> str:
        """A yellow cell that takes what the data validation `rule` allows. Gives its address."""
        entry = Span(LEFT + 1, LEFT + 1, value, {**style.INPUT, "num_format": number_format})
        row = self.add(Span(LEFT, LEFT, label, _ONE_LINE), entry)
        if rule:
            self.sheet.data_validation(row, LEFT + 1, row, LEFT + 1, {"criteria": "between", **rule})
        return f"Answer!{xl_rowcol_to_cell(row, LEFT + 1, True, True)}"

    def entries(self, values: Sequence[float], **look: str) -> Live:
        """Yellow cells down the left, from the next row."""
        self.sheet.write_column(self.row, LEFT, values, self.book.style(style.INPUT, look, align="left"))
        return Live(xl_range(self.row, LEFT, self.row + len(values) - 1, LEFT), [[each] for each in values])

    def options(self, fixed: str = "") -> Live:
        """Ask for the confidence level. Gives the cell that holds the options."""
        rule = {"validate": "decimal", "minimum": 0.5, "maximum": 0.999}
        rule["error_message"] = "Type a level from 50% to 99.9%."
        cell = self.setting("Confidence level", _LEVEL, "0.0%", rule)
        start = f"{fixed}; level=" if fixed else "level="
        return self.working("Options", Live(f'"{start}" & {cell}', [[f"{start}{_LEVEL:g}"]]), 220)

    def ready_to_grow(self, looks: Sequence[Look]) -> None:
        """Give whole columns the looks of a last section that may spill further than it does now."""
        for column, look in enumerate(looks, start=LEFT):
            self.sheet.set_column_pixels(column, column, _LEFT_PIXELS[column - LEFT], self.book.style(look))

    def formula(self, row: int, column: int, formula: str, result: Value, look: Look) -> None:
        self.spill(row, column, Live(formula, [[result]]), look)

    def spill(self, row: int, column: int, formula: Live, *looks: Look) -> Live:
        """There is a look for each column. Gives the whole spill."""
        self.sheet.spill(
            row, column, stored_form(formula.text), formula.table, list(map(self.book.style, looks))
        )
        return Live(f"{xl_rowcol_to_cell(row, column)}#", formula.table)

    def working(self, title: str, formula: Live, pixels: int = 90) -> Live:
        """Spill a formula down the Workings sheet from its third row. Gives its first cell."""
        column, width = self._workings_column, len(formula.table[0])
        self._workings_column += width + 1
        self._workings.set_column_pixels(column, column + width - 1, pixels, self.book.style())
        self._workings.set_column_pixels(column + width, column + width, 16)
        self._workings.write_row(1, column, [title, *[""] * (width - 1)], self.book.style(style.TABLE_HEAD))
        self._workings.spill(2, column, stored_form(formula.text), formula.table, [self.book.style()] * width)
        return Live(f"Workings!{xl_rowcol_to_cell(2, column, True, True)}", formula.table)

    def panel(self, heading: str, height: int) -> int:
        """Start a section under the chart, over one tall cell. Gives that cell's row."""
        row = FIRST_ROW + CHART_ROWS + 1
        self.sheet.write(row, RIGHT, heading, self.book.style(style.HEADING))
        self.sheet.merge_range(row + 1, RIGHT, row + height, RIGHT, "", self.book.style(WRAPPED))
        return row + 1

    def words(self, sentences: Live, why: Live | None = None, pixels: int = 400) -> None:
        """Show sentences that spill on Workings, under the chart. `why` is for when they are an error."""
        reason = why and self.working("Rows left out, or why there is an error", why, pixels)
        first = self.working("In words", sentences, 900)
        last = xl_rowcol_to_cell(2 + _MOST_SENTENCES, first.place[2], True, True)
        shown = f'"• " & TEXTJOIN(CHAR(10) & "• ", TRUE, {first.text}:{last})'
        text = "\n".join(f"• {line}" for (line,) in first.table)
        at = self.panel("What it means, and whether to trust it", _MOST_SENTENCES)
        if reason:
            shown = f"IFERROR({shown}, {reason.text})"
        # An ordinary formula, since Excel allows no array formula in a merged cell.
        shown = stored_form(f'IFERROR({shown}, "{NEEDS_ADD_IN}")')
        self.sheet.write_formula(at, RIGHT, shown, self.book.style(WRAPPED), text)
