"""The steps that Windows and Mac share: the add-in's file, and whether an interpreter can run Slopewise."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from slopewise.addin.bridge.protocol import SAFE_FLAGS, SUMMARY_SHORTCUT, UNINSTALLER
from slopewise.addin.files.output import atomic_output
from slopewise.addin.xlam.package import build_addin
from slopewise.core.errors import FileError

# Whoever used the installer has no `slopewise` command, and mends everything by running it again.
if (Path(sys.prefix).parent / UNINSTALLER).exists():
    REINSTALL = REPAIR_PYTHON = "Close Excel and this window, and run the Slopewise installer again."
    WITHOUT_ADD_IN = f"Meanwhile, drop your file on {SUMMARY_SHORTCUT}, on your desktop."
else:
    REINSTALL = "Close Excel and run: slopewise addin install"
    REPAIR_PYTHON = "Install Slopewise and xlwings into that Python again, then run: slopewise addin install"
    WITHOUT_ADD_IN = "Meanwhile, run: slopewise report FILE"
_TRIAL_SECONDS = 180
ANOTHER_COPY = f"The add-in uses another copy of Slopewise than this one, in {sys.prefix}."


class InstallCheck(NamedTuple):
    text: str
    mend: str = ""
    """Empty where nothing is wrong."""


def place_addin(path: Path) -> None:
    """An add-in that is up to date is left alone, so Excel may be open."""
    addin = build_addin()
    if _holds(path, addin):
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_output(path, force=True) as stream:
            stream.write(addin)
    except (FileError, OSError) as error:
        raise _refusal(path, error) from error


def remove_file(path: Path) -> bool:
    """Whether there was a file to remove."""
    try:
        path.unlink()
    except FileNotFoundError:
        return False
    except OSError as error:
        raise _refusal(path, error) from error
    return True


def check_addin(path: Path) -> InstallCheck:
    if not path.is_file():
        return InstallCheck(f"The add-in is not installed: there is no {path}.", REINSTALL)
    if not _holds(path, build_addin()):
        return InstallCheck(f"{path} is damaged, or from another version of Slopewise or xlwings.", REINSTALL)
    return InstallCheck(f"The add-in is up to date, at {path}.")


def check_interpreter(interpreter: Path, trial: str) -> InstallCheck:
    """Whether the interpreter can run the `trial` code when started as the add-in starts it."""
    if not interpreter.is_file():
        return InstallCheck(f"Python has been moved or deleted: there is no {interpreter}.", REINSTALL)
    # A file, because a pipe stays open for as long as any process that the trial starts.
    with TemporaryFile("w+", errors="replace") as log:
        try:
            command = [str(interpreter), *SAFE_FLAGS, "-c", trial]
            status = subprocess.call(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=_TRIAL_SECONDS
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            reason = str(error)
        else:
            if status == 0:
                return InstallCheck(f"Python can run Slopewise, at {interpreter}.")
            log.seek(0)
            reason = log.read().strip().rpartition("\n")[2] or f"it stopped with code {status}"
    return InstallCheck(f"{interpreter} cannot run Slopewise ({reason}).", REPAIR_PYTHON)


def require(finding: InstallCheck) -> None:
    if finding.mend:
        raise FileError(f"{finding.text} Nothing was installed. {finding.mend}")


def _holds(path: Path, addin: bytes) -> bool:
    # Parts are compared, since Pythons differ in how they compress.
    try:
        return _parts(path.read_bytes()) == _parts(addin)
    except (OSError, BadZipFile):
        return False


def _parts(package: bytes) -> dict[str, int]:
    with ZipFile(BytesIO(package)) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


def _refusal(path: Path, error: Exception) -> FileError:
    cause = error.__cause__ or error
    if isinstance(cause, OSError) and not isinstance(cause, PermissionError):
        return FileError(f"{path} could not be changed: {cause.strerror}.")
    return FileError(
        f"{path} could not be changed, most likely because Excel has it open. Close Excel and try "
        f"again. If that fails too, delete any hidden file ~${path.name} beside it."
    )
