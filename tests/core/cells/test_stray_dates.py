from datetime import date

import pytest

from slopewise.core.cells import Unit, read_column


@pytest.mark.parametrize("stray", [date(2024, 3, 4), "2024-03-04"])
@pytest.mark.parametrize("numbers", [[12.0, 15.0, 19.0], ["12", "15", "19"], [2e5, 3e5, 4e5]])
def test_a_date_among_amounts_is_stray_text(numbers, stray):
    column = read_column([*numbers, stray], "y")
    assert (column.gaps.tolist(), column.faults, column.unit) == ([3], {3: "2024-03-04"}, Unit())


@pytest.mark.parametrize("others", [[45352.0, 45353.0, 45354.0], ["1931-01-01", "1932-01-01", 12055.0]])
def test_a_date_among_day_numbers_or_old_dates_is_a_date(others):
    column = read_column([*others, date(2024, 3, 4)], "When")
    assert (len(column.gaps), column.unit) == (0, Unit("date"))


def test_a_time_of_day_beside_a_stray_date_is_still_a_share_of_a_day():
    assert read_column([0.25, 0.75, 0.4, "12:00", date(2024, 3, 4), 0.1], "Start").gaps.tolist() == [4]
