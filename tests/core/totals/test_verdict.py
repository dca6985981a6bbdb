"""The detector on bare numbers and clues. Each test is a table that one rule alone decides."""

import numpy as np
import pytest

from slopewise.core.cells import Unit, read_column
from slopewise.core.totals import Clues, NotData, find_totals, screen_for_totals
from slopewise.core.totals.sums import Sums

ROWS = np.array(
    [(12, 340), (15, 372), (11, 328), (18, 405), (22, 431), (17, 388), (25, 470), (21, 436), (28, 492)], float
)
CENTS = ROWS * [1.37, 11.13]


def columns(rows):
    *x, y = (read_column(column, "") for column in np.array(rows, float).T)
    return y, x


def found(rows, names=(), odd=(), gaps=(), known=()):
    """Each row's position, with "?" where it is only doubtful."""
    clues = Clues(dict(names), set(odd), set(gaps), dict.fromkeys(known, NotData("a totals row", "", True)))
    return " ".join(
        f"{at}{'' if each.certain else '?'}" for at, each in find_totals(*columns(rows), clues).items()
    )


def grouped(rows, size=3, how=np.sum):
    groups = [rows[at : at + size] for at in range(0, len(rows), size)]
    return [row for group in groups for row in (*group, how(group, axis=0))]


def forecasts(rows, x):
    return [(each, np.polyval(np.polyfit(*rows.T, 1), each)) for each in x]


TOTAL = CENTS.sum(axis=0)
WEIGHTED = np.average(CENTS[:, 0], weights=CENTS[:, 1])
SIGNED = CENTS - CENTS.mean(axis=0).round() + [0.4, 30]
LONG = np.random.default_rng(0).uniform(10, 90, (6000, 2)).round(2)
CERTAIN = {
    "foot": ([*CENTS, TOTAL], "9"),
    "head": ([TOTAL, *CENTS], "0"),
    "a mean first": ([CENTS.mean(axis=0).round(2), *CENTS], "0"),
    "sorted in": ([*CENTS[:4], TOTAL, *CENTS[4:]], "4"),
    "rounded": ([*(CENTS * 7).round(), (TOTAL * 7).round() + 1], "9"),
    "mean": ([*CENTS, CENTS.mean(axis=0)], "9"),
    "price beside a sum": ([*CENTS, (WEIGHTED, TOTAL[1])], "9"),
    "statistics": ([*CENTS, CENTS.mean(axis=0), CENTS.std(axis=0, ddof=1), CENTS.min(axis=0)], "9 10 11"),
    "subtotals": (grouped(CENTS), "3 7 11"),
    "subtotals and total": ([*grouped(CENTS), TOTAL], "3 7 11 12"),
    "subtotals above": ([*grouped(CENTS)[::-1], TOTAL], "0 4 8 12"),
    "unfinished group": ([*grouped(CENTS[:6]), *CENTS[6:8]], "3 7"),
    "nested": ([*grouped(CENTS[:6]), CENTS[:6].sum(axis=0), *grouped(CENTS[6:])], "3 7 8 12"),
    "group of one": ([*grouped(CENTS[:3]), *grouped(CENTS[3:4]), *grouped(CENTS[4:7])], "3 5 9"),
    "first group of one": ([*grouped(CENTS[:1]), *grouped(CENTS[1:7])], "1 5 9"),
    "two rows alike": (grouped(CENTS[[0, 0, 1, 2, 3, 4, 5, 6, 7]]), "3 7 11"),
    "both signs": (grouped(SIGNED), "3 7 11"),
    "both signs at the foot": ([*SIGNED, SIGNED.sum(axis=0)], "9"),
    "long": ([*LONG, LONG.sum(axis=0)], "6000"),
    "long groups": (grouped(LONG, 500), " ".join(str(500 + 501 * at) for at in range(12))),
    "forecasts": ([*ROWS, *forecasts(ROWS, [30, 33])], "9 10"),
    "forecasts in floats": ([*CENTS / 7, *forecasts(CENTS / 7, [6, 7, 8])], "9 10 11"),
}


@pytest.mark.parametrize(("rows", "expected"), CERTAIN.values(), ids=CERTAIN)
def test_arithmetic_that_chance_cannot_explain(rows, expected):
    assert found(rows) == expected
    assert " ".join(map(str, screen_for_totals(*columns(rows)))) == expected


def test_the_means_of_groups():
    assert found(grouped(LONG[:9], how=np.mean)) == "3 7 11"


NOISE = np.random.default_rng(1).normal(size=200)
DATA = {
    "counting": [(x, 2 * x + 1e-7 * (x == 3)) for x in range(1, 7)],
    "doubling": [(2.0**at, 2.0**at * 3 + at % 2) for at in (0, *range(14))],
    "fibonacci": [(x, 3 * x + x % 2) for x in (1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233)],
    "a repeated design": [(1, 10), (2, 20), (3, 30)] * 4,
    "a centre point": [
        *((*np.unravel_index(at, (2,) * 5), 50 + at * at % 13) for at in range(32)),
        (0.5,) * 5 + (57,),
    ],
    "zeros": [*((x, z, x * z + x % 3) for x in (-90, 90) for z in (-70, 71, -71, 70)), (0, 0, 900)],
    "a smooth series": [(at, 1000 + 7.31 * at + NOISE[at] / 50) for at in range(200)],
    "dilutions in duplicate": [
        (3.125 * 2 ** (at // 2), 0.11 * 1.9 ** (at // 2) + at % 3 / 100) for at in range(12)
    ],
    "blanks, then a first dose": [(0, 1500 + 97 * at % 400) for at in range(6)]
    + [(12.109375, 1407), (12.109375, 1622)],
    "five rows from a textbook": [(1, 2), (2, 3), (3, 4), (4, 5), (5, 7)],
    "a lone mean": [*grouped(LONG[:3], how=np.mean), *LONG[3:30]],
    "duplicates": np.repeat(CENTS, 2, axis=0),
    "thirds": np.array([(391, 1358), (410, 1380), (412, 1317), (459, 1421), (368, 1369), (409, 1388)])
    / [10, 3],
    "a repeated row on the line": [*ROWS, *[np.round(forecasts(ROWS, [30])[0])] * 4],
    "huge": CENTS * 1e250,
}


@pytest.mark.parametrize("rows", DATA.values(), ids=DATA)
def test_matches_that_chance_or_design_explains(rows):
    assert found(rows) == ""


def test_small_whole_numbers_are_never_certain_by_themselves():
    random = np.random.default_rng(0)
    tables = [random.integers(0, 7, (random.integers(5, 30), random.integers(1, 4))) for _ in range(300)]
    verdicts = list(map(found, tables))
    assert all(each.endswith("?") for verdict in verdicts for each in verdict.split())
    assert sum(map(bool, verdicts)) <= 3


SMALL = np.array([(1, 2), (0, 1), (2, 2), (1, 0), (3, 1)], float)
SMALL_TOTAL = [*SMALL, SMALL.sum(axis=0)]


@pytest.mark.parametrize("sign", [{"names": {5: "Total"}}, {"odd": [5], "names": {5: "Sum"}}])
def test_a_label_makes_a_modest_match_certain(sign):
    assert (found(SMALL_TOTAL), found(SMALL_TOTAL, **sign)) == ("5?", "5")


@pytest.mark.parametrize("sign", ["odd", "gaps"])
def test_so_does_a_place(sign):
    rows = [(0, 0), (5, 60), (10, 121), (15, 179), (20, 270), (50, 630)]
    assert (found(rows), found(rows, **{sign: [5]})) == ("5?", "5")


def test_a_total_of_zero_needs_its_label():
    rows = [(3, 2), (-2, 4), (1, -5), (-2, -1), (0, 0)]
    assert (found(rows), found(rows, {4: "Total"})) == ("", "4?")


def test_a_stale_total_needs_its_label():
    rows = [*ROWS, ROWS.sum(axis=0) * 1.02]
    assert (found(rows), found(rows, {9: "Total"})) == ("9?", "9")


def test_a_stale_subtotal_among_true_ones_is_asked_about():
    rows = grouped(CENTS)
    rows[3] = CENTS[0] * 1.1
    assert found(rows, {3: "A total", 7: "B total", 11: "C total"}) == "3? 7 11"


def test_a_label_that_mostly_adds_up_to_nothing_is_a_category():
    rows = [*ROWS[:2], ROWS[:2].sum(axis=0), *ROWS[2:]]
    assert found(rows, {2: "Total"}) == "2"
    assert found(rows, dict.fromkeys([2, 5, 7], "Total")) == ""


def test_a_statistic_that_comes_twice_is_a_category():
    rows = [*ROWS, (9, 9)]
    assert (found(rows, {9: "N"}), found(rows, {2: "N", 9: "N"})) == ("9", "")


def test_rows_that_the_workbook_marks_close_the_table():
    assert found([*ROWS, (5, 400), (20, 410)], known=[9]) == "9 10?"


def test_subtotals_that_cannot_be_found_are_asked_about():
    groups = grouped(np.array([(0, 1), (1, 0), (0, 0), (1, 1), (0, 0), (0, 1)] * 4, float))[::-1]
    assert found([*groups, np.sum(groups, axis=0) / 2], {len(groups): "Total"}).endswith(f"{len(groups)}?")


def test_a_label_makes_one_rounded_forecast_certain():
    rows = [*CENTS, np.round(forecasts(CENTS, [45])[0], 2)]
    assert (found(rows), found(rows, {9: "Forecast"})) == ("9?", "9")


def test_a_statistic_with_no_outcome_is_not_a_row_to_predict():
    assert found([*ROWS, (3.1, np.nan)], {9: "Slope"}) == "9"


def test_one_column_that_matches_by_chance_does_not_break_the_groups():
    rows = grouped(LONG[:18])
    rows[8] = np.array([rows[7][0], rows[8][1]])
    rows[11] = sum(rows[8:11])
    assert found(rows) == "3 7 11 15 19 23"


def test_groups_go_on_after_an_unlabelled_subtotal_that_has_gone_stale():
    rows = grouped(LONG[:18])
    rows[11] = rows[11] + 5
    assert found(rows) == "3 7 11? 15 19 23"


def test_a_total_within_a_percent_is_asked_about():
    rows = [
        (10, 103),
        (12, 118),
        (14, 139),
        (15, 151),
        (18, 170),
        (19, 197),
        (23, 221),
        (21, 216),
        (133, 1325),
    ]
    assert found(rows) == "8?"


NAN = np.nan
SEVENS = [(7, 7)] * 3
# The rows, their clues, and the verdict.
SIGNS = {
    "a target first, but not set apart": ([(20, 400), *ROWS], {"names": {0: "Target"}}, "0?"),
    "a slope first, but not set apart": ([(20, 400), *ROWS], {"names": {0: "Slope"}}, ""),
    "a first row set apart, but not named": (ROWS, {"gaps": [1]}, ""),
    "a gap and a size, with too few rows to compare": (
        [(1, 2), (2, 3), (30, 41), (23, 35)],
        {"gaps": [2]},
        "",
    ),
    "a gap and a word": ([*ROWS, (19, 333)], {"gaps": [9], "names": {9: "Max"}}, "9?"),
    "a word before the last gap": ([*ROWS, (19, 333), (20, 401)], {"gaps": [9], "names": {10: "Max"}}, ""),
    "a gap and no label": ([*ROWS, (19, 333)], {"gaps": [9], "odd": [9]}, "9?"),
    "no label, but data follows": ([*ROWS, (19, 333), (20, 401)], {"gaps": [9], "odd": [9]}, ""),
    "a statistic with every value": ([*ROWS, (19, 333)], {"names": {9: "Slope"}}, "9?"),
    "every row named": (ROWS[:4], {"names": {at: f"Budget {2020 + at}" for at in range(4)}}, "0? 1? 2? 3?"),
    "a word under a doubtful total": ([*SMALL_TOTAL, (2, 9)], {"names": {6: "Budget"}}, "5? 6?"),
    "groups near the foot": ([*LONG[:9], (1, 1), *LONG[9:12], (1, 1), LONG[12]], {"known": [9, 13]}, "9 13"),
    "a word between statistics": ([*LONG[:9], *SEVENS], {"known": [9, 11], "names": {10: "SD"}}, "9 10 11"),
    "unlabelled rows in a block": (
        [*ROWS, (9, 9), ROWS.sum(axis=0), (1, 5), (2, 7)],
        {"odd": range(9, 13)},
        "9 10 11 12",
    ),
    "early sums": ([*grouped(LONG[:6]), *LONG[6:40]], {}, "3 7"),
    "a lone early sum": ([*grouped(LONG[:3]), *LONG[3:30]], {}, "3"),
    "a lone early sum with its label": ([*grouped(LONG[:3]), *LONG[3:30]], {"names": {3: "Total"}}, "3"),
    "the first of two groups": (grouped(LONG[:8], 4), {}, "4 9"),
    "too few complete rows for a line": ([(1, NAN), (2, NAN), (3, 5), (4, 9), (5, NAN)], {}, ""),
    "a row that decides its own term": ([(x, 0, y) for x, y in CENTS] + [(20, 1, 4000.123456)], {}, ""),
}


@pytest.mark.parametrize(("rows", "clues", "expected"), SIGNS.values(), ids=SIGNS)
def test_signs(rows, clues, expected):
    assert found(rows, **clues) == expected


def test_each_row_is_called_what_it_is():
    def noun(last, names=()):
        return find_totals(*columns([*CENTS, last]), Clues(dict(names)))[9].noun

    assert (noun(TOTAL), noun(TOTAL / 9)) == ("a totals row", "an average row")
    assert noun(CENTS.max(axis=0), {9: "Max"}) == "a row of statistics"


def test_many_rows_are_named_in_short():
    rows = list(map(str, range(1, 12)))
    assert (
        NotData("a total", "", True).said_of(rows)
        == "Rows 1, 2, 3, 4, 5, 6, 7, 8 and 3 more are each a total"
    )
    assert NotData("a total", "", False).said_of(rows[:2]) == "Rows 1 and 2 may each be a total"


def test_a_formula_sees_a_category_called_total_and_sums_with_gaps():
    kind = read_column([*"ababa", "Total"], "Kind")
    y, x = columns(SMALL_TOTAL)
    assert screen_for_totals(y, [*x, kind])[5].certain
    assert list(screen_for_totals(*columns([(NAN, NAN), *CENTS, TOTAL]))) == [10]


def test_one_forecast_shows_by_its_decimals():
    assert found([*ROWS * [1, 9], np.round(forecasts(ROWS * [1, 9], [30.3])[0], 1)]) == "9?"


@pytest.mark.parametrize(
    ("rows", "names"),
    [(np.repeat(LONG, 2, axis=0), {}), (LONG, dict.fromkeys(range(0, 6000, 2), "Average"))],
    ids=["pairs", "a category"],
)
def test_a_search_that_leads_nowhere_stops_early(rows, names, monkeypatch):
    calls, odds = [], Sums.odds
    monkeypatch.setattr(Sums, "odds", lambda *given, **named: calls.append(1) or odds(*given, **named))
    assert found(rows, names) == ""
    assert len(calls) < 1000


def test_single_precision_does_not_make_a_coarse_match_look_fine():
    rows = np.array(SMALL_TOTAL) / 10
    assert found(rows.astype(np.float32)) == found(rows) == "5?"


def test_a_chance_match_above_the_total_is_data():
    rows = [(-5.8, -9.7), (3.2, 3.7), (-4.5, -1.7), (1.8, 6.2), (-1.3, -1.4), (0.9, 4.7), (-5.7, 1.8)]
    assert found(rows, {6: "Sum"}) == "6"


def test_two_columns_that_add_up_to_twice_the_total_show_subtotals():
    rows = [(26, 14), (0, 1), (13, 5), (11, 7), (2, 1), (1, 3), (1, 2), (0, 1), (27, 17)]
    assert found(rows, {8: "Total"}) == "8?"


def test_an_unknown_row_inside_a_block_of_statistics_is_asked_about():
    assert found([*CENTS, TOTAL / 9, (21.5, 4100), CENTS.max(axis=0)]) == "9 10? 11"


def test_whole_numbers_that_round_to_the_line_are_not_forecasts():
    y = np.tile(np.arange(1.0, 7), 30)
    x = 10 * y + np.where(np.arange(180) < 12, np.tile([16, -16], 90), NOISE[:180])
    assert found(np.column_stack([x, y])) == ""


def test_a_row_worked_out_from_the_totals_above_is_left_out():
    sales, costs, overheads = CENTS[:3] * 9, CENTS[3:6], CENTS[6:]
    gross = sales.sum(axis=0) - costs.sum(axis=0)
    rows = [*grouped(sales), *grouped(costs), gross, *grouped(overheads), gross - overheads.sum(axis=0)]
    assert found(rows) == "3 7 8 12 13"


def test_a_total_brought_forward_is_left_out_though_the_next_total_takes_it_in():
    assert (
        found([*grouped(CENTS[:5], 5), *grouped(np.array([CENTS[:5].sum(axis=0), *CENTS[5:]]), 5)])
        == "5 6 11"
    )


def test_a_row_like_the_total_above_is_only_asked_about_among_modest_numbers():
    rows = [*ROWS[:3], (68, 90), (68, 90), *ROWS[3:]]
    assert found(rows, known=[3]) == "3 4?"
    assert found([*ROWS[:3], (3, 5), (3, 5), *ROWS[3:]], known=[3]) == "3"


def test_a_level_that_is_the_sum_of_two_means_is_data():
    levels = [LONG[at : at + 4] / 100 + 500 * (1 + at // 4) for at in range(0, 12, 4)]
    levels[2][0] = levels[0].mean(axis=0) + levels[1].mean(axis=0)
    assert found(grouped(np.vstack(levels), 4, np.mean)) == "4 9 14"


def test_rows_that_the_subtotals_pass_over_are_asked_about_unless_they_lack_a_label():
    groups = [LONG[at : at + 4] for at in range(0, 12, 4)]
    rows = [row for each in groups for row in (*each, each.mean(axis=0), each.std(axis=0, ddof=1))]
    assert found(rows) == "4 5? 10 11? 16 17?"
    assert found(rows, odd=[5, 11, 17]) == "4 5 10 11 16 17"


def test_a_first_row_that_the_mean_leaves_out_is_asked_about():
    assert found([(30, 500), *ROWS, ROWS.mean(axis=0)], {10: "Average"}) == "0? 10"
    assert found([(30, 500), *ROWS, ROWS.sum(axis=0)], known=[10]) == "0? 10"


def test_an_opening_balance_does_not_hide_the_total_of_the_movements():
    opening = TOTAL * 3.1
    names = {0: "Opening balance", 11: "Closing balance"}
    assert found([opening, *CENTS, TOTAL, opening + TOTAL], names) == "0 10 11"


def test_a_statistic_above_the_mean_needs_no_label():
    assert found([*CENTS, CENTS.std(axis=0, ddof=1), CENTS.mean(axis=0)]) == "9 10"


MIDDLE = (19.1, 409)
AT_AN_END = {
    "a total of rates": (MIDDLE, "Total sample", "?"),
    "in title case": (MIDDLE, "Total Portfolio", "?"),
    "another word as typical": (MIDDLE, "Max", None),
    "a firm that is not typical": ((12, 480), "Total", None),
    "more than the table shows": (ROWS.sum(axis=0) * [1.4, 9], "World", ""),
    "the same, or a firm": (ROWS.sum(axis=0) * [1.4, 9], "Total Wine", "?"),
    "twice any other": ((60, 1100), "Sum", "?"),
    "a large average": ((60, 1100), "Mean", None),
    "a word that only totals have": ((12, 480), "Grand total", "?"),
    "that word and an odd size": ((70, 1000), "Closing balance", ""),
}


@pytest.mark.parametrize(("row", "label", "mark"), AT_AN_END.values(), ids=AT_AN_END)
def test_a_first_or_last_label_that_its_size_bears_out(row, label, mark):
    for rows, at in (([row, *ROWS], 0), ([*ROWS, row], 9)):
        assert found(rows, {at: label}) == ("" if mark is None else f"{at}{mark}")


def test_a_row_of_the_wrong_scale_needs_one_more_sign():
    assert found([*ROWS, (3, 50)]) == ""
    assert found([*ROWS, (0.03, 0.05)], {9: "CAGR"}) == "9"
    assert found([*CENTS, TOTAL, TOTAL * 4 / 3], {9: "YTD"}) == "9 10"


def test_last_rows_that_alone_lack_labels_are_asked_about():
    assert found(ROWS, odd=[7, 8]) == "7? 8?"
    assert found(ROWS, odd=[2, 7, 8]) == ""


def test_a_pattern_that_repeats_is_one_coincidence():
    assert found([(x, y) for _ in range(20) for x, y in ((3.17, 41.2), (5.02, 17.9), (8.19, 59.1))]) == ""


def test_a_column_that_is_empty_in_every_other_row_misleads_nobody():
    rows = LONG[:128].copy()
    rows[::2, 0] = NAN
    rows[71] = (2691.5, 99)
    assert found(rows) == ""


def test_one_sale_after_days_of_none_is_data():
    assert found([(day, 0) for day in range(1, 9)] + [(9, 78.125)]) == ""


def test_tax_between_two_totals_is_asked_about():
    assert found([*CENTS, TOTAL, TOTAL * 0.2, TOTAL * 1.2]) == "9 10? 11"


PAIRED = np.array([(0, 1), (1, 0), (0, 0), (1, 1), (0, 0), (0, 1)] * 4, float)
ODD_SIZE = [*ROWS, (20, 4000)]
# As SIGNS. Each is a table that one condition alone decides.
BORDERS = {
    "two words between statistics": (
        [*LONG[:9], *SEVENS, (7, 7)],
        {"known": [9, 12], "names": {10: "SD", 11: "Max"}},
        "9 10 11 12",
    ),
    "a plain row between a gap and a block": (ROWS, {"gaps": [6], "odd": [7, 8]}, "7? 8?"),
    "products called Total whose rows are alike": (
        [*CENTS[:2], *np.repeat(CENTS[2:6], 2, axis=0)],
        {"names": {at: f"Total {at}" for at in range(2, 10)}},
        "",
    ),
    "a total far off, which the mean leaves out": (
        [*CENTS, TOTAL * 0.45, TOTAL / 9],
        {"names": {9: "Total net"}},
        "9? 10",
    ),
    "a likely mean under a small total": (
        [*SMALL * [2, 3], (14, 18), (3, 4)],
        {"names": {5: "Total"}},
        "5 6?",
    ),
    "two zeros in a group that adds up as the one before did": (
        [*grouped(CENTS[:3]), *grouped(CENTS[3:6]), (0, 0), (0, 0), *grouped(CENTS[3:6])],
        {"odd": [3, 7, 13]},
        "3 7 13",
    ),
    "a world with one giant": ([*ROWS, (900, 9000), (1500, 17000)], {"names": {10: "World"}}, "10"),
    "a mean where a series would have gone": (
        [(12, 53), (11, 53), (7, 64), (18, 90), (15, 78), (12.6, 67.6)],
        {"odd": [5]},
        "5",
    ),
    "a small sum": ([(1, 0), (0, 0), (0, 1), (1, 1), (2, 2)], {}, "4?"),
    "the same in one column": ([(1, 0), (0, 0), (0, 0), (1, 0), (2, 0)], {}, ""),
    "that with no label": ([(1, 0), (0, 0), (0, 0), (1, 0), (2, 0)], {"odd": [4]}, "4?"),
    "a small sum of three rows": ([(1, 0), (0, 1), (1, 1), (2, 2)], {}, ""),
    "two rows and their total": ([*CENTS[:2], CENTS[:2].sum(axis=0), (NAN, NAN)], {}, ""),
    "a budget with no label beside it": ([*ROWS, (19, 333)], {"names": {9: "Budget"}, "odd": [9]}, "9"),
    "a budget that is large in one column": (ODD_SIZE, {"names": {9: "Budget"}}, "9?"),
    "a gap and one far number": ([*ROWS, (20, -4000)], {"gaps": [9]}, "9?"),
    "a word first, and a gap": ([(12, 480), *ROWS], {"names": {0: "Max"}, "gaps": [1]}, ""),
    "a typical firm among few": ([*ROWS[:4], (15, 355)], {"names": {4: "Total"}}, ""),
    "a large one among few": ([*ROWS[:4], (90, 9000)], {"names": {4: "Total"}}, "4?"),
    "near a sum, called Total": ([*ROWS[:6], (97, 2200)], {"names": {6: "Total"}}, "6"),
    "near a sum, called more": ([*ROWS[:6], (85, 2000)], {"names": {6: "Total protein"}}, "6?"),
    "subtotals of one label": (
        grouped(SMALL[[0, 2, 4, 1, 3, 4]]),
        {"names": dict.fromkeys([3, 7], "Total")},
        "3 7",
    ),
    "a group of one zero": (
        [*grouped(CENTS[:3]), (0, 0), (0, 0), *grouped(CENTS[3:6])],
        {"names": {3: "A total", 5: "B total", 9: "C total"}},
        "3 5 9",
    ),
    "two zeros in a group": (
        [*grouped(CENTS[:3]), *grouped(np.array([(0, 0), (0, 0), *CENTS[3:5]]), 4)],
        {},
        "3 8",
    ),
    "a category whose rows are alike": (
        [*np.repeat(CENTS[:4], 2, axis=0), *CENTS[4:]],
        {"names": dict.fromkeys(range(8), "Average")},
        "",
    ),
    "a forecast under a total": ([*ROWS, ROWS.sum(axis=0), *forecasts(ROWS, [30, 33])], {}, "9 10? 11?"),
    "a count under a weak total": ([*SMALL_TOTAL, (3, 2)], {"names": {5: "Total"}}, "5 6?"),
    "a statistic of an empty column": (
        [(NAN, y) for y in ROWS[:, 1]] + [(1, 405)],
        {"names": {9: "Median"}},
        "",
    ),
}


@pytest.mark.parametrize(("rows", "clues", "expected"), BORDERS.values(), ids=BORDERS)
def test_borders(rows, clues, expected):
    assert found(rows, **clues) == expected


def test_rows_off_the_line_through_their_categories_are_data():
    y, x = columns([*ROWS, *forecasts(ROWS, [30, 33])])
    assert not find_totals(y, [*x, read_column([*"ababababcdd"], "Kind")])


def test_a_line_is_drawn_only_for_an_outcome_of_numbers():
    y, x = columns([*ROWS, *forecasts(ROWS, [30, 33])])
    assert not find_totals(y._replace(unit=Unit("date")), x)


def test_what_repeats_a_doubtful_total_is_no_surer_than_it():
    clues = Clues(known={3: NotData("a totals row", "", False)})
    verdicts = find_totals(*columns([*CENTS[:3], TOTAL, TOTAL, *CENTS[3:], *CENTS * 1.1]), clues)
    assert not any(each.certain for each in verdicts.values())


def test_a_table_whose_rows_are_nearly_all_labelled_is_still_weighed():
    assert found([*CENTS[:4], CENTS[:4].sum(axis=0)], {4: "Total"}, odd=range(1, 4)).endswith("4")
