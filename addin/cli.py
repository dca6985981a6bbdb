"""The `slopewise` command. Each command imports what it needs when it runs, to keep start-up short."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NoReturn

from slopewise.addin import commands
from slopewise.addin.files.output import save
from slopewise.addin.files.terminal import say
from slopewise.core.errors import OptionError, SlopewiseError

BAD_INPUT = 2
INTERRUPTED = 130
TERMINATED = 143
_PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f'{message}. See "{self.prog} --help".')


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(f"slopewise {version('slopewise')}")
        parser.exit()


class _Terminated(KeyboardInterrupt):
    """Unwinds as Ctrl-C does, so that no draft is left behind."""


def _terminate(number: int, frame: object) -> NoReturn:
    raise _Terminated


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        signal.signal(signal.SIGTERM, _terminate)
    try:
        parser = _parser()
        args = parser.parse_args(argv)
        if args.handler is None:
            parser.print_help()
            return 0
        return int(resolve_name(f"slopewise.addin.{args.handler}")(args))
    except SlopewiseError as error:
        say(f"slopewise: {error}", sys.stderr)
        return BAD_INPUT
    except MemoryError:
        say("slopewise: There is not enough memory for this file. Use fewer rows or columns.", sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt as stop:
        say("slopewise: Stopped.", sys.stderr)
        return TERMINATED if isinstance(stop, _Terminated) else INTERRUPTED
    except OSError as error:
        # Python flushes the stream once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        say(f"slopewise: The output could not be written: {error.strerror or error}.", sys.stderr)
        return BAD_INPUT


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="slopewise", description="Linear regression for business analysts in Excel.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    parser.set_defaults(handler=None)
    add_command = parser.add_subparsers(title="commands", metavar="COMMAND").add_parser

    report = add_command(
        "report",
        help="fit a table in a file, print the answer and write a summary workbook",
        description="Fit a table in FILE, print the answer and write a summary sheet to a new workbook. "
        "FILE is never changed. COL is a header or a column letter.",
    )
    report.set_defaults(handler="report:run")
    _add_table_arguments(
        report,
        y="the outcome (default: the right-hand of two numeric columns)",
        x="a predictor; repeat it for several (default: the other numeric columns)",
        output="FILE_summary.xlsx",
    )
    add = report.add_argument
    add("--suggest", action="store_true", help="apply the suggested logs, curves and so on, if there are any")
    add("--by", metavar="COL", help="fit each group of this column by itself, and compare their slopes")
    add("--all-rows", action="store_true", help="list every row on the sheet, even past 20,000")

    forecast = add_command(
        "forecast",
        help="forecast a dated series in a file, print the answer and write a workbook",
        description="Forecast a column of FILE from its trend, season and drivers, print the answer and "
        "write a forecast sheet to a new workbook. FILE is never changed. COL is a header or a letter.",
    )
    forecast.set_defaults(handler="report:run_forecast")
    add = forecast.add_argument
    add("--periods", metavar="N", type=int, required=True, help="how many periods to forecast")
    add("--date", metavar="COL", help="the dates or period numbers (default: the first such column)")
    add("--by", metavar="COL", help="make one forecast for each product, store or other value of this column")
    _add_table_arguments(
        forecast,
        y="the figures to forecast (default: the only other numeric column)",
        x="a driver, with its planned values below the history; repeat it for several (default: none)",
        output="FILE_forecast.xlsx",
    )

    template = add_command("template", help="write a starter workbook to paste your data into")
    template.set_defaults(handler="cli:write_template")
    template.add_argument("name", metavar="NAME", nargs="?", help="which one; leave it out to list them")
    _add_output_arguments(template, "NAME.xlsx")

    addin = add_command("addin", help="build, install, uninstall or check the Excel add-in")
    commands.add_arguments(addin)
    return parser


def _add_table_arguments(parser: argparse.ArgumentParser, y: str, x: str, output: str) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=Path, help="an .xlsx, .xlsm, .xls, .xlsb, .ods, .csv or .tsv file")
    add("--sheet", metavar="NAME", help="the sheet, if several hold a table")
    add("--range", metavar="A1:C50", help="the table's cells or columns, or one cell inside it")
    add("--y", metavar="COL", help=y)
    add("--x", metavar="COL", action="append", default=[], help=x)
    add("--weights", metavar="COL", help="how much each row counts")
    add("--options", metavar="TEXT", action="append", default=[], help='such as "level=90%%; log=y"')
    add("--encoding", metavar="NAME", help="a text file's code page, such as cp1251, if names look wrong")
    _add_output_arguments(parser, output)
    add("--json", action="store_true", help="print JSON instead, and write a workbook only with -o")


def _add_output_arguments(parser: argparse.ArgumentParser, default: str) -> None:
    where = f"the workbook to write (default: {default} in the current folder)"
    parser.add_argument("-o", "--output", metavar="OUT.xlsx", type=_workbook_path, help=where)
    parser.add_argument("--force", action="store_true", help="replace that workbook if it exists")


def _workbook_path(text: str) -> Path:
    if not text.lower().endswith(".xlsx"):
        raise argparse.ArgumentTypeError(f'"{text}" must end in .xlsx, or Excel will not open it')
    return Path(text)


def write_template(args: argparse.Namespace) -> int:
    from slopewise.templates.starters import STARTERS, write_starter

    if args.name is None:
        say("\n".join(f"{name:<12} {each.description}" for name, each in STARTERS.items()), sys.stdout)
        return 0
    name = args.name.strip().lower()
    if name not in STARTERS:
        raise OptionError(f'There is no template "{args.name}". The templates are {", ".join(STARTERS)}.')
    path = save(lambda stream: write_starter(name, stream), args.output, name, force=args.force)
    say(f"Wrote {path}", sys.stdout)
    return 0
