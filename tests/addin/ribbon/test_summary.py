"""The Summary button, through the built VBA."""

from datetime import date, datetime
from io import BytesIO

import openpyxl
import pytest
from pyopenvba.interpreter._values import NOTHING
from python_calamine import CalamineWorkbook

from slopewise.addin.bridge.blocks import read_message
from slopewise.addin.cli import main
from slopewise.addin.ribbon.exchange import Exchange
from slopewise.addin.ribbon.settings import read_settings
from slopewise.addin.ribbon.summary import summarise
from slopewise.templates.sheet.markers import SETTINGS_CELL
from tests.addin.harness.fixtures import SLOPE, X, Y, Z, cells_of, near, shows, table, words

BOTH = (8.942291838, 2.964550701, 0.1343775763)
MONTHS = [date(2024, month, 1) for month in X]


def settings(excel):
    return read_settings(excel.value(SETTINGS_CELL))


@pytest.mark.parametrize("selection", ["D8", "C4", "C4:D10", "C5:D10", "C:D", "D4:D10,C4:C10"])
def test_from_a_cell_a_block_or_columns_the_left_one_is_x(excel, selection):
    excel.open([["Spring campaign"], [], *table(Ads=X, Sales=Y)], "C2")
    assert excel.summary(selection) == []
    assert shows(excel.active, SLOPE, 8.933333333)
    assert (settings(excel).request.x, settings(excel).request.y) == (("Ads",), "Sales")
    assert "book.xlsx" in words(excel.active)


def test_each_summary_is_a_new_sheet_and_no_cell_is_changed(excel):
    before = excel.open(table(Ads=X, Sales=Y)).app.sheet("Data").rows()
    assert excel.summary() == excel.summary() == []
    assert len(set(excel.sheet_names())) == 3
    assert excel.app.sheet("Data").rows() == before
    assert excel.active is not excel.data and excel.active.book is excel.book
    assert excel.app.workbooks() == [excel.addin, excel.book]
    assert list(excel.world.home.iterdir()) == []


@pytest.mark.parametrize("file_format", [50, 51, 52, 60, 61])
def test_a_workbook_takes_the_summary_whatever_its_name(excel, file_format):
    book = excel.open(table(Ads=X, Sales=Y)).book
    book.name, book.FileFormat = "Sales.csv", file_format
    assert excel.summary() == []
    assert excel.sheet_names() == ["Data", "Summary of Sales"]


@pytest.mark.parametrize(("answer", "n"), [(6, 6), (7, 7)], ids=["yes", "no"])
def test_a_doubtful_row_is_a_yes_or_no_that_refresh_remembers(excel, answer, n):
    rows = [["Store", "Ads", "Sales"], *zip("abcdef", X, Y, strict=True), ["Target", 4, 25]]
    (question,) = excel.open(rows).summary("A1", answer)
    assert question.startswith('Row 8 ("Target") may be') and question.endswith("Leave it out?")
    assert shows(excel.active, SLOPE) == (n == 6)
    assert excel.click("refresh") == []
    assert len(excel.sheet_names()) == 3 and shows(excel.active, SLOPE) == (n == 6)


def test_cancelling_that_question_adds_nothing(excel):
    rows = [["Store", "Ads", "Sales"], *zip("abcdef", X, Y, strict=True), ["Target", 4, 25]]
    assert len(excel.open(rows).summary("A1", 2)) == 1
    assert excel.sheet_names() == ["Data"]


def formula_under(book, sheet):
    sheet.write_row("A8", [7])
    sheet.write_formula("B8", "=10+3*A8", None, 31)


def totals_row(book, sheet):
    columns = [{"header": "Ads"}, {"header": "Sales"}]
    sheet.add_table("A1:B8", {"total_row": True, "columns": columns})
    sheet.write_row("A8", [5, 22])


@pytest.mark.parametrize(("prepare", "said"), [(formula_under, "a forecast"), (totals_row, "excel table")])
def test_the_ribbon_uses_what_the_workbook_knows(excel, prepare, said):
    assert excel.open(table(Ads=X, Sales=Y), prepare=prepare).summary() == []
    assert shows(excel.active, SLOPE) and said in words(excel.active)


def test_the_ribbon_sees_merged_cells(excel):
    def merge(book, sheet):
        sheet.merge_range("A2:A4", 1)
        sheet.merge_range("A5:A7", 2)

    assert excel.open(table(Dose=[None] * 6, Sales=Y), prepare=merge).summary("B2") == []
    assert shows(excel.active, 9)


# CSV, tab-separated text, space-separated text, DIF and SYLK.
@pytest.mark.parametrize(
    ("name", "file_format"),
    [("Sales.CSV", 6), ("export.xls", -4158), ("a.prn", 36), ("a.dif", 9), ("a.slk", 2)],
)
def test_a_text_file_gets_no_second_sheet_for_save_to_write_over_it(excel, name, file_format):
    book = excel.open(table(Ads=X, Sales=Y)).book
    book.name, book.FileFormat = name, file_format
    assert excel.summary() == []
    assert excel.sheet_names() == ["Data"]
    new = excel.active.book
    assert [sheet.name for sheet in new.sheets_] == ["Data", "Summary of Sales"]
    assert shows(excel.active, SLOPE) and name.lower() in words(excel.active)

    assert excel.click("refresh") == []
    assert len(new.sheets_) == 3 and shows(excel.active, SLOPE)


@pytest.mark.parametrize("answer", ["B", " b ", "sales"])
def test_with_more_columns_it_asks_for_the_outcome(excel, answer):
    (question,) = excel.open(table(Ads=X, Sales=Y, Price=Z)).summary("A2", answer)
    assert 'A:  "Ads"\nB:  "Sales"\nC:  "Price"' in question
    assert shows(excel.active, *BOTH)


def test_a_listed_letter_outranks_a_header_that_looks_like_one(excel):
    excel.open(table(B=X, A=Y, Price=Z)).summary("A2", "B")
    assert shows(excel.active, *BOTH)


def test_a_long_question_fits_its_box(excel):
    columns = {f"{'Long header ' * 9}{n}": [(n * row**2 + row) % 17 for row in range(60)] for n in range(40)}
    (question,) = excel.open(table(**columns)).summary("A2", "")
    assert len(question) < 1000 and "24 more" in question


def test_cancelling_the_question_changes_nothing(excel):
    assert len(excel.open(table(Ads=X, Sales=Y, Price=Z)).summary("A2", "")) == 1
    assert excel.sheet_names() == ["Data"]


def test_a_mistyped_outcome_gets_a_suggestion(excel):
    _, message = excel.open(table(Ads=X, Sales=Y, Price=Z)).summary("A2", "Sles")
    assert '"Sales"' in message


def test_ctrl_selected_columns_that_do_not_touch(excel):
    excel.open(table(Ads=X, Other=[5, 3, 8, 1, 1, 2], Price=Z, More=[2, 7, 1, 8, 2, 8], Sales=Y))
    excel.summary("A1:A7,C1:C7,E1:E7", "E")
    assert shows(excel.active, *BOTH)
    assert settings(excel).request.x == ("Ads", "Price")


@pytest.mark.parametrize("hide", ['Rows("6:7").Hidden = True', 'Range("A1:B7").AutoFilter 1, "<5"'])
@pytest.mark.parametrize("protect", ["", "ActiveSheet.Protect"])
def test_filtered_rows_are_left_out(excel, hide, protect):
    excel.open(table(Ads=X, Sales=Y)).vba(f"{hide}\n{protect}")
    assert excel.summary() == []
    assert shows(excel.active, 2.8)
    assert "hidden" in words(excel.active)


def test_a_hidden_column_is_not_a_predictor(excel):
    excel.open(table(Price=Z, Ads=X, Sales=Y)).vba('Columns("A").Hidden = True')
    assert excel.summary("B2") == []
    assert shows(excel.active, SLOPE)


def test_a_totals_row_is_left_out(excel):
    excel.open([*table(Month=list("JFMAYU"), Ads=X, Sales=Y), ["Total", 21, 119]]).summary("B3")
    assert shows(excel.active, SLOPE)
    assert "total" in words(excel.active)


@pytest.mark.parametrize(("third", "slope"), [(None, 3.139534884), ("#REF!", 3.139534884), ("19", SLOPE)])
def test_cell_rules_apply(excel, third, slope):
    assert excel.open(table(Ads=X, Sales=[*Y[:2], third, *Y[3:]])).summary() == []
    assert shows(excel.active, slope)


def test_currency_keeps_its_digits_and_its_symbol(excel):
    prices = [0.01231, 0.01242, 0.01253, 0.01264, 0.01276, 0.01287]
    excel.open(table(Price=prices, Sales=Y), formats={0: "[$€-2] #,##0.00"}).summary()
    assert shows(excel.active, 27769.80591)
    assert "€" in words(excel.active)


@pytest.mark.parametrize("date1904", [False, True])
def test_dates_stay_dates_in_both_date_systems(excel, date1904):
    days = [(month - date(1899, 12, 30)).days - 1462 * date1904 for month in MONTHS]
    excel.open(table(When=days, Sales=Y), formats={0: "d mmm yyyy"}).book.Date1904 = date1904
    assert excel.summary() == []
    assert shows(excel.active, 0.1026456781)
    assert datetime(2024, 6, 1) in cells_of(excel.active)
    # Copying a sheet keeps its day numbers, so they must already be those of the user's workbook.
    assert openpyxl.load_workbook(BytesIO(excel.active.content)).epoch.year == (1904 if date1904 else 1899)


def test_a_dated_title_does_not_make_its_column_dates(excel):
    excel.open([[45000], [], *table(Ads=X, Sales=Y)]).vba('Range("A1").NumberFormat = "yyyy-mm-dd"')
    excel.summary("A:B")
    formats = [block[6] for block in excel.world.calls[0][0] if block[0] == "format"]
    assert formats == ["General", "General"]


@pytest.mark.parametrize("header", ["=1+1", "@SUM(A1)", "+A1", 'a"&b', "x\x1fy"])
def test_a_hostile_looking_header_stays_text(excel, header):
    assert excel.open(table(**{header: X, "Sales": Y}), sheet="It's =1+1!").summary("A2") == []
    assert shows(excel.active, SLOPE)
    written = openpyxl.load_workbook(BytesIO(excel.active.content)).active
    formulas = [cell.value for row in written.rows for cell in row if cell.data_type == "f"]
    assert header not in formulas


def test_a_huge_sheet_is_read_in_the_selected_columns_or_refused(excel):
    excel.open(table(Ads=X, Sales=Y)).vba('Range("XFD5000").Value = "stray"')
    (message,) = excel.summary("A2")
    assert "Select just the columns" in message
    assert excel.summary("A:B") == []
    assert shows(excel.active, SLOPE)


@pytest.mark.parametrize(
    ("control", "choice", "options"),
    [
        ("level", "90%", "level=0.9"),
        ("level", "0,975", "level=0.975"),
        ("level", "", ""),
        ("intercept", False, "intercept=no"),
        ("interval", "The average", "interval=mean"),
        ("null", "-1", "null=-1"),
        ("log", "Both x and y", "log=both"),
        ("degree", "Degree 2", "degree=2"),
        ("se", "Uneven spread (HC3)", "se=hc3"),
        ("decimal", "1.234,5", "decimal=comma"),
        ("dates", "Day first", "dates=dmy"),
    ],
)
def test_each_control_sets_its_option_until_reset(excel, control, choice, options):
    default = excel.open(table(Ads=X, Sales=Y)).shown(control)
    excel.set(control, choice)
    assert excel.shown(control) == choice != default
    assert excel.summary() == []
    assert str(settings(excel).request.options) == options

    assert excel.click("reset") == []
    assert (excel.shown(control), excel.ribbon.redrawn) == (default, 1)
    excel.summary()
    assert str(settings(excel).request.options) == ""


def test_another_window_is_redrawn_once_an_option_is_set(excel):
    excel.run("ThisWorkbook.host_WindowActivate", excel.addin, NOTHING)
    assert excel.ribbon.redrawn == 0
    excel.set("log", "y")
    excel.run("ThisWorkbook.host_WindowActivate", excel.addin, NOTHING)
    assert excel.ribbon.redrawn == 1


def test_the_weights_and_all_rows_controls(excel):
    excel.open(table(Ads=X, Sales=Y, Trust=[1, 1, 1, 1, 0, 0]))
    excel.set("weights", "A")
    excel.set("weights", "trust")
    excel.set("all_rows", True)
    assert excel.summary() == []
    assert shows(excel.active, 2.8)
    assert settings(excel).all_rows


def test_all_rows_lists_72000_residuals(excel):
    """The interpreter is too slow for that many cells, so the request that its VBA sent is stretched."""
    excel.open(table(Ads=X, Sales=Y)).set("all_rows", True)
    excel.summary()
    message = read_message(excel.world.calls[0][0])
    for place, column in enumerate(message["column"]):
        header, *cells = column.cells
        message["column"][place] = column._replace(cells=[header, *cells * 12_000], height=72_001)
    draft = summarise(Exchange(message, excel.world.home))[1]
    rows = CalamineWorkbook.from_path(draft).get_sheet_by_index(0, load_merged_cells=False).to_python()
    columns = [
        [round(cell, 6) for cell in column if type(cell) is float] for column in zip(*rows, strict=True)
    ]
    residuals = [round(y - 8.933333333 - x * SLOPE, 6) for x, y in zip(X, Y, strict=True)] * 12_000
    assert any(str(residuals)[1:-1] in str(column) for column in columns)


def test_a_bad_option_is_named(excel):
    excel.open(table(Ads=X, Sales=Y)).set("level", "high")
    (message,) = excel.summary()
    assert 'level cannot be "high"' in message


def test_the_summary_holds_the_same_numbers_as_the_command_lines(excel, tmp_path):
    excel.open(table(Ads=X, Sales=Y)).summary()
    assert main(["report", str(tmp_path / "Book.xlsx"), "-o", str(tmp_path / "out.xlsx")]) == 0
    ribbon = [cell for cell in cells_of(excel.active) if isinstance(cell, float)]
    rows = openpyxl.load_workbook(tmp_path / "out.xlsx", data_only=True).active.values
    assert ribbon == near([cell for row in rows for cell in row if isinstance(cell, float)], rtol=1e-12)
