"""The `slopewise addin` commands. Each imports what it needs, to keep the command line's start-up short."""

import argparse
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType

from slopewise.addin.bridge.protocol import ADDIN_FILE
from slopewise.addin.files.output import atomic_output
from slopewise.addin.files.terminal import say
from slopewise.core.errors import FileError, SlopewiseError

_INSTALLERS = {"win32": "slopewise.addin.install.windows", "darwin": "slopewise.addin.install.mac"}
_ACTIONS = {
    "install": "add the Regression tab and the LR_ formulas to Excel",
    "uninstall": "remove them again",
    "doctor": "find out why the add-in does not work",
    "build": "write the add-in file, without installing it",
    "selfcheck": "write a workbook that tests the formulas in Excel",
}
_OUTPUTS = {"build": ADDIN_FILE, "selfcheck": "Slopewise self-check.xlsx"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="addin_action", required=True, metavar="ACTION")
    for name, description in _ACTIONS.items():
        command = actions.add_parser(name, help=description, description=description.capitalize() + ".")
        command.set_defaults(handler=f"commands:{name}")
        if default := _OUTPUTS.get(name):
            command.add_argument(
                "-o", "--output", type=Path, default=Path(default), help="the file to write (%(default)s)"
            )
            command.add_argument("--force", action="store_true", help="replace the file if it exists")


def build(args: argparse.Namespace) -> int:
    from slopewise.addin.xlam.package import build_addin

    return _write(args, ".xlam", build_addin())


def selfcheck(args: argparse.Namespace) -> int:
    from slopewise.addin.ribbon.selfcheck import write_selfcheck

    write_selfcheck(workbook := BytesIO())
    return _write(args, ".xlsx", workbook.getvalue())


def _write(args: argparse.Namespace, suffix: str, content: bytes) -> int:
    if args.output.suffix.lower() != suffix:
        raise FileError(f'Excel would not open "{args.output}". Give -o a name that ends in {suffix}.')
    with atomic_output(args.output, force=args.force) as stream:
        stream.write(content)
    print(f"Wrote {args.output}")
    return 0


def install(_: argparse.Namespace) -> int:
    say(f"Installed {_installer().install()}", sys.stdout)
    print("Start Excel, or restart it if it is open, and look for the Regression tab.")
    say(f"The add-in runs Python from {sys.prefix}, so leave that folder where it is.", sys.stdout)
    return 0


def uninstall(_: argparse.Namespace) -> int:
    removed = _installer().uninstall()
    print("Removed the add-in. Your workbooks are untouched." if removed else "The add-in was not installed.")
    return 0


def doctor(_: argparse.Namespace) -> int:
    problems = 0
    for text, mend in _installer().examine():
        problems += bool(mend)
        say(f"PROBLEM  {text}\n         {mend}" if mend else f"OK       {text}", sys.stdout)
    if not problems:
        print("Nothing is wrong. If Excel shows no Regression tab, restart it.")
    return 1 if problems else 0


def _installer() -> ModuleType:
    if sys.platform not in _INSTALLERS:
        raise SlopewiseError(
            "The add-in needs Excel for Windows or Mac. Here, `slopewise report FILE` makes the same summary "
            "sheet, and `slopewise template portable` makes a workbook for Excel on the web."
        )
    return import_module(_INSTALLERS[sys.platform])
