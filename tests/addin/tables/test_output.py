import pytest

from slopewise.addin.tables.finder import Finder
from slopewise.addin.tables.marks import MarkedGrid
from tests.addin.tables.sheets import grid


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([["Ayr", 2], ["Bath", 4], ["Cork", 5]], id="a square, but of no R"),
        pytest.param([["Ayr", 0.5], ["Bath", 0.3], ["Cork", 0.4]], id="shares"),
        pytest.param([[0.1, 3], [0.3, 4], [0.5, 7], [0.7, 8], [0.9, 12]], id="five doses"),
        pytest.param([[2, 3], [1, 4], [0, 7], [1, 8], [0, 9]], id="five counts"),
        pytest.param([[0.1, 3, 1], [0.2, 4, 2], [0.5, 7, 1], [0.7, 8, 3], [3, 2, 1]], id="three columns"),
    ],
)
def test_data_that_resembles_regression_output(rows):
    assert [each.is_output for each in Finder(MarkedGrid(grid(rows))).tables()] == [False]
