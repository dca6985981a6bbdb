"""Mac: the add-in goes in Excel's Startup folder, with a script that lets it start Python."""

import re
import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from slopewise.addin.bridge import protocol
from slopewise.addin.files.output import atomic_output
from slopewise.addin.install import shared
from slopewise.addin.install.shared import REINSTALL, InstallCheck, check_interpreter, remove_file, require
from slopewise.core.errors import FileError

_OFFICE = "Library/Group Containers/UBF8T346G9.Office"
_TRIAL = f"import {protocol.MAC_MODULE}, slopewise.addin.ribbon.summary"
_INTERPRETER = re.compile(r"string id \{([\d, ]+)\}")


def install() -> Path:
    if not (Path.home() / _OFFICE).is_dir():
        raise FileError("Excel has not been run by this user. Start Excel once, then run this command again.")
    interpreter = Path(sys.executable)
    require(check_interpreter(interpreter, _TRIAL))
    shared.place_addin(_addin_path())
    _script_path().parent.mkdir(parents=True, exist_ok=True)
    with atomic_output(_script_path(), force=True) as stream:
        stream.write(_script(interpreter).encode("ascii"))
    return _addin_path()


def uninstall() -> bool:
    return any([remove_file(_addin_path()), remove_file(_script_path())])


def examine() -> Iterator[InstallCheck]:
    yield shared.check_addin(_addin_path())
    interpreter = _scripted_interpreter()
    if interpreter is None:
        yield InstallCheck(
            f"The script that starts Python is missing or damaged: {_script_path()}.", REINSTALL
        )
        return
    yield check_interpreter(interpreter, _TRIAL)
    if interpreter.is_file() and interpreter.parent != Path(sys.executable).parent:
        yield InstallCheck(shared.ANOTHER_COPY, REINSTALL)


def _addin_path() -> Path:
    return Path.home() / _OFFICE / "User Content.localized/Startup.localized/Excel" / protocol.ADDIN_FILE


def _script_path() -> Path:
    return Path.home() / "Library/Application Scripts/com.microsoft.Excel" / protocol.MAC_SCRIPT


def _script(interpreter: Path) -> str:
    """The path is spelled in code points, so that no quote or accent in it can be misread."""
    template = (files("slopewise.addin.install") / protocol.MAC_SCRIPT).read_text("ascii")
    code_points = ", ".join(str(ord(character)) for character in str(interpreter))
    arguments = " ".join([*protocol.SAFE_FLAGS, "-m", protocol.MAC_MODULE])
    script = template.replace("CODE_POINTS", code_points).replace("ARGUMENTS", arguments)
    return script.replace("SEPARATOR", str(ord(protocol.REPLY_SEPARATOR)))


def _scripted_interpreter() -> Path | None:
    try:
        script = _script_path().read_text("ascii")
        found = _INTERPRETER.findall(script)[0]
        interpreter = Path("".join(chr(int(point)) for point in found.split(",")))
    except (OSError, IndexError, ValueError):
        return None
    return interpreter if script == _script(interpreter) else None
