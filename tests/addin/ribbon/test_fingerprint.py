"""The "source data has changed" formula, worked out by the interpreter's Excel and by LibreOffice."""

import shutil
import subprocess

import numpy as np
import openpyxl
import pytest
from openpyxl.workbook.defined_name import DefinedName

from slopewise.addin.ribbon.fingerprint import fingerprint
from slopewise.addin.tables import Area, Grid
from slopewise.templates.sheet.markers import NOW_CELL, THEN_CELL
from tests.addin.harness.fixtures import X, Y, table

ROWS = [
    ["Time", "Rate", "Store"],
    [1.7e9, 0.0123, "North"],
    [1.7e9 + 1, None, "South"],
    [1.7e9 + 2, "1234", "Store 12"],
    [1.7e9 + 3, "=1/0", "North"],
    [1.7e9 + 4, -0.5, "South"],
    [1.7e9 + 5, True, "North"],
    [None, None, None],
]
EDITS = {
    "last digit of a large number": {(1, 0): 1.7e9 + 0.01},
    "far digit of a small number": {(1, 1): 0.012300001},
    "sign": {(5, 1): 0.5},
    "enormous value": {(5, 1): 1e300},
    "swap within a column": {(1, 0): 1.7e9 + 1, (2, 0): 1.7e9},
    "swap of categories": {(1, 2): "South", (2, 2): "North"},
    "zero for a blank": {(2, 1): 0.0},
    "blank for an error": {(4, 1): None},
    "error for a number": {(5, 1): "=NA()"},
    "digit inside text": {(3, 1): "1294"},
    "label": {(3, 2): "Store 21"},
    "header": {(0, 0): "Tide"},
    "false for true": {(6, 1): False},
    "row added": {(7, 0): 1.7e9 + 6},
}


def changed(excel):
    excel.vba("Application.Calculate")
    now, then = excel.value(NOW_CELL), excel.value(THEN_CELL)
    assert isinstance(then, float) and then > 0
    return now != then


@pytest.mark.parametrize(
    ("edit", "is_change"),
    [
        ('.Range("B4").Value = 19.000001', True),
        ('.Range("B2").Value = 15\n.Range("B3").Value = 12', True),
        ('.Range("A8:B8").Value = Array(7, 30)', True),
        ('.Rows("3").Delete', True),
        ('.Columns("B").Delete', True),
        ('.Range("D4").Value = "a note"', False),
        ('.Range("B4").Value = 0\n.Range("B4").Value = 19', False),
        ('.Rows("1:3").Insert\n.Columns("A").Insert\n.Name = "Moved"', False),
    ],
)
def test_the_ribbon_places_a_fingerprint_that_follows_the_data(excel, edit, is_change):
    excel.open(table(Ads=X, Sales=Y), sheet="It's data").summary()
    assert not changed(excel)
    excel.vba(f"With Worksheets(1)\n{edit}\nEnd With")
    assert changed(excel) == is_change


def test_the_banner_shows_after_an_edit(excel):
    def has_banner():
        excel.vba("Application.Calculate")
        top_rows = excel.value("A2:L6")
        return any("changed" in cell for row in top_rows for cell in row if isinstance(cell, str))

    excel.open(table(Ads=X, Sales=Y)).summary()
    assert not has_banner()
    excel.vba('Worksheets(1).Range("B4").Value = 0')
    assert has_banner()


@pytest.mark.parametrize(("cell", "is_change"), [("A4", True), ("B4", True), ("C4", True), ("D4", False)])
def test_unused_columns_are_watched_if_the_answer_rests_on_them(excel, cell, is_change):
    price, ads, noise, spare = np.random.default_rng(0).normal(size=(4, 40)).round(2)
    columns = {
        "Year": np.repeat([2021, 2022, 2023, 2024], 10),
        "Firm": np.tile(np.arange(10), 4),
        "Price": price,
        "Spare": spare,
        "Ads": ads,
        "Sales": 30 + ads - 4 * price + noise,
    }
    excel.open(table(**{name: cells.tolist() for name, cells in columns.items()}))
    excel.vba('Range("E1:F41").Select')
    assert excel.click("summary") == []
    assert not changed(excel)
    excel.vba(f'Worksheets(1).Range("{cell}").Value = 7')
    assert changed(excel) == is_change


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
@pytest.mark.parametrize("across", [False, True])
def test_libreoffice_notices_each_edit(tmp_path, across):
    def place(row, column):
        return (column, row) if across else (row, column)

    areas = [Area(1, column, 7, column) for column in (1, 2, 3)]
    columns = list(zip(*ROWS, strict=True))
    cases = {"original": {}, "copy": {}, **EDITS}
    # openpyxl stores no results, so LibreOffice has to work them out.
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for number, edits in enumerate(cases.values()):
        sheet = workbook.create_sheet(f"Case{number}")
        for row, cells in enumerate(ROWS):
            for column, cell in enumerate(cells):
                sheet.cell(*place(row + 1, column + 1), edits.get((row, column), cell))
        grid = Grid(ROWS if across else columns, sheet=sheet.title)
        formula, names = fingerprint(grid, [area.flipped() for area in areas] if across else areas)
        for name, meaning in names.items():
            stored = meaning.removeprefix("=").replace("UNICODE", "_xlfn.UNICODE")
            sheet.defined_names[name] = DefinedName(name, attr_text=stored)
        sheet["Z99"] = formula
    workbook.save(tmp_path / "edits.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "edits.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=180)
    results = openpyxl.load_workbook(tmp_path / "out" / "edits.xlsx", data_only=True)
    values = dict(zip(cases, (sheet["Z99"].value for sheet in results), strict=True))
    assert all(isinstance(value, int) and value > 0 for value in values.values()), values
    assert [case for case in cases if values[case] == values["original"]] == ["original", "copy"]


def test_formulas_stay_within_excels_length_limit():
    grid = Grid([["h" * 99, 1.0, "t" * 99]] * 502, top=1_000_000, left=15_000, sheet="'" * 31)
    formula, names = fingerprint(
        grid, [Area(1_000_000, column, 1_000_002, column) for column in range(15_000, 15_502)]
    )
    assert max(map(len, [formula, *names.values()])) <= 8192
