"""What a workbook knows: its formulas and its Excel tables."""

import pytest

from slopewise.addin.tables import Area
from slopewise.addin.tables.grid import ExcelTable, Formula
from slopewise.core.errors import AmbiguityError
from tests.addin.files.books import analyse_file, convert, edit_part, write_xlsx
from tests.addin.tables.sheets import BASE, PAIRS, SLOPE, WITH_Z, left_out, notes, run


def under_base(*formulas, **choices):
    """Rows whose numbers give nothing away, with these formulas for y."""
    rows = [*BASE, *([7 + at, 28 + at * at] for at in range(len(formulas)))]
    return run(rows, formulas={2: dict(enumerate(map(Formula, formulas), 8))}, **choices)


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("=SUM(B2:B7)", "a totals row"),
        ("=SUBTOTAL(101,B$2:B$7)", "a totals row"),
        ("=B2+B3", "a totals row"),
        ("=FORECAST(A8,$B$2:$B$7,$A$2:$A$7)", "a forecast"),
        ("_xlfn.FORECAST.LINEAR(A8,B2:B7,A2:A7)", "a forecast"),
        ("=TREND(B2:B7,A2:A7,A8)", "a forecast"),
        ("=$E$1+$E$2*A8", "a forecast"),
        ("=1.1*FORECAST(A8,B2:B7,A2:A7)", "a forecast"),
        ("=FORECAST(A8,Past!B2:B7,Past!A2:A7)", "a forecast"),
    ],
)
def test_a_formula_over_the_other_rows_is_not_data(formula, reason):
    analysis = under_base(formula)
    assert (analysis.fit.slope, left_out(analysis)) == (SLOPE, {8: reason})
    assert under_base(formula, options="totals=keep").fit.n == 7


@pytest.mark.parametrize(
    "formula",
    [
        "=20+8",
        "=SUM(C8:F8)",
        "=SUM(Jan!B2:B7)",
        "=A8*D8",
        '=LEN("B2:B7")',
        "=SUM(D2:D7)",
        "=B7+D8",
        "=SUM(Orders[y])",
        "=SUMIF(Orders!A:A,A8,Orders!C:C)",
        "=VLOOKUP(A8,D2:E9,2,FALSE)",
    ],
)
def test_other_formulas_are_data(formula):
    assert under_base(formula).fit.n == 7


def test_forecasts_may_outnumber_the_data():
    assert under_base(*(f"=FORECAST(A{row},B$2:B$7,A$2:A$7)" for row in range(8, 40))).fit.n == 6
    assert under_base(*(f"=9+3*A{row}" for row in range(8, 40))).fit.n == 6


def test_forecasts_above_a_total():
    assert under_base("=9+3*A8", "=SUM(B2:B8)").fit.n == 6


def test_growth_on_the_row_above_is_asked_about():
    with pytest.raises(AmbiguityError, match="Rows 8 and 9 may each be a forecast"):
        under_base("=B7*1.05", "=B8*1.05")


@pytest.mark.parametrize("formula", ["=A8*B8", "=A8+3.5*B8"])
def test_y_from_two_predictors_is_asked_about(formula):
    with pytest.raises(AmbiguityError, match="Row 8 may be a forecast"):
        run([*WITH_Z, [7, 2, 14]], y="y", formulas={3: {8: Formula(formula)}})


@pytest.mark.parametrize("text", ["=SUM(B$2:B{above})+1", "=3*A{row}+RAND()"])
def test_a_formula_all_the_way_down_is_data(text):
    formulas = {row: Formula(text.format(row=row, above=row - 1)) for row in range(3, 8)}
    assert run(BASE, formulas={2: formulas}).fit.n == 6


def test_a_future_x_may_be_a_formula():
    analysis = run([*BASE, [7]], formulas={1: {8: Formula("=TREND(A2:A7,D2:D7,D8)")}})
    assert analysis.fit.data.unanswered.rows.tolist() == [8]


def test_formulas_in_data_that_runs_across():
    rows = list(zip(*BASE, [7, 28], strict=True))
    assert run(rows, formulas={8: {2: Formula("=SUM(B2:G2)")}}).fit.n == 6


def save(tmp_path, finish):
    return write_xlsx(tmp_path / "data.xlsx", [*BASE, [7], [8]], finish)


def filled_down(book, sheet):
    sheet.write_formula("B8", "=10+3*A8", None, 31)
    sheet.write_formula("B9", "=10+3*A9", None, 34)


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_formulas_are_read_from_files(tmp_path, suffix):
    path = save(tmp_path, filled_down)
    assert analyse_file(path if suffix == "xlsx" else convert([path], suffix)[0]).fit.n == 6


def test_a_shared_formula_moves_with_its_row(tmp_path):
    def share(xml):
        xml = xml.replace(b"<f>10+3*A8", b'<f t="shared" ref="B8:B9" si="0">10+3*A8')
        return xml.replace(b"<f>10+3*A9</f>", b'<f t="shared" si="0"/>')

    assert analyse_file(edit_part(save(tmp_path, filled_down), "xl/worksheets/sheet1.xml", share)).fit.n == 6


def test_an_array_formula_covers_its_cells(tmp_path):
    def spill(book, sheet):
        sheet.write_array_formula("B8:B9", "=TREND(B2:B7,A2:A7,A8:A9)", None, 31)
        sheet.write_number("B9", 35)

    assert analyse_file(save(tmp_path, spill)).fit.n == 6


def test_an_excel_table_has_its_own_header_and_totals_row(tmp_path):
    def as_table(book, sheet):
        sheet.add_table("A2:B9", {"total_row": True, "columns": [{"header": "10"}, {"header": "20"}]})
        sheet.write_row("A9", [5, 22])

    rows = [["Plan", "Actual"], [], *PAIRS, [], [4, 30]]
    analysis = analyse_file(write_xlsx(tmp_path / "data.xlsx", rows, as_table), x="10", y="20")
    assert (analysis.fit.slope, left_out(analysis)) == (SLOPE, {9: "a totals row"})


@pytest.mark.parametrize("formula", ["=B2*1.1", "=150-SUM(B2:B7)"])
def test_a_y_that_stands_in_for_a_real_one_is_asked_about(formula):
    with pytest.raises(AmbiguityError, match="Row 8 may be"):
        under_base(formula)


def test_so_is_the_mean_of_its_neighbours():
    with pytest.raises(AmbiguityError, match="Row 4 may be an estimate"):
        run(BASE, formulas={2: {4: Formula("=(B3+B5)/2")}})


def test_beside_a_typed_outcome_x_may_be_any_formula():
    assert run(BASE, formulas={1: {7: Formula("=MAX(A$2:A6)+1")}}).fit.n == 6


def test_a_sum_of_x_beside_a_ratio_of_sums():
    formulas = {1: {8: Formula("=SUM(A2:A7)")}, 2: {8: Formula("=D8/E8")}}
    assert run([*BASE, [7, 28]], formulas=formulas).fit.n == 6


@pytest.mark.parametrize("formula", ["=MAX('My data'!B2:B7)", "=MAX(Table1[y])"])
def test_other_ways_to_name_the_column(formula):
    table = ExcelTable(Area.parse("A1:B7"), has_header=True, has_totals=False)
    assert under_base(formula, sheet="My data", excel_tables=[table]).fit.n == 6


def test_what_is_worked_out_from_a_total_is_not_data():
    assert left_out(under_base("=SUM(B2:B7)", "=B8*12/6", "=B9/4")) == {
        8: "a totals row",
        9: "a row of workings",
        10: "a row of workings",
    }


def test_a_forecast_from_a_forecast_x_is_called_one():
    formulas = {1: {8: Formula("=TREND(A2:A7,D2:D7,D8)")}, 2: {8: Formula("=3*A8")}}
    assert left_out(run([*BASE, [7, 21]], formulas=formulas)) == {8: "a forecast"}


def test_forecasts_above_a_weighted_mean():
    assert under_base("=9+3*A8", "=SUMPRODUCT(A2:A8,B2:B8)/A9").fit.n == 6


def test_a_total_of_totals_is_a_total():
    assert left_out(under_base("=SUM(B2:B4)", "=SUM(B5:B7)", "=B8+B9"))[10] == "a totals row"


def test_typed_arithmetic_above_a_total_is_data():
    assert left_out(under_base("=20+8", "=SUM(B2:B8)")) == {9: "a totals row"}


def test_workings_below_the_range_are_not_its_rows():
    assert left_out(under_base("=SUM(B2:B7)", "=B8*2", select="A1:B8")) == {8: "a totals row"}


@pytest.mark.parametrize("gap", [1, 3, 12])
def test_a_headline_above_the_table_that_shows_its_total_is_not_one_of_its_rows(gap):
    rows = [["Sales to date", 119], *[[]] * gap, *BASE, [21, 119]]
    last = len(rows)
    analysis = run(
        rows, formulas={2: {1: Formula(f"=B{last}"), last: Formula(f"=SUM(B{last - 6}:B{last - 1})")}}
    )
    assert (analysis.fit.slope, left_out(analysis)) == (SLOPE, {last: "a totals row"})
    assert "Row 1 " not in notes(analysis)


def test_a_formula_that_counts_down_to_its_own_row_is_data():
    assert run(BASE, formulas={1: {7: Formula("=ROWS(A$2:A7)")}, 2: {7: Formula("=20+7")}}).fit.n == 6


def test_an_input_above_the_table_is_no_earlier_y():
    assert run([["Per week", 9], [], *BASE], formulas={2: {9: Formula("=B1*3")}}).fit.n == 6


def test_formulas_in_bare_numbers_under_an_excel_table():
    rows = [["Item", "Cost"], ["Rent", 5], [], [], *([None] * 3 + pair for pair in PAIRS)]
    listed = ExcelTable(Area.parse("A1:B2"), has_header=True, has_totals=False)
    assert run(rows, excel_tables=[listed], formulas={5: {10: Formula("=20+7")}}).fit.slope == SLOPE


def test_arithmetic_settles_what_a_formula_leaves_in_doubt():
    assert left_out(run([*BASE, [21, 119]], formulas={2: {8: Formula("=1*SUM(B2:B7)")}})) == {
        8: "a totals row"
    }


def test_a_certain_total_that_shows_other_subtotals_is_asked_about():
    rows = [(14, 26), (1, 0), (5, 13), (7, 11), (1, 2), (3, 1), (2, 1), (1, 0), (17, 27)]
    with pytest.raises(AmbiguityError, match="may hold subtotals"):
        run([BASE[0], *rows], formulas={2: {10: Formula("=SUM(B2:B9)/2")}})


@pytest.mark.parametrize("formula", ["=VLOOKUP(A8,Ledger,2,0)", "=SUMIF(Periods,A8,Amounts)"])
def test_a_lookup_in_a_named_range_is_data(formula):
    assert under_base(formula).fit.n == 7


@pytest.mark.parametrize("formula", ["=D8-SUM(B5:B7)", "=Year!B2-B5-B6-B7"])
def test_a_total_from_elsewhere_less_the_other_rows_is_asked_about(formula):
    with pytest.raises(AmbiguityError, match="Row 8 may be an estimate"):
        under_base(formula)


@pytest.mark.parametrize("formula", ["=B2-SUM(B3:B7)", "=-SUM(B2:B7)"])
def test_other_differences_are_not_data(formula):
    assert under_base(formula).fit.slope == SLOPE


def test_months_to_come_do_not_hide_the_rule_of_a_column():
    formulas = {row: Formula(f"=C{row}-SUM(B$2:B{row - 1})") for row in range(3, 8)}
    assert run([*BASE, *([x] for x in range(7, 13))], formulas={2: formulas}).fit.slope == SLOPE


def test_x_times_a_rate_is_asked_about():
    with pytest.raises(AmbiguityError, match="Rows 8 and 9 may each be a forecast"):
        under_base("=A8*4", "=A9*$E$1")


def test_a_rate_from_the_totals_beside_it_is_a_total():
    rows = [["x", "y", "Cost"], *([*pair, 50] for pair in PAIRS), [9, 30, 300]]
    formulas = {2: {row: Formula(f"=C{row}/$F$1") for row in range(2, 9)}, 3: {8: Formula("=SUM(C2:C7)")}}
    assert left_out(run(rows, x="x", y="y", formulas=formulas)) == {8: "a totals row"}
    # Not with a typed input too, nor where the rows above do the same.
    typed = formulas | {2: {8: Formula("=C8/A8")}}
    running = formulas | {3: {row: Formula(f"=SUM(C$2:C{row - 1})") for row in range(4, 9)}}
    assert [run(rows, x="x", y="y", formulas=each).fit.n for each in (typed, running)] == [7, 7]


def test_a_typed_total_takes_in_an_estimate():
    analysis = run([*BASE, [21, 119]], formulas={2: {4: Formula("=(B3+B5)/2")}}, options="totals=certain")
    assert left_out(analysis) == {8: "a totals row"}


def test_a_total_below_the_range_is_not_its_row():
    assert left_out(under_base("=SUM(B2:B7)", select="A1:B7")) == {}


def test_a_forecast_less_a_discount_is_no_remainder():
    assert left_out(under_base("=(1-$E$1)*FORECAST(A8,B2:B7,A2:A7)")) == {8: "a forecast"}


def test_workings_may_take_in_a_rate_from_elsewhere():
    assert left_out(under_base("=SUM(B2:B7)", "=B8*$E$1"))[9] == "a row of workings"


def test_a_typed_last_row_under_a_formula_is_data():
    assert run(BASE, formulas={2: {6: Formula("=D6*E6")}}).fit.n == 6


def test_a_formula_under_an_excel_table_need_not_name_its_column():
    table = ExcelTable(Area.parse("A1:B7"), has_header=True, has_totals=False)
    assert under_base("=20+8", excel_tables=[table]).fit.n == 7


def test_a_row_that_repeats_a_maximum_above_the_data_is_data():
    data = [[188.43, 56.07], [185.21, 50.53], [180.37, 49.11], [176.69, 44.38], [186.52, 51.64]]
    formulas = {column: {2: Formula(f"MAX({letter}3:{letter}7)")} for column, letter in ((1, "A"), (2, "B"))}
    assert list(left_out(run([["x", "y"], data[0], *data], formulas=formulas))) == [2]
