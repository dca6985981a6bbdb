import pytest

from tests.addin.tables.sheets import WITH_Z, beside, run


def others(rows, select="", *, x="x", y="y", **details):
    return [column.name for column in run(rows, select, x=x, y=y, **details).fit.data.inputs.others]


def test_columns_beside_a_selection_are_read_as_far_as_an_empty_one():
    rows = beside([[z, x, y] for x, z, y in WITH_Z], [["Hours"], [4], [9]])
    assert others(rows, "B1:C7") == ["z"]


def test_a_hidden_column_is_not_read():
    assert others(WITH_Z, hidden_columns={2}) == []


def test_a_column_with_no_header_is_read_only_where_none_has_one():
    assert others([["x", None, "y"], *WITH_Z[1:]]) == []
    assert others(WITH_Z[1:], x="A", y="C") == ["Column B"]


@pytest.mark.parametrize(("x", "expected"), [("x", ["Week"]), (["x", "Week"], [])])
def test_the_periods_of_a_lag_are_read_once(x, expected):
    rows = [["Week", "x", "y"], *([week, week**2 % 11, week**3 % 17] for week in range(1, 13))]
    assert others(rows, x=x, options="lag=x:1") == expected


def test_a_long_column_of_numbers_that_never_repeat_is_read():
    assert others([["Day", "x", "y"], *([at, at * 7 % 31, at * at % 97] for at in range(10_000))]) == ["Day"]
