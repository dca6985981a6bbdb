"""Rows that break a run of periods, and other labels that call for a question by themselves."""

from datetime import date

import pytest

from slopewise.addin.tables import RowsInDoubtError
from tests.addin.tables.sheets import LABELLED, PAIRS, SLOPE, run

YEARS = list(range(2019, 2025))
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun"]
QUARTERS = ["2023 Q3", "Q4", "2024 Q1", "Q2", "Q3", "Q4"]


def with_row(labels, label, place):
    rows = [[each, *pair] for each, pair in zip(labels, PAIRS, strict=True)]
    rows.insert(place, [label, 7.3, 22.9])
    return [["Period", "x", "y"], *rows]


BREAKS = {
    "trailing twelve months": (YEARS, "TTM", 6),
    "first": ([date(2024, month, 28) for month in range(6, 0, -1)], "LTM", 0),
    "a remark": (YEARS, "2025 (proj.)", 6),
    "a footnote's mark": ([f"FY{year - 2000}" for year in YEARS], "FY25*", 6),
    "fiscal years": ([f"{year}/{year - 1999}" for year in YEARS], "Latest", 6),
    "a year over quarters": (QUARTERS, 2023, 0),
    "a quarter amid months": (MONTHS, "Q1", 3),
    "weeks": ([f"Week {at}" for at in range(1, 7)], "Run rate", 6),
    "a word for workings amid": (YEARS, "% growth", 2),
}


@pytest.mark.parametrize(("labels", "label", "place"), BREAKS.values(), ids=BREAKS)
def test_a_row_that_breaks_the_periods_is_asked_about(labels, label, place):
    rows = with_row(labels, label, place)
    with pytest.raises(RowsInDoubtError, match=f"^Row {place + 2} .* may be a row of another kind"):
        run(rows, x="x", y="y")
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


DATA = {
    "a mark amid": (YEARS, "2021*", 3),
    "a slip": (MONTHS, "Aprl", 3),
    "the year turns": (MONTHS, "Jan 25", 6),
    "Norwegian": (["Jun", "Jul", "Aug", "Sep", "Okt", "Nov"], "Des", 6),
    "IDs": (list(range(2094, 2100)), 2100, 6),
    "no label": (YEARS, None, 6),
    "a missing label": (YEARS, "n/a", 6),
    "mostly names": (["May", "June", "April", "Sam", "Jo", "Raj"], "Tess", 6),
}


@pytest.mark.parametrize(("labels", "label", "place"), DATA.values(), ids=DATA)
def test_other_labels_are_data(labels, label, place):
    assert run(with_row(labels, label, place), x="x", y="y").fit.n == 7


def test_a_label_that_breaks_the_periods_at_the_end_does_so_amid_them_too():
    rows = [*with_row(MONTHS, "Annual", 3), ["Annual", 2.1, 24.4]]
    assert run(rows, x="x", y="y", options="totals=skip").fit.slope == SLOPE


def test_another_kind_of_period_bears_out_a_sum():
    rows = [["Period", "x", "y"], ["Jan", 4, 9], ["Feb", 2, 7], ["Mar", 5, 6], ["Q1", 11, 22]]
    rows += [[month, *pair] for month, pair in zip([*MONTHS[3:], "Jul", "Aug"], PAIRS, strict=False)]
    assert run(rows[:-2], x="x", y="y", options="totals=certain").fit.n == 6


@pytest.mark.parametrize(
    "label", ["of which: online", "World", "Euro area - 20 countries", "EA20", "National"]
)
def test_a_part_or_a_region_is_asked_about_anywhere(label):
    with pytest.raises(
        RowsInDoubtError, match=r"^Row 5 .* may be a (part of another row|total of several areas)"
    ):
        run(with_row([row[0] for row in LABELLED[1:]], label, 3), x="x", y="y")


@pytest.mark.parametrize("label", ["Points Possible", "Max marks", "Target"])
def test_a_yardstick_in_the_first_row_is_asked_about(label):
    with pytest.raises(RowsInDoubtError, match=r"^Row 2 .* may be a row for comparison"):
        run([LABELLED[0], [label, 7, 30], *LABELLED[1:]])


def test_each_column_of_periods_has_a_say():
    years = ["Year", *[2024] * 6, "2024*"]
    rows = [[year, *row] for year, row in zip(years, with_row(MONTHS, "Jul", 6), strict=True)]
    with pytest.raises(RowsInDoubtError, match=r"^Row 8 .* may be a row of another kind"):
        run(rows, x="x", y="y")


NEWEST_FIRST = [
    [date(2024, month, 28), f"Q{(month + 2) // 3}", *pair]
    for month, pair in zip(range(8, 0, -1), [[8, 0], [7, 0], *PAIRS[::-1]], strict=True)
]


@pytest.mark.parametrize("top", [[], [[2024, None, 3.3, 0]]], ids=["beside quarters", "under a year"])
def test_dates_run_back_in_time_whatever_other_periods_do(top):
    rows = [["Month", "Quarter", "x", "y"], *top, *NEWEST_FIRST]
    assert run(rows, "A1:D10", x="x", y="y", options="totals=skip").fit.slope == SLOPE


def test_a_region_on_many_rows_is_a_category():
    groups = ["OECD", "Other"] * 3
    assert (
        run([["Group", "x", "y"], *([each, *pair] for each, pair in zip(groups, PAIRS, strict=True))]).fit.n
        == 6
    )
