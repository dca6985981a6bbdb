import pytest

from slopewise.addin.tables.units import unit_of
from slopewise.core.cells import Unit
from tests.addin.tables.sheets import Y, run


@pytest.mark.parametrize(
    ("code", "unit"),
    [
        ("General", Unit()),
        ('0.0 "days"', Unit()),
        ("#,##0;[Red]-#,##0", Unit()),
        ("h:mm", Unit()),
        ('0"%"', Unit()),
        ("0.00E+00", Unit()),
        ("0.0%", Unit("percent")),
        ("m/d/yyyy", Unit("date")),
        ("[$-409]mmm\\-yy;@", Unit("date")),
        ("$#,##0.00", Unit(symbol="$")),
        ('_("£"* #,##0_)', Unit(symbol="£")),
        ("#,##0.00\\ [$€-407]", Unit(symbol="€")),
        ("[$CHF] 0", Unit(symbol="CHF")),
        ("#,##0\\ _€", Unit()),
    ],
)
def test_what_a_format_says(code, unit):
    assert unit_of(code) == unit


def test_words_in_a_column_formatted_as_dates_are_not_dates():
    rows = [["Season", "y"], *zip(["Wet", "Dry"] * 3, Y, strict=True)]
    assert run(rows, y="y", x="Season", formats={1: "mmm yy"}).fit.data.predictors[0].unit == Unit()
