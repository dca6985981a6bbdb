import pytest

from slopewise.addin.files.reading import gather_columns


@pytest.mark.parametrize("odd", ["", "a\0b", None, 2.5])
def test_a_packed_column_gives_back_its_cells(odd):
    rows = [[f"r{at}"] + ["late"] * (at > 4200) for at in range(6500)]
    rows[2001][0] = odd
    columns = gather_columns(rows, len(rows), "", lambda done, total: None)
    expected = [[row[0] for row in rows], [None] * 4201 + ["late"] * 2299]
    assert list(map(list, columns)) == expected
    for column, cells in zip(columns, expected, strict=True):
        for at in (0, 6499, 2001, -1, slice(1990, 4300), slice(None, 3), slice(6400, 9000), slice(9, 2)):
            assert column[at] == cells[at]
