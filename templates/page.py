"""A sheet's grid, written from the top down, with each row as tall as its text needs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Any, NamedTuple, TypeAlias

from xlsxwriter.utility import xl_range_abs, xl_rowcol_to_cell

from slopewise.core.cells import Column
from slopewise.core.report.sections import Section
from slopewise.templates import style
from slopewise.templates.measure import line_count, line_height
from slopewise.templates.numbers import Display, display_for
from slopewise.templates.runs import LONGEST_TEXT, Contents, Run
from slopewise.templates.style import Look, printable, shorten
from slopewise.templates.xlsx import Book, title_of

# Column A is a margin. Widths and heights are in pixels.
FIRST, LAST = 1, 9
COLUMN_WIDTH = 96
_WIDTHS = (16, 104, 132)
_TALLEST_ROW = 540
LONGEST_NAME = 80
_INDENT = 9


def width_of(first: int, last: int, widths: Sequence[int] = _WIDTHS) -> int:
    return sum(widths[at] if at < len(widths) else COLUMN_WIDTH for at in range(first, last + 1))


PAGE_WIDTH = width_of(FIRST, LAST)


class Span(NamedTuple):
    """One cell, or several merged, in a row."""

    first: int
    last: int
    content: str | float = ""
    look: Look = {}  # noqa: RUF012

    def height(self) -> int:
        size = {**style.BODY, **self.look}["font_size"]
        if not self.wraps:
            return line_height(size)
        room = width_of(self.first, self.last) - _INDENT * self.look.get("indent", 0)
        return line_height(size) * line_count(str(self.content), room, size, bold="bold" in self.look)

    @property
    def wraps(self) -> bool:
        return isinstance(self.content, str) and self.look.get("text_wrap", "shrink" not in self.look)


class Stash(NamedTuple):
    """A range in the hidden rows."""

    row: int
    column: int
    rows: int
    columns: int

    def __str__(self) -> str:
        return str(xl_range_abs(*self.corners))

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.row, self.column, self.row + self.rows - 1, self.column + self.columns - 1

    def cell(self, index: int) -> str:
        return str(xl_rowcol_to_cell(self.row + index, self.column, True, True))


class Page:
    widths: Sequence[int] = _WIDTHS
    last = LAST
    """The last column of a paragraph."""

    def __init__(self, book: Book, sheet: Any, names: Iterable[str] = ()) -> None:
        """`names` are the user's own. A long one is cut short wherever it appears."""
        self.book = book
        self.sheet = sheet
        self.row = 1
        """The next row to write. The first holds the markers."""
        self.height = 0
        self.print_end: int | None = None
        """The first row that is not printed, once something too long or too wide has been met."""
        self.breaks: list[int] = []
        self._long_names = sorted({name for name in names if len(name) > LONGEST_NAME}, key=len, reverse=True)
        self._widest = LAST
        self._stash_column = 0
        for column in range(max(self.last + 1, len(self.widths))):
            self.sheet.set_column_pixels(column, column, width_of(column, column, self.widths))

    def brief(self, text: str) -> str:
        for name in self._long_names:
            text = text.replace(name, shorten(name, LONGEST_NAME))
        return text

    def display(self, column: Column, decimals: int | None = None) -> Display:
        return display_for(column.values, column.unit, self.book.date_1904, decimals)

    def widen(self, last: int) -> None:
        if last > self._widest:
            self.sheet.set_column_pixels(self._widest + 1, last, COLUMN_WIDTH)
            self._widest = last

    def gap(self, height: int) -> int:
        """Add an empty row, and give its index."""
        self.sheet.set_row_pixels(self.row, height)
        self.height += height
        self.row += 1
        return self.row - 1

    def add(self, *spans: Span, look: Look | None = None, padding: int = 5, verbatim: bool = False) -> int:
        """Add a row, and give its index. `look` is shared by its spans. `verbatim` keeps long names whole."""
        spans = tuple(self._prepare(span, look or {}, verbatim) for span in spans)
        top = self.row
        self._make_room(spans, padding)
        for span in spans:
            cell_style = self.book.style(span.look, text_wrap=span.wraps)
            if self.row > top + 1 or span.first < span.last:
                self.sheet.merge_range(top, span.first, self.row - 1, span.last, "", cell_style)
            self.sheet.write(top, span.first, span.content, cell_style)
        return top

    def _make_room(self, spans: Sequence[Span], padding: int) -> None:
        height = max(span.height() for span in spans) + padding
        count = math.ceil(height / _TALLEST_ROW)
        for _ in range(count):
            self.gap(math.ceil(height / count))

    def _prepare(self, span: Span, look: Look, verbatim: bool) -> Span:
        content = span.content
        if isinstance(content, str):
            content = printable(shorten(content if verbatim else self.brief(content), LONGEST_TEXT))
        return Span(span.first, span.last, content, {**look, **span.look})

    def paragraph(self, text: str, look: Look | None = None, padding: int = 5) -> int:
        return self.add(Span(FIRST, self.last, text), look=look, padding=padding)

    def heading(self, text: str, note: str = "") -> None:
        self.gap(12)
        self.paragraph(text, style.HEADING, padding=3)
        if note:
            self.paragraph(style.with_minus_signs(note), style.NOTE, padding=8)
        else:
            self.gap(5)

    def offer(self, row: int, column: int, source: Sequence[str] | str, *, is_open: bool = False) -> None:
        """A drop-down of these choices, or of the range that a formula gives."""
        rule = {"validate": "list", "source": source if isinstance(source, str) else list(source)}
        rule["error_message"] = "Choose one from the list."
        self.sheet.data_validation(row, column, row, column, {**rule, "show_error": not is_open})

    def highlight(self, corners: tuple[int, int, int, int], condition: str, look: Look) -> None:
        rule = {"type": "formula", "criteria": condition, "format": self.book.add_format(look)}
        self.sheet.conditional_format(*corners, rule)

    def place_chart(
        self, chart: Any, row: int, width: int, height: int, *, column: int = FIRST, left: int = 0
    ) -> None:
        chart.set_size({"width": width, "height": height})
        self.sheet.insert_chart(row, column, chart, {"description": title_of(chart), "x_offset": left})

    def stash(self, count: int, *fields: Contents) -> Stash:
        """Put fields in hidden rows under all else, where a user who adds or deletes rows will not meet them.

        Nothing visible can be added afterwards.
        """
        self.sheet.hidden_from = top = self.row + 2
        self.sheet.add_run(Run(top, self._stash_column, fields, range(count)))
        self._stash_column += len(fields)
        return Stash(top, self._stash_column - len(fields), count, len(fields))


Drawing: TypeAlias = Iterator[None]
"""A writer that needs the hidden rows yields once. It goes on when all that shows is written above them."""


@singledispatch
def write_section(section: Section, page: Page) -> Drawing | None:
    raise TypeError(f"No function writes a {type(section).__name__} to a sheet.")
