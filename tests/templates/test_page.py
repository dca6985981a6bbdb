import numpy as np

from slopewise.templates.runs import Numbers
from tests.templates.summary.sheets import new_page, saved

EXCELS_TALLEST_ROW = 409


def test_a_row_grows_with_its_text_and_spans_several_when_one_is_not_enough():
    page = new_page()
    for words in (1, 100, 3000):
        page.paragraph("word " * words)
    sheet = saved(page.book)
    short, longer, *longest = (sheet.row_dimensions[row].height for row in range(2, page.row + 1))
    assert short * 3 < longer < sum(longest) / 20
    assert max(longest) <= EXCELS_TALLEST_ROW
    assert f"B4:J{page.row}" in map(str, sheet.merged_cells.ranges)


def test_long_names_are_cut_but_can_still_be_told_apart():
    names = [f"{'How did you rate ' * 10}{topic}" for topic in ("price", "service")]
    price, service = map(new_page(*names).brief, names)
    assert (len(price), len(service)) == (73, 75)
    assert price.endswith("price")
    assert service.endswith("service")


def test_a_stash_is_hidden_below_everything_that_shows():
    page = new_page()
    page.paragraph("Shown")
    first, second = (page.stash(2, Numbers(np.array(values))) for values in ([1, 2], [3, 4]))
    sheet = saved(page.book)
    assert (str(first), second.cell(1), sheet["B6"].value) == ("$A$5:$A$6", "$B$6", 4)
    assert [row for row in range(2, 8) if sheet.row_dimensions[row].hidden] == [5, 6]
