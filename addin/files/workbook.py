"""Workbooks: calamine reads the values, and a reader for each format adds the layout."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any, Protocol
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from slopewise.addin.files.layout import Layout
from slopewise.addin.files.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_bytes, check_cells
from slopewise.addin.files.ods import Ods
from slopewise.addin.files.package import linked_part, repacked
from slopewise.addin.files.progress import Progress
from slopewise.addin.files.reading import Reading, gather_columns
from slopewise.addin.files.strays import without_strays
from slopewise.addin.files.xlsb import Xlsb
from slopewise.addin.files.xlsx import Xlsx
from slopewise.addin.tables import Area, Grid
from slopewise.addin.tables.grid import NO_RESULT
from slopewise.addin.tables.units import is_date_format
from slopewise.core.cells import fold
from slopewise.core.data.names import quoted, suggestion
from slopewise.core.errors import ERROR_CODES, FileError, SlopewiseError

_PREVIEW_FROM_BYTES = 30 * MEGABYTE
_PREVIEW_ROWS = 1_000
_SPARSE_FROM_CELLS = 1_000_000
# No cell takes fewer bytes of XML, so a sheet with fewer for each cell of its extent is largely empty.
_BYTES_PER_CELL = 10


class _Layouts(Protocol):
    def layout(self, sheet: str, progress: Progress) -> Layout: ...


def read_workbook(path: Path, reading: Reading, *, zipped: bool) -> Iterator[Grid]:
    """The sheet that was asked for, or each visible worksheet in turn."""
    with _explaining_failures(path), ExitStack() as stack:
        package = stack.enter_context(ZipFile(path)) if zipped else None
        layouts = _package_layouts(path, package, reading.progress) if package else _xls_layouts(path)
        # Given a path, calamine would trust its extension.
        read: set[str] = set()

        def sheets(content: IO[bytes]) -> Iterator[Grid]:
            with content, CalamineWorkbook.from_filelike(content) as book:
                for name in _sheet_names(book, path, reading.sheet):
                    if name not in read:
                        yield replace(_read_sheet(book, layouts, name, reading), workbook=path.name)
                        read.add(name)

        try:
            yield from sheets(path.open("rb"))
        except CalamineError:
            if package is None:
                raise
            # calamine refuses an entry whose two headers differ in any way. Other readers do not.
            yield from sheets(repacked(package))


@contextmanager
def _explaining_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise FileError(
            f'"{path.name}" is protected by a password. Open it in Excel and save a copy without one.'
        ) from error
    except (SlopewiseError, MemoryError, KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:
        # Four parsers meet a damaged file here, and a Rust panic is not an Exception.
        raise FileError(
            f'"{path.name}" is damaged, or is not a workbook. Open it in Excel, let Excel repair it, '
            "and save it again as .xlsx."
        ) from error


def _package_layouts(path: Path, package: ZipFile, progress: Progress) -> _Layouts:
    check_bytes(
        path.name, sum(part.file_size for part in package.infolist()), MAX_UNPACKED_BYTES, "unpacks to"
    )
    if "content.xml" in package.namelist():
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise PasswordError
        return Ods(package, progress)
    if "encrypted-package" in package.namelist():
        raise PasswordError
    book_part = linked_part(package, "", "officeDocument") or ""
    return Xlsb(package, book_part) if book_part.endswith(".bin") else Xlsx(package, book_part)


def _xls_layouts(path: Path) -> _Layouts:
    from slopewise.addin.files.xls import Xls

    check_bytes(path.name, path.stat().st_size, MAX_UNPACKED_BYTES, "is")
    return Xls(path)


def _sheet_names(book: CalamineWorkbook, path: Path, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if found := [wanted] if wanted in names else [name for name in names if fold(name) == fold(wanted)]:
        return found
    mend = suggestion(wanted, names) or f"Its sheets are {quoted(names)}."
    raise FileError(f'"{path.name}" has no sheet "{wanted}". {mend}')


def _read_sheet(book: CalamineWorkbook, layouts: _Layouts, name: str, reading: Reading) -> Grid:
    head = _head(layouts, name) if isinstance(layouts, Xlsx) else None
    if head:
        reading.preview(head, head.area.bottom)
    # The layout and the values each take about half of the time.
    layout = layouts.layout(name, lambda done, total: reading.progress(done * 50 // total, 100))
    if head:
        reading.preview(head, layout.last_row - len(layout.hidden_rows))
    extent = layout.extent
    notes: tuple[str, ...] = ()
    if isinstance(layouts, Xlsx) and extent.size > max(
        _SPARSE_FROM_CELLS, layouts.size(name) / _BYTES_PER_CELL
    ):
        extent, notes = _crop(layouts, name, extent, reading.area)
        check_cells(f'Sheet "{name}", {extent},', extent.size)
        book = CalamineWorkbook.from_filelike(layouts.cropped(name, extent, with_merges=True))
    check_cells(f'Sheet "{name}", {extent},', extent.size)
    grid = _grid(
        book, name, layout, extent, lambda done, total: reading.progress(50 + done * 50 // total, 100)
    )
    return replace(grid, notes=notes)


def _head(layouts: Xlsx, name: str) -> Grid | None:
    """The first rows of a sheet that is too large to read in a moment."""
    if layouts.size(name) <= _PREVIEW_FROM_BYTES:
        return None
    layout = layouts.layout(name, lambda done, total: None, most_bytes=MEGABYTE)
    area = replace(layout.extent, bottom=min(layout.last_row, _PREVIEW_ROWS))
    if not 0 < area.size <= _SPARSE_FROM_CELLS:
        return None
    book = CalamineWorkbook.from_filelike(layouts.cropped(name, area, with_merges=False))
    return _grid(book, name, layout, area, lambda done, total: None)


def _crop(layouts: Xlsx, name: str, extent: Area, wanted: Area | None) -> tuple[Area, tuple[str, ...]]:
    """The part of a largely empty sheet to read, and a note on any cells that this leaves out."""
    cells = layouts.filled_cells(name)
    if wanted:
        # A range's header may be above it, and its labels to the left.
        extent = extent.overlap(replace(wanted, top=1, left=1)) or Area(1, 1, 1, 1)
        cells = (cell for cell in cells if cell[0] <= extent.bottom and cell[1] <= extent.right)
    if found := without_strays(cells):
        area, strays = found
        return area, (f"Stray cells far from the table were ignored: {', '.join(map(str, strays))}.",)
    return extent, ()


def _grid(book: CalamineWorkbook, name: str, layout: Layout, extent: Area, progress: Progress) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=layout.merged is None)
    if sheet.start is None or sheet.end is None:
        return Grid([], sheet=name)
    # Rows start from the sheet's first, but columns from the first that is filled.
    left = sheet.start[1] + 1
    rows = sheet.iter_rows(preserve_errors=True, empty_as_none=True)
    packed = gather_columns(rows, sheet.end[0] + 1, f'Sheet "{name}"', progress)
    columns = [_with_error_codes(list(column)) for column in packed]
    if uncalculated := [cell for cell in layout.uncalculated if extent.overlap(Area(*cell, *cell))]:
        columns = [[] for _ in range(1, left)] + columns + [[] for _ in range(sheet.end[1] + 1, extent.right)]
        left = 1
        for cells in columns:
            cells.extend([None] * (extent.bottom - len(cells)))
        for row, column in uncalculated:
            columns[column - 1][row - 1] = NO_RESULT
    merged = layout.merged
    if merged is None:
        merged = [Area(*(place + 1 for place in (*start, *end))) for start, end in sheet.merged_cell_ranges]
    return Grid(
        columns,
        left=left,
        sheet=name,
        hidden_rows=layout.hidden_rows,
        hidden_columns=layout.hidden_columns,
        merged=merged,
        excel_tables=layout.excel_tables,
        formulas=layout.formulas,
        # calamine has turned the numbers in date formats into dates, cell by cell.
        formats={column: code for column, code in layout.formats.items() if not is_date_format(code)},
    )


def _with_error_codes(cells: list[Any]) -> list[Any]:
    types = set(map(type, cells))
    if int in types:
        # Only errors may be integers.
        cells = [float(cell) if type(cell) is int else cell for cell in cells]
    if CellError in types:
        unknown = ERROR_CODES["#UNKNOWN!"]
        cells = [ERROR_CODES.get(cell.value, unknown) if type(cell) is CellError else cell for cell in cells]
    return cells
