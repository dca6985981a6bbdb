"""Delimited text files. Cells stay text here: core's cell rules turn them into numbers."""

import csv
import io
import locale
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from slopewise.addin.files.limits import MAX_TEXT_BYTES, MEGABYTE, check_bytes, check_cells
from slopewise.addin.files.reading import Reading, gather_columns
from slopewise.addin.tables import Grid
from slopewise.core.cells import Kind, kind_of
from slopewise.core.errors import FileError, LimitError
from slopewise.core.limits import MAX_ROWS

_DELIMITERS = "\t;,|"
_LIKELY_DECIMAL: dict[str, Literal["point", "comma"]] = {",": "point"}
_DECLARED_DELIMITER = re.compile(r'"?sep=([^\n"])"?[\t;,]*\n', re.IGNORECASE)
# Excel saves text in the computer's own code page. Rows of digits are too little to tell others apart by.
_CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
# A text stream takes UTF-16 and UTF-32 only with their byte-order marks.
_ENCODINGS = ("utf_8", "utf_32", "utf_16", _CODE_PAGE)
_SAMPLE_CHARACTERS = 1_000
_SAMPLE_ROWS = 60
_PREVIEW_FROM_BYTES = 2 * MEGABYTE
_PREVIEW_ROWS = 1_000


def read_text(path: Path, reading: Reading) -> Grid:
    check_bytes(path.name, path.stat().st_size, MAX_TEXT_BYTES, "is")
    text = _decode(path, reading.encoding)
    if declared := _DECLARED_DELIMITER.match(text):
        # Excel hides this line, so row numbers do not count it.
        text = text[declared.end() :]
    delimiter = declared[1] if declared else _find_delimiter(text[:MEGABYTE])
    height = _count_rows(text, path.name)
    place = f'"{path.name}"'

    def grid(rows: Iterator[list[str]]) -> Grid:
        columns = gather_columns(rows, height, place, reading.progress)
        return Grid(columns, workbook=path.name, likely_decimal=_LIKELY_DECIMAL.get(delimiter), ragged=True)

    try:
        if len(text) > _PREVIEW_FROM_BYTES:
            reading.preview(grid(islice(_split(text, delimiter), _PREVIEW_ROWS)), height)
        whole = grid(_split(text, delimiter))
    except csv.Error as error:
        raise FileError(
            f"{place} has a cell of more than {csv.field_size_limit():,} characters. "
            "Look for a quotation mark that is opened and never closed, and remove it."
        ) from error
    if whole.area.bottom < text.count("\n") + 1:
        _check_quotes(whole, delimiter)
    return whole


def _decode(path: Path, encoding: str | None) -> str:
    """The file's text, with every line ending made a line feed and none at the end."""
    data = path.read_bytes()
    if len(data) > _PREVIEW_FROM_BYTES:
        check_cells(f'"{path.name}"', max(data.count(mark.encode()) for mark in _DELIMITERS))
    text = ""
    for name in [encoding] if encoding else _ENCODINGS:
        with suppress(UnicodeError, LookupError):
            text = text or io.TextIOWrapper(io.BytesIO(data), name, newline="").read()
    head = text[:_SAMPLE_CHARACTERS].rstrip("\0")
    if not text or 4 * head.count("\0") > len(head):
        raise FileError(
            f'"{path.name}" is not a workbook or readable text. In Excel, save it as "CSV UTF-8", '
            "or name its encoding, such as --encoding cp1251 or --encoding utf-16-le."
        )
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # Old exports end with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\n\x1a\0")


def _lines(text: str) -> Iterator[str]:
    """Lines by the megabyte: a StringIO of the whole text would take four bytes for each character."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + MEGABYTE) + 1 or len(text)
        yield from io.StringIO(text[start:end])
        start = end


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True)


def _find_delimiter(head: str) -> str:
    """The delimiter that leaves the most of the text as whole numbers and dates.

    Counting fields would not do: `1,5;2,5` has more commas than semicolons.
    """

    def score(delimiter: str) -> tuple[int, int]:
        try:
            rows = [row for row in islice(_split(head, delimiter), _SAMPLE_ROWS) if len(row) > 1]
        except csv.Error:
            return 0, 0
        cells = Counter(cell for row in rows for cell in row[:_SAMPLE_ROWS])
        values = (
            len(cell) * times for cell, times in cells.items() if kind_of(cell) in (Kind.NUMBER, Kind.DATE)
        )
        return sum(values), len(rows)

    present = [delimiter for delimiter in _DELIMITERS if delimiter in head] or [","]
    return max(present, key=score) if len(present) > 1 else present[0]


def _count_rows(text: str, name: str) -> int:
    rows = text.count("\n") + 1
    if rows > MAX_ROWS + 1 and '"' in text:
        rows -= sum(quoted.count("\n") for quoted in re.findall(r'"[^"\n]*"|("[^"]*")', text) if quoted)
    if rows > MAX_ROWS + 1:
        raise LimitError(
            f'"{name}" has {rows - 1:,} rows below its first, past the limit of {MAX_ROWS:,}. Use fewer rows.'
        )
    return rows


def _check_quotes(grid: Grid, delimiter: str) -> None:
    """A cell may hold line breaks, but one that holds whole rows comes from a stray quotation mark."""

    def is_row(line: str) -> bool:
        cells: list[Any] = line.split(delimiter)
        return len(cells) == len(grid.columns) > 1 and Kind.NUMBER in map(kind_of, cells)

    for column in grid.columns:
        for row, cell in enumerate(column, start=grid.top):
            if cell and "\n" in cell and any(map(is_row, cell.split("\n")[1:])):
                raise FileError(
                    f'Row {row} of "{grid.workbook}" opens a quotation mark that swallows the rows after it. '
                    "Remove the mark, or close it on the same line."
                )
