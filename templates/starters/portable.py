"""The workbook that defines six LR_ formulas as named LAMBDAs, and shows each one at work."""

import numpy as np

from slopewise import udfs
from slopewise.templates import style
from slopewise.templates.starters import charts
from slopewise.templates.starters.lambdas import LAMBDAS
from slopewise.templates.starters.notation import stored_form
from slopewise.templates.starters.page import (
    LEFT,
    RIGHT,
    WRAPPED,
    Live,
    Sample,
    StarterPage,
    X,
    Y,
    call,
    figure,
)

_RULES = (
    "A header in the first row of both ranges is fine, if it has no digits in it.",
    "A row with a blank, #N/A or a marker such as n/a is left out. TRUE and FALSE count as 1 and 0.",
    "Other text gives #VALUE!, even a number stored as text: make it a real number.",
    "Ranges of different lengths give #N/A. An x that never varies gives #DIV/0!.",
    "Several predictors, options and weights need the add-in.",
)


def fill(page: StarterPage) -> None:
    for name, formula in LAMBDAS.items():
        page.book.define_name(name, stored_form(formula))
    spend = [12.0, 18, 9, 22, 15, 27, 20, 11, 25, 30, 16, 24]
    sales = [148.0, 171, 127, 204, 166, 221, 183, 151, 226, 243, 159, 205]
    x, y = Sample("Advertising", np.array(spend)), Sample("Sales", np.array(sales))
    page.paste_area([x, y], "Column A: x, the predictor. Column B: y, the outcome.")
    # MAP visits every cell that it is given, so a whole column would be slow.
    last = f'IFERROR(XMATCH(TRUE, IFERROR({Y} <> "", TRUE), 0, -1), 1)'
    rows = page.working("Last row of data", Live(last, [[float(len(y.cells))]]), 120).text
    both = Live(f"OFFSET({X}, 0, 0, {rows}, 1)", x.cells), Live(f"OFFSET({Y}, 0, 0, {rows}, 1)", y.cells)
    page.steps(
        "Paste x and y on the Data sheet, or add sheets and type the formulas as shown below.",
        "x comes first, then y: the reverse of Excel's own SLOPE(y, x).",
        "For another workbook, add a blank sheet here and copy it over. The formulas go with it.",
    )
    page.paragraph(
        "They need Excel for Microsoft 365, Excel 2024 or Excel on the web, and no add-in.", style.NOTE
    )

    page.section("The line")
    for label, function, digits in (
        ("Slope", udfs.LR_SLOPE, "#,##0.0000"),
        ("Intercept", udfs.LR_INTERCEPT, "#,##0.0000"),
        ("Standard error of the slope", udfs.LR_SE, "#,##0.0000"),
        ("p-value of the slope", udfs.LR_PVALUE, "[<0.0001]0.0E+00;0.0000"),
    ):
        row = page.label(label)
        page.spill(row, LEFT + 1, call(function, *both), figure(digits, bold=True))
        _show_call(page, row, f"{function.__name__}(x, y)")

    page.section("Predict", "New x", "Predicted y")
    new_x = page.entries([10.0, 20.0, 30.0])
    page.spill(page.row, LEFT + 1, call(udfs.LR_PREDICT, *both, new_x), figure("#,##0.00", bold=True))
    _show_call(page, page.row, "LR_PREDICT(x, y, new_x)")
    page.row += len(new_x.table)

    points = charts.chart_points(page, x, y)
    used_x = Live(f"INDEX({points.text}#, 0, 1)", [row[:1] for row in points.table])
    page.working("Fitted line", call(udfs.LR_PREDICT, *both, used_x))
    dots = charts.series("Data", points.place, style.dots(size=6))
    line = charts.series("Fitted line", points.place, style.stroke(style.ORANGE), y_offset=3)
    charts.draw(page, "The data and its line", [dots, line], charts.AXIS_NUMBER, charts.AXIS_NUMBER)
    at = page.panel("What they take", 2 * len(_RULES))
    page.sheet.write(at, RIGHT, "\n\n".join(_RULES), page.book.style(WRAPPED))

    page.section("Misses, row by row as on the Data sheet")
    look = {"num_format": "#,##0.00", "align": "left"}
    page.ready_to_grow([look])
    page.spill(page.row, LEFT, call(udfs.LR_RESIDUALS, *both), look)
    _show_call(page, page.row, "LR_RESIDUALS(x, y)")


def _show_call(page: StarterPage, row: int, text: str) -> None:
    page.sheet.merge_range(
        row, LEFT + 2, row, LEFT + 4, f"={text}", page.book.style(style.NOTE, style.RULED, indent=2)
    )
