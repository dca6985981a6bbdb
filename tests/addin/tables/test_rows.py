import pytest

from slopewise.addin.tables import Area
from slopewise.addin.tables.grid import ExcelTable
from slopewise.core.errors import AmbiguityError, NotEnoughDataError
from tests.addin.tables.sheets import BASE, LABELLED, SLOPE, WITH_Z, beside, left_out, notes, run


def test_hidden_rows_are_left_out_and_said():
    analysis = run(BASE, hidden_rows={6, 7, 40})
    assert analysis.fit.slope == pytest.approx(2.8, rel=1e-12)
    assert left_out(analysis) == {6: "hidden or filtered out", 7: "hidden or filtered out"}
    assert "2 hidden rows were left out" in notes(analysis)


def test_a_hidden_row_cannot_make_a_column_ambiguous():
    rows = [["x", "y"], *([x, f"${y}"] for x, y in BASE[1:]), [7, "€30"]]
    assert run(rows, hidden_rows={8}).fit.slope == SLOPE


def test_every_row_hidden():
    with pytest.raises(NotEnoughDataError, match="6 hidden rows"):
        run(BASE, hidden_rows=set(range(2, 8)))


def test_a_heading_in_a_column_of_numbers_is_no_fault():
    analysis = run([*BASE[:4], ["Second half"], *BASE[4:]])
    assert [tuple(each) for each in analysis.fit.data.left_out] == [(5, "a heading or note", False)]


def test_words_beside_a_label_are_a_fault_and_no_heading():
    assert "shut" in left_out(run([*LABELLED[:4], ["Hull", "shut", None], *LABELLED[4:]]))[5]


def test_a_hidden_row_is_not_asked_about():
    assert left_out(run([*LABELLED, ["Total", 15, 80]], hidden_rows={8})) == {8: "hidden or filtered out"}


def test_a_total_is_called_by_the_label_that_says_so():
    rows = [["Region", *LABELLED[0]], *(["North", *row] for row in LABELLED[1:]), ["North", "Total", 21, 119]]
    assert 'Row 8 ("Total")' in notes(run(rows))


def test_a_budget_with_no_outcome_is_predicted_even_when_totals_are_skipped():
    assert run([*LABELLED, ["Budget", 7]], options="totals=skip").fit.data.unanswered.rows.tolist() == [8]


def test_the_totals_row_of_an_excel_table_alongside_is_not_this_tables():
    rows = beside(BASE, [["Item", "Cost"], ["Rent", 5], ["Fuel", 3], ["Total", 8]])
    listed = ExcelTable(Area.parse("D1:E4"), has_header=True, has_totals=True)
    assert run(rows, y="y", excel_tables=[listed]).fit.n == 6


def test_part_of_an_excel_table_with_a_totals_row():
    listed = ExcelTable(Area.parse("A1:B8"), has_header=True, has_totals=True)
    analysis = run([*BASE, [21, 119]], "A1:B5", excel_tables=[listed])
    assert (analysis.fit.n, left_out(analysis)) == (4, {})


@pytest.mark.parametrize("other", [["N", "S"] * 3 + ["N"], [f"2024-0{month}-01" for month in "1245789"]])
def test_only_amounts_tell_whether_a_row_swamps_the_rest(other):
    rows = [*LABELLED, ["Total", 15, 80]]
    rows = [[*row, cell] for row, cell in zip(rows, ["Other", *other], strict=True)]
    with pytest.raises(AmbiguityError, match="Row 8"):
        run(rows, "A1:D8", y="y", x=["x", "Other"])


def test_one_hidden_row_is_said_in_the_singular():
    assert "1 hidden row was left out" in notes(run(BASE, hidden_rows={6}))


def test_rows_that_go_for_one_reason_are_said_together():
    rows = [*LABELLED[:4], ["Total", 6, 46], *LABELLED[4:], ["Total", 15, 73]]
    assert "are each a totals row, and were left out" in notes(run(rows))


def test_zeros_in_doubt_keep_their_outcome_when_they_are_used():
    assert run([*BASE, [7, 0], [8, 0]], options="totals=certain").fit.n == 8


def test_a_repeated_header_may_name_its_section_over_a_category():
    north, south = (
        [[kind, *pair] for kind, pair in zip("ABA", part, strict=True)] for part in (BASE[1:4], BASE[4:])
    )
    analysis = run([["Kind", "x", "y"], *north, ["South", "x", "y"], *south], "A1:C8", x=["Kind", "x"], y="y")
    assert left_out(analysis) == {5: "repeats the header"}


def test_weights_are_no_part_of_the_line_that_forecasts_lie_on():
    line = run(BASE).fit
    rows = [*WITH_Z, *([x, 1, line.intercept + line.slope * x] for x in (7, 8))]
    assert left_out(run(rows, x="x", y="y", weights="z")) == {8: "a forecast", 9: "a forecast"}
