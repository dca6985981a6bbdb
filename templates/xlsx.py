"""Our workbooks. Only this module leans on XlsxWriter's private parts, for which its version is pinned."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from io import BytesIO, StringIO
from operator import add
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.packager import Packager
from xlsxwriter.utility import xl_rowcol_to_cell
from xlsxwriter.worksheet import Worksheet

from slopewise.core.errors import error_name, is_error_code
from slopewise.templates.runs import Run
from slopewise.templates.style import BODY, FONT, INK, NAVY, RULE, WHITE, Look, chart_font, printable

Progress: TypeAlias = Callable[[int, int], None]

_NO_ROWS = "<sheetData/>"
_CELLS_AT_ONCE = 50_000
# About 60 bytes a cell keeps a sheet of this size under the 2 GB of a plain zip entry.
_CELLS_IN_PLAIN_ZIP = 20_000_000
_POINTS_PER_PIXEL = 0.75
UNBOUND_PROPERTY, _UNBOUND_VERSION = "SlopewiseUnbound", 1
_HIDDEN_CELLS_AND_GAPS = '<c:plotVisOnly val="0"/><c:dispBlanksAs val="gap"/>'


class Book(Workbook):  # type: ignore[misc]
    """A workbook that never takes text for a formula, a link or a reference, and leaves no temporary file.

    Write formulas with `write_formula`. To name a series or a title from a cell, give [sheet, row, column].
    """

    def __init__(self, target: str | Path | BinaryIO, *, date1904: bool = False) -> None:
        options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
        # With a scheme, a sheet copied to another workbook would take that theme's font, and might clip.
        font = {"font_name": FONT, "font_size": 11, "font_scheme": "none"}
        super().__init__(target, {**options, "date_1904": date1904, "default_format_properties": font})
        self._styles: dict[frozenset[tuple[str, Any]], Any] = {}

    def style(self, *looks: Look, **more: Any) -> Any:
        """The cell format made of BODY and these looks, later ones winning."""
        merged = {name: value for look in (BODY, *looks, more) for name, value in look.items()}
        key = frozenset(merged.items())
        if key not in self._styles:
            self._styles[key] = self.add_format(merged)
        return self._styles[key]

    def mark_unbound(self) -> None:
        """Ask the add-in to enter this workbook's LR_ formulas again when Excel first shows it.

        Excel stores a call to an add-in with a link to it, and may not find a bare name by itself.
        """
        self.set_custom_property(UNBOUND_PROPERTY, _UNBOUND_VERSION)

    def chart(self, kind: str, title: str, **options: str) -> Any:
        """A chart in the house look, which also plots data in hidden rows and columns."""
        chart = self.add_chart({"type": kind, **options})
        read_reference = chart._process_names
        # XlsxWriter would take a name such as Plan!B2 for a reference.
        chart._process_names = lambda name, formula: (
            (printable(name), None) if isinstance(name, str) else read_reference(name, formula)
        )
        chart.set_title({"name": title, "name_font": chart_font(11, NAVY, bold=True)})
        chart.set_legend({"none": True})
        chart.set_chartarea({"border": {"color": RULE}, "fill": {"color": WHITE}})
        # XlsxWriter says these two by leaving them out, but the schema's defaults are the opposite.
        chart._write_plot_vis_only = lambda: chart.fh.write(_HIDDEN_CELLS_AND_GAPS)
        return chart


def label_points(chart: Any, texts: Sequence[str], position: str, colour: str = INK) -> None:
    """Write a text beside each point of the series that was added last."""
    font = chart_font(9, colour)
    custom = [{"value": "-", "font": font} for _ in texts]
    options = {"value": True, "position": position, "font": font, "custom": custom}
    labels = chart.series[-1]["labels"] = chart._get_labels_properties(options)
    # Set afterwards, because XlsxWriter would take a text such as Plan!B2 for a reference.
    for label, text in zip(labels["custom"], texts, strict=True):
        label["value"] = printable(text)


def keep_labels_level(chart: Any) -> None:
    """The least rotation there is. With none, LibreOffice slants crowded labels or breaks them in two."""
    chart.x_axis["num_font"]["rotation"] = 1


def title_of(chart: Any) -> str:
    return str(chart.title.name)


def set_formula(sheet: Any, row: int, column: int, formula: str, result: str | float) -> None:
    """Put a formula, with its stored result, in a cell that already has its format."""
    sheet.write_formula(row, column, formula, sheet.table[row][column].format, result)


class SpillSheet(Worksheet):  # type: ignore[misc]
    """A sheet that stores a spilling formula together with every cell of its result."""

    def __init__(self) -> None:
        super().__init__()
        self._spilled_text: dict[tuple[int, int], tuple[str, str]] = {}

    def spill(
        self, row: int, column: int, formula: str, table: Sequence[Sequence[object]], formats: Sequence[Any]
    ) -> None:
        """Write a dynamic array, so that Excel adds no @, with one format for each column."""
        last = row + len(table) - 1, column + len(table[0]) - 1
        self.write_dynamic_array_formula(row, column, *last, formula, formats[0], table[0][0])
        for down, cells in enumerate(table):
            for across, cell in enumerate(cells):
                if down or across:
                    self.write(row + down, column + across, cell, formats[across])
                    if isinstance(cell, str):
                        self._spilled_text[row + down, column + across] = "str", cell
                    elif is_error_code(cell):
                        self._spilled_text[row + down, column + across] = "e", error_name(cell)

    def _write_cell(self, row: int, column: int, cell: Any) -> None:
        kind, text = self._spilled_text.get((row, column), ("", ""))
        if not kind:
            super()._write_cell(row, column, cell)
            return
        # XlsxWriter would store it as typed text, which can be taken for something in the spill's way.
        address, look = xl_rowcol_to_cell(row, column), cell.format._get_xf_index()
        self._xml_start_tag("c", [("r", address), ("s", look), ("t", kind)])
        self._write_cell_value(text)
        self._xml_end_tag("c")


@cache
def _height(pixels: int) -> str:
    return f' ht="{pixels * _POINTS_PER_PIXEL}" customHeight="1"'


class BulkSheet(Worksheet):  # type: ignore[misc]
    """A worksheet that also takes runs. A run shares no row with cells written the ordinary way."""

    fh: StringIO

    def __init__(self) -> None:
        super().__init__()
        self.runs: list[Run] = []
        self.hidden_from: int = self.xls_rowmax
        """Every written row from this one on is hidden."""
        self.tall_rows: dict[int, int] = {}
        """The height in pixels of each row of a run that needs more than the usual."""
        self._ordinary: dict[int, str] = {}

    def add_run(self, run: Run) -> None:
        for row, column in (run.row, run.column), (run.end - 1, run.column + len(run.fields) - 1):
            if self._check_dimensions(row, column):
                raise IndexError(f"A run reaches row {row + 1} and column {column + 1}, outside the sheet.")
        for field in run.fields:
            if field.style:
                # A format reaches the file only if it has been given its index.
                field.style._get_xf_index()
        self.runs.append(run)

    def _xml_number_element(self, number: float, attributes: list[tuple[str, object]]) -> None:
        """XlsxWriter would round to 16 digits, which changes some numbers."""
        self._xml_start_tag("c", attributes)
        self.fh.write(f"<v>{float(number)!r}</v></c>")

    def _write_sheet_data(self) -> None:
        whole = self.fh
        whole.write(_NO_ROWS)
        for row, cells in self.table.items():
            self.fh = StringIO()
            for column, cell in sorted(cells.items()):
                self._write_cell(row, column, cell)
            self._ordinary[row] = self.fh.getvalue()
        self.fh = whole

    def sheet_data(self, progress: Progress | None) -> Iterator[str]:
        """The XML of every row, a piece at a time."""
        runs = sorted(self.runs, key=lambda run: run.column)
        sizes = {row: _height(pixels) for row, pixels in self.tall_rows.items()}
        sizes |= {
            row: _height(info.height) + ' hidden="1"' * info.hidden for row, info in self.row_info.items()
        }
        end, hidden_from = self.dim_rowmax + 1, self.hidden_from
        step = _CELLS_AT_ONCE // max((len(run.fields) for run in runs), default=1)
        yield "<sheetData>"
        for start in range(0, end, step):
            rows = range(start, min(start + step, end))
            cells = [self._ordinary.get(row, "") for row in rows]
            for run in runs:
                first, stop = max(start, run.row), min(rows.stop, run.end)
                if first < stop:
                    part = slice(first - start, stop - start)
                    cells[part] = map(add, cells[part], run.xml(first, stop, Format._get_xf_index))
            looks = [sizes.get(row, "") if row < hidden_from else ' hidden="1"' for row in rows]
            lines = zip(rows, looks, cells, strict=True)
            yield "".join([f'<row r="{row + 1}"{look}>{xml}</row>' for row, look, xml in lines])
            if progress:
                progress(rows.stop, end)
        yield "</sheetData>"


class _KeptParts(Packager):  # type: ignore[misc]
    """Makes a workbook's parts, but keeps them from XlsxWriter's own zip file."""

    def _create_package(self) -> list[object]:
        super()._create_package()
        return []


class BulkBook(Book):
    """A workbook of one `BulkSheet`."""

    def __init__(self, sheet_name: str, *, date1904: bool = False) -> None:
        super().__init__(BytesIO(), date1904=date1904)
        self.sheet: BulkSheet = self.add_worksheet(sheet_name, BulkSheet)
        self._parts = _KeptParts()

    def chart(self, kind: str, title: str, **options: str) -> Any:
        """A chart whose series hold only numbers, which need none of the escaping that slows XlsxWriter."""
        chart = super().chart(kind, title, **options)
        chart._write_pt = lambda at, value: chart.fh.write(f'<c:pt idx="{at}"><c:v>{value}</c:v></c:pt>')
        return chart

    def _get_packager(self) -> _KeptParts:
        return self._parts

    def save(self, target: str | Path | BinaryIO, progress: Progress | None = None) -> None:
        self.close()
        cells = sum(len(run.fields) * len(run.indices) for run in self.sheet.runs)
        # The quickest level takes a third of the default's time, for a file about a fifth larger.
        with ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as package:
            for text, name, _ in self._parts.filenames:
                before, is_sheet, after = text.getvalue().partition(_NO_ROWS)
                with package.open(
                    name, "w", force_zip64=bool(is_sheet) and cells > _CELLS_IN_PLAIN_ZIP
                ) as part:
                    part.write(before.encode())
                    if is_sheet:
                        for piece in self.sheet.sheet_data(progress):
                            part.write(piece.encode())
                    part.write(after.encode())
