import pytest

from slopewise.addin.analysis import analyse
from slopewise.addin.tables import OutcomeNeededError
from slopewise.addin.tables.across import runs_across, turned_selection
from slopewise.addin.tables.finder import Finder
from slopewise.addin.tables.marks import MarkedGrid
from slopewise.core.errors import NotEnoughDataError
from tests.addin.tables.sheets import BASE, LABELLED, SLOPE, WITH_Z, X, Y, grid, names, notes, request, run


def across(rows):
    return list(zip(*rows, strict=True))


@pytest.mark.parametrize("table", [BASE, LABELLED, [*LABELLED, ["Total", 21, 119]]])
@pytest.mark.parametrize("choice", [{}, {"x": "x", "y": "y"}, {"select": "C2"}])
def test_data_in_rows_gives_the_same_fit(table, choice):
    analysis = run(across(table), **choice)
    assert (analysis.fit.slope, names(analysis)) == (SLOPE, ["x", "y"])
    assert "runs across" in notes(analysis)


def test_addresses_are_those_of_the_sheet():
    analysis = run(across(BASE), top=3, left=2)
    assert analysis.source.address == "B3:H4"
    assert list(map(str, analysis.used)) == ["B3:H3", "B4:H4"]


def test_rows_without_names():
    assert names(run([X, Y])) == ["Row 1", "Row 2"]


def test_years_along_the_top_can_be_x():
    assert run([["Year", *(2018 + x for x in X)], ["Sales", *Y]]).fit.slope == SLOPE


def test_ctrl_selected_rows():
    assert run(across(WITH_Z), "A1:G1,A3:G3").fit.slope == SLOPE


def test_the_outcome_is_asked_for_among_the_rows():
    with pytest.raises(OutcomeNeededError) as asked:
        run(across(WITH_Z))
    assert [each.key for each in asked.value.candidates] == ["x", "z", "y"]


def test_a_repeat_takes_in_new_columns():
    repeat = run(across(BASE)).repeat
    assert analyse(grid(across([*BASE, [7, 31]])), repeat).fit.data.n == 7


QUARTERS = ["Item", "Spring", "Summer", "Autumn", "Winter"]
GRADES = [QUARTERS, *([grade, x, y, 2 * x, x + y] for grade, x, y in zip("ABCDEF", X, Y, strict=True))]


@pytest.mark.parametrize(
    ("rows", "named", "expected"),
    [
        pytest.param(GRADES, ["B", "C"], False, id="a letter is a column"),
        pytest.param([QUARTERS, *GRADES[2:4]], ["B", "C"], True, id="unless two rows have those names"),
        pytest.param([QUARTERS, *GRADES[5:]], ["B", "C"], False, id="two rows with other names"),
        pytest.param([[*row, 1] for row in LABELLED[1:]], ["Ayr", "Bath"], True, id="the names of rows"),
        pytest.param(LABELLED, ["Ayr", "Bath"], False, id="too few columns to fit"),
        pytest.param([QUARTERS, *GRADES[1:] * 100], ["F"], False, id="too many rows to be columns"),
        pytest.param(WITH_Z[1:], [], False, id="tall, with no header"),
        pytest.param(GRADES[:2], [], False, id="a single row with a label"),
        pytest.param(GRADES[:4], [], False, id="labels, and not twice as wide as tall"),
        pytest.param([X], [], False, id="a single row"),
        pytest.param([QUARTERS[1:], X[:4], Y[:4]], [], False, id="named columns and no labels"),
    ],
)
def test_when_a_table_is_turned(rows, named, expected):
    (table,) = Finder(MarkedGrid(grid(rows))).tables()
    assert runs_across(table, named) == expected


@pytest.mark.parametrize(
    "select", ["A1:G2", "A1:C1,E1:G1", "A1:B2,A4:B5"], ids=["one block", "one row", "more rows than columns"]
)
def test_other_selections_are_not_rows_picked_with_ctrl(select):
    assert turned_selection(MarkedGrid(grid(across(WITH_Z))), request(select).areas) is None


def test_rows_picked_with_ctrl_below_the_data_hold_nothing():
    with pytest.raises(NotEnoughDataError, match="no numbers in A8:G8 and A10:G10"):
        run(across(BASE), "A8:G8,A10:G10")
