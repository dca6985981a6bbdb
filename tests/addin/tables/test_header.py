from datetime import date

import pytest

from slopewise.addin.tables.finder import Finder
from slopewise.addin.tables.marks import MarkedGrid
from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import BASE, LABELLED, NAMES, PAIRS, SLOPE, WITH_Z, Y, grid, names, run


@pytest.mark.parametrize(
    "above",
    [
        [["Sales report"]],
        [["Sales report"], []],
        [["Sales report"], ["All figures in thousands"], [], []],
        [["Prepared by:", "Finance"]],
        [["Year", 2024]],
        [["Year", 2024], ["Tax rate", 0.2]],
        [["Report"], ["Exported", date(2024, 7, 1)], ["Rows", 6], []],
        [[date(2024, 7, 1)], []],
        [[2024]],
        [["# exported from the ledger", " version two"]],
    ],
)
@pytest.mark.parametrize("table", [BASE, LABELLED])
def test_titles_and_notes_above_are_not_part_of_the_table(above, table):
    analysis = run(above + table)
    assert analysis.fit.slope == SLOPE
    assert names(analysis) == ["x", "y"]
    assert analysis.source.address.startswith(f"A{len(above) + 1}:")


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ([["Ad", "Net"], ["spend", "sales"]], ["Ad spend", "Net sales"]),
        ([["Spend", "Sales"], ["($000)", "(units)"]], ["Spend ($000)", "Sales (units)"]),
        ([["Spend", "Sales"], [None, "(units)"]], ["Spend", "Sales (units)"]),
        ([[None, "Results"], ["Spend", "Sales"]], ["Spend", "Sales"]),
        ([["Plan", "Actual"], ["Sales", "Sales"]], ["Plan Sales", "Actual Sales"]),
        ([["Spend", "Sales"], []], ["Spend", "Sales"]),
        ([["Spend", "Sales"], ["-----", "-----"]], ["Spend", "Sales"]),
        ([["Sales", "Sales"]], ["Sales (A)", "Sales (B)"]),
        ([[None, "Sales"]], ["Column A", "Sales"]),
        ([["Spend", None]], ["Spend", "Column B"]),
        ([["Pending", "Closed"]], ["Pending", "Closed"]),
        ([["Spend", "Total"]], ["Spend", "Total"]),
        ([["=1+1", "#N/A"]], ["=1+1", "#N/A"]),
        ([[2023, 2024]], ["2023", "2024"]),
        ([["Spend", 2024]], ["Spend", "2024"]),
        ([["Jan 2024", "Feb 2024"]], ["Jan 2024", "Feb 2024"]),
        ([[None, "Jan 2024"]], ["Column A", "Jan 2024"]),
        ([["Plan", "Actual"], ["Jan 2024", "Feb 2024"]], ["Plan Jan 2024", "Actual Feb 2024"]),
        (
            [["Acme", "Finance"], ["Ad", "Net"], ["cost", "sales"], ["($)", "(t)"]],
            ["Ad cost ($)", "Net sales (t)"],
        ),
        ([["Plan"], ["Sales", "Sales"]], ["Plan Sales (A)", "Plan Sales (B)"]),
        ([["Spend"], [None, "Sales"]], ["Spend", "Sales"]),
        ([["tbd", "tbd"]], ["Column A", "Column B"]),
        ([], ["Column A", "Column B"]),
        ([["Sales report"], []], ["Column A", "Column B"]),
    ],
)
def test_headers_as_people_write_them(header, expected):
    analysis = run(header + PAIRS)
    assert names(analysis) == expected
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_years_under_a_group_label_are_a_header():
    analysis = run([[None, "Sales", None], ["Store", 2023, 2024], *LABELLED[1:]], x="2023", y="2024")
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_years_down_a_column_are_data():
    assert run([[2018 + x, y] for x, y in PAIRS]).fit.data.n == 6
    assert run([["From", "To"], *([2018 + x, 2018 + x + 1 + x // 4] for x, _ in PAIRS)]).fit.data.n == 6


def test_a_column_answers_to_either_row_of_its_header():
    rows = [[None, "Ad", "Net"], ["Store", "spend", "sales"], *LABELLED[1:]]
    assert run(rows, x="spend", y="net sales").fit.slope == SLOPE


def test_a_first_row_of_gaps_is_not_the_header():
    analysis = run([LABELLED[0], ["New", "tbd", "tbd"], ["Old", "n/a", None], *LABELLED[1:]])
    assert names(analysis) == ["x", "y"]
    assert [each.row for each in analysis.fit.data.left_out] == [2, 3]
    assert analysis.fit.data.label(0) == NAMES[0]


def test_a_selection_without_its_header_still_has_names():
    analysis = run(BASE, "A2:B5")
    assert names(analysis) == ["x", "y"]
    assert analysis.fit.slope == pytest.approx(2.8, rel=1e-12)


def test_a_selection_from_the_middle_of_a_table_has_names_and_only_its_rows():
    analysis = run(BASE, "A4:B7")
    assert names(analysis) == ["x", "y"]
    assert analysis.fit.data.rows.tolist() == [4, 5, 6, 7]
    assert analysis.source.address == "A4:B7"


def test_a_row_that_numbers_the_columns_is_not_data():
    assert run([["Store", "x", "y"], [1, 2, 3], *(["Ayr", *pair] for pair in PAIRS)]).fit.slope == SLOPE


@pytest.mark.parametrize(
    "rows",
    [[BASE[0], ["(1)", "(2)"], *PAIRS], [[2023, 2024], *([1700 + x, 2300 + y] for x, y in PAIRS)]],
    ids=["numbering", "years"],
)
def test_a_first_row_that_may_be_a_header_is_asked_about(rows):
    with pytest.raises(AmbiguityError, match=r"may be .*header"):
        run(rows)
    assert run(rows, options="totals=skip").fit.slope == SLOPE
    assert run(rows, options="totals=keep").fit.n == 7


def test_years_that_are_not_in_step_head_labelled_rows():
    assert names(run([["Store", 1990, 2015], *LABELLED[1:]])) == ["1990", "2015"]
    with pytest.raises(AmbiguityError, match="Row 1 may be a header"):
        run([[1990, 2015], *PAIRS])


def test_words_in_a_first_row_do_not_join_a_whole_header():
    analysis = run([["x", "z", "y"], [0, "shut", 9], *([x, x % 2, y] for x, y in PAIRS)], x="x", y="y")
    assert (names(analysis), analysis.fit.n) == (["x", "y"], 7)


@pytest.mark.parametrize(
    ("rows", "select", "expected"),
    [
        ([["Prepared by", "Finance"], *[[]] * 4, *PAIRS], "", "AB"),
        ([["Tax rate", 0.2], [], *PAIRS], "A3:B8", "AB"),
        ([["Sales report"], *([*pair, name] for name, *pair in LABELLED[1:])], "", "AB"),
        ([["Sales report"], *zip("NSNSNS", Y, strict=True)], "", "AB"),
        ([["Forecast"], *PAIRS], "", "AB"),
        ([["Hull", "n/a", "-"], *LABELLED[1:]], "", "BC"),
    ],
    ids=["far above", "an input", "over three columns", "over labels", "a kind of row", "a row of gaps"],
)
def test_words_above_bare_numbers_that_are_no_header(rows, select, expected):
    assert names(run(rows, select)) == [f"Column {letter}" for letter in expected]


@pytest.mark.parametrize("select", ["", "A1:B8", "A3:B8"])
@pytest.mark.parametrize("periods", [[2023, 2024], ["Jan 2024", "Feb 2024"]])
def test_periods_over_the_names_tell_them_apart(periods, select):
    assert names(run([periods, ["Sales", "Sales"], *PAIRS], select)) == [f"{each} Sales" for each in periods]


def test_a_title_over_a_single_column_is_not_its_name():
    assert [each.header for each in Finder(MarkedGrid(grid([["Report"], ["Hours"], [1], [2]]))).tables()] == [
        (2,)
    ]


def test_years_that_are_not_in_step_complete_a_group_label():
    assert run([[None, "Sales"], ["Store", 1990, 2015], *LABELLED[1:]]).fit.n == 6


@pytest.mark.parametrize(
    "rows",
    [
        [[date(2024, 1, x), date(2024, 2, y)] for x, y in PAIRS],
        [LABELLED[0], ["Hull", 1990, 2015], *([name, 90 * x, 50 * y] for name, x, y in LABELLED[2:])],
        [LABELLED[0], [None, 1, 2], *LABELLED[2:]],
        [["Week", "x", "y"], [1, 2, 3], *([x, x % 3, y] for x, y in PAIRS[1:])],
        [BASE[0], [2023, 2024], *([1700 + x, 2300 + y] for x, y in PAIRS[1:])],
        [[2018 + x, 2019 + x + x // 4] for x, _ in PAIRS],
    ],
    ids=["dates", "like years", "1 and 2", "1, 2 and 3", "like years in step", "from and to"],
)
def test_a_first_row_that_only_resembles_a_header_is_data(rows):
    x, y = "ABC"[len(rows[0]) - 2 : len(rows[0])]
    assert run(rows, x=x, y=y).fit.n == 6


def test_one_date_under_a_whole_header_does_not_join_it():
    rows = [["Store", "x", "y", "Stock"], ["Counted", None, None, date(2024, 7, 1)]]
    assert run([*rows, *([*row, 5] for row in LABELLED[1:])], x="x", y="y").fit.data.left_out[0].row == 2


@pytest.mark.parametrize("gap", [[], [[]]])
def test_months_over_the_names_of_labelled_rows(gap):
    analysis = run([[None, "Jan 2024", "Feb 2024"], ["Store", "Sales", "Sales"], *gap, *LABELLED[1:]])
    assert (analysis.fit.slope, names(analysis)) == (SLOPE, ["Jan 2024 Sales", "Feb 2024 Sales"])


@pytest.mark.parametrize("top", [[PAIRS[0], ["shut", "shut"]], [[2000, 2010], [2005, 2005]]], ids=str)
def test_other_rows_over_a_repeated_cell_are_data(top):
    assert run([BASE[0], *top, *PAIRS[1:]], options="totals=certain").fit.data.rows[0] == 2


def test_dates_of_a_report_that_touch_the_header_do_not_join_it():
    assert names(run([["From", "To"], [date(2024, 1, 1), date(2024, 6, 30)], *BASE])) == ["x", "y"]


def test_a_gap_in_the_first_row_does_not_hide_the_only_name():
    assert names(run([[None, "y"], [0, None], *PAIRS])) == ["Column A", "y"]


def test_three_years_over_other_numbers_are_asked_about_though_not_in_step():
    with pytest.raises(AmbiguityError, match=r"Row 1 .*may be a header"):
        run([[1860, 1910, 2000, 2008], *([x, x % 2, x % 3, y] for x, y in PAIRS)], x="B", y="D")


@pytest.mark.parametrize("gap", [1, 2])
def test_dates_in_a_header_are_no_row_though_an_empty_row_follows(gap):
    header = [[None, "This month", "Last month"], [None, date(2024, 2, 5), date(2024, 1, 5)]]
    analysis = run([*header, *[[]] * gap, *LABELLED[1:]], x="This month", y="Last month")
    assert (analysis.fit.slope, analysis.fit.n, analysis.fit.data.label(0)) == (SLOPE, 6, NAMES[0])


def test_years_over_names_are_no_row_whatever_stands_above():
    assert run([["Acme", "Finance"], [2015, 2023], ["Sales", "Sales"], *PAIRS]).fit.slope == SLOPE


def test_the_foot_of_another_table_does_not_tell_names_apart():
    rows = [*WITH_Z, ["Hours", "Cost", "Cost"], *WITH_Z[1:]]
    assert [each.header for each in Finder(MarkedGrid(grid(rows))).tables()] == [(1,), (8,)]


def test_an_input_just_above_repeated_names_does_not_join_them():
    rows = [["Lower", 1, 1], ["Upper", 90, 90], ["Week", "Sales", "Sales"], *WITH_Z[1:]]
    assert names(run(rows, x="Week", y="C")) == ["Week", "Sales (C)"]


@pytest.mark.parametrize("title", [["Year", 2024], [date(2024, 7, 1)], ["Tax rate", 0.2]], ids=str)
@pytest.mark.parametrize("periods", [[2023, 2024], ["Jan 2024", "Feb 2024"]], ids=str)
def test_a_title_with_a_value_does_not_make_a_header_of_periods_a_row(title, periods):
    analysis = run([title, [None, *periods], *LABELLED[1:]])
    assert (analysis.fit.slope, names(analysis)) == (SLOPE, list(map(str, periods)))


def test_a_named_first_row_is_data_whatever_follows_it():
    assert run([*BASE[:2], [2023, 2024], *BASE[2:]], options="totals=keep").fit.n == 7


def test_a_first_row_of_bare_numbers_is_data_though_an_empty_row_follows():
    assert run([PAIRS[0], [], *PAIRS[1:]]).fit.slope == SLOPE


def test_an_empty_row_ends_a_header_of_repeated_names():
    assert names(run([["Acme", "Finance"], [], ["Sales", "Sales"], *PAIRS])) == ["Sales (A)", "Sales (B)"]


def test_one_number_like_a_year_in_a_first_row_raises_no_question():
    assert run([[2000, 11], *PAIRS]).fit.n == 7


def test_a_unit_keeps_its_name_where_other_columns_have_one_row():
    assert names(run([[None, "Sales"], ["Spend", "($000)"], *PAIRS])) == ["Spend", "Sales ($000)"]


def test_labels_with_no_header_do_not_cut_names_of_two_rows():
    assert names(run([[None, "Ad", "Net"], [None, "spend", "sales"], *LABELLED[1:]])) == [
        "Ad spend",
        "Net sales",
    ]


def test_a_title_does_not_join_a_header_with_two_gaps():
    rows = [
        ["Sales report"],
        ["Store", "x", "y", None, None],
        *([*row, "open", "leased"] for row in LABELLED[1:]),
    ]
    assert run(rows).source.address == "A2:E8"


def test_a_first_row_is_data_though_the_code_under_its_own_is_a_number():
    codes = ["A12", 1001, "B7", "C3", "D9", "E4"]
    assert run([[code, *pair] for code, pair in zip(codes, PAIRS, strict=True)]).fit.slope == SLOPE


def test_a_row_that_numbers_all_columns_but_the_labels_is_asked_about():
    with pytest.raises(AmbiguityError, match="Row 2 may be part of the header"):
        run([LABELLED[0], [None, "(1)", "(2)"], *LABELLED[1:]])
