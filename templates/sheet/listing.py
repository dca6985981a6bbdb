"""A table with one line for each of up to a million rows."""

import math
from collections.abc import Callable
from functools import lru_cache, partial

from xlsxwriter.utility import xl_col_to_name

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column
from slopewise.templates import style
from slopewise.templates.numbers import Display
from slopewise.templates.page import FIRST, LAST, Page, Span, width_of
from slopewise.templates.runs import Contents, Numbers, Run, Texts
from slopewise.templates.style import Look

# Leaves the hidden rows, and the sections between the listings, room under the longest listing.
LAST_LISTED_ROW = 1_020_000
_MOST_PRINTED = 1_000
# In pixels.
_USUAL_HEIGHT, _WIDE_LETTER = 20, 10
_WRAPPED: Look = {"text_wrap": True}


class Listing:
    """Takes its columns from the left, and is then written."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._columns: list[tuple[str, Contents]] = []

    def numbers(self, name: str, values: Floats, display: Display, look: Look | None = None) -> None:
        cells = Numbers(values - display.offset, self.page.book.style(display.look, look or {}))
        self._columns.append((name, cells))

    def texts(self, name: str, at: Callable[[int], str | None], look: Look = _WRAPPED) -> None:
        self._columns.append((name, Texts(at, self.page.book.style(style.INSET, look))))

    def row_numbers(self, rows: Indices) -> None:
        self._columns.append(
            ("Row", Numbers(rows, self.page.book.style(style.INSET, style.NOTE, num_format="0")))
        )

    def data(self, column: Column, values: Floats) -> None:
        """Some values of a column of the data, shown as the data is."""
        if levels := {float(code): self.page.brief(level) for code, level in enumerate(column.levels)}:
            self.texts(column.name, lambda index: levels.get(values[index], "(not in the fit)"))
        else:
            self.numbers(column.name, values, self.page.display(column))

    def write(self, title: str, note: str, count: int, *, share: float = 1.0) -> None:
        """Takes at most `share` of the sheet's remaining rows, and then carries on in further columns."""
        page, (names, fields) = self.page, zip(*self._columns, strict=True)
        panels = math.ceil(count / int((LAST_LISTED_ROW - page.row) * share))
        length = math.ceil(count / panels)
        width = max(len(names), LAST)
        starts = [FIRST + panel * (width + 1) for panel in range(panels)]
        if panels > 1:
            note += " The list is too long for one column of the sheet, so it carries on from column "
            note += f"{' and '.join(map(xl_col_to_name, starts[1:]))}."
        if page.print_end is None and (count > _MOST_PRINTED or width > LAST):
            page.print_end = page.row
            note += " The sheet from here on is too large to print, so it is outside the print area."
        page.heading(title, note.strip())
        page.widen(starts[-1] + width - 1)
        looks = [
            style.INSET,
            *({"align": "right"} if isinstance(f, Numbers) else style.INSET for f in fields[1:]),
        ]
        head = [*zip(names, looks, strict=True), *[("", {})] * (width - len(names))]
        page.add(
            *(Span(at, at, *each) for start in starts for at, each in enumerate(head, start)),
            look=style.TABLE_HEAD,
        )
        for panel, start in enumerate(starts):
            run = Run(page.row, start, fields, range(count)[panel * length : (panel + 1) * length])
            page.sheet.add_run(run)
            _fit_heights(page, run)
            # Stripes by rule stay in step when the user sorts the rows.
            corners = (page.row, start, run.end - 1, start + width - 1)
            page.highlight(corners, f"=MOD(ROW(),2)={page.row % 2}", {"bg_color": style.GREY_TINT})
        page.row += length


def _fit_heights(page: Page, run: Run) -> None:
    heights = page.sheet.tall_rows
    for column, field in enumerate(run.fields, run.column):
        if not (isinstance(field, Texts) and field.style.text_wrap):
            continue
        height_of = lru_cache(maxsize=1024)(partial(_wrapped_height, column))
        surely_fits = width_of(column, column) // _WIDE_LETTER
        for row, text in enumerate(map(field.at, run.indices), run.row):
            if text and (len(text) > surely_fits or not text.isascii()):
                height = height_of(text)
                if height > heights.get(row, _USUAL_HEIGHT):
                    heights[row] = height


def _wrapped_height(column: int, text: str) -> int:
    return Span(column, column, text, style.INSET).height() + 2
