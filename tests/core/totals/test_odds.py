"""Tables of small numbers, whose matches are so modest that one factor of the odds decides."""

import pytest

from tests.core.totals.test_verdict import NAN, ROWS, found

PANEL = [(5.36, 5.26), (6.55, 6.73), (26.48, 26.91), (113.04, 101.72), (101.51, 102.95), (3.77, 3.88)]
STANDARDS = [(0, 0.013), (0, 0.004), (25, 0.079), (25, 0.077), (50, 0.17), (50, 0.162), (100, 0.307)]
STANDARDS += [(100, 0.324), (200, 0.621), (200, 0.62), (400, 1.228), (400, 1.217)]
CITIES = [(5816, 140359), (2348, 68194), (1002, 35175), (930, 25048), (606, 20093), (543, 16558)]
CITIES += [(540, 15115), (364, 10943)]
CALLS = [(6, 12), (10, 17), (9, 14), (5, 14), (9, 18), (5, 12), (6, 10), (2, 4)]
SHOPS = [(49, 129), (18, 79), (47, 122), (15, 38), (41, 122), (16, 49)]
TEAMS = [(10, 24), (5, 15), (8, 22), (4, 16), (6.75, 19.25), (5, 19), (5, 19), (3, 16), (3, 9), (3, 12.5)]

# The rows, their clues, and the verdict.
SIGNS = {
    "a gap bears out a mean": ([(16, 97), (9, 61), (10, 60), (9, 53), (11, 67.75)], {"gaps": [4]}, "4?"),
    "a gap lowers the bar": ([(13, 29), (12, 33), (12, 39), (16, 47), (13.2, 37)], {"gaps": [4]}, "4?"),
    "a gap is no weak sign": ([(2, 14), (4, 20), (3, 17), (0, 2), (9, 53)], {"gaps": [4]}, "4"),
    "a gap leads a block of statistics": (
        [(4, -4), (9, 8), (9, 6), (2, -10), (6, 1), (6, 0.2), (3.1, 7.4)],
        {"gaps": [5]},
        "5? 6?",
    ),
    "no label, as on other rows": (
        [(1, 9), (4, 21), (0, 1), (0, 2), (1, 9), (3, 19), (0, 4)],
        {"odd": [1, 2, 6]},
        "",
    ),
    "no label on other rows than those that match": (
        [(6, 11), (5, 6), (3, 8), (0, 2), (0, 4), (2, 6)],
        {"odd": [1, 3, 5]},
        "",
    ),
    "a row does not borrow its neighbour's sign": (
        [(1, 3), (0, 3), (1, 6), (0.7, 4), (6, 13), (4, 10), (3, 6), (4.33, 9.67)],
        {"odd": [3, 7], "gaps": [4]},
        "2? 3 7",
    ),
    "names that the numbers do not bear out": (
        [*PANEL, (102.78, 106.33)],
        {"names": {0: "Total cholesterol", 4: "Mean cell volume", 6: "Total T4"}, "odd": [6]},
        "",
    ),
    "a statistic's name counts for less than Total": (
        [(5, 8), (1, 2), (2, 2), (1, 6), (2, 8), (5, 9), (2, 4)],
        {"names": {0: "Peak"}},
        "0?",
    ),
    "signs on rows that hardly match": (
        [(10, 21), (4, 23), (15, 20), (5, 21), (20, 35), (18, 21)],
        {"names": {2: "Protein total"}, "gaps": [4]},
        "2? 4?",
    ),
    "a row passed over is no surer than the rest": (
        [(2, 6), (7, 19), (5, 12), (5, 14), (9, 27)],
        {"odd": [3, 4], "gaps": [2]},
        "2? 3? 4?",
    ),
}
BLOCKS = {
    "workings with one number": (
        [*ROWS, ROWS.mean(axis=0).round(1), (NAN, 77), (NAN, 0.4)],
        {},
        "9? 10? 11?",
    ),
    "a block that starts with a row of no kind": (
        [(4, 8), (4, 9), (3, 10), (3, 10), (2, 6), (0, 1), (3, 6), (1, 2)],
        {},
        "",
    ),
    "a target is no stale total": (
        [*CALLS, (52, 101), (39, 76), (10, 18)],
        {"names": {8: "Total", 9: "Target", 10: "Max"}},
        "8 9 10",
    ),
    "a total without the capital": (
        [*CITIES, (12149, 331485), (6333, 191126)],
        {"names": {8: "Total"}},
        "8 9",
    ),
}
GROUPS = {
    "two sums need shorter odds than one": ([(8, 42), (4, 22), (12, 64), (3, 16), (15, 80)], {}, "2? 4?"),
    "one subtotal that may be a name": (
        [(2518.55, 47), (4463.99, 53), (859.61, 31), (1063.5, 21), (2407.41, 83)],
        {"names": {1: "All visitors"}},
        "",
    ),
    "a first mean makes the next likely": (
        [(20, 36), (18, 22), (19, 29), (13, 25), (10, 24), (11.5, 24.5), (8, 15), (16, 17), (12, 16)],
        {},
        "2? 5? 8?",
    ),
    "the first is not likely itself": ([(0, 2), (0, 0), (0, 0), (2, 5), (2, 8), (0, 0), (2, 8)], {}, ""),
    "means with no label": (
        [(3, 4), (0, 2), (1.5, 3), (5, 6), (6, 10), (5, 9), (5.33, 8.33), (3.8, 6.2)],
        {},
        "2? 6",
    ),
    "a label makes a mean likely only once": (
        [*TEAMS, (5.43, 17.29)],
        {
            "names": {4: "North average", 6: "East average", 9: "South average", 10: "Average"},
            "odd": [4, 6, 9, 10],
            "gaps": [5, 7, 10],
        },
        "4 6 9 10",
    ),
    "a group of a new size is less likely": (
        [*SHOPS, (186, 539), (150, 436), (49, 129)],
        {"gaps": [6]},
        "6 7 8",
    ),
}
CASES = SIGNS | BLOCKS | GROUPS


@pytest.mark.parametrize(("rows", "clues", "expected"), CASES.values(), ids=CASES)
def test_case(rows, clues, expected):
    assert found(rows, **clues) == expected


def test_doubling_standards_are_no_totals_to_date():
    rows = [*STANDARDS, (NAN, NAN), (0.00304, NAN), (0.00929, NAN), (0.99977, NAN), (0.00691, NAN)]
    assert not set(found(rows, odd=range(13, 17), gaps=[13]).split()) & set(map(str, range(12)))
