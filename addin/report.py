"""`slopewise report` and `slopewise forecast`: read a file, print the answer and write the workbook."""

import argparse
import codecs
import gc
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from slopewise.addin.analysis import NOTHING_BETTER, analyse, improve, refuse_if_too_large
from slopewise.addin.files.output import check_output, save
from slopewise.addin.files.progress import progress_bar
from slopewise.addin.files.reading import Reading
from slopewise.addin.files.sheets import read_sheets
from slopewise.addin.files.terminal import say
from slopewise.addin.forecast import read_series, report_forecast, without_groups
from slopewise.addin.forecast_columns import ForecastColumns
from slopewise.addin.report_json import as_json
from slopewise.addin.report_text import as_text
from slopewise.addin.tables import Area, Request
from slopewise.core.cells import fold
from slopewise.core.column_options import quoted
from slopewise.core.errors import OptionError
from slopewise.core.options import parse_options
from slopewise.core.report import Report

_SHEET_PREFIX = re.compile(r"(?:^|(?<=,))\s*(?:'((?:[^']|'')+)'|([^'!,]+))!")


def run(args: argparse.Namespace) -> int:
    request, reading = _request(args, f"by={quoted(args.by)}" if args.by else "")
    reading = replace(reading, preview=lambda head, rows: refuse_if_too_large(head, rows, request))
    with _without_garbage_collection():
        with progress_bar("Reading") as progress:
            analysis = analyse(read_sheets(args.file, replace(reading, progress=progress)), request)
        if args.suggest:
            noted = replace(analysis.source, notes=(*analysis.source.notes, NOTHING_BETTER))
            analysis = improve(analysis) or replace(analysis, source=noted)
        return _deliver(args, analysis.report(all_rows=args.all_rows), "summary")


def run_forecast(args: argparse.Namespace) -> int:
    request, reading = _request(args)
    request, by = without_groups(request)
    columns = ForecastColumns(args.date, request.x, args.by or by)
    with _without_garbage_collection():
        with progress_bar("Reading") as progress:
            table = read_series(read_sheets(args.file, replace(reading, progress=progress)), request, columns)
        return _deliver(args, report_forecast(table, args.periods, columns.by is not None), "forecast")


def _request(args: argparse.Namespace, more_options: str = "") -> tuple[Request, Reading]:
    sheet, areas = _place(args.sheet, args.range)
    options = parse_options(";".join([*args.options, *filter(None, [more_options])]))
    request = Request(areas, args.y, tuple(args.x), args.weights, options)
    if args.output:
        check_output(args.output, force=args.force, source=args.file)
    area = Area.around(areas) if request.is_selection else None
    return request, Reading(sheet, area, _encoding(args.encoding))


def _deliver(args: argparse.Namespace, report: Report, kind: str) -> int:
    printed = as_json(report) if args.json else as_text(report)
    if args.output or not args.json:
        from slopewise.templates.report import write_report

        with progress_bar("Writing") as progress:
            write, stem = partial(write_report, report, progress=progress), f"{args.file.stem}_{kind}"
            output = save(write, args.output, stem, force=args.force, source=args.file)
    say(printed if args.json else f"{printed}\n\nWrote {output}", sys.stdout)
    return 0


def _place(sheet: str | None, address: str | None) -> tuple[str | None, tuple[Area, ...]]:
    """The sheet and areas, from a range that may be written as in a formula: 'My data'!A1:A9,C1:C9."""
    if address is None:
        return sheet, ()
    address = address.removeprefix("=")
    names = [inner.replace("''", "'") or bare for inner, bare in _SHEET_PREFIX.findall(address)]
    names += [] if sheet is None else [sheet]
    if len(set(map(fold, names))) > 1:
        raise OptionError(f'Two sheets are named, "{names[0]}" and "{names[-1]}". The table must be on one.')
    areas = tuple(map(Area.parse, re.split("[,;]", _SHEET_PREFIX.sub("", address))))
    return names[0] if names else None, areas


def _encoding(name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name.replace("-", "_").removesuffix("_sig")
    except LookupError:
        raise OptionError(
            f'There is no encoding "{name}". Use a name such as utf-8, cp1250 or cp932.'
        ) from None


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Cells make no cycles, yet the collector would walk millions of them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
