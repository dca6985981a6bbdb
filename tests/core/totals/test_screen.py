"""The screen must let every clear total through to the search, and little else."""

import numpy as np
import pytest

from slopewise.core.cells import read_column
from slopewise.core.totals import screen_for_totals, verdict
from slopewise.core.totals.screen import may_hold_totals

PLAIN = [412.5, 388.2, 455.9, 431.4, 502.7, 398.6, 470.1, 443.3, 419.8]
SIGNED = [41.5, -38.2, 95.9, -13.4, 52.7, -79.6, 17.1, -44.3, 29.8]
LONG = np.random.default_rng(0).uniform(10, 90, 5000).round(2).tolist()
SWINGS = np.random.default_rng(1).normal(0, 50, 5000).round(2).tolist()
COSTS = [-each for each in PLAIN]
X = [3.1, 4.7, 2.2, 8.9, 5.3, 6.4, 7.6, 9.5, 1.8]


def screened(*columns):
    return may_hold_totals([np.array(column, float) for column in columns])


WORTH_A_SEARCH = {
    "a subtotal": [[*PLAIN[:3], sum(PLAIN[:3]), *PLAIN]],
    "a total of x only": [[*PLAIN, 433.3], [*X, sum(X)]],
    "a long group": [[*LONG[:40], sum(LONG[:40]), *LONG[40:200]]],
    "a very long group": [[*LONG[:2500], sum(LONG[:2500]), *LONG]],
    "a stale total": [[*PLAIN, 0.9 * sum(PLAIN)]],
    "costs below zero": [[*COSTS, sum(COSTS)]],
    "a subtotal of both signs": [[*SIGNED[:4], sum(SIGNED[:4]), *SIGNED[4:], 7.7]],
    "a long total of both signs": [[*SWINGS, sum(SWINGS)]],
    "zeros and costs": [[*COSTS[:4], 0, 0, *COSTS[4:], sum(COSTS)]],
    "a rounded total of whole numbers": [[*np.round(PLAIN), 5000, round(sum(PLAIN)) + 5001, *PLAIN * 4]],
    "a mean first": [[round(np.mean(PLAIN), 2), *PLAIN]],
    "a mean over other statistics": [[*PLAIN, round(np.mean(PLAIN), 2), 388.2]],
    "more decimals at the end": [[*PLAIN, 461.23456]],
    "last rows in line": [[*PLAIN[:6], 410.5, 431.0, 451.5], [*X[:6], 1, 2, 3]],
}
PLAIN_DATA = {
    "positive": [PLAIN, X],
    "both signs": [SIGNED],
    "long": [LONG],
    "long, with one large row": [[*LONG[:30], 901.7, *LONG[30:2500]]],
    "a small row that is the sum of two": [[190.1, 205.3, 395.4, *PLAIN]],
    "the largest twice": [[*PLAIN[:5], *PLAIN[4:]]],
    "zeros beside the largest": [[*PLAIN[:5], 0, 0, *PLAIN[5:]]],
    "a fraction short of a sum": [[*PLAIN[:3], sum(PLAIN[:3]) + 0.7, *PLAIN]],
    "near a sum in many digits": [np.array([*PLAIN[:3], sum(PLAIN[:3]) + 0.07, *PLAIN]) / 7],
    "four times the largest": [[80.2, 71.6, 90.3, 77.9, 81.0, 100.25, 66.1, 58.4, 73.3, 69.9]],
    "measured to many digits": [np.array(PLAIN) / 7],
    "a round first number": [[60, *np.array(PLAIN) / 7]],
    "a round second number": [[60.123456, 61, *np.array(PLAIN) / 7]],
    "in line with one x of two": [[*PLAIN[:6], 410.5, 431.0, 451.5], X, [*X[:6], 1, 2, 3]],
}


@pytest.mark.parametrize("columns", WORTH_A_SEARCH.values(), ids=WORTH_A_SEARCH)
def test_what_is_worth_a_search(columns):
    assert screened(*columns)


@pytest.mark.parametrize("columns", PLAIN_DATA.values(), ids=PLAIN_DATA)
def test_plain_data_is_not(columns):
    assert not screened(*columns)


@pytest.mark.parametrize(
    ("y", "x", "is_searched"),
    [
        (PLAIN, X, False),
        ([1, 0, 1, 1, 0, 0, 1, 0, 1], [1, 2, 3, 1, 2, 3, 1, 2, 3], False),
        ([*"abcabcabc"], [1, 2, 3, 1, 2, 3, 1, 2, 3], False),
        ([1, 2, 3], [1, 2, 3], False),
        (PLAIN, [*"abababab", "Total"], True),
    ],
    ids=["plain", "yes or no", "text", "three rows", "a label"],
)
def test_which_columns_reach_the_search(y, x, is_searched, monkeypatch):
    monkeypatch.setattr(verdict, "find_totals", lambda *given: {0: "searched"})
    assert bool(screen_for_totals(read_column(y, "y"), [read_column(x, "x")])) == is_searched
