"""A report as a workbook of one sheet, for the ribbon and the command line alike."""

import re
from pathlib import Path
from typing import BinaryIO

import numpy as np

from slopewise.core.report import Report
from slopewise.templates import style
from slopewise.templates.page import Page, write_section

# Importing these registers their writers with `write_section`.
from slopewise.templates.sheet import bars, forecast_charts, provenance, tables  # noqa: F401
from slopewise.templates.sheet.findings import write_title
from slopewise.templates.sheet.printing import paginated
from slopewise.templates.summary import calculator, charts, driver_charts, logistic_charts, rows  # noqa: F401
from slopewise.templates.xlsx import BulkBook, Progress

_LONGEST_SHEET_NAME = 31
# What Excel forbids in a sheet's name, and what would have to be escaped in a reference to it.
_NOT_IN_SHEET_NAME = re.compile(r"""[\[\]:*?/\\'"!]""")


def sheet_name(name: str) -> str:
    """A name such as "Summary of Sales", in a form that Excel accepts for a tab."""
    shown = "".join(letter if letter.isprintable() else " " for letter in name)
    name = " ".join(_NOT_IN_SHEET_NAME.sub(" ", shown).split())
    if len(name.split()) == 2:
        name = name.removesuffix(" of")
    kept = name.encode("utf-16-le")[: 2 * _LONGEST_SHEET_NAME].decode("utf-16-le", "ignore")
    whole_words = f"{name} "[: len(kept) + 1].rpartition(" ")[0]
    return whole_words if len(whole_words.split()) > 2 else kept


def write_report(report: Report, target: str | Path | BinaryIO, progress: Progress | None = None) -> None:
    """`progress` is told how many of the sheet's rows are written, and out of how many."""
    book = BulkBook(sheet_name(report.name), date1904=report.date1904)
    # Values near the ends of float64 overflow on their way to an axis or a format. None of that is written.
    with np.errstate(all="ignore"):
        _write_sections(Page(book, book.sheet, report.user_names), report)
    book.set_properties({"title": style.printable(style.shorten(report.title, 200))})
    book.set_size(1400, 1000)
    book.sheet.hide_gridlines(2)
    book.sheet.set_selection("A2")
    # Labels such as 007 are text on purpose, and need no green triangle.
    book.sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    book.sheet.set_tab_color(style.NAVY)
    book.save(target, progress)


def _write_sections(page: Page, report: Report) -> None:
    write_title(report, page)
    drawings = []
    for section in paginated(page, report.sections):
        if drawing := write_section(section, page):
            next(drawing, None)
            drawings.append(drawing)
    for drawing in drawings:
        next(drawing, None)
