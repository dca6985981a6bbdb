"""Which columns may say that a row is not data."""

from datetime import date

import pytest

from slopewise.addin.tables.choice import choose_table
from slopewise.addin.tables.labels import read_labels
from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import BASE, LABELLED, NAMES, SLOPE, X, Y, Z, beside, grid, notes, request, run

COLUMNS = {"x": X, "y": Y, "z": Z, "Store": NAMES, "Region": "NNNSSS", "Year": range(2011, 2017)}
COLUMNS |= {"No": X, "Code": [f"S{at}" for at in X], "Day": [date(2024, 1, day) for day in X]}


def table(header, *foot):
    return [header, *zip(*(COLUMNS.get(name, [None] * 6) for name in header), strict=True), *foot]


@pytest.mark.parametrize(
    "rows",
    [
        table(["x", "y", "Store"], [22, 123, "Total"]),
        table(["x", "y", "z", "Store"], [22, 123, 23, "Total"]),
        table(["Note", "x", "y", "Store"], [None, 22, 123, "Total"]),
    ],
)
def test_labels_may_stand_to_the_right(rows):
    assert 'Row 8 ("Total") is a totals row' in notes(run(rows, x="x", y="y"))


@pytest.mark.parametrize(
    "rows",
    [
        table(["Region", "Store", "x", "y"], [], ["S", None, 4, 25]),
        table(["Year", "x", "y"], [], [None, 4, 25]),
    ],
)
def test_a_row_set_apart_without_its_inner_label_or_year_is_asked_about(rows):
    with pytest.raises(AmbiguityError, match="Row 9"):
        run(rows, x="x", y="y")


def test_a_gap_in_an_unused_column_of_numbers_is_no_missing_label():
    rows = table(["Store", "z", "x", "y"], [], ["Hull", None, 7, 31], ["Kew", 2, 8, 33])
    assert run(rows, x="x", y="y").fit.n == 8


def test_a_missing_label_means_nothing_where_most_rows_lack_one():
    reps, areas = ["Al", "Bo", None, None, "Cy", "Di"], [None, "N", "S", "N", "S", "N"]
    rows = [["Rep", "Area", "x", "y"], *zip(reps, areas, X, Y, strict=True), [], ["Ed", None, 7, 31]]
    assert run(rows, x="x", y="y").fit.n == 7


WORKINGS = [[], [], ["Inputs", "Value"], ["Tax", 0.2], [], [], [], ["Total", 0.3]]


@pytest.mark.parametrize(
    ("left", "gap"), [(WORKINGS, 0), ([[name] for name, *_ in LABELLED] + [["Total"]], 1)], ids=str
)
def test_the_total_of_a_block_to_the_left_is_not_this_tables(left, gap):
    rows = beside(left, [*BASE, [7, 31]], gap)
    assert run(rows, "C1:D8", options="totals=skip").fit.n == 7


@pytest.mark.parametrize(
    "between",
    [
        [None] * 7,
        [None, "new", None, None, None, None, None],
        [None, 3, None, None, 4, None, None],
        [3, 1, "ask Jo", 1, 5, 9, 23],
        [3, None, None, None, None, None, "Total"],
    ],
    ids=["empty", "remarks", "few numbers", "a stray word", "a second label"],
)
def test_labels_count_across_a_column_of_the_same_table(between):
    rows = [*LABELLED, ["Total", 22, 123]]
    rows = [[name, cell, x, y] for cell, (name, x, y) in zip(["Other", *between], rows, strict=True)]
    rows[-1][0] = "Grand Total"
    analysis = run(rows, x="x", y="y")
    assert analysis.fit.slope == SLOPE
    assert 'Row 8 ("Grand Total")' in notes(analysis)


def clues(rows):
    """For a table whose last two columns are fitted."""
    table = choose_table([grid(rows)], request(f"A1:{'ABCD'[len(rows[0]) - 1]}{len(rows)}"))
    return read_labels(table, table.columns[-2:]).clues


def test_a_missing_date_is_a_missing_label_but_a_missing_amount_is_not():
    def odd(first):
        return clues([*table([first, "Store", "x", "y"]), [None, "Hull", 7, 31]]).odd_labels

    assert (odd("Day"), odd("z")) == ({6}, set())


def test_a_word_under_row_numbers_is_an_odd_label_in_no_series():
    found = clues(table(["No", "x", "y"], ["FY24", 7, 31]))
    assert (found.odd_labels, found.in_series) == ({6}, set())


def test_a_row_with_no_value_has_no_label_to_judge():
    codes = table(["Code", "x", "y"], ["Check", 7, 31])
    found = clues([*codes[:3], [], ["All other"], ["Totals"], *codes[3:]])
    assert (found.names, found.odd_labels) == ({}, {9})


@pytest.mark.parametrize(
    ("row", "is_gap"), [([], True), (["South"], True), ([None, 7], False), (["Hull", "n/a", "n/a"], False)]
)
def test_only_an_empty_row_or_a_heading_sets_the_next_apart(row, is_gap):
    assert bool(clues([*LABELLED[:4], row, *LABELLED[4:]]).after_gaps) == is_gap


def test_each_column_of_labels_may_name_a_total():
    rows = table(["Code", "Store", "x", "y"], [None, "Subtotal", 15, 73], ["Total", None, 21, 119])
    assert clues(rows).names == {6: "Subtotal", 7: "Total"}


def test_a_code_of_another_form_ends_a_series():
    assert clues(table(["Code", "x", "y"], ["2024 H1", 21, 119])).in_series == {0, 1, 2, 3}


def test_an_unused_column_of_years_after_the_labels_has_no_say():
    assert run(table(["Store", "Year", "x", "y"], ["Hull", "c. 1990", 7, 31]), x="x", y="y").fit.n == 7
