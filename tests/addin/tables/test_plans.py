"""Rows that have not happened yet: those that the sheet calls forecasts, and zeros to come."""

from datetime import date

import pytest

from slopewise.addin.tables import RowsInDoubtError
from slopewise.core import InputError, fit
from tests.addin.tables.sheets import PAIRS, SLOPE, X, Y, left_out, run

AHEAD = [[7, 40], [8, 45], [9, 50]]


def with_status(labels, on_the_right=False):
    rows = [["Type", "x", "y"], *([label, *pair] for label, pair in zip(labels, PAIRS + AHEAD, strict=True))]
    return (
        [["Month" if not at else f"M{at}", *row[1:], row[0]] for at, row in enumerate(rows)]
        if on_the_right
        else rows
    )


PLANS = {
    "a status": with_status(["Actual"] * 6 + ["Forecast"] * 3),
    "on the right": with_status(["Actual"] * 6 + ["Budget"] * 3, on_the_right=True),
    "with none for the actuals": with_status([None] * 6 + ["Plan"] * 3, on_the_right=True),
    "years": with_status([f"{year}{'A' if year < 2025 else 'E'}" for year in range(2019, 2028)]),
    "any other word": with_status(["Actual"] * 6 + ["RF1"] * 3),
    "letters": with_status("AAAAAAFFF"),
    "a budget's letter": with_status([f"FY{year}{'A' if year < 25 else 'B'}" for year in range(19, 28)]),
    "an abbreviation": with_status(["AC"] * 6 + ["FC"] * 3),
    "a remark": with_status([None] * 6 + ["<- forecast from here", None, None], on_the_right=True),
    "estimates": with_status([None] * 6 + ["Est."] * 3, on_the_right=True),
    "written once": with_status([None] * 6 + ["Forecast", None, None], on_the_right=True),
    "a heading": [["x", "y"], *PAIRS, ["Forecast"], *AHEAD],
    "the budget first": [["x", "y"], ["Budget"], *AHEAD, ["Actual"], *PAIRS],
    "over a total": [*with_status([None] * 6 + ["Plan"] * 3), ["Total", 45, 254]],
}


@pytest.mark.parametrize("rows", PLANS.values(), ids=PLANS)
def test_a_plan_is_asked_about_even_in_a_range(rows):
    for select in ("", f"A1:D{len(rows)}"):
        with pytest.raises(RowsInDoubtError, match=r"Rows \d+[^,]*, \d+[^,]* and \d+.* a forecast or a plan"):
            run(rows, select, x="x", y="y")
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


@pytest.mark.parametrize(
    "labels",
    [
        ["Mid", "Budget", "Luxury"] * 3,
        ["Budget"] * 9,
        ["This year"] * 6 + ["Last year"] * 3,
        [None] * 8 + ["Target"],
        [None] * 7 + ["Behind forecast"] * 2,
        ["Clerk"] * 7 + ["Forecast Analyst"] * 2,
        ["Actual", "Estimated", "Actual"] * 3,
        list("FFFFFFEEE"),
        list("AAAAAABBB"),
        list("AAACCCEEE"),
        [f"{code}E" for code in range(4231, 4240)],
        ["Historical", "Art", "Law", "Maths", "Music", "Drama", "Latin", "Greek", "Sport"],
    ],
    ids=[
        "a class of hotel",
        "every row",
        "the past",
        "one remark",
        "comments",
        "a job title",
        "meter readings",
        "no A",
        "grades",
        "more grades",
        "codes",
        "subjects",
    ],
)
def test_other_such_words_are_data(labels):
    assert run(with_status(labels, on_the_right=True), x="x", y="y").fit.n == 9


def test_a_status_that_the_model_takes_in_needs_no_question():
    assert run(PLANS["a status"], x=("Type", "x"), y="y").fit.n == 9
    assert run(PLANS["a status"], x="x", y="y", options="by=Type").fit.n == 9


def test_a_plan_with_no_outcome_is_predicted():
    rows = [row[:2] if row[0] == "Forecast" else row for row in PLANS["a status"]]
    assert run(rows, x="x", y="y").fit.slope == SLOPE


@pytest.mark.parametrize("foot", [[], [[45, 119]]], ids=["alone", "over a total"])
def test_months_that_show_zero_are_asked_about(foot):
    rows = [["x", "y"], *PAIRS, [7, 0], [8, 0], [9, 0], *foot]
    with pytest.raises(RowsInDoubtError, match="Rows 8, 9 and 10 may each be a blank that shows as 0"):
        run(rows, f"A1:B{len(rows)}")
    analysis = run(rows, options="totals=skip")
    assert (analysis.fit.slope, left_out(analysis)[8]) == (SLOPE, "a blank that shows as 0")
    assert len(analysis.fit.data.left_out) == 3 + len(foot)


def test_a_formula_refuses_them():
    with pytest.raises(InputError, match="Row 7 may be a blank that shows as 0"):
        fit([*X, 7], [*Y, 0])


@pytest.mark.parametrize(
    "y",
    [
        [52, 41, 33, 20, 16, 0, 0],
        [31, 4, 55, 18, 72, 40, 0],
        [12, 0, 19, 20, 26, 0, 0],
        [3, 4, 3, 4, 3, 5, 0],
        [0] * 5 + [7, 0],
    ],
    ids=["sorted", "near zero before", "zero before", "ratings", "too few"],
)
def test_other_last_zeros_are_data(y):
    assert fit([13, 7, 29, 17, 3, 23, 11], y).n == 7


def test_one_last_forecast_is_asked_about():
    with pytest.raises(RowsInDoubtError, match='the sheet says "2027E"'):
        run(with_status([None] * 8 + ["2027E"], on_the_right=True), x="x", y="y")


def test_other_groups_do_not_answer_for_a_plan():
    with pytest.raises(RowsInDoubtError, match="a forecast or a plan"):
        run(PLANS["on the right"], x="x", y="y", options="by=Month")


def test_a_filter_may_show_only_the_plan():
    assert run(PLANS["a status"], x="x", y="y", hidden_rows=frozenset(range(2, 8))).fit.n == 3


def test_each_stacked_group_loses_its_zeros():
    y = [*Y, *(each + 16 for each in Y), 0, 0] * 2
    assert fit(range(28), y, "totals=skip").n == 24


def with_flag(name, answers):
    return [["x", "y", name], *([*pair, each] for pair, each in zip(PAIRS + AHEAD, answers, strict=True))]


@pytest.mark.parametrize(
    ("name", "past", "future"),
    [
        ("Is forecast", "No", "Yes"),
        ("forecast_flag", 0, 1),
        ("Projected?", None, "Y"),
        ("Fcst", None, "x"),
        ("IsActual", True, False),
    ],
)
def test_a_column_of_yes_and_no_marks_forecasts(name, past, future):
    rows = with_flag(name, [past] * 6 + [future] * 3)
    with pytest.raises(
        RowsInDoubtError, match="Rows 8, 9 and 10 may each be a forecast or a plan: the column"
    ):
        run(rows, x="x", y="y")
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


def test_a_flag_that_the_model_takes_in_needs_no_question():
    assert run(with_flag("Is forecast", [0] * 6 + [1] * 3), x=("x", "Is forecast"), y="y").fit.n == 9


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("Promotion", [0] * 6 + [1] * 3),
        ("Predicted", [0, 1, 1, 0, 1, 0, 0, 1, 1]),
        ("Forecast", [9, 8, 7, 6, 5, 4, 3, 2, 1]),
        ("Actual", ["Won"] * 6 + ["Lost"] * 3),
    ],
    ids=["another flag", "a classifier", "amounts", "outcomes"],
)
def test_other_columns_of_answers_mark_nothing(name, answers):
    assert run(with_flag(name, answers), x="x", y="y").fit.n == 9


@pytest.mark.parametrize("kind", ["years", "words"])
def test_forecasts_may_stand_first(kind):
    rows = PLANS["years"] if kind == "years" else with_status([None] * 6 + ["Forecast"] * 3, True)
    with pytest.raises(RowsInDoubtError, match=r"Rows 2[^,]*, 3[^,]* and 4.* a forecast or a plan"):
        run([rows[0], *rows[:0:-1]], x="x", y="y")


def test_budget_hotels_may_stand_first():
    assert run(with_status(["Budget"] * 3 + ["Luxury"] * 6), x="x", y="y").fit.n == 9


def test_a_status_row_under_data_that_runs_across():
    rows = [*zip(*PLANS["on the right"], strict=True), ["Source: the ledger"]]
    with pytest.raises(RowsInDoubtError, match=r"Columns H.*, I.* and J.* a forecast or a plan"):
        run(rows, x="x", y="y")


@pytest.mark.parametrize("periods", [range(2019, 2028), [date(2026, month, 1) for month in range(1, 10)]])
def test_months_to_come_stand_first_in_a_table_that_runs_back_in_time(periods):
    rows = [[period, *pair] for period, pair in zip(periods, [*PAIRS, [7, 0], [8, 0], [9, 0]], strict=True)]
    assert run([["Period", "x", "y"], *rows[::-1]], x="x", y="y", options="totals=skip").fit.slope == SLOPE
    with pytest.raises(InputError, match="Rows 1, 2 and 3 may each be a blank that shows as 0"):
        fit(list(periods)[::-1], [0, 0, 0, *Y[::-1]])


@pytest.mark.parametrize(
    "x", [range(2019, 2028), range(9, 0, -1), [2026] * 9], ids=["a launch", "no dates", "one year"]
)
def test_other_first_zeros_are_data(x):
    rows = zip(x, [3, 1, 4, 1, 5, 9, 2, 6, 5], [0, 0, 0, *Y[::-1]], strict=True)
    assert run([["Period", "x", "y"], *rows], x="x", y="y").fit.n == 9


def test_typed_forecasts_stand_first_in_a_table_that_runs_back_in_time():
    line = fit(X, Y)
    rows = [[2018 + x, x, y] for x, y in [*PAIRS, *([x, line.intercept + line.slope * x] for x in (7, 8))]]
    assert run([["Year", "x", "y"], *rows[::-1]], x="x", y="y").fit.n == 6


def test_a_variance_beside_actual_and_budget_is_asked_about_too():
    lines = [[("Actual", x, y), ("Budget", 4, 20), ("Variance", x - 4, y - 20)] for x, y in PAIRS]
    rows = [["Type", "x", "y"], *(row for month in lines for row in month)]
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


def test_a_flag_and_a_status_may_each_mark_rows():
    flagged, statuses = (
        with_flag("Is forecast", ["No"] * 6 + ["Yes"] * 3),
        ["Type", "Actual", "Budget", *["Actual"] * 7],
    )
    rows = [[status, *row] for status, row in zip(statuses, flagged, strict=True)]
    assert run(rows, x="x", y="y", options="totals=skip").fit.n == 5


def test_a_heading_and_a_label_each_hold_past_the_other():
    rows = [["Shop", "x", "y"], *([f"S{x}", x, y] for x, y in PAIRS + AHEAD)]
    assert run([*rows[:7], ["Forecast"], *rows[7:]], x="x", y="y", options="totals=skip").fit.slope == SLOPE
    rows = PLANS["written once"]
    rows = [*rows[:8], [None, None, None, "Next year"], *rows[8:]]
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


def test_letters_that_change_all_the_time_are_no_status():
    seats = ["1A", "1B", "1E", "1F", "2B", "2E", "3B", "3F", "4E"]
    assert run(with_status(seats), x="x", y="y").fit.n == 9


def test_a_forecast_amid_other_remarks_is_no_status():
    remarks = [None, None, "Forecast", "Rain", None, None, None, None, None]
    assert run(with_status(remarks, on_the_right=True), x="x", y="y").fit.n == 9


def test_a_comparison_stands_with_a_plan_only_beside_actual():
    remarks = [None, None, "Change", None, None, None, "Plan", "Plan", "Plan"]
    assert run(with_status(remarks, on_the_right=True), x="x", y="y", options="totals=skip").fit.n == 6


def test_letters_mark_no_plan_where_none_is_an_a():
    codes = ["2024B", "2024B", "2024B", "2024B", "2024B", "2024B", "2025E", "2026E", "2027E"]
    assert run(with_status(codes, on_the_right=True), x="x", y="y", options="totals=skip").fit.n == 6


def test_subtotals_do_not_count_as_changes_of_letter():
    rows = [["Type", "x", "y"]]
    for pair in zip(PAIRS[::2], PAIRS[1::2], strict=True):
        rows += [*(["A", *each] for each in pair), ["Total", *map(sum, zip(*pair, strict=True))]]
    rows += [["F", *each] for each in AHEAD]
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


def test_a_heading_holds_past_an_empty_row():
    rows = [["x", "y"], *PAIRS, ["Forecast"], [], *AHEAD]
    assert run(rows, "A1:B12", options="totals=skip").fit.slope == SLOPE


def test_a_heading_just_above_the_range_holds_in_it():
    assert run(PLANS["the budget first"], "A3:B12", options="totals=skip").fit.slope == SLOPE


def test_plans_above_the_range_are_not_its_rows():
    header, *rows = PLANS["a status"]
    assert run([header, *rows[::-1]], "A5:C10", x="x", y="y").fit.slope == SLOPE


@pytest.mark.parametrize(
    ("zeros", "n"),
    [([(0, 0)] * 3, 12), ([(0, 0)] * 2, 16), ([(4, 0)] * 3, 18)],
    ids=["stores", "weekends", "seasons"],
)
def test_each_short_stacked_group_loses_its_rows_of_zeros(zeros, n):
    x, y = zip(*PAIRS, *zeros, *((x + 0.5, y + 11.3) for x, y in PAIRS), *zeros, strict=True)
    assert fit(x, y, "totals=skip").n == n


def test_zeros_out_of_season_are_data_beside_dates():
    months = [date(2020 + at // 12, at % 12 + 1, 1) for at in range(18)]
    assert fit(months, [*Y, 0, 0, 0, *(each + 11.3 for each in Y), 0, 0, 0]).n == 18


def test_a_plan_that_is_skipped_keeps_its_x_to_be_predicted():
    given = run(PLANS["a status"], x="x", y="y", options="totals=skip").fit.data.inputs
    assert given.x[0].values[given.outcome.gaps].tolist() == [7, 8, 9]
