import pytest

from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import BASE, LABELLED, PAIRS, SLOPE, beside, left_out, notes, run

TOOLPAK = [
    ["SUMMARY OUTPUT"],
    [],
    ["Regression Statistics"],
    ["Multiple R", 0.985],
    ["R Square", 0.971],
    ["Observations", 6],
    [],
    ["ANOVA"],
    [None, "df", "SS", "MS", "F"],
    ["Regression", 1, 169.7, 169.7, 133.0],
    ["Residual", 4, 5.1, 1.28],
    ["Total", 5, 174.8],
    [],
    [None, "Coefficients", "Standard Error", "t Stat"],
    ["Intercept", 8.93, 1.05, 8.5],
    ["x", 3.11, 0.27, 11.5],
    [],
    ["RESIDUAL OUTPUT"],
    [],
    ["Observation", "Predicted y", "Residuals"],
    *([at, 9 + 3.1 * at, (-1) ** at * 0.5] for at in range(1, 7)),
]
LINEST = [
    [3.114286, 8.933333],
    [0.270047, 1.05168],
    [0.970802, 1.129686],
    [132.9963, 4],
    [169.7286, 5.104762],
]


@pytest.mark.parametrize(
    "below",
    [
        [[], *TOOLPAK],
        TOOLPAK,
        [[], *LINEST],
        [[], ["Slope", 3.11], ["Intercept", 8.93]],
        [["Slope", 3.11], ["Intercept", 8.93]],
        [[], ["Assumptions"], ["Tax rate", 0.2], ["Growth", 0.05]],
        [[], ["Source: ledger"]],
        [["Source: ledger"]],
        [["Source:", "ledger"]],
        [[]] * 30 + [[99]],
    ],
)
@pytest.mark.parametrize("table", [BASE, LABELLED])
def test_other_things_below_are_not_data(table, below):
    analysis = run(table + below)
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)
    assert not len(analysis.fit.data.unanswered.rows)


@pytest.mark.parametrize("gap", [1, 3])
def test_empty_rows_do_not_end_a_table(gap):
    assert run(BASE[:4] + [[]] * gap + BASE[4:]).fit.slope == SLOPE


@pytest.mark.parametrize("table", [BASE, LABELLED])
def test_a_double_spaced_table(table):
    analysis = run([row for each in table for row in (each, [])])
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_stray_text_between_empty_rows_does_not_end_a_table():
    analysis = run([*BASE[:4], [], ["ask Jo", 18], [], *BASE[4:]])
    assert analysis.fit.slope == SLOPE
    assert "ask Jo" in left_out(analysis)[6]


@pytest.mark.parametrize(
    "row", [["tbd", "tbd"], ["closed", "pending"], ["shut", "shut"], ["new till from here"]]
)
def test_a_row_of_words_is_left_out_and_the_table_goes_on(row):
    analysis = run([*BASE[:4], row, *BASE[4:]])
    assert analysis.fit.slope == SLOPE
    assert list(left_out(analysis)) == [5]


@pytest.mark.parametrize("gap", [[], [[]]])
def test_x_running_on_is_kept_for_prediction(gap):
    analysis = run([*BASE, *gap, [7], [8]])
    assert analysis.fit.slope == SLOPE
    assert analysis.fit.data.unanswered.x.tolist() == [[7], [8]]


def test_sections_under_headings_are_one_table():
    rows = [LABELLED[0], ["North"], *LABELLED[1:4], [], ["South"], *LABELLED[4:]]
    assert run(rows).fit.slope == SLOPE


def test_a_repeated_header_is_left_out():
    analysis = run([*BASE[:4], BASE[0], *BASE[4:]])
    assert analysis.fit.slope == SLOPE
    assert left_out(analysis) == {5: "repeats the header"}


@pytest.mark.parametrize("header", [["Hours", "Cost"], [2023, 2024], ["Hours", 2024]])
def test_a_new_header_ends_the_table_and_the_rest_is_mentioned(header):
    analysis = run([*BASE, [], header, [10, 5], [20, 3], [30, 8]], x="x", y="y")
    assert (analysis.fit.slope, analysis.source.address) == (SLOPE, "A1:B7")
    assert "ends at row 7" in notes(analysis)


@pytest.mark.parametrize("between", [[[], ["Last year"]], [["Hours", "Cost"]], [[]] * 20], ids=str)
def test_two_plausible_ends_are_named_and_a_range_settles_it(between):
    rows = [*BASE, *between, *PAIRS[:3]]
    with pytest.raises(AmbiguityError, match=rf"--range A1:B7 or --range A1:B{len(rows)}"):
        run(rows, x="x", y="y")
    assert run(rows, "A1:B7").fit.slope == SLOPE
    assert run(rows, f"A1:B{len(rows)}").fit.data.n == 9


@pytest.mark.parametrize("select", ["A:B", "A1:B200"])
def test_a_generous_selection_stops_at_old_output(select):
    assert run([*BASE, [], *TOOLPAK], select).fit.slope == SLOPE


def test_numbers_of_another_size_after_an_empty_row_may_be_something_else():
    with pytest.raises(AmbiguityError, match="Rows 9, 10 and 11 may each be a row of workings"):
        run([*BASE, [], [100, 0.1], [200, 0.2], [300, 0.3]])


@pytest.mark.parametrize("title", [[], [["Ledger"]]])
def test_a_printed_report_repeats_its_title_and_header(title):
    analysis = run([*title, *BASE[:4], [], *title, BASE[0], *BASE[4:]])
    assert (analysis.fit.slope, analysis.fit.n) == (SLOPE, 6)


@pytest.mark.parametrize("words", ["あ{}", "Ж{}"])
@pytest.mark.parametrize("table", [PAIRS, BASE])
def test_regression_output_is_known_by_its_shape(table, words):
    foreign = [
        [
            words.format(chr(65 + at + place)) if isinstance(cell, str) else cell
            for place, cell in enumerate(row)
        ]
        for at, row in enumerate(TOOLPAK)
    ]
    assert run([*table, [], [], *foreign]).fit.slope == SLOPE


def test_data_under_regression_output_is_found_by_its_names():
    assert run([*TOOLPAK, [], [], *BASE], x="x", y="y").fit.slope == SLOPE


def test_our_own_tables_beside_the_data_are_not_data():
    spilled = [["Row", "Fitted", "Residual"], *([x, y + 0.5, -0.5 * x] for x, y in PAIRS)]
    assert run(beside(BASE, spilled, gap=4)).fit.slope == SLOPE


@pytest.mark.parametrize("footer", ["Page 1", "Seite 1 von 2"])
def test_a_page_number_does_not_end_the_table(footer):
    assert run([*LABELLED[:4], [footer], [], LABELLED[0], *LABELLED[4:]]).fit.slope == SLOPE


def test_workings_from_a_total_down_are_judged_as_rows():
    rows = [*LABELLED, ["Gap"], ["Hull"], [], ["Year to date", 21, 119], ["Annualised", 42, 238]]
    assert run(rows).fit.slope == SLOPE
