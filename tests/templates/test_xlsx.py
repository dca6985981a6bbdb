from io import BytesIO

import ironcalc
import numpy as np
import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from slopewise.templates.runs import Formulas, Numbers, Run, Texts
from slopewise.templates.style import printable
from slopewise.templates.xlsx import Book, BulkBook, SpillSheet
from tests.templates.summary.sheets import AWKWARD_TEXTS, saved


def test_blocks_and_ordinary_cells_read_back_as_written():
    book = BulkBook("Test")
    book.sheet.write(0, 0, "Top")
    numbers = Numbers(np.array([0.1 + 0.2, np.nan, -1e300]), book.style(num_format="0.0"))
    book.sheet.add_run(Run(1, 3, [Formulas(["1<2", "2", "3"], [1, 2, 3])], range(1)))
    book.sheet.add_run(Run(1, 0, [numbers, Texts({2: "last"}.get)], range(3)))
    sheet = saved(book)
    assert list(sheet.values) == [
        ("Top", None, None, None),
        (0.30000000000000004, None, None, "=1<2"),
        (None, None, None, None),
        (-1e300, "last", None, None),
    ]
    assert sheet["A2"].number_format == "0.0"


def test_any_text_stays_text():
    texts = [*AWKWARD_TEXTS, "#N/A", "\ud800\uffff", "<sheetData/>"]
    book, stream = BulkBook("Test"), BytesIO()
    book.sheet.add_run(Run(0, 0, [Texts(texts.__getitem__)], range(len(texts))))
    book.save(stream)
    stream.seek(0)
    rows = CalamineWorkbook.from_filelike(stream).get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows == [[printable(text)] for text in texts]


def test_a_long_block_is_written_in_pieces_with_progress():
    book, calls = BulkBook("Test"), []
    book.sheet.add_run(Run(0, 0, [Numbers(np.arange(120_000))], range(120_000)))
    book.save(BytesIO(), lambda *call: calls.append(call))
    assert calls == [(50_000, 120_000), (100_000, 120_000), (120_000, 120_000)]


def test_a_block_past_the_last_row_is_refused():
    with pytest.raises(IndexError):
        BulkBook("Test").sheet.add_run(Run(1_048_575, 0, [Numbers(np.ones(2))], range(2)))


def test_stored_text_is_readable_and_does_not_block_its_own_spill(tmp_path):
    path = tmp_path / "spill.xlsx"
    with Book(path) as book:
        sheet = book.add_worksheet("Sheet", SpillSheet)
        sheet.spill(0, 0, '"new" & _xlfn.SEQUENCE(2, 2)', [[1.0, "<old>"], [True, 4.0]], [book.style()] * 2)
    assert list(openpyxl.load_workbook(path, data_only=True).active.values) == [(1, "<old>"), (True, 4)]
    model = ironcalc.load_from_xlsx(str(path), "en", "UTC", "en")
    model.evaluate()
    assert [model.get_cell_value(0, 1, column) for column in (1, 2)] == ["new1", "new2"]
