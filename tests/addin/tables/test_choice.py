import pytest

from slopewise.addin.analysis import analyse
from slopewise.core.errors import AmbiguityError, NotEnoughDataError, OptionError, ShapeError, SlopewiseError
from tests.addin.tables.sheets import BASE, LABELLED, SLOPE, WITH_Z, Y, beside, grid, names, request, run

OTHER = [["Hours", "Cost"], [1, 5], [2, 3], [3, 9], [4, 8]]
TWO = beside(BASE, OTHER)


def test_two_tables_are_named():
    with pytest.raises(AmbiguityError, match=r"A1:B7 and D1:E5.*--range"):
        run(TWO)


@pytest.mark.parametrize("choice", [{"select": "B3"}, {"select": "A1"}, {"select": "A:B"}, {"y": " Y "}])
def test_an_anchor_a_range_or_a_name_chooses(choice):
    assert run(TWO, **choice).fit.slope == SLOPE


def test_an_anchor_outside_the_only_table_finds_it():
    assert run(BASE, "H20").fit.slope == SLOPE


def test_a_misspelt_name_is_reported_for_the_likeliest_table():
    with pytest.raises(OptionError, match='Did you mean "Hours"'):
        run(TWO, x="Huors", y="Cost")


def test_the_only_sheet_with_a_table_is_used():
    sheets = [grid([["Read me"], ["Year", 2024]], sheet="Cover"), grid(BASE, sheet="Data"), grid([])]
    assert analyse(sheets, request()).source.sheet == "Data"


def test_two_sheets_with_tables_are_named():
    sheets = [grid(BASE, sheet="2023"), grid(BASE, sheet="2024")]
    with pytest.raises(AmbiguityError, match=r'A1:B7 on "2023" and A1:B7 on "2024".*--sheet, such'):
        analyse(sheets, request(y="y"))


def test_ctrl_selected_columns_keep_their_order():
    rows = [[x, 99, z, y] for x, z, y in WITH_Z]
    analysis = run(rows, "C1:C7,A1:A7,D1:D7", y="y")
    assert names(analysis) == ["z", "x", "y"]
    assert analysis.fit.coefficients == pytest.approx([8.942291838, 0.1343775763, 2.964550701], rel=1e-9)
    assert analysis.source.address == "C1:C7,A1:A7,D1:D7"


def test_of_two_ctrl_selected_columns_the_left_is_x():
    assert run(WITH_Z, "C:C,A:A").fit.slope == SLOPE


def test_ctrl_selected_columns_must_line_up():
    with pytest.raises(ShapeError, match="same rows"):
        run(WITH_Z, "A1:A7,C2:C6")


@pytest.mark.parametrize(
    ("rows", "select", "message"),
    [([], "", "empty"), ([["a", "b"], ["c", "d"]], "", "no numbers"), (BASE, "F1:G9", "no numbers in F1:G9")],
)
def test_nothing_to_fit(rows, select, message):
    with pytest.raises(NotEnoughDataError, match=message):
        run(rows, select)


@pytest.mark.parametrize("select", ["", "B3", "A1:C7", "B2:C7", "B:C", "B1:B7,C1:C7"])
def test_a_repeat_takes_in_new_rows(select):
    repeat = run(LABELLED, select).repeat
    grown = analyse(grid([*LABELLED, ["Goole", 7, 31]]), repeat)
    assert (grown.fit.data.n, names(grown)) == (7, ["x", "y"])


def test_a_repeat_keeps_to_a_part_that_was_chosen():
    assert analyse(grid(BASE), run(BASE, "A1:B5").repeat).fit.data.n == 4


def test_a_repeat_follows_a_table_that_has_moved_and_gained_a_column():
    repeat = run(BASE).repeat
    assert analyse(grid([["Title"], [], *WITH_Z]), repeat).fit.slope == SLOPE


def test_a_repeat_keeps_its_weights():
    first = run(WITH_Z, x="x", y="y", weights="z")
    assert analyse(grid(WITH_Z), first.repeat).fit.slope == first.fit.slope != SLOPE


SUMMARY = [["The answer"], ["Can I trust it?"], [], *BASE]


def test_a_summary_sheet_is_used_only_where_cells_are_selected():
    assert analyse([grid(SUMMARY, sheet="Fit"), grid(BASE, sheet="Data")], request()).source.sheet == "Data"
    assert run(SUMMARY, "A4:B10").fit.slope == SLOPE


def test_an_anchor_in_the_second_table_or_in_a_title():
    assert run(TWO, "E3").source.address == "D1:E5"
    assert run([["Year", 2024], [], *BASE], "B1").fit.slope == SLOPE


TYPES = [["Type", "y"], *zip("NS" * 3, Y, strict=True)]
HOURS = [["Hours"], *([at * at] for at in range(9))]


@pytest.mark.parametrize(("table", "other"), [(BASE, OTHER[:3]), (TYPES, HOURS)], ids=["two rows", "a list"])
def test_a_table_that_can_be_fitted_is_preferred(table, other):
    assert run(beside(other, table, gap=4)).fit.n == 6


@pytest.mark.parametrize(
    ("rows", "y"),
    [(TWO, "Profit"), (beside(HOURS, HOURS, gap=4), None), (beside(BASE[:2], OTHER[:2], gap=4), None)],
    ids=["no such column", "two lists", "a row each"],
)
def test_tables_that_cannot_serve_are_not_offered(rows, y):
    with pytest.raises(SlopewiseError) as refused:
        run(rows, y=y)
    assert "2 tables" not in str(refused.value)


def test_other_tables_are_named_before_a_doubtful_end():
    doubtful = [*BASE, [], ["Last year"], *BASE[1:4]]
    with pytest.raises(AmbiguityError, match=r"There are \d tables"):
        run([*doubtful, [], *OTHER])
    with pytest.raises(AmbiguityError, match="--sheet and --range"):
        analyse([grid(doubtful, sheet="2023"), grid(BASE, sheet="2024")], request())


def test_an_empty_column_is_asked_about_only_where_it_changes_the_predictors():
    assert (
        run(beside(BASE, [[name, z] for (name, *_), (_, z, _) in zip(LABELLED, WITH_Z, strict=True)])).fit.n
        == 6
    )
    assert run(beside(BASE, [*OTHER, [5, 9], [6, 7]]), "A2", y="y").fit.slope == SLOPE


CHURN = [["Plan", "Left"], *zip(["Basic", "Plus"] * 6, ["Yes", "No", "No"] * 4, strict=True)]


def test_columns_of_words_may_be_selected_beside_numbers():
    analysis = run([[*row, at or "Age"] for at, row in enumerate(CHURN)], "A1:B13", y="Left")
    assert (analysis.fit.n, analysis.source.address) == (12, "A1:B13")
    assert analyse(grid(CHURN), run(CHURN, y="Left").repeat).fit.n == 12


@pytest.mark.parametrize(("rows", "select"), [(CHURN, "F1:G9"), (CHURN, "B:B"), (CHURN[:1], "")])
def test_too_few_words_to_fit(rows, select):
    with pytest.raises(NotEnoughDataError, match="no numbers"):
        run(rows, select)


def test_a_doubtful_end_is_asked_about_though_the_block_below_is_longer():
    with pytest.raises(AmbiguityError, match="may end at row 4"):
        run([*BASE[:4], [], ["Last year"], *BASE[1:]], x="A", y="B")


def test_a_selection_of_empty_columns_does_not_find_a_table_elsewhere():
    with pytest.raises(NotEnoughDataError, match="no numbers in C1:D7"):
        run(beside(BASE, [["Notes"]], gap=4), "C1:D7")


def test_a_repeat_is_anchored_in_the_numbers_and_not_in_the_labels():
    assert list(map(str, run(LABELLED).repeat.areas)) == ["B1"]


COUNTLESS = [row for at in range(400) for row in ([f"a{at}", f"b{at}"], [1, 2], [2, 3], [])]


@pytest.mark.parametrize(
    ("rows", "select"),
    [
        pytest.param([*BASE, [], ["Last year"], *BASE[1:4]], "A1:B7", id="a doubtful end"),
        pytest.param([[x, y, y + x] if x != "x" else [x, y, y] for x, y in BASE], "A1:B7", id="a name twice"),
        pytest.param(list(zip(*BASE, strict=True)), "A1:E2", id="in rows"),
        pytest.param([*COUNTLESS, *BASE], "A1601:B1607", id="under countless blocks"),
    ],
)
def test_a_repeat_keeps_a_selection_that_a_search_would_not_find_again(rows, select):
    assert run(rows, select).repeat.areas == request(select).areas


def test_names_that_stand_over_rows_of_notes_are_the_header():
    top = [
        ["Title", "x", "y"],
        ["Code", "ABJR", "ABMI"],
        ["Source", "QNA", "QNA"],
        ["Prefix", "£", "£"],
        ["Unit", "m", "m"],
    ]
    assert run([*top, *LABELLED[1:]], x="x", y="y").fit.slope == SLOPE
    with pytest.raises(OptionError, match='no column "y"'):
        run([top[0], [], *top[1:], *LABELLED[1:]], x="x", y="y")


def test_an_empty_last_sheet_does_not_make_the_workbook_empty():
    with pytest.raises(NotEnoughDataError, match="no numbers in the sheet"):
        analyse([grid([["Read me"]]), grid([])], request())


def test_a_summary_sheet_by_itself_is_refused():
    with pytest.raises(NotEnoughDataError, match="Slopewise made this sheet"):
        run(SUMMARY)


def test_a_name_that_no_table_has_is_reported_for_the_largest():
    with pytest.raises(OptionError, match='"x"'):
        run(beside(OTHER, BASE), y="Profit")


def test_a_repeat_of_a_table_in_rows_is_not_put_off_by_a_new_table():
    across = list(zip(*BASE, strict=True))
    assert analyse(grid([*across, [], [], *BASE[:5]]), run(across).repeat).fit.slope == SLOPE


def test_names_over_other_numbers_are_not_this_tables_header():
    with pytest.raises(SlopewiseError):
        run([["x", "y"], [3, 8], ["Staff"], ["Rota"], *OTHER], x="x", y="y")
