import numpy as np
import pytest

from slopewise.core.errors import AmbiguityError
from tests.addin.tables.sheets import BASE, LABELLED, SLOPE, left_out, notes, run

HEADER, *STORES = LABELLED


@pytest.mark.parametrize(
    "foot",
    [
        [["Total", 21, 119]],
        [["TOTAL:", "21", "119"]],
        [[], ["Grand Total", 21, 119]],
        [["Total for 2024", 21, 119]],
        [["Summe", 21, 119]],
        [["All stores", 21, 119]],
        [[None, 21, 119]],
        [["Company", 21, 119]],
        [["Highest", 6, 27], ["Lowest", 1, 12]],
        [["Min", 1, 12], ["Max", 6, 27], ["Std dev", 1.87, 5.91], ["n", 6, 6]],
        [["Carried forward", 21, 119], ["Brought forward", 21, 119]],
        [["Total", None, 119]],
        [["Total", 21, None]],
        [["Total", 3.5, 119]],
        [["Total", 3.9, 119]],
        [["Total", 21, 123]],
        [["Total", 22, 123]],
        [["Total", 21, 119], ["% of total", 1, 1]],
        [["MEAN", 3.5, 119 / 6]],
        [["Average", 3.5, 19.8]],
        [["Total", 21, 119], ["Mean", 3.5, 19.83], ["Std dev", 1.87, 5.91]],
        [[], ["Min", 1, 12], ["Median", 3.5, 19.5], ["Max", 6, 27], ["Count", 6, 6]],
    ],
    ids=str,
)
@pytest.mark.parametrize("select", ["", "A1:C20", "B1:C20"])
def test_summary_rows_at_the_foot_are_left_out_and_said(foot, select):
    analysis = run(LABELLED + foot, select)
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)
    assert not len(analysis.fit.data.unanswered.rows)
    assert "left out" in notes(analysis)
    assert len(LABELLED + foot) in left_out(analysis)


@pytest.mark.parametrize(
    "foot",
    [[["Total", 119]], [[21, 119]], [[21, 119], [3.5, 119 / 6]], [[], [21, 119]], [[21, 119, "Total"]]],
    ids=str,
)
def test_totals_in_a_table_without_labels(foot):
    analysis = run(BASE + foot)
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)
    assert "a totals row" in notes(analysis)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Subtotal", "Subtotal"), ("North Total", "South Total"), ("Total", "Total"), (None, None)],
)
@pytest.mark.parametrize("gap", [[], [[]]])
def test_subtotals(first, second, gap):
    rows = [HEADER, *STORES[:3], [first, 6, 46], *gap, *STORES[3:], [second, 15, 73], ["Total", 21, 119]]
    analysis = run(rows)
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_nested_subtotals_and_groups_of_one():
    rows = [
        *(HEADER, *STORES[:2], ["A total", 3, 27], STORES[2], ["B total", 3, 19], ["North total", 6, 46]),
        *(*STORES[3:], ["C total", 15, 73], ["South total", 15, 73], ["Total", 21, 119]),
    ]
    assert run(rows).fit.data.rows.tolist() == [2, 3, 5, 8, 9, 10]


def test_totals_over_their_rows():
    assert run([HEADER, ["Total", 21, 119], *STORES]).fit.slope == SLOPE
    rows = [HEADER, ["North total", 6, 46], *STORES[:3], ["South total", 15, 73], *STORES[3:]]
    assert run(rows).fit.slope == SLOPE


@pytest.mark.parametrize("total", [["Total", 21, 119], [None, 10, 66]])
def test_a_total_of_all_rows_or_of_the_visible_ones(total):
    analysis = run([*LABELLED, total], hidden_rows={6, 7})
    assert analysis.fit.slope == pytest.approx(2.8, rel=1e-12)


@pytest.mark.parametrize(
    "name", ["Total", "TotalEnergies", "Total Wine", "Mean Machine", "All Saints", "Sum"]
)
@pytest.mark.parametrize("place", range(6))
def test_a_company_with_such_a_name_is_data(name, place):
    rows = [list(row) for row in LABELLED]
    rows[place + 1][0] = name
    analysis = run(rows)
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_keeping_a_last_row_called_total_is_said():
    rows = [*LABELLED[:-1], ["Total", 6, 27]]
    assert 'Row 7 ("Total") may be something other than data, but was used' in notes(run(rows))
    assert run(rows, options="totals=skip").fit.n == 5


@pytest.mark.parametrize("seed", range(20))
def test_a_rating_of_average_is_a_category(seed):
    random = np.random.default_rng(seed)
    count = int(random.choice([12, 40, 300]))
    ratings = [*random.choice(["Poor", "Average", "Good"], count - 3).tolist(), "Average", "Good", "Average"]
    rows = [[rating, *random.integers(1, 6, 2).tolist()] for rating in ratings]
    assert run([["Rating", "x", "y"], *rows]).fit.data.n == count


def test_a_remark_beside_the_numbers_is_not_a_label():
    assert run([*LABELLED[:-1], [*LABELLED[-1], "average"]]).fit.data.n == 6


def test_a_last_row_where_only_y_equals_the_sum_is_data():
    assert run([*BASE, [7, 119]]).fit.data.n == 7


def test_a_short_table_whose_last_row_equals_the_sums():
    assert run([["x", "y"], [1, 2], [2, 5], [3, 7]]).fit.data.n == 3


@pytest.mark.parametrize(
    "last",
    [
        ["Total", 15, 80],
        ["Grand Total", 6, 12],
        ["Avg.", 4, 20],
        ["UK", 21.1, 121],
        ["Per store", 3.5, 19.83],
    ],
    ids=str,
)
def test_a_last_row_that_could_be_either_is_asked_about_and_the_option_settles_it(last):
    rows = [*LABELLED, last]
    with pytest.raises(AmbiguityError, match=rf'Row 8 \("{last[0]}"\) may be .*totals=skip.*totals=keep'):
        run(rows)
    assert run(rows, options="totals=skip").fit.slope == SLOPE
    assert run(rows, options="totals=keep").fit.n == run(rows, options="totals=certain").fit.n == 7


def test_a_range_does_not_answer_for_a_doubtful_row():
    with pytest.raises(AmbiguityError, match="may be a row of another kind"):
        run([*LABELLED, [], [None, 4, 20]], "A1:C9")
    with pytest.raises(AmbiguityError, match="may be an average row"):
        run([*LABELLED, ["Avg.", 4, 20]], "A1:C8")
    with pytest.raises(AmbiguityError, match="may be a totals row"):
        run([*LABELLED, ["Total", 15, 80]], "A1:C8")


def test_rows_after_the_total_are_asked_about():
    rows = [*LABELLED, ["Total", 21, 119], ["Rival", 9, 40]]
    with pytest.raises(AmbiguityError, match=r"Row 9 .*total stands above.*totals=certain"):
        run(rows)
    assert run(rows, "A1:C8").fit.slope == run(rows, options="totals=skip").fit.slope == SLOPE
    assert run(rows, options="totals=certain").fit.n == 7
    assert run(rows, options="totals=keep").fit.n == 8


def test_a_named_row_after_the_total_needs_no_question():
    assert run([*LABELLED, ["Total", 21, 119], ["Last year", 19, 100]]).fit.slope == SLOPE


@pytest.mark.parametrize(
    "head", [[["Country", 21, 119]], [["Min", 1, 12], ["Max", 6, 27], ["Mean", 3.5, 119 / 6]]], ids=str
)
def test_summary_rows_over_the_data(head):
    analysis = run([HEADER, *head, *STORES])
    assert (analysis.fit.slope, analysis.fit.data.n) == (SLOPE, 6)


def test_the_highest_group_is_data():
    assert run([*LABELLED[:-1], ["Highest", 6, 27]]).fit.slope == SLOPE


def test_a_total_with_no_date():
    assert run([["Month", "y"], *([f"2024-0{x}", y] for x, y in BASE[1:]), [None, 119]]).fit.data.n == 6


def test_each_doubt_is_given_with_its_own_rows():
    with pytest.raises(AmbiguityError, match=r"Row 8 .* a forecast or a plan: .* Row 9 .* for comparison: "):
        run([*LABELLED, ["Forecast", 7, 40], ["Last year", 4, 25]])
