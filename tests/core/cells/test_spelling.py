import math
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slopewise.core.cells import Spelling, Unit, day_number, read_column
from slopewise.core.cells.numerals import read_numeral
from slopewise.core.errors import AmbiguityError


def read(cells, **spelling):
    return read_column(cells, "Sales", spelling=Spelling(**spelling))


@pytest.mark.parametrize(
    ("cells", "spelling", "values"),
    [
        (["1,234", "2.5"], {}, [1234, 2.5]),
        (["1,234", "2,5"], {}, [1.234, 2.5]),
        (["1,234", "0,500"], {}, [1.234, 0.5]),
        (["$1,234"], {}, [1234]),
        (["1,234"], {"decimal": "comma"}, [1.234]),
        (["1,234"], {"likely_decimal": "point"}, [1234]),
        (["1,234", "2,5"], {"likely_decimal": "point"}, [1.234, 2.5]),
    ],
)
def test_the_column_settles_its_decimal_mark(cells, spelling, values):
    assert read(cells, **spelling).values.tolist() == values


def test_a_column_settles_its_date_order():
    march = [day_number(date(2024, 3, day)) for day in (5, 13)]
    assert read(["05/03/2024", "13/03/2024"]).values.tolist() == march
    assert read(["03/05/2024", "03/13/2024"]).values.tolist() == march
    assert read(["03/05/2024"], dates="mdy").values.tolist() == march[:1]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["7", "1,234"], '"1,234" in row 2 of Sales could mean 1234 or 1.234'),
        (["1.5", "2,5"], "row 2 of Sales has a decimal comma"),
        (["1,234.5", "0,123"], "row 2 of Sales has a decimal comma"),
        (["$1", "€2"], "row 2 of Sales is in €"),
        (["01/01/2024", "01/02/2024"], "1 February or 2 January"),
        (["13/01/2024", "01/13/2024"], "has the day first"),
        (["Jan 12", "Jan 19"], "a day with no year"),
        (
            [*(date(2024, day, 1) for day in (10, 11, 12)), "13/01/2024", "14/01/2024", "15/01/2024"],
            "swapped their days and months",
        ),
    ],
)
def test_two_possible_meanings_are_refused(cells, message):
    with pytest.raises(AmbiguityError, match=message):
        read(cells)


def test_months_with_short_years_and_a_typed_date_among_real_ones():
    assert read(["Dec 23", "Jan 24"]).values.tolist() == [45261, 45292]
    assert not len(read([date(2024, 1, day) for day in (10, 11, 12)] + ["13/01/2024"]).gaps)


@pytest.mark.parametrize(
    ("cells", "unit"),
    [
        (["$1", "2"], Unit(symbol="$")),
        (["5%", "6%"], Unit("percent")),
        (["2024-01-01"], Unit("date")),
        (["08:30"], Unit()),
    ],
)
def test_the_spelling_gives_the_unit(cells, unit):
    assert read(cells).unit == unit


@given(
    st.lists(st.floats(-1e13, 1e13), min_size=1, max_size=20),
    st.sampled_from(["{}", "{:.2f}", "${:,.2f}", "{:.3%}", "{:e}", "{:,.9f}", "{:08.0f}"]),
    st.sampled_from(["point", "comma"]),
)
def test_a_column_read_at_once_equals_its_cells_read_one_by_one(numbers, pattern, mark):
    swap = str.maketrans(".,", ",." if mark == "comma" else ".,")
    texts = [pattern.format(number).translate(swap) for number in numbers]
    assert read(texts, decimal=mark).values.tolist() == [read_numeral(text).under(mark) for text in texts]


@given(st.lists(st.text("0159.,-()%$e ٣", max_size=7), min_size=1, max_size=30))
def test_and_so_does_any_jumble_of_digits_and_signs(texts):
    texts = [text for text in texts if not text.count(".") > 1 and "-" not in text[1:]]
    numerals = map(read_numeral, texts)
    expected = [math.nan if each is None or each.point is None else each.point for each in numerals]
    bare = [value for text, value in zip(texts, expected, strict=True) if "%" not in text and abs(value) > 1]
    if bare and any(each and each.percent for each in map(read_numeral, texts)):
        with pytest.raises(AmbiguityError, match="% sign"):
            read([1.0, *texts], decimal="point")
    else:
        np.testing.assert_array_equal(read([1.0, *texts], decimal="point").values[1:], expected)


def test_a_long_column_of_repeats_reads_like_a_short_one():
    cells = ["1,5", "n/a", "2.000,25", "7"]
    np.testing.assert_array_equal(read(cells * 3000).values, np.tile(read(cells).values, 3000))
    with pytest.raises(AmbiguityError, match=r'"2\.5" in row 12001 of Sales'):
        read([*cells * 3000, "2.5"])
