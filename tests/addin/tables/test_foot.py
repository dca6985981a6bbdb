import pytest

from slopewise.addin.tables.finder import Finder
from slopewise.addin.tables.foot import Foot
from slopewise.addin.tables.marks import MarkedGrid
from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import BASE, LABELLED, PAIRS, SLOPE, WITH_Z, beside, grid, left_out, notes, run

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
    "row",
    [["tbd", "tbd"], ["closed", "pending"], ["shut", "shut"], ["new till from here"], [None, "new till"]],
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
    with pytest.raises(AmbiguityError, match="Rows 9, 10 and 11 may each be a row of another kind"):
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


INPUTS = [["Tax rate", 0.2], ["Growth", 0.05]]


@pytest.mark.parametrize(
    ("rows", "end"),
    [
        ([*BASE, [], *INPUTS, [], [7, 31]], 7),
        ([*BASE, [], ["Last year"], *PAIRS[:3], [], ["The year before"], *PAIRS[3:]], 7),
        ([*BASE[:4], ["shut", "flooded"], *BASE[4:]], 4),
        ([*PAIRS, ["shut", "flooded"], *PAIRS[:3]], 6),
        ([*PAIRS, [None, "Cost"], *PAIRS[:3]], 6),
        ([*BASE[:4], [], ["shut", "shut"], *BASE[4:]], 4),
    ],
    ids=["past inputs", "three blocks", "words near the top", "no header", "half a header", "one word twice"],
)
def test_the_first_and_last_plausible_ends_are_named(rows, end):
    with pytest.raises(AmbiguityError, match=f"may end at row {end}, or run on to row {len(rows)}"):
        run(rows, x="A", y="B")


@pytest.mark.parametrize(
    "rows",
    [
        [*BASE, [], *([f"Note {at}", at] for at in range(60)), [], [7, 31]],
        [*BASE, ["Staff"], ["Hours", "Cost"], [10, 5], [20, 3]],
        [*WITH_Z, ["Item", "Hours", "Cost"], ["Rent", 10, 5], ["Fuel", 20, 3]],
        [*BASE, [], [None, "Cost"], [10, 5], [20, 3]],
    ],
    ids=["far below", "a title and a header", "another shape", "half a header"],
)
def test_another_block_is_not_asked_about(rows):
    assert run(rows, x="x", y="y").fit.slope == SLOPE


def test_a_remark_in_an_unfinished_row_after_a_gap_is_no_header():
    assert run([*WITH_Z[:4], [], ["ask Jo", None, 18], *WITH_Z[4:]], x="x", y="y").fit.slope == SLOPE


def test_a_named_row_far_below_may_belong_to_something_else():
    assert run([*LABELLED, *[[]] * 20, ["Budget", 4, 25]]).fit.slope == SLOPE
    with pytest.raises(AmbiguityError, match="may end at row 7"):
        run([*LABELLED, *[[]] * 20, ["Budget", 4, 25], ["Hull", 7, 31]])


def test_a_word_after_a_gap_heads_a_new_list_in_a_single_column():
    sheet = MarkedGrid(grid([["Hours"], [1], [2], [], ["Cost"], [5], [3]]))
    assert [(each.address, each.possible_last) for each in Finder(sheet).tables()] == [
        ("A1:A3", None),
        ("A5:A7", None),
    ]


def test_a_table_that_touches_the_foot_under_the_labels_is_no_part_of_it():
    rows = [*(["Region" if at == 0 else "North", *row] for at, row in enumerate(LABELLED)), ["Hours", "Cost"]]
    analysis = run([*rows, [10, 5], [20, 3]], x="x", y="y")
    assert not {9, 10} & set(left_out(analysis))


def test_a_line_of_inputs_in_the_range_does_not_make_the_header_a_row():
    analysis = run([[2024, 0.2], *BASE], "A1:B8")
    assert (analysis.fit.slope, analysis.source.address) == (SLOPE, "A2:B8")


def test_regression_output_is_no_rival_when_turned_or_joined_to_its_neighbour():
    coefficients = [["Intercept", 8.9, 1.1, 8.5, 0.01, 6.0], ["x", 3.1, 0.3, 11.5, 0.001, 2.4]]
    residuals = beside(TOOLPAK[-7:], [["Percentile", "y"], *PAIRS])
    output = [*TOOLPAK[:13], [None, "Coefficients", "SE", "t", "p", "Low"], *coefficients * 2, [], *residuals]
    assert run(beside(BASE, output, gap=4), y="y").fit.slope == SLOPE
    assert run(beside(BASE, [*output[:14], *coefficients], gap=4)).fit.slope == SLOPE


def test_a_stack_of_blocks_is_walked_once(monkeypatch):
    rows = [row for store in range(60) for row in ([f"Store {'I' * store}"], *BASE, [])]
    judge, calls = Foot._judge, []
    monkeypatch.setattr(Foot, "_judge", lambda *given: calls.append(1) or judge(*given))
    with pytest.raises(AmbiguityError, match="--range"):
        run(rows, x="x", y="y")
    assert len(calls) < 3 * 60


def test_a_line_of_inputs_under_an_empty_row_is_no_row_though_it_fills_x_and_y():
    assert run([*WITH_Z, [], ["Tax rate", 4, 20]], x="z", y="y").fit.n == 6


def test_a_footnote_in_two_cells_is_no_row_of_the_table():
    assert run([*BASE, ["Source:", "ledger"]]).source.address == "A1:B7"


def test_years_between_empty_rows_may_head_another_table():
    with pytest.raises(AmbiguityError, match="may end at row 7, or run on to row 13"):
        run([*BASE, [], [2023, 2024], [], [10, 5], [20, 3], [30, 8]], x="x", y="y")


def test_inputs_under_a_long_double_spaced_table_are_no_part_of_it():
    rows = [BASE[0], *(row for x in range(60) for row in ([x, 3 * x + x % 7], []))]
    assert run([*rows, *INPUTS]).source.address == "A1:B120"
    with pytest.raises(AmbiguityError, match="may end at row 120"):
        run([*rows, *INPUTS, [], [7, 31]])
    with pytest.raises(AmbiguityError, match="may end at row 120"):
        run([*rows, *[[]] * 20, [7, 31]])
    with pytest.raises(AmbiguityError, match="may end at row 120"):
        run([*rows, ["Last year"], *PAIRS])


def test_a_lower_table_has_its_own_two_ends():
    header = ["Hours", "Cost"]
    rows = [*BASE, header, *PAIRS[:3], [], header, *PAIRS[3:], [], ["Last year"], *PAIRS]
    with pytest.raises(AmbiguityError, match=f"may end at row 16, or run on to row {len(rows)}"):
        run(rows, x="Hours", y="Cost")


@pytest.mark.parametrize("top", [[["Hours", 2023, 2024]], [["Staff"], [2022, 2023, 2024]]], ids=str)
def test_a_header_with_a_word_or_a_title_ends_the_table_though_an_empty_row_follows(top):
    assert run([*WITH_Z, [], *top, [], *WITH_Z[1:4]], x="x", y="y").fit.slope == SLOPE
