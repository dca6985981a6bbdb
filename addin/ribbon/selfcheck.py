"""A workbook that shows whether the formulas work in this copy of Excel."""

from pathlib import Path
from typing import BinaryIO, NamedTuple

from slopewise.addin.bridge.protocol import ASK_DOCTOR
from slopewise.templates.xlsx import Book

DATA = (
    ("x", "y", "z", "y, with a blank", "y, as text", "y, with an error", "Region"),
    (1, 12, 3, 12, 12, 12, "North"),
    (2, 15, 1, 15, 15, 15, "South"),
    (3, 19, 4, None, "19", None, "North"),
    (4, 20, 1, 20, 20, 20, "South"),
    (5, 26, 5, 26, 26, 26, "North"),
    (6, 27, 9, 27, 27, 27, "South"),
)
_X, _Y, _Z, _GAP, _TEXT, _ERROR = (f"Data!{letter}2:{letter}7" for letter in "ABCDEF")
_SLOPE = f"SLOPE({_Y},{_X})"
_RTOL = 1e-9
_FIRST_ROW = 5


class FormulaCheck(NamedTuple):
    what: str
    formula: str
    """Gives one number."""
    expected: str
    """A number, or a formula of Excel's own."""


CHECKS = (
    FormulaCheck("A slope", f"LR_SLOPE({_X},{_Y})", _SLOPE),
    FormulaCheck("An intercept", f"LR_INTERCEPT({_X},{_Y})", f"INTERCEPT({_Y},{_X})"),
    FormulaCheck("A p-value", f"LR_PVALUE({_X},{_Y})", "0.0003228570509"),
    FormulaCheck("A prediction", f"LR_PREDICT({_X},{_Y},7)", f"FORECAST(7,{_Y},{_X})"),
    FormulaCheck("Headers", "LR_SLOPE(Data!A1:A7,Data!B1:B7)", _SLOPE),
    FormulaCheck("Whole columns", "LR_SLOPE(Data!A:A,Data!B:B)", _SLOPE),
    FormulaCheck("Table columns", "LR_SLOPE(Sample[x],Sample[y])", _SLOPE),
    FormulaCheck("Array constants", "LR_SLOPE({1,2,3,4,5,6},{12;15;19;20;26;27})", _SLOPE),
    FormulaCheck("Columns that do not touch", f"INDEX(LR_SLOPE(({_X},{_Z}),{_Y}),2,1)", "0.1343775763"),
    FormulaCheck("An option", f'LR_SLOPE({_X},{_Y},"intercept=no")', f"INDEX(LINEST({_Y},{_X},FALSE),1,1)"),
    FormulaCheck("Weights, with no options", f"LR_N({_X},{_Y},,{_Z})", "6"),
    FormulaCheck("A blank cell", f"LR_SLOPE({_X},{_GAP})", "3.139534884"),
    FormulaCheck("A number stored as text", f"LR_SLOPE({_X},{_TEXT})", _SLOPE),
    FormulaCheck("An error in the data", f"ERROR.TYPE(LR_SLOPE({_X},{_ERROR}))", "ERROR.TYPE(1/0)"),
    FormulaCheck(
        "An error inside an array", f"ERROR.TYPE(INDEX(LR_RESIDUALS({_X},{_GAP}),3,1))", "ERROR.TYPE(NA())"
    ),
    FormulaCheck("Ranges of different lengths", f"ERROR.TYPE(LR_SLOPE({_X},Data!B2:B6))", "ERROR.TYPE(NA())"),
    FormulaCheck("A table", f"INDEX(LR_COEFS({_X},{_Y}),3,2)", _SLOPE),
    FormulaCheck("Sentences", f"1*ISTEXT(INDEX(LR_EXPLAIN({_X},{_Y}),1,1))", "1"),
    FormulaCheck("72,000 rows", "ROWS(LR_RESIDUALS(Long!A1:A72000,Long!B1:B72000))", "72000"),
)


def write_selfcheck(target: Path | BinaryIO) -> None:
    """No result is stored, so nothing can pass until Excel has worked it out."""
    with Book(target) as workbook:
        workbook.mark_unbound()
        sheet = workbook.add_worksheet("Self-check")
        for column, width in enumerate((32, 10, 18, 18)):
            sheet.set_column(column, column, width)
        bold = workbook.add_format({"bold": True})
        verdicts = f"B{_FIRST_ROW}:B{_FIRST_ROW + len(CHECKS) - 1}"
        passed = f'COUNTIF({verdicts},"OK")'
        sheet.write_string("A1", "Slopewise self-check", workbook.add_format({"bold": True, "font_size": 14}))
        sheet.write_formula(
            "A2",
            f'=IF({passed}={len(CHECKS)},"All {len(CHECKS)} checks pass.",{len(CHECKS)}-{passed}'
            f'&" checks fail. {ASK_DOCTOR}")',
            bold,
            "Not calculated yet. Click Enable Editing, or press Ctrl+Alt+F9.",
        )
        sheet.write_row(_FIRST_ROW - 2, 0, ["Check", "Result", "Slopewise", "Expected"], bold)
        for row, check in enumerate(CHECKS, start=_FIRST_ROW):
            agrees = f"ABS(C{row}/D{row}-1)<{_RTOL:.0E}"
            sheet.write_string(f"A{row}", check.what)
            sheet.write_formula(f"B{row}", f'=IF(IFERROR({agrees},FALSE),"OK","FAIL")', None, "")
            sheet.write_array_formula(f"C{row}:C{row}", f"{{={check.formula}}}", None, "")
            sheet.write_formula(f"D{row}", f"={check.expected}", None, "")
        failing = workbook.add_format({"bold": True, "font_color": "#9C0006", "bg_color": "#FFC7CE"})
        sheet.conditional_format(
            verdicts, {"type": "cell", "criteria": "==", "value": '"FAIL"', "format": failing}
        )

        data = workbook.add_worksheet("Data")
        data.set_column(0, len(DATA[0]) - 1, 18)
        columns = [{"header": header} for header in DATA[0]]
        data.add_table(
            0, 0, len(DATA) - 1, len(columns) - 1, {"name": "Sample", "columns": columns, "data": DATA[1:]}
        )
        data.write_formula("F4", "=1/0", None, "#DIV/0!")

        # Past the 65,536 rows at which some of Excel's arrays break. Most are blank, to keep the file small.
        long = workbook.add_worksheet("Long")
        for row in (*range(100), 71_999):
            long.write_row(row, 0, [row % 101, row % 7])
