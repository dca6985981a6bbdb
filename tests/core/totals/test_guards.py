"""Tables in which one condition keeps a sign from counting, or makes it count."""

import numpy as np
import pytest

from slopewise.core.cells import read_column
from slopewise.core.totals import Clues, bare, clues_in, find_totals, screen_for_totals
from slopewise.core.totals.words import says_no_more, says_of_what, without_grades
from tests.core.totals.test_blocks import RATES
from tests.core.totals.test_verdict import CENTS, LONG, NAN, ROWS, TOTAL, columns, forecasts, found, grouped

ASSAYS = [(5.21, 5.19), (141.67, 140.98), (0.96, 1.06), (11.89, 12.02), (27.89, 26.71), (100.33, 104.67)]
CAMPAIGNS = [
    (174.13, 6),
    (862.97, 46),
    (1318.38, 97),
    (4774.92, 195),
    (636.75, 8),
    (7767.15, 352),
    (8361.13, 379),
]
PAIRED = [
    (1, 799.4),
    (1, 824.3),
    (2, 1623.6),
    (2, 1629.1),
    (3, 2514.8),
    (3, 2406.7),
    (4, 3370.9),
    (4, 3347.4),
]
PAIRED += [(5, 4091.9), (5, 4021.5), (NAN, NAN), (822.25, NAN), (-3.79, NAN), (0.9981163119, NAN)]
PAY = [
    (661, 25242),
    (1167, 21387),
    (1618, 45661),
    (861, 22091),
    (601, 17604),
    (982, 27383),
    (873, 27529),
    (923, 23665),
]
NESTED = [*grouped(CENTS[:5], 3), CENTS[:5].sum(axis=0), *grouped(LONG[:8], 6), LONG[:8].sum(axis=0)]
CASES = {
    "an odd word with no empty row above": (ASSAYS, {"names": {5: "Total T4"}, "odd": [5]}, "5?"),
    "a second total under the first": (
        CAMPAIGNS,
        {"names": {5: "Total: Campaigns", 6: "Total: Account"}},
        "5 6",
    ),
    "constants under duplicates": (PAIRED, {"odd": [11, 12, 13], "gaps": [11]}, "11 12 13"),
    "one word on every row": (PAY, {"names": dict.fromkeys(range(8), "Annual average")}, ""),
    "two grades that end groups": (RATES, {"names": dict.fromkeys([3, 7], "Average")}, ""),
    "rates under one word, and their total": (
        [*RATES, (51.9, 58)],
        {"names": dict.fromkeys([3, 7], "Total"), "known": [8]},
        "3? 7? 8",
    ),
    "groups of groups": (
        NESTED,
        {"names": dict.fromkeys([3, 6, 14, 17], "Subtotal"), "odd": [7, 18]},
        "3 6 7 14 17 18",
    ),
    "decimals under a few rows": ([*ROWS[:4], (14.40741, 361.2963)], {}, ""),
}


@pytest.mark.parametrize(("rows", "clues", "expected"), CASES.values(), ids=CASES)
def test_case(rows, clues, expected):
    assert found(rows, **clues) == expected


def test_a_label_names_the_row_that_the_numbers_find():
    rows = [*CENTS, CENTS.mean(axis=0)]
    assert find_totals(*columns(rows), Clues({9: "Total"}))[9].noun == "a totals row"


def test_a_total_in_the_series_of_labels_is_still_one_with_a_sign():
    rows = [*ROWS[:4], ROWS[:4].sum(axis=0)]
    signed = Clues(after_gaps={4})
    assert find_totals(*columns(rows), signed._replace(in_series={4})) == find_totals(*columns(rows), signed)


def test_only_a_word_for_a_forecast_bears_one_out():
    rows = [*CENTS, np.round(forecasts(CENTS, [45])[0], 2)]
    assert (found(rows, {9: "Forecast"}), found(rows, {9: "Max"})) == ("9", "9?")


def test_a_category_is_no_amount_and_gives_no_line():
    y, x = columns([*CENTS, *forecasts(CENTS, [45, 50])])
    assert find_totals(y, x)
    assert not find_totals(y, [*x, read_column([*"aaaaaaaaaab"], "")])
    y, x = columns([*CENTS, TOTAL])
    codes = [read_column([*"abcdefghia"], "")] * 7
    assert 9 in screen_for_totals(y, [*x, *codes[:3]])
    assert find_totals(y, [*codes, *x])[9].certain


@pytest.mark.parametrize("y", [[0, 1, 0, 0, 1, 0, 1, 0, 0], [*"abcabcabc"]], ids=["yes or no", "text"])
def test_an_outcome_that_no_total_could_have_is_not_searched(y, monkeypatch):
    monkeypatch.setattr(bare, "may_hold_totals", lambda _: True)
    monkeypatch.setattr(bare, "find_totals", lambda *given: {0: "searched"})
    assert not screen_for_totals(read_column(y, "y"), [read_column(ROWS[:, 0], "x")])


def test_the_names_in_bare_columns():
    x = read_column([1.0, 2.0, "oops", 4.0, 5.0, 6.0, 7.0, 8.0, "Total"], "x")
    assert clues_in([x]).names == {8: "Total"}
    assert clues_in([read_column(["a", "Total", "b", "Total"], "")]).names == {1: "Total", 3: "Total"}


def test_labels_that_only_totals_have():
    assert says_no_more("Balance carried forward")
    assert not says_no_more("/total-cost-calculator")
    assert says_of_what("Subtotal")


def test_grades_leave_other_names_alone():
    names = {1: "Average", 3: "Total"}
    assert without_grades(names, ["Good", "Average", "Poor", "Total"], (0, 3)) == {3: "Total"}


def test_labels_in_a_series_speak_for_each_of_several_rows():
    x = [2871, 499, 1360, -6262, -2364, 278, -123, 1379, -1742, 1719, -1503, 7761]
    y = [2531, 1951, -458, -3813, -3315, -1961, 6723, -574, -5028, 3971, -1445, 8431]
    returns = columns(np.transpose([x, y]) / 1e5)
    assert find_totals(*returns)
    assert not any(each.certain for each in find_totals(*returns, Clues(in_series={0, 1, 2, 3})).values())
