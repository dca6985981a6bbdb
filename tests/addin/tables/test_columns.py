import pytest

from slopewise.addin.analysis import analyse
from slopewise.core.errors import AmbiguityError, OptionError
from tests.addin.tables.sheets import PAIRS, SLOPE, grid, names, run

SHEET = [["Ad\xa0Spend ", "Net\nsales"], *PAIRS]


@pytest.mark.parametrize(("x", "y"), [("ad spend", "  NET SALES"), ("a", "B"), ("$A", "$b")])
def test_a_column_by_header_or_letter(x, y):
    assert run(SHEET, x=x, y=y).fit.slope == SLOPE


def test_a_header_outranks_a_letter():
    assert run([["B", "A"], *PAIRS], x="B", y="A").fit.slope == SLOPE


@pytest.mark.parametrize(
    ("name", "mend"),
    [
        ("Net slaes", 'Did you mean "Net sales"'),
        ("sales", 'Did you mean "Net sales"'),
        ("Q", "Its columns are"),
    ],
)
def test_a_name_that_is_not_there(name, mend):
    with pytest.raises(OptionError, match=mend):
        run(SHEET, y=name)


def test_a_header_that_two_columns_share():
    with pytest.raises(AmbiguityError, match="A or B"):
        run([["Sales", "sales"], *PAIRS], y="Sales")


def test_a_whole_name_outranks_part_of_another():
    assert names(run([[None, "Net"], ["Sales", "Sales"], *PAIRS], y="Sales")) == ["Net Sales", "Sales"]


def test_a_header_like_the_name_of_a_bare_column_can_be_fitted_again():
    rows = [[None, "Column A", "Column B"], *([x - 1, x, y] for x, y in PAIRS)]
    assert analyse(grid(rows), run(rows).repeat).fit.slope == SLOPE
