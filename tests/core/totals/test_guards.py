"""Tables in which one condition keeps a sign from counting, or makes it count."""

import numpy as np
import pytest

from slopewise.core.cells import read_column
from slopewise.core.totals import Clues, bare, clues_in, find_totals, screen_for_totals, verdict
from slopewise.core.totals.digits import last_digit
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
    "a label that means nothing": ([*CENTS, TOTAL, CENTS[4] + 1], {"names": {10: "Hull"}}, "9 10?"),
    "first zeros, where x falls but is no date": (
        list(zip(range(9, 0, -1), [0, 0, 0, *ROWS[:6, 1]], strict=True)),
        {},
        "",
    ),
    "a tiny first row": ([(0.03, 0.05), *ROWS], {}, "0?"),
    "a slope set apart above the data": ([(20, 400), *ROWS], {"names": {0: "Slope"}, "gaps": [1]}, "0"),
    "no label after the last of several gaps": ([*ROWS, (19, 333)], {"gaps": [3, 6, 9], "odd": [9]}, "9?"),
    "a budget far above every row": ([*ROWS, (150, 2500)], {"names": {9: "Budget"}}, "9"),
    "costs below zero after a gap": (-ROWS[::-1], {"gaps": [8]}, ""),
    "data under a total that was sorted in": ([*CENTS[:7], TOTAL, *CENTS[7:]], {"names": {7: "Total"}}, "7"),
    "names larger than the rows above them": (
        [*ASSAYS[::2], (105.4, 106.08), *ASSAYS[1::2], (121.1, 119.1)],
        {"names": {3: "Total T4", 7: "Bilirubin, total"}},
        "",
    ),
    "a lone 0 long before the last": (
        list(enumerate([*LONG[:3, 0], 0, *LONG[3:17, 0] + 100, 0], 1)),
        {},
        "18?",
    ),
    "zeros over a total in doubt": (
        [*ROWS, (19, 0), (23, 0), (21, 420)],
        {"names": {11: "Budget"}},
        "9? 10? 11?",
    ),
    "x whose sum is no float": ([(1.7e308, 300), (1.6e308, 371), *ROWS], {}, ""),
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


def test_a_category_is_no_amount():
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


def test_forecasts_may_lie_on_a_line_for_each_of_two_categories():
    design = np.column_stack([np.ones(11), [*CENTS[:, 0], 45, 50], np.arange(11) % 2])
    y = [*CENTS[:, 1], *design[9:] @ np.linalg.lstsq(design[:9], CENTS[:, 1])[0]]
    x = [read_column(design[:, 1], "x"), read_column([*"abababababa"], "Kind")]
    assert list(find_totals(read_column(y, "y"), x)) == [9, 10]


def test_no_line_is_drawn_through_many_predictors(monkeypatch):
    monkeypatch.setattr(verdict, "forecasts", lambda *given: pytest.fail("drawn"))
    assert found(LONG[:630].reshape(60, 21)) == ""


def test_a_category_beside_too_few_numbers():
    assert not find_totals(read_column([*"abab"], "y"), [read_column([1.0, None, None, None], "x")])


def test_a_gap_bears_out_a_mean_though_its_label_is_in_the_series():
    rows = [(1, 11), (2, 15), (6, 30), (5, 30), (4, 22), (3.6, 21.6)]
    assert list(find_totals(*columns(rows), Clues(after_gaps={5}, in_series=set(range(6))))) == [5]


@pytest.mark.parametrize(
    ("gaps", "why"), [({1}, "an empty row follows"), (set(), "it stands above the data")]
)
def test_a_first_row_is_told_what_sets_it_apart(gaps, why):
    assert why in find_totals(*columns([(20, 400), *ROWS]), Clues({0: "Target"}, after_gaps=gaps))[0].why


def test_a_third_of_a_large_number_has_no_last_decimal():
    assert last_digit(np.array([1e7 / 3])) == pytest.approx(1e-4 / 3, rel=1e-9)
