"""Blocks of statistics, recaps, late groups and running totals."""

import numpy as np
import pytest

from slopewise.core.cells import read_column
from slopewise.core.totals import Clues, clues_in, find_totals, screen_for_totals
from slopewise.core.totals.descriptives import above_each
from slopewise.core.totals.sums import Sums
from tests.core.totals.test_verdict import CENTS, LONG, NAN, ROWS, TOTAL, columns, forecasts, found, grouped


def test_the_statistics_are_those_of_the_rows_above():
    rows = LONG[:12].copy()
    rows[[2, 9], 0] = NAN
    for stop, statistics in enumerate(above_each(rows, 4), 8):
        for column, each in zip(rows[:stop].T, statistics.T, strict=True):
            known = column[~np.isnan(column)]
            spreads = known.std(ddof=1), known.var(ddof=1), known @ known, known.var() * len(known)
            spreads += (np.ptp(known),)
            assert each == pytest.approx([*spreads, *np.quantile(known, [0, 0.25, 0.5, 0.75, 1]), len(known)])


QUARTILES = np.quantile(LONG[:22], [0.25, 0.5, 0.75], axis=0)
DESCRIBED = [how(LONG[:22], axis=0) for how in (np.mean, np.min, np.max, np.sum, np.count_nonzero)]
DESCRIBED += [LONG[:22].std(axis=0, ddof=1)]
BY_REGION = [LONG[at:30:3].sum(axis=0) for at in range(3)]
DEVIATIONS = [*LONG[:20] - LONG[:20].mean(axis=0), *LONG[20:26] - LONG[20:26].mean(axis=0)]
STALE = [*LONG[:5], LONG[:5].sum(axis=0).round() + 9, *grouped(LONG[5:17], 4)]
TO_DATE = [row for end in (3, 6, 9) for row in (*CENTS[end - 3 : end], CENTS[:end].sum(axis=0))]
DOSES = np.array([(30 * (at // 3), 4 + at // 3 + LONG[at, 0] / 50) for at in range(18)]).round(2)
GRADES = [
    (4, 3),
    (4, 2),
    (3, 3),
    (3, 2),
    (4, 3),
    (4, 4),
    (3, 2),
    (4, 3),
    (5, 5),
    (3, 2),
    (1, 1),
    (5, 5),
    (3, 2),
]
GRADES += [(4, 3), (4, 2), (5, 4), (4, 4), (5, 4)]
RATES = [(52, 60), (61, 75), (70, 64), (55, 71), (43, 41), (38, 55), (49, 47), (47, 51)]
COUNTRIES = [*ROWS[:4], (19.1, 409), *ROWS[4:]]
# The rows, their clues, and the verdict.
CASES = {
    "a mean shown to fewer decimals": ([*LONG[:9] * 9.1, (LONG[:9] * 9.1).mean(axis=0).round(1)], {}, "9"),
    "a round number among round numbers": (
        [(0.125, 0.375), (62, 41), (35, 77), (0.425, 0.875), (98, 13), (7.625, 6.125), (34, 23)],
        {},
        "",
    ),
    "a mean that was sorted in": ([*CENTS[:4], TOTAL / 9, *CENTS[4:]], {}, "4"),
    "a spread with no mean": ([*CENTS, CENTS.std(axis=0, ddof=1)], {}, "9"),
    "quartiles": ([*LONG[:22], *QUARTILES], {}, "22? 23? 24?"),
    "quartiles by name": (
        [*LONG[:22], *QUARTILES],
        {"names": {22: "Lower quartile", 23: "Median", 24: "Upper quartile"}},
        "22 23 24",
    ),
    "the least row again": ([(0.01 / 3, 0.02 / 7), *LONG[:300] / 7, (0.01 / 3, 0.02 / 7)], {}, ""),
    "a long block": ([*LONG[:22], *DESCRIBED, *QUARTILES], {}, "22 23 24 25 26 27 28 29 30"),
    "a row that the total passes over": ([*CENTS, (21.5, 4100), TOTAL], {}, "9? 10"),
    "a row that repeats the greatest is no working": (
        [CENTS.mean(axis=0), CENTS.max(axis=0), *CENTS[::-1]],
        {"names": {0: "Average", 1: "Max"}},
        "0 1",
    ),
    "workings that lack a number": (
        [
            (20, 40),
            (10, 5),
            (20, 20),
            (10, 0),
            (50, 25),
            (500, 500),
            (250, 250),
            (50, 50),
            (910, 890),
            (NAN, 410),
        ],
        {},
        "8? 9?",
    ),
    "a top standard over unknowns": (
        [
            (0, 0.002),
            (25, 0.094),
            (50, 0.162),
            (100, 0.315),
            (200, 0.618),
            (400, 1.191),
            (NAN, NAN),
            (NAN, 0.048),
            (NAN, 0.31),
        ],
        {"gaps": [7]},
        "5? 7? 8?",
    ),
    "a total that stops short": ([*LONG[:11], LONG[:8].sum(axis=0)], {}, "8? 9? 10? 11"),
    "a total that stops far short": (
        [*LONG[:60], LONG[:45].sum(axis=0)],
        {},
        " ".join(f"{at}?" for at in range(45, 60)) + " 60",
    ),
    "a range": ([*CENTS, np.ptp(CENTS, axis=0)], {}, "9?"),
    "a pivot table's mean of unseen rows": ([*ROWS, (18.40741, 407.2963)], {}, "9?"),
    "such decimals far from the mean": ([*ROWS, (27.40741, 487.2963)], {}, ""),
    "such decimals in one column": ([*ROWS, (18, 407.2963)], {}, ""),
    "only members under their subtotals": (
        grouped(CENTS[:3])[::-1] + [CENTS[3]] * 2 + grouped(CENTS[4:], 5)[::-1],
        {},
        "0 4 6",
    ),
    "an only member in the first group": ([CENTS[8]] * 2 + grouped(CENTS[:8], 4)[::-1], {}, "0 2 7"),
    "a last row as large as the rest": ([*ROWS, ROWS.sum(axis=0) * [1.15, 1.4]], {}, "9?"),
    "a first row as large": ([ROWS.sum(axis=0) * [1.15, 1.4], *ROWS], {}, ""),
    "a first row near their sum": ([(ROWS.sum(axis=0) * 1.04).round(), *ROWS], {}, "0?"),
    "a last row of half their sum": ([*LONG[:30], LONG[:30].sum(axis=0) * [0.5, 0.61]], {}, ""),
    "tenfold steps": ([(1, 3.1), (10, 29), (100, 312), (1000, 2950), (10_000, 30_700)], {}, ""),
    "rates under one word": (RATES, {"names": dict.fromkeys([3, 7], "Total")}, "3? 7?"),
    "the same word above": (RATES[::-1], {"names": dict.fromkeys([0, 4], "Total")}, "0? 4?"),
    "a zero under empty cells": ([(1, NAN), (2, NAN), (3, 0), (4, NAN), (5, 0), (6, 67207)], {}, ""),
    "a far row among deviations": ([*DEVIATIONS[:20], (190, 170)], {}, ""),
    "a recap": ([*LONG[:30], *BY_REGION], {}, "30? 31? 32?"),
    "a recap under an empty row": ([*LONG[:30], *BY_REGION], {"gaps": [30]}, "30 31 32"),
    "deviations from each group's mean": (DEVIATIONS, {}, ""),
    "rows in no group, and then a group": ([*LONG[:6], *grouped(LONG[6:11], 5)], {}, "11"),
    "a stale first subtotal": (STALE, {}, "5? 10 15 20"),
    "a first subtotal that is far off": ([*LONG[:5], (11, 12), *STALE[6:]], {}, "5? 10 15 20"),
    "totals to date": (TO_DATE, {}, "3 7 11"),
    "means of replicates": (np.round(grouped(DOSES, 3, np.mean), 2), {}, "3? 7? 11? 15? 19? 23?"),
    "a grade called Average": (
        GRADES,
        {"names": dict.fromkeys([0, 2, 4, 7, 13], "Average")},
        "0? 2? 4? 7? 13?",
    ),
    "a grade that is the sum of two": (
        [(1, 4.4), (2, 5.5), (3, 9.9), (4, 7.9), (5, 8.4)],
        {"names": {2: "Average"}},
        "",
    ),
    "subtotals of rates": (RATES, {"names": {3: "East total", 7: "West total"}}, "3? 7?"),
    "the same, above": (RATES[::-1], {"names": {0: "West total", 4: "East total"}}, "0? 4?"),
    "one that could not be": (
        [*RATES[:3], (9, 71), *RATES[4:]],
        {"names": dict.fromkeys([3, 7], "Total")},
        "",
    ),
    "a last group with no such label": (
        [*RATES, (45, 50), (44, 57)],
        {"names": dict.fromkeys([3, 7], "Total")},
        "",
    ),
    "two such labels together": (
        [*RATES[:4], (56, 70), *RATES[4:]],
        {"names": dict.fromkeys([3, 4, 8], "Total")},
        "",
    ),
    "a group of one": ([(52, 60), (52, 60), *RATES[4:]], {"names": dict.fromkeys([1, 5], "Total")}, ""),
    "an average amid the data": (COUNTRIES, {"names": {4: "EU average"}}, "4?"),
    "a grade amid the data": (COUNTRIES, {"names": {4: "Average"}}, ""),
    "a subtotal amid the data": (COUNTRIES, {"names": {4: "Subtotal"}}, "4"),
    "words that name data": (
        [*ROWS, (19.1, 409)],
        {"names": {2: "Total protein", 9: "Total cholesterol"}},
        "",
    ),
    "those words and a total": ([*ROWS, (19.1, 409)], {"names": {2: "Total protein", 9: "Total"}}, "9?"),
    "a weighted mean": ([*ROWS, (19.1, 409)], {"names": {9: "Weighted average"}}, "9"),
    "two words for the whole": ([*ROWS, ROWS.sum(axis=0) * [1.4, 9]], {"names": {9: "World total"}}, "9"),
    "a spread under each mean": (
        [
            row
            for at in (0, 4, 8)
            for each in [LONG[at : at + 4]]
            for row in (*each, each.mean(axis=0), each.std(axis=0))
        ],
        {"names": dict.fromkeys([5, 11, 17], "SD")},
        "4 5 10 11 16 17",
    ),
}


@pytest.mark.parametrize(("rows", "clues", "expected"), CASES.values(), ids=CASES)
def test_case(rows, clues, expected):
    assert found(rows, **clues) == expected


def test_a_last_row_of_data_may_be_on_the_line_by_chance():
    rows = [*ROWS * [1, 9], *np.round(forecasts(ROWS * [1, 9], [26, 30, 33, 35]))]
    assert found(rows) == "9? 10 11 12"
    assert found(rows, dict.fromkeys([10, 11, 12], "Forecast")) == "10 11 12"


def test_a_category_on_the_line_is_no_forecast():
    rows = [*ROWS * [1, 9], *np.round(forecasts(ROWS * [1, 9], [26]))]
    assert (found(rows, {9: "Target"}), found(rows, {2: "Target", 9: "Target"})) == ("9?", "")


def test_weights_that_add_up_show_a_weighted_mean():
    weights = LONG[:9, 0]
    y, x = columns([*ROWS, np.average(ROWS, axis=0, weights=weights).round()])
    assert not find_totals(y, x)
    assert screen_for_totals(y, x, read_column([*weights, weights.sum()], "n"))[9].certain


def test_an_empty_row_is_a_sign_in_bare_columns():
    assert not screen_for_totals(*columns([*ROWS, (3, 50)]))
    assert list(screen_for_totals(*columns([*ROWS, (NAN, NAN), (3, 50)]))) == [10]


def test_a_pattern_of_labels_speaks_for_a_top_standard():
    standards = columns(
        [
            (x, x + y / 1000)
            for x, y in zip([10, 20, 30, 40, 50, 100, 250], [-19, 42, 26, 97, 128, 207, 481], strict=True)
        ]
    )
    assert find_totals(*standards)[6].certain
    assert not find_totals(*standards, Clues(in_series={6}))[6].certain


@pytest.mark.parametrize(
    ("label", "expected"), [("All visitors", "2?"), ("North total", "2"), ("Total", "2")]
)
def test_one_near_subtotal_may_have_a_name_of_its_own(label, expected):
    rows = [(309.69, 8), (715.34, 29), (1024.96, 44), (966.45, 64), (618.98, 12)]
    assert found(rows, {2: label}) == expected


def test_the_high_low_method_leaves_the_highest_month_in():
    rows = [*CENTS, (NAN, NAN), CENTS[8], CENTS[0], CENTS[8] - CENTS[0]]
    assert found(rows, {10: "High", 11: "Low", 12: "Difference"}, [10, 11, 12], [10]) == "10 11 12"


def test_a_formula_sees_a_total_that_stops_short():
    assert screen_for_totals(*columns([*LONG[:60], LONG[:42].sum(axis=0)]))[60].certain


def test_average_amid_other_grades_is_a_grade():
    y, x = columns([(5, 12.1), (4, 10.24), (3, 8.1), (2, 6.13), (1, 3.88)])
    for others, expected in ((["Excellent", "Good", "Poor", "Bad"], {}), (list("ABCD"), {2: "Average"})):
        assert clues_in([y, *x, read_column([*others[:2], "Average", *others[2:]], "")]).names == expected
    assert clues_in([y, read_column(["Good", "Fair", "Poor", "Bad", "Average"], "")]).names == {4: "Average"}


def test_two_outcomes_are_too_few_to_judge():
    y, x = columns([(1, 1, 100010020003), (1, 2, NAN), (1, 3, NAN), (100010020003, 4, NAN)])
    assert not find_totals(y, x[1:], weights=x[0])


def test_among_many_subtotals_a_row_may_follow_from_two_by_chance():
    rows = grouped(LONG[:120])
    rows[8:12] = grouped(np.array([rows[7] - rows[3], *LONG[7:9]]))
    assert found(rows) == " ".join(map(str, range(3, 160, 4)))


def test_subtotals_that_leave_a_column_empty_are_found_without_a_scan_to_the_end(monkeypatch):
    rows = np.array(grouped(LONG, 60))
    rows[60::61, 0] = NAN
    between, lengths = Sums.between, []
    monkeypatch.setattr(
        Sums, "between", lambda *given: lengths.append(len((out := between(*given))[0])) or out
    )
    assert found(rows) == " ".join(map(str, range(60, 6100, 61)))
    assert sum(lengths) < 25 * len(rows)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([*CENTS, (0.03, 0.05)], [9]),
        ([*CENTS.round(2), (-0.031, 0.054), (-9.59, 623.28)], [9, 10]),
        ([*CENTS, (0.03, 4000)], []),
        ([*CENTS, (0, 0.05)], []),
        ([*((3 * 100.0**-at, 7 * 90.0**-at) for at in range(-4, 3))], []),
    ],
    ids=["growth", "and a change", "in one column", "a blank standard", "dilutions"],
)
def test_a_tiny_last_row_is_in_doubt_for_that_alone(rows, expected):
    assert list(screen_for_totals(*columns(rows))) == expected


def test_the_screen_weighs_a_far_row_by_its_distance():
    groups = [
        [(8, 28), (14, 39), (12, 34)],
        [(12, 37), (13, 35)],
        [*[(14, 39)] * 3, (13, 39), (14, 39), (17, 45)],
    ]
    rows = [row for group in groups for row in (*group, np.sum(group, axis=0))]
    assert list(screen_for_totals(*columns(rows))) == [3, 6, 13]


def test_the_search_for_a_subtotal_goes_on_until_something_matches():
    assert found(grouped(LONG, 1500)) == "1500 3001 4502 6003"


def test_a_match_in_one_column_does_not_end_the_search_for_a_subtotal():
    groups = np.split(LONG[:165].copy(), [45, 115])
    for group in groups:
        group[2, 0] = group[:2, 0].sum()
    assert found([row for group in groups for row in (*group, group.sum(axis=0))]) == "45 116 167"
