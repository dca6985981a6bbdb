"""Totals that stand together at one end, as in tables of official statistics."""

import numpy as np
import pytest

from slopewise.core.totals import screen_for_totals
from tests.core.totals.test_verdict import LONG, columns, found, grouped

AREAS = LONG[:16]
WHOLE = AREAS.sum(axis=0)
NESTED = [WHOLE * [0.93, 0.91], WHOLE * [0.7, 0.74]]


def test_totals_that_overlap():
    assert found([*NESTED, *AREAS]) == "0? 1?"
    assert found([*AREAS, *NESTED]) == "16? 17?"
    assert list(screen_for_totals(*columns([*NESTED, *AREAS]))) == [0, 1]


@pytest.mark.parametrize(
    "first", [[WHOLE * 1.35, WHOLE * 0.7], [WHOLE * 0.4, WHOLE * 0.3]], ids=["a long tail", "key accounts"]
)
def test_other_large_rows_are_data(first):
    assert found([*first, *AREAS]) == ""


def test_a_large_row_over_the_total_is_data():
    rows = [*AREAS, WHOLE * [1.6, 1.7]]
    assert found([*rows, np.sum(rows, axis=0)]) == "17"


def test_regions_that_leave_out_the_last_area():
    regions = [AREAS[at::4].sum(axis=0) for at in range(4)]
    assert found([WHOLE, *regions, *AREAS, LONG[16]]) == "0 1? 2? 3? 4?"


def test_a_whole_over_some_of_its_parts():
    assert found([WHOLE * [3.1, 3.6], *AREAS]) == "0?"
    assert found([WHOLE * [1.6, 1.8], *AREAS]) == found([WHOLE * [3.1, 3.6], *AREAS[:6]]) == ""


def test_rows_of_zeros_may_hide_a_subtotal():
    rows = [*grouped(LONG[:6]), (0, 0), (0, 0), (0, 0), *grouped(LONG[6:12])]
    assert found(rows) == "3 7 10? 14 18"
    assert found(rows, dict.fromkeys((3, 7, 14, 18), "Total")) == "3 7 14 18"
    assert found(rows[:8] + rows[10:]) == "3 7 12 16"
