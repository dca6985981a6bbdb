import pytest

from slopewise.core.errors import SlopewiseError
from tests.addin.tables.sheets import BASE, PAIRS, SLOPE, WITH_Z, left_out, notes, run


def test_an_empty_row_under_the_header_is_accounted_for():
    assert left_out(run([BASE[0], [], *PAIRS])) == {2: "no value for x, y"}


def test_rows_picked_with_ctrl_are_given_as_rows():
    assert run(list(zip(*WITH_Z, strict=True)), "A1:G1,A3:G3").source.address == "A1:G1,A3:G3"


def test_two_columns_name_the_rows_where_neither_does_alone():
    rows = [
        ["Region", "Size", "x", "y"],
        *zip("NNNSSS", ["Big", "Mid", "Low"] * 2, *zip(*PAIRS, strict=True), strict=True),
    ]
    label = run(rows, x="x", y="y").fit.data.label(3)
    assert "S" in label
    assert "Big" in label


def test_numbers_further_along_a_table_in_rows_are_mentioned():
    rows = list(zip(*BASE, [None, None], ["Hours", "Cost"], [10, 5], [20, 3], strict=True))
    assert "ends at row 7" in notes(run(rows, "A1:K2", x="x", y="y"))


MIXED = [WITH_Z[0], *([x, f"{'$€'[x % 2]}{z}", y] for x, z, y in WITH_Z[1:])]


def test_a_column_that_cannot_be_read_matters_only_in_the_model():
    assert run(MIXED, y="y", x=["x", "z"], options="drop=z").fit.slope == SLOPE
    with pytest.raises(SlopewiseError, match="€"):
        run(MIXED, y="y", x=["x", "z"])


def test_a_dropped_column_is_still_read_where_it_can_be():
    columns = run(WITH_Z, y="y", x=["x", "z"], options="drop=z").fit.data.inputs.x
    assert columns[1].values.tolist() == [3, 1, 4, 1, 5, 9]


def test_a_dropped_column_must_be_readable_if_it_could_date_the_lags():
    with pytest.raises(SlopewiseError, match="€"):
        run(MIXED, y="y", x=["x", "z"], options="drop=z; lag=x:1")


@pytest.mark.parametrize("cell", [None, "n/a"])
def test_a_last_row_with_no_value_is_accounted_for(cell):
    assert left_out(run([*WITH_Z, [cell, 2, cell]], "A1:C8", x="x", y="y")) == {8: "no value for x, y"}


def test_numbers_under_a_range_that_the_user_ended_are_not_mentioned():
    assert "ends at row" not in notes(run(BASE, "A1:B5"))
