import numpy as np
import pytest

from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import LABELLED, PAIRS, SLOPE, left_out, notes, run

HEADER, *STORES = LABELLED
YEARS = [HEADER, *([2010 + x, x, y] for x, y in PAIRS)]


@pytest.mark.parametrize("label", ["Target", "BUDGET:", "Plan 2025", "Last year", "% change"])
def test_a_yardstick_after_an_empty_row_is_left_out_and_said(label):
    analysis = run([*LABELLED, [], [label, 4, 25]], x="x", y="y")
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)
    assert f'Row 9 ("{label}") is a row for comparison' in notes(analysis)


def test_a_yardstick_under_years():
    analysis = run([*YEARS, [], ["Target", 4, 25]], x="x", y="y")
    assert (analysis.fit.slope, analysis.fit.n) == (SLOPE, 6)


def test_a_yardstick_over_the_data():
    assert run([HEADER, ["Target", 4, 25], [], *STORES]).fit.slope == SLOPE


@pytest.mark.parametrize("foot", [[["Target", 4, 25]], [[], [None, 4, 25]], [[None, 1, 1]] * 3], ids=str)
def test_a_doubtful_foot_is_asked_about_even_in_a_range(foot):
    rows = LABELLED + foot
    for select in ("", f"A1:C{len(rows)}"):
        with pytest.raises(AmbiguityError, match=r"may (each )?be .*totals=skip.*totals=keep"):
            run(rows, select)
    assert run(rows, "A1:C7").fit.slope == run(rows, options="totals=skip").fit.slope == SLOPE
    assert run(rows, options="totals=keep").fit.data.n == 6 + sum(map(bool, foot))


@pytest.mark.parametrize(
    "labels", [[f"Store {n}" for n in range(7, 13)], ["Luxury", "Budget"] * 3, list(range(2010, 2016))]
)
def test_a_last_row_labelled_like_the_others_is_data(labels):
    rows = [[label, *pair] for label, pair in zip(labels, PAIRS, strict=True)]
    assert run([HEADER, *rows[:-1], [], rows[-1]], x="x", y="y").fit.slope == SLOPE


def test_a_shop_called_target_among_the_rows_is_data():
    assert run([*LABELLED[:3], ["Target", 3, 19], *LABELLED[4:]]).fit.slope == SLOPE


def test_a_last_row_with_no_label_is_data_unless_something_else_is_odd():
    assert run([*LABELLED, [None, 7, 31]]).fit.n == 7


def test_empty_rows_mean_nothing_in_a_table_full_of_them():
    rows = [row for each in [*LABELLED, [None, 7, 31]] for row in (each, [])]
    assert run(rows).fit.n == 7


def test_a_target_with_no_outcome_yet_is_predicted():
    assert run([*LABELLED, ["Budget", 7]]).fit.data.unanswered.rows.tolist() == [8]


def test_a_word_beside_an_ordinary_last_row_changes_nothing():
    assert run([*LABELLED[:-1], [*LABELLED[-1], None, "Target"]]).fit.slope == SLOPE


MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]


def under_labels(labels, *last):
    rows = zip([*labels, *last], [*PAIRS, [4, 25], [2, 18]], strict=False)
    return [HEADER, *([label, *pair] for label, pair in rows)]


@pytest.mark.parametrize(
    ("labels", "last"),
    [
        (MONTHS, ["Run rate", "Best"]),
        ([f"Store {n}" for n in range(7, 13)], ["Q1", "Q2"]),
        (["Ann Lee", "Bo", "Cy", "Di 2", "Ed", "Flo"], ["P25", "P75"]),
    ],
    ids=["months", "numbered", "names"],
)
def test_last_labels_that_break_the_pattern_are_asked_about(labels, last):
    with pytest.raises(AmbiguityError, match=f"Rows 8 .*{last[0]}.* and 9 .* may each be"):
        run(under_labels(labels, *last), x="x", y="y")


@pytest.mark.parametrize(
    ("labels", "last"),
    [
        ([f"A{at}" for at in range(6)], ["Online"]),
        (["A1", "B 2", "3C", "A4", "A5", "A6"], ["Web", "Post"]),
        (["A1", "Shop", "A3", "A4", "A5", "A6"], ["Web", "Post"]),
        (["A1", "A2", "A3", "A4", "Van", "Shop"], ["Web", "Post"]),
    ],
    ids=["one label", "no pattern", "a form seen above", "half the rows"],
)
def test_other_last_labels_are_data(labels, last):
    assert run(under_labels(labels, *last), x="x", y="y").fit.n == 6 + len(last)


def test_the_form_of_a_chosen_category_is_no_sign():
    rows = under_labels(["1 bed", "2 bed"] * 3, "Studio", "Studio")
    assert run(rows, x=("Store", "x"), y="y").fit.n == 8


def test_the_weights_can_show_a_total():
    counts = [412, 388, 455, 431, 502, 398]
    rows = [[*row, n] for row, n in zip([*LABELLED, ["UK", 4, 20]], ["n", *counts, sum(counts)], strict=True)]
    assert run(rows, x="x", y="y").fit.n == 7
    assert run(rows, x="x", y="y", weights="n", options="totals=skip").fit.n == 6


STANDARDS = [
    (10, 9.981),
    (20, 20.042),
    (30, 30.026),
    (40, 40.097),
    (50, 50.128),
    (100, 100.207),
    (250, 250.481),
]


@pytest.mark.parametrize(
    "labels", [[f"Std {n}" for n in range(7)], [*MONTHS, "Jul"]], ids=["codes", "months"]
)
def test_a_sum_whose_label_keeps_to_the_pattern_is_not_left_out_unasked(labels):
    def table(names):
        return [HEADER, *([name, *pair] for name, pair in zip(names, STANDARDS, strict=True))]

    with pytest.raises(AmbiguityError, match="Row 8"):
        run(table(labels), x="x", y="y")
    assert run(table(list("ABCDEFG")), x="x", y="y").fit.n == 6
    assert run(table([*labels[:-1], "Lab"]), x="x", y="y").fit.n == 6


def test_average_amid_other_grades_is_a_grade():
    scale = zip(
        ["Excellent", "Good", "Average", "Poor", "Bad"],
        [5, 4, 3, 2, 1],
        [12.1, 10.24, 8.1, 6.13, 3.88],
        strict=True,
    )
    assert run([HEADER, *map(list, scale)]).fit.n == 5


def staff(names, last_title):
    titles = ["Clerk"] * 6 + [last_title]
    rows = zip(names, titles, [*PAIRS, np.mean(PAIRS, axis=0).round().tolist()], strict=True)
    return [["Name", "Title", "x", "y"], *([name, title, *pair] for name, title, pair in rows)]


def test_a_job_title_is_no_sign_beside_a_name():
    assert run(staff("ABCDEFG", "Total Rewards Lead")).fit.n == 7


@pytest.mark.parametrize(
    ("names", "title"),
    [("ABCDEFG", "Total"), ("AAABBBB", "Total staff"), ([*MONTHS, "Firm"], "Total staff")],
    ids=["only the word", "groups", "a name out of pattern"],
)
def test_otherwise_a_second_column_of_labels_counts(names, title):
    with pytest.raises(AmbiguityError, match=r"Row 8 .* may be a totals row"):
        run(staff(names, title))


def test_a_question_names_a_column_where_the_data_runs_across():
    rows = [list(row) for row in zip(*LABELLED, ["Avg.", 4, 20], strict=True)]
    with pytest.raises(AmbiguityError, match=r'Column H \("Avg."\) may be'):
        run(rows, x="x", y="y")


def test_a_standard_in_the_series_may_be_the_sum_of_small_numbers():
    rows = [["Blank", 0, 1], ["S 2", 1, 2], ["S 3", 2, 4], ["S 4", 3, 5]]
    assert run([HEADER, *rows, ["S 5", 6, 12]], x="x", y="y").fit.n == 5
    with pytest.raises(AmbiguityError, match=r"Row 6 .* may be a totals row"):
        run([HEADER, *rows, ["Lab", 6, 12]], x="x", y="y")


RECAP = [
    ["Area", "x", "y"],
    *([f"Shop {at}", 131 + 17 * at**2 % 59, 907.25 + 83.4 * at % 311] for at in range(9)),
]
BY_AREA = [
    [area, *(sum(row[at] for row in part) for at in (1, 2))]
    for area, part in (("North", RECAP[1:5]), ("South", RECAP[5:]))
]


def test_a_block_under_a_heading_that_adds_no_data_needs_no_question():
    analysis = run([*RECAP, [], ["By area"], *BY_AREA])
    assert (analysis.fit.n, left_out(analysis)[13]) == (9, "a totals row")


@pytest.mark.parametrize(
    "block", [RECAP[1:4], [["Shop 9", 150], ["Shop 10", 160], *BY_AREA]], ids=["data", "x"]
)
def test_a_block_under_a_heading_that_adds_rows_is_asked_about(block):
    with pytest.raises(AmbiguityError, match="may end at row 10"):
        run([*RECAP, [], ["Last year"], *block])


def test_a_small_row_in_the_last_of_several_sections_is_data():
    rows = [HEADER, *STORES[:2], ["South"], *STORES[2:], *STORES, ["West"], *STORES[:2], ["Hull", 0.4, 5]]
    assert run(rows, x="x", y="y").fit.n == 15


def test_a_row_that_looks_different_is_called_what_its_label_says():
    with pytest.raises(AmbiguityError, match="may be an average row: the rows above look different"):
        run([*LABELLED, [], ["Mean", 9, 13]])
