import numpy as np

from slopewise.templates.sheet.listing import LAST_LISTED_ROW, Listing
from slopewise.templates.summary.sample import MOST_ROWS
from tests.templates.summary.sheets import new_page, saved


def listed(count, page, width=1):
    listing = Listing(page)
    for _ in range(width):
        listing.row_numbers(np.arange(count))
    listing.write("Rows", "", count)
    return page


def test_a_list_too_long_for_the_sheet_carries_on_in_further_columns(monkeypatch):
    monkeypatch.setattr("slopewise.templates.sheet.listing.LAST_LISTED_ROW", 101)
    sheet = saved(listed(250, new_page()).book)
    numbers = [cell.value for column in "BLV" for cell in sheet[column] if isinstance(cell.value, int)]
    assert numbers == list(range(250))
    assert "carries on from column L and V" in sheet["B4"].value


def test_a_full_sheet_of_rows_leaves_room_for_the_hidden_ones():
    page = new_page()
    page.row = 2000
    listed(1_048_576, page)
    assert sum(len(block.indices) for block in page.sheet.runs) == 1_048_576
    assert page.row < LAST_LISTED_ROW < 1_048_576 - MOST_ROWS - 100


def test_a_row_is_as_tall_as_its_wrapped_text():
    page, labels = new_page(), ["Short", "A label that is far too long for one line"]
    listing = Listing(page)
    listing.texts("Label", labels.__getitem__)
    listing.write("Rows", "", 2)
    sheet = saved(page.book)
    assert sheet.row_dimensions[page.row - 1].height is None
    assert sheet.row_dimensions[page.row].height >= 3 * 12.75


def test_printing_stops_at_a_list_that_is_too_long_or_too_wide():
    assert listed(1000, new_page(), width=9).print_end is None
    assert listed(1001, new_page()).print_end == 1
    assert listed(5, new_page(), width=10).print_end == 1
