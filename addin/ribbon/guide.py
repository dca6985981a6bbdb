"""The workbook that the Help button opens. It always matches the installed formulas."""

from pathlib import Path
from typing import BinaryIO

from slopewise.addin.bridge.protocol import ASK_DOCTOR
from slopewise.templates import style
from slopewise.templates.page import FIRST, LAST, Page, Span
from slopewise.templates.xlsx import Book
from slopewise.udfs.catalogue import FORMULAS

_HOW_TO = {
    "Get a summary": "Click a cell in your table, then Summary. You can also select a block, or Ctrl-select "
    "columns. With two columns of numbers the left one is x; with more, Slopewise asks which is the outcome.",
    "Choose the model": "Click a cell in your table, then Set up. Give each column its role from the "
    "drop-downs, and click Summary on that sheet. A yes/no outcome gets probabilities.",
    "Get a forecast": "Click a cell in a table of dates and figures, then Forecast. To use prices or "
    "promotions, type their planned values in the rows below the history.",
    "Use categories": "Ctrl-select the column of text together with the columns of numbers.",
    "Ask about one column": "Type focus= and its header under More options. The rest become controls.",
    "Get a better model": "On a summary, click Improve. It tries logs, curves, interactions and lags.",
    "Compare groups": "Type the header of the groups under By group, and click Summary.",
    "Compare models": "Make a summary for each, and click Compare on any of them.",
    "Messy data": "Rows with blanks, filtered rows and a totals row are left out. The summary lists them.",
    "When the data changes": "The summary shows a banner. Go to that sheet and click Refresh for a new one.",
    "Options": "Set them on the Regression tab before you click Summary. In a formula, write them as text: "
    '=LR_CI(A1:A50, B1:B50, "level=90%; log=y").',
    "x comes first": "LR_ formulas take x and then y, the reverse of Excel's SLOPE. Headers may be included.",
    "Several predictors": "Give a block of columns, or a union in its own brackets: (A2:A50,C2:C50).",
    "A formula shows an error": "Give LR_WHY the same arguments. It names the cause and the mend.",
    "Nothing works": ASK_DOCTOR,
    "Mac and Excel on the web": "LR_ formulas need Excel for Windows. Elsewhere, use the portable template.",
}


def write_guide(target: Path | BinaryIO) -> None:
    arguments: dict[str, str] = {}
    for argument in (each for formula in FORMULAS for each in formula.arguments):
        arguments.setdefault(argument.name, argument.help)
    formulas = {formula.signature: formula.summary for formula in FORMULAS}
    sections = {"Using Slopewise": _HOW_TO, "Formulas": formulas, "Arguments": arguments}
    with Book(target) as book:
        page = Page(book, book.add_worksheet("Guide"))
        for title, entries in sections.items():
            page.heading(title)
            for name, text in entries.items():
                page.add(
                    Span(FIRST, 3, name, {"bold": True}), Span(4, LAST, text, style.INSET), look=style.RULED
                )
        page.sheet.hide_gridlines(2)
        page.sheet.fit_to_pages(1, 0)
