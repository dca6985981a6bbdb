from datetime import date

import pytest

from slopewise.addin.tables.grid import NO_RESULT
from slopewise.core.cells import Unit, day_number
from slopewise.core.errors import AmbiguityError, CellError
from tests.addin.tables.sheets import BASE, LABELLED, SLOPE, Y, run

DAYS = [day_number(date(2024, month, 1)) for month in range(1, 7)]


@pytest.mark.parametrize(("date1904", "offset"), [(False, 0), (True, 1462)])
def test_formats_give_units_in_both_date_systems(date1904, offset):
    rows = [["When", "y"], *([day - offset, y] for day, y in zip(DAYS, Y, strict=True))]
    dataset = run(rows, formats={1: "d mmm yyyy", 2: "$0"}, date1904=date1904).fit.data
    assert dataset.predictors[0].values.tolist() == DAYS
    assert (dataset.predictors[0].unit, dataset.outcome.unit) == (Unit("date"), Unit(symbol="$"))


def test_one_columns_decimal_comma_settles_anothers_thousands():
    rows = [["x", "y"], *([f"{x},0", f"{y}.000"] for x, y in BASE[1:])]
    assert run(rows).fit.slope / 1000 == SLOPE


def test_with_nothing_to_settle_it_the_spelling_is_asked_for():
    rows = [["x", "y"], *([x, f"{y}.000"] for x, y in BASE[1:])]
    with pytest.raises(AmbiguityError, match="decimal=point"):
        run(rows)
    assert run(rows, options="decimal=point").fit.slope == SLOPE


def test_a_formula_with_no_result_is_refused_only_where_it_matters():
    with pytest.raises(CellError, match="B8 holds a formula with no stored result"):
        run([*BASE, [7, NO_RESULT]])
    assert run([*LABELLED, ["Total", NO_RESULT, NO_RESULT]]).fit.slope == SLOPE


@pytest.mark.parametrize(
    ("rows", "orders", "is_read"), [(12_000, 12_000, False), (12_000, 6_000, True), (40, 40, True)]
)
def test_only_a_long_column_of_words_that_never_repeat_goes_unread(rows, orders, is_read):
    body = [[f"SO-{at % orders}", float(at * 7 % 31), float(at * at % 97)] for at in range(rows)]
    others = run([["Order", "Spend", "Sales"], *body], y="Sales", x=("Spend",)).fit.data.inputs.others
    assert [column.name for column in others] == ["Order"] * is_read


def test_only_dates_move_in_the_1904_system_and_a_gap_stays_a_gap():
    rows = [["When", "y"], *([day - 1462, y] for day, y in zip(DAYS, Y, strict=True))]
    rows.insert(3, [None, 17])
    assert run(rows, formats={1: "d mmm yyyy"}, date1904=True).fit.data.outcome.values.tolist() == Y


def test_a_file_of_semicolons_suggests_a_decimal_comma():
    rows = [["x", "y"], *([x, f"{y}.000"] for x, y in BASE[1:])]
    assert run(rows, likely_decimal="comma").fit.slope / 1000 == SLOPE


def test_columns_that_disagree_on_the_decimal_mark_settle_nothing():
    rows = [["x", "z", "y"], *([f"{x},5", f"{x % 3}.5", f"{y}.000"] for x, y in BASE[1:])]
    with pytest.raises(AmbiguityError, match="decimal=point"):
        run(rows, y="y")


def test_a_whole_column_of_formulas_with_no_result_is_refused_as_such():
    with pytest.raises(CellError, match="B2 holds a formula with no stored result"):
        run([BASE[0], *([x, NO_RESULT] for x, _ in BASE[1:])])


@pytest.mark.parametrize(
    "rows",
    [
        [BASE[0], *BASE[1:] * 20, [1, 234, 77]],
        [*BASE, [1, 234, "n/a"]],
        [["x", "y", "Region"], *([*pair, "North"] for pair in BASE[1:]), [1, 234, 77, "South"]],
    ],
    ids=["far down", "before a gap", "before words"],
)
def test_a_comma_inside_a_number_is_refused_wherever_it_is(rows):
    with pytest.raises(AmbiguityError, match=f"Row {len(rows)} has {len(rows[-1])} fields"):
        run(rows, x="x", y="y", ragged=True)
