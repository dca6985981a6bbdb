"""The screen must let every clear total through to the search, and little else."""

import numpy as np
import pytest

from slopewise.core.cells import read_column
from slopewise.core.totals import bare, screen_for_totals
from slopewise.core.totals.screen import may_hold_totals

RANDOM = np.random.default_rng(0)
PLAIN = RANDOM.uniform((300, 20), (500, 90), (9, 2)).round(1)
LONG = RANDOM.uniform(100, 900, (6000, 2)).round(2)
SWINGS = RANDOM.normal(0, 500, (5000, 2)).round(2)
SMALL = np.array([(4, 1), (0, 2), (1, 0), (2, 1), (1, 1), (0, 0), (2, 3), (3, 1)] * 5)
WHOLE = np.random.default_rng(0).integers(10, 90, (8, 2))
FEW = np.array([(5, 0), (5, 0), (5, 0), (0, 0), (0, 1), (5, 1), (3, 2), (4, 4), (0, 2)])
BESIDE = np.polyfit(*PLAIN.T[::-1], 1)


def screened(rows):
    """The outcome is the first column."""
    return may_hold_totals(list(np.array(rows, float).T))


def under(rows, how=np.sum, decimals=2):
    return [*rows, how(rows, axis=0).round(decimals)]


WORTH_A_SEARCH = {
    "a first subtotal": [*under(LONG[:3]), *LONG[3:60]],
    "a last subtotal": [*LONG[3:60], *under(LONG[:3])],
    "a subtotal over the first group": [*under(LONG[:3])[::-1], *LONG[3:60]],
    "a subtotal over the last group": [*LONG[3:60], *under(LONG[:3])[::-1]],
    "a total of x only": [*LONG[:9], (433.3, LONG[:9, 1].sum()), (500, 9000.5)],
    "a total under which are larger rows": [*under(LONG[:40]), (50_000, 60_000), (70_000, 65_000)],
    "a total that leaves out an opening balance": [(90_000, 95_000), *under(LONG[:9]), (70_000, 65_000)],
    "a recap": [*LONG[:30], *(part.sum(axis=0) for part in (LONG[:30:3], LONG[1:30:3], LONG[2:30:3]))],
    "a long group": [*LONG[60:90], *under(LONG[:40]), *LONG[90:400]],
    "a long group under its subtotal": [*LONG[60:90], *under(LONG[:40])[::-1], *LONG[90:400]],
    "long groups and their total": [
        *LONG[80:500],
        *under(LONG[:40]),
        *under(LONG[40:80]),
        LONG[:80].sum(axis=0),
        *LONG[500:900],
    ],
    "a very long group": [*LONG[:30], *under(LONG[:2500]), *LONG],
    "a stale total": [*PLAIN, (0.9 * PLAIN.sum(axis=0)).round()],
    "costs below zero": [*-PLAIN, (-0.9 * PLAIN.sum(axis=0)).round()],
    "a long total of both signs": under(SWINGS),
    "small subtotals": [*SMALL, *2 * SMALL[::2], *SMALL[1::2], *SMALL[1::2], SMALL.sum(axis=0)],
    "a mean first": under(LONG[:40], np.mean)[::-1],
    "a mean over other statistics": [*under(LONG[:40], np.mean), LONG[:40].max(axis=0)],
    "a mean shown to fewer decimals": under(LONG[:40] * 9, np.mean, 0),
    "more decimals anywhere": [*LONG[:70], (461.234, 500), *LONG[70:99]],
    "a last outcome of 0": [*PLAIN, (0, 50)],
    "a rounded mean of whole numbers": under(WHOLE, np.mean, 0),
    "a mean beside a constant": under(np.column_stack([LONG[:40], np.full(40, 5)]), np.mean),
    "small groups and their total": [*(row for at in (0, 3, 6) for row in under(FEW[at : at + 3])), (27, 10)],
    "two giants first": [*np.outer([0.7, 0.6], PLAIN.sum(axis=0)).round(), *PLAIN],
    "a total amid many costs below zero": [*-LONG[:2500], -LONG.sum(axis=0), *-LONG[2500:]],
    "last rows on the line": [*PLAIN, *((np.polyval(BESIDE, x).round(1), x) for x in (230, 370))],
}
PLAIN_DATA = {
    "positive": PLAIN,
    "negative": -PLAIN,
    "both signs": SWINGS[:40],
    "long": LONG,
    "long, with one large row": [*LONG[:30], (9001.7, 8000), *LONG[30:2500]],
    "a small sum in one column": [(y, x) for x, y in enumerate(LONG[:20, 0], 1)],
    "round doses": [(y, 100 * x) for x, y in enumerate(LONG[:20, 0], 1)],
    "a mean in one column": [*PLAIN, (PLAIN[:, 0].mean().round(1), 21)],
    "ratings": RANDOM.integers(1, 6, (50, 2)),
    "near a sum in many digits": np.array([*LONG[:3], LONG[:3].sum(axis=0) + 0.07, *LONG[3:30]]) / 7,
    "a round first number": [(60, 7), *PLAIN / 7],
    "the last rows alike in x": [*PLAIN[:7], (402.1, 55), (401.9, 55)],
    "huge": PLAIN * 1e305,
    "long, with a bell's tails": np.random.default_rng(22).normal(50, 20, (5000, 2)).round(2),
    "a last x that is tiny": [*PLAIN, (411.3, 0.1)],
    "a second x that is a giant": [PLAIN[0], (411.3, 260.3), *PLAIN[1:]],
    "a first row that repeats": [LONG[0], *LONG[:9]],
}


@pytest.mark.parametrize("rows", WORTH_A_SEARCH.values(), ids=WORTH_A_SEARCH)
def test_what_is_worth_a_search(rows):
    assert screened(rows)


@pytest.mark.parametrize("rows", PLAIN_DATA.values(), ids=PLAIN_DATA)
def test_plain_data_is_not(rows):
    assert not screened(rows)


@pytest.mark.parametrize(
    ("y", "x", "is_searched"),
    [
        (*PLAIN.T, False),
        ([1, 0, 1, 1, 0, 0, 1, 0, 1], [1, 2, 3, 1, 2, 3, 1, 2, 3], False),
        ([*"abcabcabc"], [1, 2, 3, 1, 2, 3, 1, 2, 3], False),
        ([1, 2, 3], [1, 2, 3], False),
        (PLAIN[:, 0], [*"abababab", "Total"], True),
        (PLAIN[:, 0], [*"abababa", "High", "High"], False),
        (PLAIN[:, 0], [*"abababab", "High"], True),
        ([*PLAIN[:7, 0], None, 388], [*PLAIN[:7, 1], None, 41], True),
        ([*PLAIN[:7, 0], None, 388], [*PLAIN[:7, 1], 33, 41], False),
        (PLAIN[:, 0], [*"aaaaaaaab"], False),
        (PLAIN[:, 0], range(2024, 2015, -1), False),
        ([0, *PLAIN[1:, 0]], PLAIN[:, 1], False),
        ([], [], False),
    ],
    ids=[
        "plain",
        "yes or no",
        "text",
        "three rows",
        "a label",
        "a category",
        "a word once",
        "an empty row",
        "a gap in y",
        "a rare category",
        "newest first",
        "a first 0",
        "no rows",
    ],
)
def test_which_columns_reach_the_search(y, x, is_searched, monkeypatch):
    monkeypatch.setattr(bare, "find_totals", lambda *given: {0: "searched"})
    assert bool(screen_for_totals(read_column(y, "y"), [read_column(x, "x")])) == is_searched
